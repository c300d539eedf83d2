"""The table that lines are read with for feelings and cues."""

import re
from functools import cache

import msgspec

from sidecar.dialogue.wording import read_table


class Sign(msgspec.Struct, frozen=True):
    words: str = "(?!)"
    examples: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


class Judgement(msgspec.Struct, frozen=True):
    addressed: str
    question: str
    negated: str
    elsewhere: str
    good: str
    bad: str


class Acting(msgspec.Struct, frozen=True):
    stances: dict[str, Sign]
    judgement: Judgement
    asks_about_own_past: str
    asks_for_detail: str
    emotions: dict[str, Sign]
    actions: dict[str, Sign]


@cache
def acting() -> Acting:
    return read_table("acting", Acting)


def find(words: str, text: str) -> re.Match[str] | None:
    return _compiled(words).search(_straightened(text))


def has_any(text: str, *words: str) -> bool:
    """Three times as fast as `find`, for patterns in lower case that never start at a space or inside a word."""
    return bool(_from_word_starts(words).search(_straightened(text).lower().lstrip()))


def kinds_shown(signs: dict[str, Sign], text: str) -> list[str]:
    """The kinds whose words are in the text, in the table's order. Most texts have none."""
    if not has_any(text, *[sign.words for sign in signs.values()]):
        return []
    return [kind for kind, sign in signs.items() if has_any(text, sign.words)]


def _straightened(text: str) -> str:
    return text.replace("’", "'")


@cache
def _compiled(words: str) -> re.Pattern[str]:
    return re.compile(_unfolded(words), re.IGNORECASE)


@cache
def _from_word_starts(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?![a-z](?<=[a-z][a-z])| )(?:{'|'.join(map(_unfolded, words))})")


def _unfolded(words: str) -> str:
    """YAML folds a long pattern's lines together with a space."""
    return words.replace(" |", "|")
