"""The patterns by which a line is found to order an act, or to ask about the surroundings."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from sidecar.dialogue.tools.clauses import compiled
from sidecar.dialogue.tools.terms import Stems, stems
from sidecar.dialogue.wording import read_table


class _Order(msgspec.Struct, frozen=True):
    act: str
    pattern: list[str]
    arguments: dict[str, Any] = {}
    only_if_known: bool = False  # with any other target, the words are likely a figure of speech
    alone: bool = False  # only as the whole of the line


class _Table(msgspec.Struct, frozen=True):
    parts: dict[str, str]
    orders: list[_Order]
    verbs: list[str]
    plain_verbs: str
    directions: dict[str, str]
    patterns: dict[str, list[str]]


@dataclass(frozen=True)
class Grammar:
    orders: list[tuple[_Order, re.Pattern[str]]]
    verbs: list[str]
    plain_verbs: dict[Stems, str]
    directions: dict[str, re.Pattern[str]]
    lead_in: re.Pattern[str]
    tail: re.Pattern[str]
    before_name: re.Pattern[str]
    after_name: re.Pattern[str]
    any_use: re.Pattern[str]
    up_to_you: re.Pattern[str]
    until: re.Pattern[str]
    can_you: re.Pattern[str]
    sequel: re.Pattern[str]
    the_player: re.Pattern[str]
    points_back: re.Pattern[str]
    offer: re.Pattern[str]
    asks_state: re.Pattern[str]
    asks_what_happened: re.Pattern[str]
    asks_what_is_near: re.Pattern[str]


@cache
def grammar() -> Grammar:
    table = read_table("bodies_grammar", _Table)
    return Grammar(
        [(order, compiled([each], table.parts)) for order in table.orders for each in order.pattern],
        table.verbs,
        {stems(form): forms.split()[0] for forms in table.plain_verbs.split(",") for form in forms.split()},
        {name: compiled([each], table.parts) for name, each in table.directions.items()},
        **{name: compiled(each, table.parts) for name, each in table.patterns.items()},
    )
