"""The C# parsers against Python's, on seeded input that is valid, cut short or damaged.

For a longer run, set TOWNSFOLK_FUZZ_CASES to the number of cases for each parser.
"""

import json
import math
import os
import random
import struct

import msgpack
import pytest

from tests.plugins.unity import toolchain

CASES = int(os.environ.get("TOWNSFOLK_FUZZ_CASES", 1500))
VECTORS = json.loads((toolchain.REPOSITORY / "bridge_protocol/vectors.json").read_text("utf-8"))
OPENING = bytes.fromhex(VECTORS["greeting"] + VECTORS["router_ready"])
LETTERS = 'ab "\\/\n\0\x7f\xe9\u2028茶🍵'
MSGPACK_SPLICES = [bytes([tag]) for tag in range(0xC0, 0xE0)] + [b"\xff" * 4, b"\xed\xa0\x80", b"\x91" * 63, b"\x81"]
JSON_SPLICES = [piece.encode() for piece in (*'+-.0eE,:"[]{}\\ \t\0\f\xa0', "\\u", "\\ud83c", "e999", "NaN", "[" * 63)]


def any_value(rng, depth=0):
    match rng.randrange(7 if depth < 3 else 5):
        case 0:
            return rng.choice([None, True, False])
        case 1:
            return max(-(2**63), rng.choice([1, -1]) * 2 ** rng.randrange(65) - rng.randrange(1, 3))
        case 2:
            return rng.choice([0.1, -0.5, 1e300, 5e-324, rng.uniform(-9, 9) * 10.0 ** rng.randrange(-30, 30)])
        case 3 | 4:
            return any_text(rng)
        case 5:
            return [any_value(rng, depth + 1) for _ in range(rng.choice([0, 1, 2, 3, 16]))]
    return any_map(rng, depth)


def any_text(rng):
    return "".join(rng.choices(LETTERS, k=rng.choice([0, 1, 2, 3, 20])))


def any_map(rng, depth):
    return {any_text(rng): any_value(rng, depth + 1) for _ in range(rng.randrange(4))}


def damaged(rng, data, splices):
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(1), rng.choice(splices), rng.choice(splices)])
        data = data[:at] + piece + data[at + rng.choice([0, 0, 1, 1, len(data)]) :]
    return data


def any_msgpack(rng):
    value = any_value(rng)
    return damaged(rng, msgpack.packb(value, use_single_float="e+300" not in repr(value)), MSGPACK_SPLICES)


def any_json(rng):
    text = json.dumps(any_value(rng), ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 1]))
    return damaged(rng, text.encode(), JSON_SPLICES).decode(errors="replace").encode()


def any_stream(rng):
    stream = OPENING
    for _ in range(rng.randrange(4)):
        flags, body = rng.choice([(4, b"\x04PING\0\0")] + [(0, msgpack.packb(any_map(rng, 2)))] * 4)
        is_long = len(body) > 255 or rng.random() < 0.3
        stream += struct.pack(">BQ" if is_long else ">BB", flags + 2 * is_long, len(body)) + body
    return damaged(rng, stream, [*MSGPACK_SPLICES, b"\x01", b"\x02", b"\x04", b"\x04\x07\x05ERROR\0"])


def as_the_wire_allows(value, depth=1):
    if depth > 64 or not (value is None or type(value) in (bool, int, float, str, list, dict)):
        raise ValueError(value)
    if isinstance(value, list):
        return [as_the_wire_allows(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {as_the_wire_allows(key): as_the_wire_allows(item, depth + 1) for key, item in value.items()}
    # Half of a surrogate pair is sent as U+FFFD.
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value


def checked_pairs(pairs):
    """A value that a repeated key replaces must be well formed too."""
    pairs = list(pairs)
    as_the_wire_allows([list(pair) for pair in pairs], 0)
    return dict(pairs)


def read_msgpack(data):
    return as_the_wire_allows(msgpack.unpackb(data, object_pairs_hook=checked_pairs))


def finite(digits):
    if not math.isfinite(number := float(digits)):
        raise ValueError(digits)
    return number


def whole(digits):
    return int(digits) if -(2**63) <= int(digits) < 2**64 else finite(digits)


def read_json(data):
    return as_the_wire_allows(json.loads(data.decode(), parse_int=whole, parse_float=finite, parse_constant=finite))


def require(holds):
    if not holds:
        raise ValueError


def read_stream(data):
    """The whole messages, by the frame rules of ZMTP 3.1. libzmq has no parser that can be called alone."""
    require(data[:1] in b"\xff")
    if len(data) < 64:
        return []
    require(data[9] == 0x7F and data[10] >= 3 and data[12:17] == b"NULL\0")
    messages, is_ready, at = [], False, 64
    while at + 2 <= len(data):
        flags = data[at]
        require(flags in (0, 2, 4, 6))
        start = at + (9 if flags & 2 else 2)
        if start > len(data):
            break
        size = int.from_bytes(data[at + 1 : start])
        require(size <= 128 * 2**20)
        if (at := start + size) > len(data):
            break
        body = data[start:at]
        require(is_ready or (flags & 4 and body.startswith(b"\x05READY")))
        is_ready = True
        if not flags & 4:
            messages.append(read_msgpack(body))
            require(isinstance(messages[-1], dict))
    return messages


def same(found, expected):
    if type(found) is not type(expected):
        return False
    if isinstance(found, dict):
        return list(found) == list(expected) and all(map(same, found.values(), expected.values()))
    if isinstance(found, list):
        return len(found) == len(expected) and all(map(same, found, expected))
    # Mono's own reading of decimal digits can be off in the last bit.
    return repr(found) == repr(expected) or (isinstance(found, float) and abs(found - expected) <= math.ulp(expected))


@pytest.mark.parametrize(
    ("parser", "make", "read"),
    [("msgpack", any_msgpack, read_msgpack), ("json", any_json, read_json), ("zmtp", any_stream, read_stream)],
)
def test_it_reads_and_refuses_what_python_does(built, tmp_path, parser, make, read):
    rng = random.Random(parser)
    cases = [make(rng) for _ in range(CASES)]
    (file := tmp_path / "cases").write_text("".join(f"{parser} {case.hex()}\n" for case in cases))

    outcomes = toolchain.drive([*toolchain.MONO, built / "Townsfolk.Tests.exe"], "Fuzz.Read", cases=file).split()

    for case, outcome in zip(cases, outcomes, strict=True):
        try:
            expected = read(case)
        except ValueError:
            assert outcome == "refused", case
        else:
            assert outcome != "refused" and same(msgpack.unpackb(bytes.fromhex(outcome)), expected), case
    assert 0.1 < outcomes.count("refused") / CASES < 0.9
