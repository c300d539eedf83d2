"""What things are called and what they cost, as a text gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from sidecar.dialogue.guard import tables
from sidecar.dialogue.guard.phrases import Phrases, entries, spelled_out
from sidecar.dialogue.guard.tables import listed, shows
from sidecar.memory.words import is_unspaced, keywords, sentences, stem
from sidecar.numerals import Amount, amounts, currency

_SYMBOLS = tuple("$£€¥￥")
CLAUSE_END = re.compile(r"[;，；、]|,(?!\d)| (?:and|or|but|while) ")
_UNIT_LENGTH = 24
_NEXT_WORD = re.compile(r"\s?([a-z]*)")


@dataclass(frozen=True)
class Figure:
    """A number in a sentence."""

    value: Fraction
    start: int
    end: int  # with its currency
    text: str
    currency: str
    counts: str  # the word after it
    is_price: bool
    subject: frozenset[str]  # what its clause is about

    @property
    def symbol(self) -> str:
        return self.text[0] if self.text.startswith(_SYMBOLS) else ""

    def with_value(self, value: Fraction | int) -> str:
        money = f"{' ' if self.currency.isascii() else ''}{self.currency}"
        return f"{self.symbol}{float(value):.10g}{money}".strip()


@lru_cache(maxsize=1024)
def figures(text: str) -> tuple[Figure, ...]:
    return tuple(figure for sentence in sentences(text) for figure in figures_in_sentence(sentence))


def figures_in_sentence(sentence: str) -> Iterator[Figure]:
    lowered, taken = sentence.lower(), 0
    found = [amount for amount in amounts(lowered) if not amount.implied or _is_one_coin(lowered, amount)]
    pricing = shows("pricing", lowered) if found else None
    for index, amount in enumerate(found):
        rest, symbol = lowered[amount.end : amount.end + _UNIT_LENGTH], lowered[: amount.start].endswith(_SYMBOLS)
        coin = currency(rest)
        if is_unspaced(lowered[amount.start]) and not (coin or shows("measure", rest)):
            continue
        start, end = amount.start - symbol, amount.end + (coin.end() if coin else 0)
        following = found[index + 1].start if index + 1 < len(found) else len(sentence)
        clause = f"{lowered[taken:start]} {CLAUSE_END.split(lowered[end:following])[0]}"
        counts = found_word[1] if (found_word := _NEXT_WORD.match(rest)) else ""
        is_price = bool(symbol or coin or (pricing and pricing.start() < start))
        named = coin[0].strip() if coin else ""
        yield Figure(abs(amount.value), start, end, sentence[start:end], named, counts, is_price, subject_of(clause))
        # "2 rooms cost 10 gold": the rooms belong to the price as well.
        boundary = CLAUSE_END.search(lowered, end, following)
        taken = boundary.end() if boundary else end


def _is_one_coin(sentence: str, amount: Amount) -> bool:
    """As in "That'll be a silver", but not "That is a silver ring"."""
    coin = currency(sentence, amount.end)
    if not coin or not shows("before_a_price", sentence[max(0, amount.start - _UNIT_LENGTH) : amount.start]):
        return False
    return not subject_of(" ".join(sentence[coin.end() :].split(" ")[:2]))


@lru_cache(maxsize=1024)
def subject_of(text: str) -> frozenset[str]:
    """The things that the text names, with one name for a thing that has several."""
    named = {hit.label for hit in things().find(text)}
    for hit in reversed(things().find(text)):
        text = f"{text[: hit.start]} {text[hit.end :]}"
    plain = (word for word in keywords(text) if not (word[0].isdigit() or currency(word)))
    return frozenset(named | {stem(word) for word in plain} - _price_stems())


@cache
def things() -> Phrases:
    """Wares and services, each labelled with the entry that lists its names."""
    rows = [*wares(), *entries(tables.words().lists["services"])]
    return Phrases({row: spelled_out(row) for row in rows})


@cache
def wares() -> frozenset[str]:
    return frozenset(row for shelf in tables.words().shelves for row in entries(shelf.wares))


def wares_implied(text: str, by_trade: bool) -> set[str]:
    """One who sells "weapons" sells axes. So does a smith, unless a list says otherwise."""
    return {
        row
        for kinds, trades, rows in _shelves()
        if kinds.find(text) or (by_trade and trades.find(text))
        for row in rows
    }


@cache
def _shelves() -> list[tuple[Phrases, Phrases, list[str]]]:
    return [
        (Phrases({"": entries(shelf.kinds)}), Phrases({"": entries(shelf.trades)}), entries(shelf.wares))
        for shelf in tables.words().shelves
    ]


@cache
def _price_stems() -> frozenset[str]:
    return frozenset(map(stem, listed("price_words")))
