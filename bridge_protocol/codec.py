"""One frame is one msgpack map. This turns frames into requests and messages into frames, and does no I/O."""

import difflib
import math
from collections.abc import Callable
from typing import Any, cast

import msgpack
import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import REQUEST_TYPES, Request

MAX_MESSAGE_BYTES = 1024 * 1024
MAX_DEPTH = 32

Message = dict[str, Any]


def encoder() -> Callable[[Message], bytes]:
    """For one thread that sends many messages."""
    # A file's name that is not valid in the system's encoding has lone surrogates, which UTF-8 cannot hold.
    packer = msgpack.Packer(default=msgspec.to_builtins, unicode_errors="replace", buf_size=1024)
    return cast(Callable[[Message], bytes], packer.pack)


def encode(message: Message) -> bytes:
    return encoder()(message)


def decode(frame: bytes) -> Message:
    try:
        message = msgpack.unpackb(frame)
    except msgpack.StackError as error:
        raise _too_deep() from error
    except (ValueError, TypeError) as error:
        cause = str(error) or type(error).__name__
        raise TownsfolkError(
            ErrorCode.MALFORMED, f"The frame is not one msgpack value with UTF-8 strings and string keys: {cause}"
        ) from error
    if not isinstance(message, dict):
        raise TownsfolkError(ErrorCode.MALFORMED, f"A message is a map, not {type(message).__name__}.")
    return message


def decode_request(frame: bytes) -> Request:
    if len(frame) > MAX_MESSAGE_BYTES:
        raise TownsfolkError(
            ErrorCode.TOO_LARGE,
            f"The message is {len(frame)} bytes, and the limit is {MAX_MESSAGE_BYTES} (1 MiB). Send it in parts.",
        )
    message = decode(frame)
    _check_plain(message, 1)
    op = message.get("op")
    if not isinstance(op, str):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, "A request needs `op`, a string, and `id`, an integer.")
    if op not in REQUEST_TYPES:
        close = difflib.get_close_matches(op[:100], REQUEST_TYPES, 1)
        advice = f"Did you mean `{close[0]}`?" if close else f"The ops are {', '.join(sorted(REQUEST_TYPES))}."
        raise TownsfolkError(ErrorCode.UNKNOWN_OP, f"There is no op `{op[:100]}`. {advice}")
    try:
        given = {name: value for name, value in message.items() if value is not None}
        return msgspec.convert(given, REQUEST_TYPES[op])
    except msgspec.ValidationError as error:
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"Bad `{op}` request: {str(error)[:300]}") from error


def id_in(frame: bytes) -> int | None:
    """The id of a request that was refused, if it can be read, so that the refusal can be addressed to it."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(frame) + 1)
    try:
        unpacker.feed(frame)
        for _ in range(min(unpacker.read_map_header(), 1000)):
            if unpacker.unpack() == "id":
                value = unpacker.unpack()
                return value if type(value) is int else None
            unpacker.skip()
    except (ValueError, TypeError, msgpack.UnpackException):
        pass
    return None


def _check_plain(value: Any, depth: int) -> None:
    """Only what JSON can hold gets in, since requests end up in saves and prompts."""
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        if isinstance(value, dict) and not all(isinstance(key, str) for key in value):
            raise TownsfolkError(ErrorCode.MALFORMED, "Map keys must be strings (msgpack str, not bin).")
        for item in value.values() if isinstance(value, dict) else value:
            _check_plain(item, depth + 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"Numbers must be finite, not {value}.")
    elif not (value is None or isinstance(value, str | int | float)):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, "The wire has no bin, ext or timestamp values. Send text as str.")


def _too_deep() -> TownsfolkError:
    return TownsfolkError(ErrorCode.TOO_LARGE, f"The message nests deeper than the limit of {MAX_DEPTH} levels.")
