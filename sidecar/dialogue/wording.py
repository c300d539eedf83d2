"""The words that Townsfolk itself puts in a prompt, and the word lists that it reads lines with."""

from functools import cache
from typing import TypeVar

import msgspec
import yaml

from sidecar.paths import CONFIGS

Table = TypeVar("Table")


class Wording(msgspec.Struct, frozen=True):
    """Format strings of ours. What a player or an author wrote only ever goes in as a value."""

    separator: str
    stranger: str
    stranger_label: str
    spoken: str
    identity: str
    identity_with_title: str
    traits: str
    speech_style: str
    knowledge: str
    taboos: str
    examples: str
    example: str
    conduct: str
    other_language: str
    player: str
    fact: str
    mood: str
    goal: str
    manner: dict[str, str]
    distrust: str
    told: str
    overheard: str
    passed_on: str
    said: str
    happened: str
    reminder: str
    never_told: str
    reminder_opening: str
    name_opening: str
    theirs_opening: str
    never_met: str
    never_met_opening: str
    new_name_openings: tuple[str, ...]
    unknown_opening: str
    only_told_opening: str
    in_detail: str
    say_more: str
    first_greeting: str
    knowing_greeting: str
    return_greeting: str
    remembering_greeting: str
    arrival: str
    bark: str
    bark_about: str
    thoughts: str
    thoughts_start: str
    send_away: str
    as_the_player: str
    reply_starts: tuple[str, ...]
    farewell: str
    fallback_lines: tuple[str, ...]
    stand_in: str
    stand_in_unprompted: str
    titled: str

    def introduce(self, name: str, title: str) -> str:
        return self.titled.format(name=name, title=title) if title else name


def table_language(language: str) -> str:
    """There are tables in Chinese and English. Every other language is instructed in English."""
    return "zh" if language.lower().startswith("zh") else "en"


def read_table(name: str, shape: type[Table]) -> Table:
    """A file in configs/languages/."""
    return msgspec.convert(yaml.load((CONFIGS / "languages" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader), shape)


@cache
def wording_for(language: str) -> Wording:
    return read_table(table_language(language), Wording)
