"""What a local engine does to a model's choice of tokens, done here to the text that a server sends."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Collection

from sidecar.inference.remote.format import Request
from sidecar.writing import UNSPACED

_CLOSERS = {"*": "*", "(": ")", "[": "]", "<": ">"}
_SENTENCE_END = re.compile(r"[.!?…。！？]+\s*")
_SIGNS = re.compile(r"[\W_]*")
_UNSPACED_END = re.compile(rf"[{UNSPACED}。！？，]$")


async def after_echo(pieces: AsyncIterator[str], request: Request) -> AsyncGenerator[str]:
    """Some servers that carry on from an opening send the opening back first."""
    held = ""
    async for piece in pieces:
        held += piece
        if not request.opening.startswith(held):
            yield held.removeprefix(request.opening)
            break
    async for piece in pieces:
        yield piece


async def spliced(pieces: AsyncIterator[str], request: Request) -> AsyncGenerator[str]:
    """From a reply that was only asked to start with what has been said, the part that is new."""
    begun = request.begun.strip()
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(begun))]
    repeats = [begun[start:] for start in starts if _letters(begun[start:])]
    expected = [_letters(label + repeat) for label in (request.label, "") for repeat in repeats or [""]]
    held = ""
    async for piece in pieces:
        held += piece
        if not any(letters.startswith(_letters(held)) for letters in expected):
            break
    name = re.escape(request.label.rstrip(":："))
    reply = re.sub(rf"^\W*{name}\W{{0,2}}[:：]\**", "", held, flags=re.IGNORECASE) if name else held
    if _letters(reply):
        yield _what_is_new(reply.lstrip(), begun, repeats)
    async for piece in pieces:
        yield piece


def _what_is_new(reply: str, begun: str, repeats: list[str]) -> str:
    if not begun:
        return f" {reply}"
    for repeat in repeats:
        if _letters(reply).startswith(_letters(repeat)):
            rest = _after_letters(reply, len(_letters(repeat)))
            said_signs = _after_letters(repeat, len(_letters(repeat)))
            return _gap(begun) + _SIGNS.sub("", rest, count=1) if said_signs else rest
    # It went its own way. Whole sentences that it said again are dropped, and an unfinished one trails off.
    said = [_letters(begun[: end.end()]) for end in _SENTENCE_END.finditer(begun)]
    ends = [end.end() for end in _SENTENCE_END.finditer(reply) if _letters(reply[: end.end()]) in said]
    reply = reply[max(ends, default=0) :]
    breaks_off = begun[-1].isalnum() and not reply[:1].islower()
    return f"{'…' if breaks_off else ''}{_gap(begun)}{reply}"


def _gap(text: str) -> str:
    return "" if _UNSPACED_END.search(text) else " "


def _letters(text: str) -> str:
    return "".join(character.lower()[0] for character in text if character.isalnum())


def _after_letters(text: str, count: int) -> str:
    return text[[index for index, character in enumerate(text) if character.isalnum()][count - 1] + 1 :]


async def without_markup(pieces: AsyncIterator[str], banned: Collection[str]) -> AsyncGenerator[str]:
    """A banned sign is dropped. If it opens a stage direction, such as *nods* or (sighs), all of that goes."""
    closer = ""
    async for piece in pieces:
        kept = ""
        for character in piece:
            if closer:
                closer = "" if character in (closer, "\n") else closer
            elif character in banned:
                closer = _CLOSERS.get(character, "")
            else:
                kept += character
        yield kept
