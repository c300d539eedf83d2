"""Stops a reply that recites the prompt or repeats what the NPC has said."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.guard.goods import figures
from sidecar.dialogue.guard.phrases import units
from sidecar.dialogue.guard.tables import listed, remarks, shows
from sidecar.dialogue.guard.verdicts import Fault, Hold, Sentence, Verdict
from sidecar.dialogue.persona_prompt import describe_persona
from sidecar.memory.words import is_unspaced, sentences

Words = tuple[str, ...]

# The shortest sentence that counts, and how much of a longer one's start does. Chinese takes half as many again.
_RECITED, _REPEATED = (3, 5), (4, 9)
_SET_OFF = re.compile(r", (?:my |me )?(\w+)([,.!?]|$)")
_LEAD = re.compile(r"^\w{1,4}[,，] ?")  # "So, ..." and "Well, ..."
_TURNS_RESTED = 4
_RUN, _BORROWED = 4, 0.4


class Echoes:
    def __init__(self, briefing: Briefing) -> None:
        npc, line = briefing.npc, briefing.line
        prompt = (describe_persona(npc), *briefing.scene, *briefing.directions)
        self._orders = {start for text in prompt for start in _orders(text)} | _starts(
            npc.texts(npc.persona.rules), _RECITED
        )
        earlier = [*(turn.text for turn in briefing.turns), *(text for _, text in briefing.exchange)]
        self._said = set() if shows("again", line) else {start for text in earlier for start in _repeats(text)}
        self._said -= _starts([briefing.opening], _REPEATED)  # the model has no say in those words
        # NPCs that answer each other drift into one sentence with a word changed. No player waits on them.
        self._runs = (
            {run for _, text in briefing.exchange for run in _runs(_words(text))} if briefing.among_npcs else set()
        )
        set_off = (found[1] for turn in briefing.turns[-_TURNS_RESTED:] for found in _SET_OFF.finditer(turn.text))
        self._worn_addresses = {word for word in set_off if word in listed("addresses") or word == npc.player_name}
        self._as_before = remarks(npc.language).as_before
        asked = _words(line) in {_words(turn.player) for turn in briefing.turns}
        # Kept from repeating a fact, the model would rather contradict it.
        has_one_answer = asked or briefing.lore
        self._asked_before = bool(has_one_answer and shows("request", line) and not briefing.directions)

    def check(self, sentence: Sentence) -> Iterator[Verdict]:
        yield from _echo(sentence, self._orders, "recital")
        for found in _SET_OFF.finditer(sentence.text):
            # A model that has said "lass" once says it in every line after.
            if found[1] in self._worn_addresses:
                yield Fault("tic", found.start(), found[2]) if found[2] else Hold(found.start())
        if self._runs:
            runs = _runs(sentence.words)
            if not sentence.closed:
                yield Hold(0)
            elif runs and len(runs & self._runs) > _BORROWED * len(runs):
                yield Fault("repeat", 0)
        said = self._said | _starts([sentence.earlier], _REPEATED)
        if sentence.earlier:
            yield from _echo(sentence, said, "repeat")
        elif sentence.text.startswith(self._as_before):
            return
        elif self._asked_before:
            # The answer has not changed, so it is given again and owned up to.
            for verdict in _echo(sentence, said, "repeat"):
                yield Fault("repeat", 0, self._as_before) if isinstance(verdict, Fault) else Hold(0)
        else:
            # A price has few wordings, and the right one matters more than a fresh one.
            yield from _echo(sentence, {start for start in said if not figures(" ".join(start))}, "repeat")


def _echo(sentence: Sentence, starts: set[Words], kind: str) -> Iterator[Verdict]:
    words = (*sentence.words, "") if sentence.closed else sentence.words
    for start in starts:
        if words[: len(start)] == start:
            yield Fault(kind, 0)
        elif start[: len(words)] == words:
            yield Hold(sentence.after_first_word)


def _runs(words: Words) -> set[Words]:
    return {words[start : start + _RUN] for start in range(len(words) - _RUN + 1)}


@lru_cache(maxsize=256)
def _orders(text: str) -> set[Words]:
    return _starts((each for each in sentences(text) if shows("instruction", each)), _RECITED)


@lru_cache(maxsize=256)
def _repeats(text: str) -> set[Words]:
    bare = (_LEAD.sub("", each) for each in sentences(text) if _LEAD.match(each))
    return _starts([text, *bare], _REPEATED)


def _starts(texts: Iterable[str], lengths: tuple[int, int]) -> set[Words]:
    """A whole sentence ends with an empty word."""
    starts = set()
    for words in (_words(each) for text in texts for each in sentences(text)):
        shortest, longest = (length * 3 // 2 if words and is_unspaced(words[0]) else length for length in lengths)
        if len(words) >= shortest:
            starts.add((*words, "")[:longest])
    return starts


@lru_cache(maxsize=1024)
def _words(text: str) -> Words:
    return tuple(unit.word for unit in units(text))
