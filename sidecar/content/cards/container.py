"""Gets a card's JSON out of its file."""

import base64
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sidecar.content import limits
from sidecar.content.nodes import decode, load_json
from sidecar.content.problems import Invalid

_PNG = b"\x89PNG\r\n\x1a\n"
_EXPORT_AGAIN = "export the card again as PNG or JSON"


def read_card_file(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(limits.CARD_BYTES + 1)
    if len(content) > limits.CARD_BYTES:
        raise Invalid(f"the file is larger than {limits.CARD_BYTES >> 20} MB", "export the card as JSON")
    if content.startswith(_PNG):
        content = _embedded(content)
    elif content.startswith((b"PK", b"RIFF", b"\xff\xd8")):
        raise Invalid("this is a CHARX archive or an image that is not a PNG", _EXPORT_AGAIN)
    if len(content) > limits.CARD_TEXT_BYTES:
        raise Invalid(f"the card holds more than {limits.CARD_TEXT_BYTES >> 20} MB of text", "split its lorebook")
    card = load_json(decode(content))
    if not isinstance(card, dict):
        raise Invalid("this is not a character card or a lorebook", _EXPORT_AGAIN)
    return card


def _embedded(png: bytes) -> bytes:
    try:
        chunks = {keyword.lower(): (kind, body) for kind, keyword, body in _text_chunks(png)}
        chunk = chunks.get(b"ccv3") or chunks.get(b"chara")
        if chunk is None:
            raise Invalid("the picture has no card in it; image editors and chat apps strip it", _EXPORT_AGAIN)
        return base64.b64decode(_chunk_text(*chunk) + b"==")
    except (ValueError, IndexError, struct.error, zlib.error):
        raise Invalid("the picture is cut short, or the card in it is damaged", _EXPORT_AGAIN) from None


def _text_chunks(png: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    offset, kind = len(_PNG), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", png, offset)
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            keyword, _, body = png[offset + 8 : offset + 8 + length].partition(b"\0")
            yield kind, keyword, body
        offset += length + 12


def _chunk_text(kind: bytes, body: bytes) -> bytes:
    if kind == b"tEXt":
        return body
    text = body[1:] if kind == b"zTXt" else body[2:].split(b"\0", 2)[2]
    if kind == b"iTXt" and body[0] == 0:
        return text
    # Enough to be refused as too large, and no more.
    return zlib.decompressobj().decompress(text, 2 * limits.CARD_TEXT_BYTES)
