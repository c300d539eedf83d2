"""Seeded inputs for the addon's parsers, each with what Python's msgpack makes of it. `suites/codec.gd` plays them.

Set FUZZ_CASES and FUZZ_SEED for a longer run.
"""

import math
import os
import random
import struct

import msgpack

CASES = int(os.environ.get("FUZZ_CASES", "3000"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
LETTERS = 'ab \n\r\t"\\%[]é茶…😀\U0010ffff'
SIZES = [0, 1, 2, 3, 15, 16, 17, 31, 32, 33, 255, 256]
LONG_HEADERS = [bytes([tag]) + size for tag in b"\xdb\xdd\xdf" for size in (b"\xff" * 4, b"\x7f\xff\xff\xff")]


class NoGodotValue(Exception):
    """Godot has no such value, so any answer will do: a String holds no NUL, and an int has 63 bits and a sign."""


def text(rng):
    return "".join(rng.choices(LETTERS, k=rng.choice(SIZES) if rng.random() < 0.2 else rng.randrange(5)))


def value(rng, depth=0):
    kind = rng.randrange(7 if depth < 3 else 5)
    if kind < 5:
        edge = rng.choice([1, -1]) * 2 ** rng.randrange(63) + rng.randrange(-1, 2)
        return [rng.choice([None, True, False]), edge, edge / 7, text(rng), rng.randrange(-40, 300)][kind]
    items = [value(rng, depth + 1) for _ in range(rng.choice(SIZES[: 7 if depth == 0 else 4]))]
    return items if kind == 5 else {text(rng): item for item in items}


def damaged(rng, data):
    at = rng.randrange(len(data))
    patch = rng.choice([b"", rng.randbytes(1), bytes([rng.randrange(0x80, 0xE0)]), rng.choice(LONG_HEADERS)])
    return data[:at] if rng.random() < 0.2 else data[:at] + patch + data[at + rng.randrange(2) :]


def checked(item):
    if isinstance(item, bytes | msgpack.ExtType | msgpack.Timestamp):
        raise ValueError("The wire has no bin and no ext.")
    if isinstance(item, str) and ("\0" in item or item.startswith("\ufeff")):
        raise NoGodotValue
    if isinstance(item, int | float) and (not math.isfinite(item) or (isinstance(item, int) and item >= 2**63)):
        raise NoGodotValue
    return item


def verdict(data):
    """The value's shortest encoding, "refused", or "any"."""
    try:
        decoded = msgpack.unpackb(
            data,
            list_hook=lambda items: [checked(item) for item in items],
            object_pairs_hook=lambda pairs: {checked(key): checked(item) for key, item in pairs},
        )
        return msgpack.packb(checked(decoded)).hex()
    except (NoGodotValue, UnicodeDecodeError):
        return "any"
    except ValueError:
        return "refused"


def frame(rng, body, flags=0):
    if len(body) > 255 or rng.random() < 0.3:
        return struct.pack(">BQ", flags | 2, len(body)) + body
    return bytes([flags, len(body)]) + body


def stream(rng):
    """What follows the handshake: sound frames and commands, and then perhaps a bad header or half a frame."""
    bodies = [rng.randbytes(rng.choice(SIZES[1:])) for _ in range(rng.randrange(6))]
    data = b"".join(frame(rng, b"\x04PING", 4) * rng.randrange(2) + frame(rng, body) for body in bodies)
    bad = [b"\0\0", bytes([rng.choice([1, 8, 0x80]), 1]), struct.pack(">BQ", 2, rng.randrange(2**27 + 1, 2**64))]
    is_bad = rng.random() < 0.5
    data += rng.choice(bad) + frame(rng, b"late") if is_bad else frame(rng, b"cut short")[: rng.randrange(11)]
    return {"hex": data.hex(), "bodies": [body.hex() for body in bodies], "is_bad": is_bad}


def cases():
    rng = random.Random(SEED)
    sound = [msgpack.packb(value(rng), use_single_float=rng.random() < 0.2) for _ in range(CASES // 3)]
    inputs = sound + [damaged(rng, data) for data in sound * 2]
    return {
        "values": [[data.hex(), verdict(data)] for data in inputs],
        "streams": [stream(rng) for _ in range(CASES // 30)],
    }
