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
    return _compiled(words, re.IGNORECASE).search(_straightened(text))


def kinds_shown(signs: dict[str, Sign], text: str) -> list[str]:
    """The kinds whose words are in the text, in the table's order."""
    # The table is in lower case, and a search that must ignore case takes twice as long.
    text = _straightened(text).lower()
    return [kind for kind, sign in signs.items() if _compiled(sign.words, re.NOFLAG).search(text)]


def _straightened(text: str) -> str:
    return text.replace("’", "'")


@cache
def _compiled(words: str, flags: re.RegexFlag) -> re.Pattern[str]:
    # YAML folds a long pattern's lines together with a space.
    return re.compile(words.replace(" |", "|"), flags)
