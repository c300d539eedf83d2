"""Gives each numeric parameter the amount that was meant for it. A price is not a count, nor a count a price."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import Clause, has, pattern
from sidecar.dialogue.tools.matching import evidence
from sidecar.dialogue.tools.mentions import Mention
from sidecar.dialogue.tools.signatures import Signature, label
from sidecar.dialogue.tools.terms import DAY, MONEY, QUANTITY, WEEK, content, meanings_of, spaced, terms
from sidecar.dialogue.tools.wishes import Wish
from sidecar.numerals import Amount, amounts, plain

_MONEY_ACTIONS = frozenset({"bet", "deposit", "withdraw", "pay", "lend"})
_SUMS = meanings_of("price cost budget fee offer bid stake bet wager tip")
_SPANS = meanings_of("day week hour minute")
_PEOPLE, _PERCENT = meanings_of("people"), meanings_of("percent")
_MAX_AMOUNTS = 40
_ASKED_NOW = 10  # outranks any amount from before

Meanings = frozenset[str]


@dataclass(frozen=True)
class _Said:
    amount: Amount
    asked: bool
    told: bool  # it is in a statement, where a bare number is not what is wanted
    lead: Meanings  # of the word before it
    unit: Meanings  # of the word after it
    counts_goods: bool


@dataclass(frozen=True)
class _Slot:
    name: str
    schema: Schema
    named: Meanings
    described: Meanings
    is_money: bool
    is_count: bool
    eager: bool  # it takes a number that names no unit of its own


def quantities(
    wish: Wish, signature: Signature, parameters: Mapping[str, Schema], required: Collection[str]
) -> dict[str, int | float]:
    """Values may be out of bounds: that is for the caller to refuse."""
    slots = [
        _slot(signature, name, each, name in required or len(parameters) == 1) for name, each in parameters.items()
    ]
    said = list(_amounts_in(wish, signature))[:_MAX_AMOUNTS] if slots else []
    scores = {
        (at, place): _score(each, slot, signature) for at, each in enumerate(said) for place, slot in enumerate(slots)
    }
    values: dict[str, int | float] = {}
    used = set()
    for at, place in sorted(scores, key=lambda pair: -scores[pair]):
        if scores[at, place] > 0 and slots[place].name not in values and at not in used:
            used.add(at)
            values[slots[place].name] = _in_units(said[at], slots[place])
    for slot in [slot for slot in slots if slot.name not in values]:
        if slot.is_count and slot.name in required and _names_one_thing(wish, signature):
            values[slot.name] = 1
        elif "maximum" in slot.schema and not (slot.is_count or slot.is_money) and has("most", wish.head.text):
            values[slot.name] = slot.schema["maximum"]
        elif "minimum" in slot.schema and not (slot.is_count or slot.is_money) and has("least", wish.head.text):
            values[slot.name] = slot.schema["minimum"]
    return values


def _slot(signature: Signature, name: str, schema: Schema, eager: bool) -> _Slot:
    named, described = meanings_of(spaced(name)), meanings_of(label(name, schema))
    trades_goods = signature.enums and signature.actions & {"obtain", "part_with"}
    is_sum = name.lower() in ("amount", "sum") and not trades_goods
    deals_in_money = signature.actions & _MONEY_ACTIONS or MONEY in signature.topic
    is_money = bool(MONEY in described or named & _SUMS or (is_sum and deals_in_money))
    # "quantity", or a plural such as "bowls" that is not a length of time.
    counts = QUANTITY in named or (signature.enums and (QUANTITY in described or name.endswith("s")))
    is_count = bool(counts) and not is_money and not described & (_SPANS | _PEOPLE)
    return _Slot(name, schema, named, described - {QUANTITY}, is_money, is_count, eager)


def _amounts_in(wish: Wish, signature: Signature) -> Iterator[_Said]:
    wanted = {value for mention in _named(wish.head, signature) for value in mention.values}
    for clause in (*wish.spoken, *(each for each in wish.context if each.form != "past")):
        named, asked = _named(clause, signature), clause in wish.asked
        # The three in "three shields" is not for the sword.
        if clause != wish.head and wanted and named and wanted.isdisjoint(v for each in named for v in each.values):
            continue
        spoken_for = -1  # the unit of one amount does not lead the next
        for amount in amounts(clause.text):
            if not any(each.start <= amount.start < amount.end <= each.end for each in named):  # as in "deck 3"
                unit, at = _unit(clause, amount)
                lead = [term.meanings for term in content(clause.text[: amount.start])[-1:] if term.start != spoken_for]
                spoken_for = -1 if amount.implied else at
                told = not asked and clause.form in ("remark", "statement", "hearsay")
                counts_goods = any(each.start <= at < each.end for each in named)
                yield _Said(amount, asked, told, frozenset().union(*lead), unit, counts_goods)


def _named(clause: Clause, signature: Signature) -> tuple[Mention, ...]:
    return evidence(clause, signature).named if signature.enums else ()


def _unit(clause: Clause, amount: Amount) -> tuple[Meanings, int]:
    """What the amount is of, and where that word starts."""
    before, after = clause.text[: amount.start], clause.text[amount.end :]
    if pattern("money").match(after) or before.endswith(("$", "£", "€")):
        return frozenset({MONEY}), -1
    if after.startswith(("%", "tonight")):
        return _PERCENT if after[0] == "%" else frozenset({DAY}), -1
    for term in takewhile(lambda term: not pattern("unit_stops").fullmatch(term.text), terms(after)[:4]):
        if term.meanings:
            return term.meanings, amount.end + term.start
    return frozenset(), -1


def _score(said: _Said, slot: _Slot, signature: Signature) -> float:
    """Zero means that the amount is not for this parameter."""
    unit = said.unit | {DAY} if WEEK in said.unit else said.unit
    counted = slot.is_count and (said.counts_goods or unit & signature.topic)
    if said.amount.implied:
        is_unit = unit & (slot.named if signature.looks_up else slot.described - {MONEY}) and slot.eager | bool(
            unit & _SPANS
        )
        return (_ASKED_NOW + 0.1 if said.asked else 0.1) if counted or is_unit else 0
    if MONEY in unit:
        score = 3.0 if slot.is_money else 0.5 * (signature.looks_up and slot.eager)
    elif counted or unit & slot.described:
        score = 4 if unit & slot.named else 2.5
    elif (said.told or unit & _SPANS) and not signature.looks_up:
        score = 0
    else:
        is_bare = not unit or unit & signature.vocabulary or said.counts_goods
        score = slot.eager + 0.5 * bool(is_bare and (slot.eager or not signature.looks_up))
    score += 3.5 if said.lead & slot.named - {QUANTITY} else 0
    return score + _ASKED_NOW * bool(said.asked and score)


def _in_units(said: _Said, slot: _Slot) -> int | float:
    value = said.amount.value
    if WEEK in said.unit and DAY in slot.described and WEEK not in slot.described:
        value *= 7
    elif said.unit & _PERCENT and slot.schema["type"] == "number" and slot.schema.get("maximum") == 1:
        value /= Fraction(100)
    return plain(value)


def _names_one_thing(wish: Wish, signature: Signature) -> bool:
    """ "The sword" is one sword, but "swords" and "some rope" leave the count open."""
    if any(has("several", clause.text) for clause in wish.asked):
        return False
    for clause in (*wish.asked, *wish.context):
        for mention in _named(clause, signature):
            return not pattern("plural").match(clause.text, mention.start)
    return False
