import json
import re
from pathlib import Path

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bridge_protocol
from bridge_protocol import codec
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import REQUEST_TYPES

VECTORS = json.loads(Path(bridge_protocol.__file__).with_name("vectors.json").read_bytes())
SPECIFICATION = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")


@pytest.mark.parametrize("vector", VECTORS["messages"], ids=lambda vector: vector["name"])
def test_the_shared_vectors(vector):
    assert codec.encode(vector["value"]).hex() == vector["msgpack"]
    assert codec.decode(bytes.fromhex(vector["msgpack"])) == vector["value"]


def test_unknown_fields_are_ignored_and_nil_is_left_out():
    request = codec.decode_request(codec.encode({"id": 1, "op": "recall", "npc": "a", "query": "b", "k": None, "x": 1}))
    assert request.k == 5


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(max_size=4) | st.binary(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)
FIELDS = sorted({field for kind in REQUEST_TYPES.values() for field in kind.__struct_fields__})
REQUESTS = st.builds(
    lambda op, fields: msgpack.packb({"id": 1, "op": op, **fields}),
    st.sampled_from(sorted(REQUEST_TYPES)),
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=4),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary(max_size=40) | REQUESTS)
def test_any_frame_is_a_request_or_a_refusal(frame):
    try:
        assert type(codec.decode_request(frame)) in REQUEST_TYPES.values()
    except TownsfolkError as refusal:
        assert refusal.message
        assert isinstance(codec.id_in(frame), int | None)


def test_the_specification_names_every_op_field_and_error_code():
    named = set(re.findall(r"`(\w+)`", SPECIFICATION))
    fields = {field.name for kind in REQUEST_TYPES.values() for field in msgspec.structs.fields(kind)}
    assert {*REQUEST_TYPES, *fields, *ErrorCode} - named == set()
