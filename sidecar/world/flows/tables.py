"""The patterns and words of configs/languages/flows.yaml."""

import re
from functools import cache

import msgspec

from sidecar.dialogue.wording import read_table, table_language


class Table(msgspec.Struct, frozen=True):
    wording: dict[str, dict[str, str]]
    rewrites: list[tuple[str, str]]
    patterns: dict[str, list[str]]
    familiar: str
    idle: str
    alike: list[str]
    telling: list[str]


@cache
def table() -> Table:
    return read_table("flows", Table)


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{each})" for each in table().patterns[name]), re.IGNORECASE)


@cache
def rewrites(for_english: bool) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in table().rewrites if not for_english or re.search("[a-z]", old)]


def wording(language: str, name: str) -> str:
    return table().wording[table_language(language)][name]
