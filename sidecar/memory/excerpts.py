"""Shortens a memory for a prompt, where every token costs time, using only words that were really said."""

import textwrap
from collections.abc import Collection

from sidecar.memory.claims import claims, is_question
from sidecar.memory.words import keywords, sentences, stem

# In UTF-8, where a token is about four bytes in English and in Chinese alike.
MAX_BYTES = 200


def is_statement(sentence: str) -> bool:
    """Whether it tells something, and is no bare question, greeting or thanks."""
    return bool((not is_question(sentence) and keywords(sentence)) or claims(sentence))


def statements(text: str) -> list[str]:
    return [part for part in sentences(text) if is_statement(part)]


def excerpt(text: str, asked: Collection[str] = ()) -> str:
    """The sentences that share most with the `asked` keywords, then those that state a fact, in their own order."""
    parts = statements(text) or sentences(text)
    if len(text.encode()) <= MAX_BYTES and len(parts) == len(sentences(text)):
        return text.strip()
    stems = {stem(word) for word in asked}
    worth = {part: (len(stems & set(map(stem, keywords(part)))), bool(claims(part))) for part in parts}
    kept: set[str] = set()
    room = MAX_BYTES
    for part in sorted(worth, key=worth.__getitem__, reverse=True):
        room -= len(part.encode())
        if kept and room < 0:
            break
        kept.add(part)
    joined = " ".join(part for part in worth if part in kept)
    if len(joined.encode()) <= 2 * MAX_BYTES:
        return joined
    pieces = textwrap.wrap(joined, MAX_BYTES * len(joined) // len(joined.encode()))
    return f"…{max(pieces, key=lambda piece: len(stems & set(map(stem, keywords(piece)))))}…"
