"""The guard's data files in configs/languages/, read once."""

import re
from functools import cache

import msgspec

from sidecar.dialogue.acting import find
from sidecar.dialogue.guard.phrases import Phrases, spelled_out
from sidecar.dialogue.wording import read_table, table_language


class Turning(msgspec.Struct, frozen=True):
    line: str
    direction: str
    openings: tuple[str, ...]
    spoken: str


class Remarks(msgspec.Struct, frozen=True):
    deflections: dict[str, Turning]
    no_goods: str
    only_goods: str
    no_price: str
    no_amount: str
    giving_up: str
    as_before: str
    correction: str


class Reading(msgspec.Struct, frozen=True):
    patterns: dict[str, str]
    en: Remarks
    zh: Remarks


class Shelf(msgspec.Struct, frozen=True):
    kinds: str
    trades: str
    wares: str


class Words(msgspec.Struct, frozen=True):
    lists: dict[str, str]
    hints: dict[str, str]
    topics: dict[str, str]
    shelves: tuple[Shelf, ...]


@cache
def reading() -> Reading:
    return read_table("guard", Reading)


@cache
def words() -> Words:
    return read_table("guard_words", Words)


def remarks(language: str) -> Remarks:
    return reading().zh if table_language(language) == "zh" else reading().en


def shows(pattern: str, text: str) -> re.Match[str] | None:
    return find(reading().patterns[pattern], text)


@cache
def listed(name: str) -> tuple[str, ...]:
    return tuple(spelled_out(words().lists[name]))


@cache
def phrases(*names: str) -> Phrases:
    return Phrases({name: listed(name) for name in names})
