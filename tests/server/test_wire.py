import time

import msgpack
import pytest

from bridge_protocol import codec
from bridge_protocol.errors import TownsfolkError
from bridge_protocol.requests import REQUEST_TYPES, Cancel
from sidecar.server import ops, registry  # noqa: F401


def say(**fields):
    return msgpack.packb({"id": 7, "op": "say", "npc": "chen", "text": "Hi", **fields})


def nested(depth):
    return b"\x83\xa2id\x07\xa2op\xa6status\xa1x" + b"\x91" * depth + b"\x01"


BAD_FRAMES = [
    ([b""], None, "malformed", "msgpack"),
    ([b"\xc1"], None, "malformed", "msgpack"),
    ([say()[:-1]], 7, "malformed", "incomplete"),
    ([say() + b"\x01"], 7, "malformed", "extra data"),
    ([say().replace(b"Hi", b"\xff\xfe")], 7, "malformed", "UTF-8"),
    ([msgpack.packb([1, 2])], None, "malformed", "map"),
    ([b"", say()], 7, "malformed", "delimiter"),
    ([say(extra={b"key": 1})], 7, "malformed", "keys"),
    ([say(text="x" * 3_000_000)], 7, "too_large", "1 MiB"),
    ([nested(40)], 7, "too_large", "32 levels"),
    ([nested(100_000)], 7, "too_large", "32 levels"),
    ([say(id="seven")], None, "bad_request", "id"),
    ([say(text=5)], 7, "bad_request", "text"),
    ([say(text=b"Hi")], 7, "bad_request", "bin"),
    ([say(text="  ")], 7, "bad_request", "blank"),
    ([say(text="x" * 2001)], 7, "bad_request", "2000"),
    ([say(temperature=float("nan"))], 7, "bad_request", "finite"),
    ([say(npc=None)], 7, "bad_request", "npc"),
    ([say(op=None)], 7, "bad_request", "op"),
    ([say(op="sya")], 7, "unknown_op", "`say`"),
    ([say(npc="chan")], 7, "unknown_npc", "`chen`"),
]


def test_bad_input_is_named_and_the_sidecar_goes_on(launch, raw):
    client = raw(launch()).hello()
    for frames, request_id, code, cause in BAD_FRAMES:
        client.socket.send_multipart(frames)
        error = client.receive()
        assert (error["type"], error.get("id"), error["code"]) == ("error", request_id, code), error
        assert cause in error["message"]
    assert client.ask(id=8, op="npcs")["npcs"]


def test_nothing_is_answered_before_a_good_hello(launch, raw):
    sidecar = launch()
    client, token = raw(sidecar), sidecar.connection.token
    for request in ({"op": "status"}, {"op": "shutdown"}, {"op": "nonsense"}, {"op": "hello", "token": "猜"}):
        assert client.ask(id=1, **request)["code"] == "unauthorized"
    assert client.ask(id=1, op="hello", token=token, protocol=2)["code"] == "unsupported_protocol"
    assert client.ask(id=1, op="status")["code"] == "unauthorized"
    assert client.ask(id=1, op="hello", token=token, protocol=1)["run"] == sidecar.client.hello["run"]


def test_every_request_has_a_handler():
    assert {*registry.OPS, Cancel} == set(REQUEST_TYPES.values())


def test_a_client_can_cancel_only_its_own_requests(launch):
    sidecar = launch()
    sidecar.client.request("configure", max_tokens_per_second=40)
    turn = sidecar.client.send("say", npc="chen", text="one two three four five six")
    with sidecar.connect() as other:
        assert other.request("cancel", target=turn)["cancelled"] is False
    assert sidecar.client.result(turn)["text"].endswith("six.")


def test_a_client_that_stops_reading_loses_its_turns_and_no_endings(launch, raw):
    sidecar = launch()
    sidecar.client.request("configure", max_tokens_per_second=0.1)
    sidecar.client.request("set_facts", facts=dict.fromkeys("abcde", "x" * 2000))
    stalled = raw(sidecar, rcvhwm=1, rcvbuf=2048).hello()
    stalled.send(id=1, op="say", npc="chen", text="word " * 90, timeout=3000)
    requests = range(2, 3000)
    for request_id in requests:
        stalled.send(id=request_id, op="get_facts")
    stalled.send(id=7000, op="set_player", name="Stalled")
    while sidecar.client.request("get_facts")["player"]["name"] != "Stalled":
        time.sleep(0.05)
    endings = {}
    while len(endings) < len(requests) + 2:
        message = codec.decode(stalled.socket.recv())
        if message["type"] in ("result", "error"):
            assert message["id"] not in endings
            endings[message["id"]] = message.get("code")
    assert {request: code for request, code in endings.items() if code} == {1: "cancelled"}


def test_a_missing_model_is_named_and_all_else_still_works(launch):
    client = launch(engine="auto", model="nobody/nothing").client
    with pytest.raises(TownsfolkError, match="townsfolk model add nobody/nothing") as refusal:
        client.request("say", npc="chen", text="Hello?")
    assert refusal.value.code == "model_missing"
    assert client.request("status")["state"] == "failed"
    assert client.request("say", npc="tobin", choice="inn")["source"] == "script"
    assert client.request("save", slot="one")["snapshot"]
