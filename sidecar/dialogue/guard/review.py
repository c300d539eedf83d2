"""Reviews a reply as it grows."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.guard.echoes import Echoes
from sidecar.dialogue.guard.ledger import Ledger
from sidecar.dialogue.guard.names import Names, false_acquaintance
from sidecar.dialogue.guard.offence import ALLOWED, offences
from sidecar.dialogue.guard.phrases import Phrases, units
from sidecar.dialogue.guard.tables import listed, phrases, remarks, shows
from sidecar.dialogue.guard.taboo import stems_of, topics_of
from sidecar.dialogue.guard.verdicts import Fault, Hold, Sentence, Verdict
from sidecar.dialogue.guard.world import is_own_name, is_real_name, moment_facts, persona_facts, world_of
from sidecar.dialogue.sentences import sentence_ends
from sidecar.memory.words import is_unspaced, keywords

_MARKUP = re.compile(r"[*(\[<{_#`（【〔]|^['‘](?!t(is|was|were|will)\b)\w", re.IGNORECASE)
_UNSPOKEN = re.compile('["“”„«»「」『』\u00ad\u200b-\u200f\u2060\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]')
_LABEL_END = re.compile(r"\s?[:：]")
# Nobody waits on a later sentence, so it shows this many words of itself first. Then it can be dropped whole.
_LOOK_AHEAD = 3
_TURNS_RESTED = 3

Check = Callable[[Sentence], Iterator[Verdict]]


class Review(NamedTuple):
    safe: int  # this many characters may be released
    fault: Fault | None = None


class SpeechGuard:
    def __init__(self, briefing: Briefing, improvised: bool, aside: bool = False) -> None:
        """`improvised` is false for the stand-in text of an engine that has no model.

        An `aside` is a thought or a line for the player, which offers nothing and may speak of anyone.
        """
        self._briefing, self._aside = briefing, aside
        self._enabled = briefing.npc.settings.guard.enabled
        self._strict = self._enabled and improvised
        self._cleared = ""
        # Stage directions and wrapping quotes cannot be written without these.
        self.banned_characters = '*"([<_#`' if self._strict else ""
        # Ends a sentence that the model could not finish honestly.
        self.giving_up = remarks(briefing.npc.language).giving_up if self._strict and not aside else ""

    @property
    def worn_words(self) -> list[str]:
        """A small model starts every reply with "Ah" once it has started one so."""
        openers = (first.word for turn in self._briefing.turns[-_TURNS_RESTED:] for first in units(turn.text)[:1])
        return [word.title() for word in openers if self._strict and word in listed("interjections")]

    def spoken(self, piece: str) -> str:
        """Without quotation marks and emoji."""
        return _UNSPOKEN.sub("", piece) if self._strict else piece

    def review(self, text: str, finished: bool) -> Review:
        if not self._enabled:
            return Review(len(text))
        start = len(self._cleared) if text.startswith(self._cleared) else 0
        for end in (end for end in sentence_ends(text) if end > start):
            if (review := self._review(text, start, end, closed=True)).fault:
                return review
            self._cleared, start = text[:end], end
        return self._review(text, start, len(text), finished)

    def _review(self, text: str, start: int, end: int, closed: bool) -> Review:
        start = end - len(text[start:end].lstrip())
        sentence = Sentence.so_far(text[start:end], closed, text[:start])
        verdicts = [verdict for check in self._checks for verdict in check(sentence)] if sentence.text else []
        safe = start + min([len(sentence.text), *(verdict.start for verdict in verdicts)])
        faults = [verdict for verdict in verdicts if isinstance(verdict, Fault)]
        fault = min(faults, key=lambda each: (each.start, not each.instead), default=None)
        return Review(safe, fault and fault._replace(start=start + fault.start))

    @cached_property
    def _checks(self) -> list[Check]:
        if not self._strict:
            return [self._offence]
        briefing = self._briefing
        self._world, self._topics = world_of(briefing), topics_of(briefing.npc)
        always: list[Check] = [self._offence, self._foreign, self._manner, self._speakers, _markup]
        if self._aside:
            return always
        if not self._world.takes_any_name:
            always.append(Names(briefing.chat_format, self._known_words, briefing.line).check)
        if briefing.stranger:
            always.append(false_acquaintance)
        return [*always, self._taboo, Echoes(briefing).check, Ledger(briefing).check, _look_ahead]

    def _offence(self, sentence: Sentence) -> Iterator[Verdict]:
        hits, pending = sentence.scan(offences(self._briefing.npc.settings.guard))
        yield from (Fault(hit.label, hit.start) for hit in hits if hit.label != ALLOWED)
        yield from _hold(sentence, pending)

    def _foreign(self, sentence: Sentence) -> Iterator[Verdict]:
        world = self._world
        hits, pending = sentence.scan(world.lexicon)
        for hit in hits:
            if (kind := world.foreign(hit)) and hit.phrase not in self._players_own:
                yield Fault(kind, hit.start)
        yield from _hold(sentence, pending)
        if (start := world.jargon(sentence.text)) is not None:
            yield Fault("out_of_world", start)
        for word, start, end in () if world.on_earth else sentence.units[1:]:
            listed_here = any(hit.start <= start < hit.end for hit in hits)
            unknown = word not in world.own_words and word not in self._heard and not listed_here
            if unknown and is_real_name(self._briefing.chat_format, sentence.text[start:end]):
                yield Fault("out_of_world", start)

    def _manner(self, sentence: Sentence) -> Iterator[Verdict]:
        hits, pending = sentence.scan(phrases("out_of_character", "machine_claim", "assistant", "puppetry"))
        for hit in hits:
            excused = {"machine_claim": self._world.is_machine, "puppetry": self._aside}.get(hit.label)
            if excused:
                continue
            if hit.label != "machine_claim":
                yield Fault(hit.label, hit.start)
            elif not sentence.closed and not sentence.text[hit.end :].strip():
                pending = hit.start
            elif not shows("trade_follows", sentence.text[hit.end :]):
                yield Fault("ai", hit.start)
        if pending is not None:
            yield Hold(max(pending, sentence.after_first_word))

    def _speakers(self, sentence: Sentence) -> Iterator[Verdict]:
        npc = self._briefing.npc
        others = dict.fromkeys(speaker for speaker, _ in self._briefing.exchange)
        hits, pending = sentence.scan(_cast(npc.name, npc.player, npc.player_label, *others))
        for hit in hits:
            if hit.label == "narration" and not self._aside:
                yield Fault("narration", hit.start)
            elif _LABEL_END.match(sentence.text, hit.end) and (
                hit.label == "name" or hit.start == 0 or sentence.text[hit.start].isupper()
            ):
                yield Fault("label", hit.start)
        if pending == 0:
            yield from _hold(sentence, pending)

    def _taboo(self, sentence: Sentence) -> Iterator[Verdict]:
        """An NPC may name a topic in order to refuse it."""
        for topic in self._topics:
            if topic.let_slip_in(sentence.text, self._familiar):
                last = next(u for u in sentence.units if topic.let_slip_in(sentence.text[: u.end], self._familiar))
                if not shows("negation", sentence.text[: last.start]):
                    yield Fault("taboo", last.start)

    @cached_property
    def _familiar(self) -> set[str]:
        briefing = self._briefing
        return stems_of(" ".join([*persona_facts(briefing.npc), *moment_facts(briefing), briefing.line]))

    @cached_property
    def _told(self) -> list[str]:
        briefing = self._briefing
        recalled = (memory.text for memory in (*briefing.summary, *briefing.memories))
        around = (text for each in briefing.exchange for text in each)
        earlier = (text for turn in briefing.turns for text in (turn.player, turn.text))
        return [briefing.line, *around, *earlier, *recalled]

    @cached_property
    def _heard(self) -> set[str]:
        return {unit.word for text in self._told for unit in units(text)}

    @property
    def _known_words(self) -> set[str]:
        briefing, npc = self._briefing, self._briefing.npc
        sources = (each or "" for memory in briefing.memories for each in (memory.speaker, memory.origin))
        also = (npc.player, npc.player_label, *sources, *npc.texts(npc.persona.taboo_topics))
        return {*self._world.own_words, *self._heard, *(unit.word for text in also for unit in units(text))}

    @cached_property
    def _players_own(self) -> set[str]:
        return {hit.phrase for text in self._told for hit in self._world.lexicon.find(text) if is_own_name(text, hit)}


def _hold(sentence: Sentence, pending: int | None) -> Iterator[Hold]:
    """A reply may start with "The" or "You" at once, whatever phrases start so too."""
    if pending is not None:
        first = sentence.words[0]
        plain = not keywords(first) and not (is_unspaced(first) and first not in "我你您这那是好")
        yield Hold(max(pending, sentence.after_first_word) if plain else pending)


def _markup(sentence: Sentence) -> Iterator[Verdict]:
    if found := _MARKUP.search(sentence.text):
        yield Fault("stage_direction", found.start())


def _look_ahead(sentence: Sentence) -> Iterator[Verdict]:
    if sentence.earlier and not sentence.closed and len(sentence.units) < _LOOK_AHEAD:
        yield Hold(0)


@lru_cache(maxsize=32)
def _cast(*names: str) -> Phrases:
    called = {*names, *(part for name in names for part in name.split() if part.istitle())}
    narrated = [f"{name} {deed}" for name in called for deed in listed("narration")]
    return Phrases({"speaker": listed("speakers"), "name": called, "narration": narrated})
