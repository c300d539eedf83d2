"""Puts calls, their results and their gaps into words for the NPC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from sidecar.content.parameters import Schema
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona
from sidecar.dialogue.tools.arguments import Gap
from sidecar.dialogue.tools.clauses import clauses, has
from sidecar.dialogue.tools.mentions import mentions
from sidecar.dialogue.tools.signatures import Signature
from sidecar.dialogue.tools.terms import MONEY, QUANTITY, content, meanings_of, places, spaced, stems
from sidecar.dialogue.wording import read_table, table_language

_BYTES = 240  # of a result, a deed or a list: about 60 tokens in English, and at worst 240 in Chinese
_LEAVES = 40
_STOCK_TOLD = 8
# Brackets would end the note that the text stands in.
_NO_BRACKETS = str.maketrans("[]", "()")


class Phrasing(msgspec.Struct, frozen=True):
    direction: str
    openings: tuple[str, ...] = ("",)
    fallback: str = ""
    memory: str = ""

    def opening(self, npc: Npc) -> str:
        return self.openings[npc.feelings.turns % len(self.openings)]


class _Table(msgspec.Struct, frozen=True):
    succeeded: Phrasing
    answered: Phrasing
    failed: Phrasing
    unconfirmed: Phrasing
    missing: Phrasing
    which: Phrasing
    how_many: Phrasing
    unlisted: Phrasing
    out_of_bounds: Phrasing
    stock: Phrasing
    traded: dict[str, str]  # the memory of a sale, in the words by which a player asks about it later
    result: str
    reason: str
    at_least: str
    at_most: str
    between: str
    letters: str
    true: str
    false: str


@dataclass(frozen=True)
class Steer:
    """How the reply must go."""

    direction: str = ""
    opening: str = ""  # its first words
    fallback: str = ""  # the whole of it, should the model fail
    memory: str = ""


def steer_after_call(npc: Npc, signature: Signature, arguments: dict[str, Any], ok: bool | None, result: Any) -> Steer:
    table = _table(npc.language)
    success = table.answered if signature.looks_up else table.succeeded
    phrasing = {True: success, False: table.failed, None: table.unconfirmed}[ok]
    told = in_words(npc, result)
    values = {
        "player": npc.player,
        "deed": npc.wording.separator.join(filter(None, (signature.name, in_words(npc, arguments)))),
        "result": told and (table.result if ok else table.reason).format(text=told.rstrip(".。")),
    }
    memory = phrasing.memory
    if ok and arguments and signature.trade:
        counts = [str(value) for name, value in arguments.items() if QUANTITY in meanings_of(spaced(name))]
        goods = [value for value in arguments.values() if isinstance(value, str | list)]
        nouns = [term.text for term in content(signature.name) if not term.actions]
        memory = table.traded[signature.trade]
        values["goods"] = " ".join([*counts[:1], in_words(npc, goods), *nouns])
    direction, memory = (text.format(**values).strip() for text in (phrasing.direction, memory))
    return Steer(direction, phrasing.opening(npc), phrasing.fallback or told, memory)


def steer_for_gap(npc: Npc, gap: Gap) -> Steer:
    table, schema = _table(npc.language), gap.schema
    choices = gap.choices or schema.get("items", schema).get("enum", ())
    if gap.kind == "unlisted" or (gap.kind == "out_of_bounds" and "enum" in schema):
        phrasing = table.unlisted
    elif gap.kind == "out_of_bounds":
        phrasing = table.out_of_bounds
    else:
        phrasing = table.which if choices else table.how_many if schema["type"] == "integer" else table.missing
    direction = phrasing.direction.format(
        player=npc.player, name=spaced(gap.name), choices=in_words(npc, list(choices)), limits=_limits(table, schema)
    )
    return Steer(direction, phrasing.opening(npc))


def steer_for_stock(npc: Npc, line: str, known: Sequence[Signature]) -> Steer:
    """Goods that the line asks about and the persona does not mention. Without this the NPC would make them up."""
    shops = [(each, names) for each in known if "obtain" in each.actions for names in each.enums[:1]]
    said = " ".join(clause.text for clause in clauses(line, npc.name) if clause.form == "question")[:_BYTES]
    stock = [v for each, names in shops for found in mentions(said, names, each.vocabulary) for v in found.values]
    if not stock and has("stock_question", said):
        stock = [value for _, names in shops for value, _ in names.called]
    persona = describe_persona(npc) if stock else ""
    news = [value for value in list(dict.fromkeys(stock))[:_STOCK_TOLD] if not places([stems(spaced(value))], persona)]
    return Steer(_table(npc.language).stock.direction.format(choices=in_words(npc, news)) if news else "")


def _limits(table: _Table, schema: Schema) -> str:
    low, high = (
        next((schema[key] for key in keys if key in schema), None)
        for keys in (
            ("minimum", "exclusiveMinimum", "minLength", "minItems"),
            ("maximum", "exclusiveMaximum", "maxLength", "maxItems"),
        )
    )
    form = table.at_most if low is None else table.at_least if high is None else table.between
    limits = form.format(low=low, high=high)
    return table.letters.format(limits=limits) if schema["type"] == "string" else limits


def in_words(npc: Npc, value: Any) -> str:
    """One short line, however large or deep the value. Shallow fields come first, since they tend to sum it up."""
    said = npc.wording.separator.join(islice(_leaves(_table(npc.language), value), _LEAVES))
    text = " ".join(said.split()).translate(_NO_BRACKETS)
    if len(text.encode()) <= _BYTES:
        return text
    cut = text.encode()[:_BYTES].decode(errors="ignore")
    # Never in the middle of a number, which would make it another.
    return cut.rstrip("0123456789.,") + "…"


def _leaves(table: _Table, value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, child in sorted(value.items(), key=lambda item: isinstance(item[1], dict | list)):
            yield from _leaves(table, child, spaced(name[:_BYTES]))
    elif isinstance(value, list):
        for at, child in enumerate(value):
            yield from _leaves(table, child, "" if at else key)
    elif value not in (None, ""):
        text = (table.true if value else table.false) if isinstance(value, bool) else str(value)[: 2 * _BYTES]
        # A small model reads "6 gold spent" better than "gold spent: 6".
        counts = type(value) in (int, float) and key.isascii() and MONEY in meanings_of(key.partition(" ")[0])
        yield (f"{text} {key}" if counts else f"{key}: {text}".removeprefix(": ")).replace("_", " ")


@cache
def _table(language: str) -> _Table:
    return read_table(f"tools_{table_language(language)}", _Table)
