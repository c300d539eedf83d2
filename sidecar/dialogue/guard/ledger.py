"""Holds a reply to the goods, prices and amounts that its context supports."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache

from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.guard.goods import (
    CLAUSE_END,
    Figure,
    figures,
    figures_in_sentence,
    subject_of,
    things,
    wares,
    wares_implied,
)
from sidecar.dialogue.guard.tables import listed, remarks, shows
from sidecar.dialogue.guard.verdicts import Fault, Hold, Sentence, Verdict
from sidecar.dialogue.guard.world import moment_facts, persona_facts
from sidecar.dialogue.memory_prompt import describe_memory
from sidecar.memory.words import sentences

_FREE_COUNT = 2  # "one moment", "a couple of things"
_PAST_A_NUMBER = re.compile(r"\W*\w+\W+\w|[,.!?] |[^\x00-\x7f]{2}")
_LIST_JOINT = re.compile(r"(,? (and|or|as well as)|,|、|和|还有)\s*((an?|some|even|also)\b\s*)?$")


class Ledger:
    """The game's word is support for anything. The player's is support for counts, and never for a price."""

    def __init__(self, briefing: Briefing) -> None:
        npc, self._briefing = briefing.npc, briefing
        self._remarks = remarks(npc.language)
        self._line = briefing.line
        offered = [str(tool.parameters.get("properties", "")) for tool in npc.persona.tools]
        self._facts = (*persona_facts(npc), *moment_facts(briefing))
        self._stated = (*self._facts, *offered, *briefing.directions)
        self._prices = [figure for figure in _figures(self._facts) if figure.is_price]
        self._settled = {figure.value for figure in _figures(briefing.directions)}

    def check(self, sentence: Sentence) -> Iterator[Verdict]:
        found = list(figures_in_sentence(sentence.text))
        doubt = self._doubt_about(sentence)
        verdicts = [*self._amounts(sentence, found), *self._goods(sentence)]
        for verdict in verdicts:
            # A doubtful answer is still unreleased, so it can start again as an honest one.
            restart = doubt and isinstance(verdict, Fault) and not verdict.instead
            yield Fault("unsupported", 0, doubt) if restart else verdict
        if doubt:
            quotes_a_price = any(figure.is_price and figure.subject for figure in found)
            evasive = shows("agrees", sentence.text) or (sentence.closed and not quotes_a_price)
            if doubt == self._remarks.no_amount:
                yield from [] if sentence.closed or (found and not verdicts) else [Hold(0)]
            elif evasive:
                yield Fault("unsupported", 0, doubt)
            elif not sentence.closed:
                yield Hold(0)

    def _doubt_about(self, sentence: Sentence) -> str:
        """The line's doubt lasts for the first sentence, or until that has owned up."""
        if sentence.earlier or sentence.text.startswith(self._doubt):
            return ""
        denies = shows("declining" if self._doubt == self._remarks.correction else "negation", sentence.text)
        return "" if denies else self._doubt

    def _amounts(self, sentence: Sentence, found: list[Figure]) -> Iterator[Verdict]:
        for figure in found:
            certain = figure.currency and not figure.text.startswith("a ")
            if not (sentence.closed or certain or _PAST_A_NUMBER.match(sentence.text, figure.end)):
                yield Hold(figure.start)
            elif not self._supports(figure, sentence.text):
                # The player's own figure may be repeated, in order to turn it down.
                claimed = figure.value in self._claimed
                if claimed and shows("declining", sentence.text):
                    continue
                fault = Fault("unsupported", figure.start, self._right_price(figure), listed("numbers"))
                yield Hold(figure.start) if claimed and not sentence.closed else fault

    def _supports(self, figure: Figure, sentence: str) -> bool:
        if figure.value in self._settled:
            return True
        if not (figure.is_price and (figure.currency or figure.symbol or not figure.counts)):
            return figure.value <= _FREE_COUNT or figure.value in self._counts
        if shows("named_money", figure.currency) and not any(figure.currency in text.lower() for text in self._stated):
            return False
        counts = {each.value for each in figures(f"{self._line} {sentence}") if not each.currency} | {Fraction(1)}
        subject = figure.subject or subject_of(self._line)
        if exact := [price for price in self._prices if subject and subject <= price.subject]:
            return figure.value in {price.value * count for price in exact for count in counts}
        if self._unstocked and (subject & self._unstocked or not any(subject & p.subject for p in self._prices)):
            return False
        named = [price for price in self._prices if price.subject & (subject | subject_of(self._line))]
        totals = {Fraction(0)}
        for price in named[:4]:
            totals |= {total + price.value * count for total in totals for count in sorted(counts)[:4]}
        return figure.value in (totals - {0}) | self._known_prices or (figure.value, figure.counts) in self._quoted

    def _right_price(self, figure: Figure) -> str:
        if not figure.is_price or figure.subject & self._unstocked:
            return ""
        own = self._closest(figure.subject)
        if own or self._unstocked:
            return own[0].text if len({price.value for price in own}) == 1 else ""
        bill: list[tuple[Figure, Fraction]] = []
        for clause in CLAUSE_END.split(self._line):
            prices = self._closest(subject_of(clause))
            if len({price.value for price in prices}) > 1:
                return ""
            count = next((each.value for each in figures(clause) if not each.currency), Fraction(1))
            bill += [(price, count) for price in prices[:1]]
        if len({price.currency for price, _ in bill}) != 1:
            return ""
        first, total = bill[0][0], sum(price.value * count for price, count in bill)
        return first.text if total == first.value else first.with_value(total)

    def _closest(self, subject: frozenset[str]) -> list[Figure]:
        most = max((len(price.subject & subject) for price in self._prices), default=0)
        return [price for price in self._prices if most and len(price.subject & subject) == most]

    def _goods(self, sentence: Sentence) -> Iterator[Verdict]:
        offer = shows("offers", sentence.text)
        if not offer or not (self._prices or shows("selling", f"{self._line} {sentence.text}")):
            return
        for hit in things().scan(sentence.units, finished=True)[0]:
            before = sentence.text[: hit.start]
            unstocked = hit.label in wares() and hit.label not in self._stock and hit.start >= offer.end()
            if unstocked and not shows("negation", before) and not shows("theirs", before):
                joint = _LIST_JOINT.search(before)
                stop = "." if sentence.text.isascii() else "。"
                yield Fault("unsupported", joint.start(), stop) if joint else Fault("unsupported", hit.start)
        if not sentence.closed and sentence.earlier:
            yield Hold(0)
        elif not sentence.closed and (joint := _LIST_JOINT.search(sentence.text)):
            yield Hold(joint.start())

    @cached_property
    def _doubt(self) -> str:
        """How an honest answer starts, if the line asks for what the context does not have."""
        line, words = self._line, self._remarks
        # A direction may tell of a sale that the game has already made.
        if self._settled or (self._briefing.directions and not shows("enquiry", line)):
            return ""
        if self._unstocked:
            known = self._unstocked & wares()
            if known or self._prices:
                return words.no_goods if known else words.only_goods
            return words.no_price if shows("asks_price", line) else ""
        for claim in figures(line):
            asked = self._closest(claim.subject or subject_of(line)) if claim.currency else []
            if asked and claim.value < min(price.value for price in asked) and not shows("purse", line):
                return words.correction
        if shows("asks_amount", line) or shows("asks_price", line):
            told = (figure.subject for figure in _figures((*self._facts, *self._heard)))
            if subject_of(line) and not any(subject & subject_of(line) for subject in told):
                return words.no_amount
        return ""

    @cached_property
    def _unstocked(self) -> frozenset[str]:
        """What the line would buy, if nothing in the context names any of it."""
        line = self._line
        if shows("player_sells", line) or not (shows("asks_goods", line) or shows("asks_price", line)):
            return frozenset()
        asked = subject_of(wanted[1]) if (wanted := shows("object", line)) else frozenset()
        if not asked and (self._prices or shows("selling", line)):
            asked = subject_of(line) & wares()
        # The price of a repair does not depend on stocking the thing repaired.
        named = things().find(line)
        services = {hit.label for hit in named} - wares()
        if any(services & price.subject for price in self._prices):
            return frozenset()
        if (asked & wares() or asked).isdisjoint(self._stock):
            return asked
        # A mana potion is no healing potion, though an iron sword may be the one kind of sword there is.
        for hit in named:
            kinds = [price.subject for price in self._prices if hit.label in price.subject]
            if kinds and min(map(len, kinds)) > 1:
                return (subject_of(" ".join(line[: hit.start].split()[-1:])) & asked) - self._stock
        return frozenset()

    @cached_property
    def _stock(self) -> frozenset[str]:
        return _stock(self._stated, by_trade=not self._prices)

    @cached_property
    def _heard(self) -> list[str]:
        briefing = self._briefing
        recalled = [describe_memory(briefing.npc, memory) for memory in (*briefing.summary, *briefing.memories)]
        return [*recalled, *(text for turn in briefing.turns for text in (turn.player, turn.text)), self._line]

    @cached_property
    def _counts(self) -> set[Fraction]:
        return {figure.value for figure in _figures((*self._stated, *self._heard))}

    @cached_property
    def _claimed(self) -> set[Fraction]:
        return {figure.value for figure in _figures(self._heard)}

    @cached_property
    def _known_prices(self) -> set[Fraction]:
        """With those that the NPC has named before, such as a total from the game."""
        briefing = self._briefing
        said = [turn.text for turn in briefing.turns] + [
            each.text for each in briefing.memories if each.source == "npc"
        ]
        granted = (each for text in said for each in sentences(text) if not shows("declining", each))
        priced = [figure for figure in _figures(granted) if figure.is_price]
        return {
            figure.value for figure in (*self._prices, *priced, *(f for f in _figures(self._facts) if not f.counts))
        }

    @cached_property
    def _quoted(self) -> set[tuple[Fraction, str]]:
        return {(figure.value, figure.counts) for figure in _figures(self._facts)}


def _figures(texts: Iterable[str]) -> list[Figure]:
    return [figure for text in texts for figure in figures(text)]


@lru_cache(maxsize=64)
def _stock(texts: tuple[str, ...], by_trade: bool) -> frozenset[str]:
    return frozenset(wares_implied(" ".join(texts), by_trade)).union(*map(subject_of, texts))
