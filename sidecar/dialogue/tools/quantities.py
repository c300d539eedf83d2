"""Gives each numeric parameter the amount that was meant for it. A price is not a count, nor a count a price."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import Clause, has, pattern
from sidecar.dialogue.tools.matching import evidence
from sidecar.dialogue.tools.numbers import Amount, amounts, plain
from sidecar.dialogue.tools.signatures import Signature, label
from sidecar.dialogue.tools.terms import DAY, MONEY, QUANTITY, WEEK, content, meanings_of, spaced, terms
from sidecar.dialogue.tools.wishes import Wish

_MONEY_ACTIONS = frozenset({"bet", "deposit", "withdraw", "pay", "lend"})
_SUMS = meanings_of("price cost budget fee offer bid stake bet wager tip value")
_REACH = 3  # terms between a number and the thing that it counts


@dataclass(frozen=True)
class _Said:
    amount: Amount
    clause: Clause
    asked: bool
    unit: frozenset[str]  # the meanings of the word after it
    lead: frozenset[str]  # and of the words before it
    counts_goods: bool


def quantities(
    wish: Wish, signature: Signature, parameters: Mapping[str, Schema], required: Collection[str]
) -> dict[str, int | float]:
    """Values may be out of bounds: that is for the caller to refuse."""
    if not parameters:
        return {}
    said = list(_amounts_in(wish, signature))
    pairs = [
        (score, at, place, name)
        for place, (name, schema) in enumerate(parameters.items())
        for at, each in enumerate(said)
        if (score := _score(each, signature, name, schema, name in required or len(parameters) == 1)) > 0
    ]
    values: dict[str, int | float] = {}
    used = set()
    for _, at, _, name in sorted(pairs, key=lambda pair: (-pair[0], pair[1], pair[2])):
        if name not in values and at not in used:
            used.add(at)
            values[name] = _in_units(said[at], name, parameters[name])
    for name, schema in parameters.items():
        if name in values:
            continue
        if _is_count(signature, name, schema):
            if name in required and _names_one_thing(wish, signature):
                values[name] = 1
        elif "maximum" in schema and not _is_money(signature, name, schema) and has("most", wish.head.text):
            values[name] = schema["maximum"]
    return values


def _amounts_in(wish: Wish, signature: Signature) -> Iterator[_Said]:
    for clause in (*wish.asked, *(each for each in wish.context if each.form != "past")):
        named = evidence(clause, signature).named
        for amount in amounts(clause.text):
            if any(
                each.start <= amount.start and amount.end <= each.end for each in named if amount.end > amount.start
            ):
                continue  # part of a name, as in "deck 3"
            after = terms(clause.text[amount.end :])[:_REACH]
            unit = next((term for term in after if term.meanings or term.text in ("for", "to", "on", "tonight")), None)
            before = content(clause.text[: amount.start])[-2:]
            goods = bool(unit) and any(
                unit.within(each.start - amount.end, each.end - amount.end) for each in named if unit
            )
            meanings = unit.meanings if unit else frozenset()
            if pattern("money").match(clause.text, amount.end) or clause.text[: amount.start].endswith(("$", "£", "€")):
                meanings = frozenset({MONEY})
            elif unit and unit.text == "tonight":
                meanings = frozenset({DAY})
            elif clause.text.startswith("%", amount.end):
                meanings = meanings_of("percent")
            near = before[-1].meanings if before else frozenset()
            yield _Said(amount, clause, clause in wish.asked, meanings, near, goods)


def _score(said: _Said, signature: Signature, name: str, schema: Schema, eager: bool) -> float:
    """Zero or less means that the amount is not for this parameter. An `eager` one takes a bare number."""
    named, words = meanings_of(spaced(name)), meanings_of(label(name, schema))
    unit = said.unit | {DAY} if WEEK in said.unit else said.unit
    is_money, is_count = _is_money(signature, name, schema), _is_count(signature, name, schema)
    if MONEY in unit and not said.counts_goods:
        score = 3.0 if is_money else 0.1 if signature.looks_up else 0
    elif unit & words - {QUANTITY}:
        score = 4 if unit & named else 3
    elif is_count and (said.counts_goods or unit & signature.topic):
        score = 2.5
    elif said.amount.implied or (DAY in unit and not signature.looks_up):
        return 0
    else:
        is_bare = not unit or bool(unit & signature.vocabulary) or said.counts_goods
        score = (1 if is_bare else 0.5 if eager else 0) * (
            said.asked or said.clause.form not in ("remark", "statement", "hearsay") or signature.looks_up
        )
        score += 0.2 * eager * bool(score)
    if not said.amount.implied and said.lead & words - {QUANTITY}:
        score += 2 if said.lead & named else 0.5
    if said.amount.implied:
        return 10.5 if said.asked and score else min(score, 0.3)
    # What is asked for now outranks any amount from before.
    return score + 10 * (said.asked and score >= 1)


def _in_units(said: _Said, name: str, schema: Schema) -> int | float:
    value, words = said.amount.value, meanings_of(label(name, schema))
    if WEEK in said.unit and DAY in words and WEEK not in words:
        value *= 7
    elif said.unit & meanings_of("percent") and schema["type"] == "number" and schema.get("maximum") == 1:
        value /= Fraction(100)
    return plain(value)


def _is_money(signature: Signature, name: str, schema: Schema) -> bool:
    if meanings_of(label(name, schema)) & {MONEY} or meanings_of(spaced(name)) & _SUMS:
        return True
    deals_in_money = signature.actions & _MONEY_ACTIONS or MONEY in signature.topic
    return (
        spaced(name).lower() in ("amount", "sum", "金额")
        and bool(deals_in_money)
        and (not signature.enums or not signature.actions & {"obtain", "part_with"})
    )


def _is_count(signature: Signature, name: str, schema: Schema) -> bool:
    """ "quantity", or a plural such as "bowls" that is not a length of time."""
    words = meanings_of(label(name, schema))
    if _is_money(signature, name, schema) or words & meanings_of("day week hour minute people"):
        return False
    return QUANTITY in words or (name.endswith("s") and schema["type"] == "integer" and bool(signature.enums))


def _names_one_thing(wish: Wish, signature: Signature) -> bool:
    for clause in (*wish.asked, *wish.context):
        if has("several", clause.text) and clause in wish.asked:
            return False
        for mention in evidence(clause, signature).named:
            phrase = clause.text[mention.start :].split(" for ")[0]
            plural = any(
                word.endswith("s") and not word.endswith("ss") for word in (t.text for t in content(phrase)[:3])
            )
            return not plural or str(mention.values[0]).endswith("s") and not signature.actions & {"obtain"}
    return False
