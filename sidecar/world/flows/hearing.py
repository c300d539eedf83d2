"""Understands the player's line for one flow: by its words first, and by meaning only if they do not settle it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from sidecar.content.flows.schema import BUILT_IN, Flow, Transition, Trigger, wordings
from sidecar.dialogue.meaning import Meaning
from sidecar.world.flows.filling import Given, Vocabulary
from sidecar.world.flows.likeness import Phrase, phrases_of
from sidecar.world.flows.reading import Reading, read

Meant = TypeVar("Meant", Transition, Trigger)

_LINES_KEPT = 256


@dataclass(frozen=True)
class Bar:
    """How close a line must be to an example: by words alone, by meaning alone, or by the sum of the two."""

    words: float
    meaning: float
    both: float
    least_words: float = 0  # below this, the embedder is not asked


ANSWER = Bar(words=0.7, meaning=0.8, both=1.05)
# A wrong start takes over ordinary talk, which costs more than a missed one.
START = Bar(words=0.82, meaning=0.9, both=1.35, least_words=0.3)


@dataclass(frozen=True)
class Example:
    text: str
    phrase: Phrase


@dataclass(frozen=True)
class Match(Generic[Meant]):
    meant: Meant
    example: Example
    score: float


class Hearing:
    """Lasts as long as its flow is not edited."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self._vocabulary = Vocabulary(flow.slots)
        self._examples: dict[int, list[Example]] = {}
        # Players say the same few things, and "yes" most of all.
        self._phrases = lru_cache(_LINES_KEPT)(lambda reading: phrases_of(reading, self._vocabulary))
        self._respelt = lru_cache(_LINES_KEPT)(self._vocabulary.respelt)
        self.given = lru_cache(_LINES_KEPT)(self._given)

    def read(self, line: str, listener: str) -> Reading:
        # Without the name where it makes no difference, a thousand NPCs share one reading.
        return read(self._respelt(line), listener if line.lower().startswith(listener.lower()) else "")

    def by_words(self, reading: Reading, listeners: Sequence[Meant], bar: Bar) -> list[Match[Meant]]:
        """The closest first, and then in the designer's order."""
        return _ranked([match for match in self._compared(reading, listeners) if match.score >= bar.words])

    async def by_meaning(
        self, line: str, reading: Reading, listeners: Sequence[Meant], bar: Bar, meaning: Meaning
    ) -> list[Match[Meant]]:
        phrases = self._phrases(reading)
        named = phrases[0].slots
        # To an embedder, "take me to the castle" and "don't take me to the inn" are both like "take me to the inn".
        near = [
            match
            for match in self._compared(reading, listeners)
            if match.score >= bar.least_words
            and match.example.phrase.slots <= named
            and phrases[0].agrees_with(match.example.phrase)
        ]
        closeness = await meaning.similarities_so_far(line, [match.example.text for match in near])
        return _ranked(
            [
                Match(match.meant, match.example, match.score + close)
                for match, close in zip(near, map(float, closeness), strict=True)
                if close >= bar.meaning or match.score + close >= bar.both
            ]
        )

    def _given(self, reading: Reading, open_slots: tuple[str, ...], asked: str, in_questions: bool = False) -> Given:
        return self._vocabulary.given(reading, open_slots, asked, in_questions)

    def _compared(self, reading: Reading, listeners: Sequence[Meant]) -> list[Match[Meant]]:
        examples = [(each, example) for each in listeners for example in self._examples_of(each)]
        phrases = self._phrases(reading) if examples else []
        return [
            Match(each, example, max(phrase.likeness(example.phrase) for phrase in phrases))
            for each, example in examples
        ]

    def _examples_of(self, listener: Transition | Trigger) -> list[Example]:
        if id(listener) not in self._examples:
            # A trigger has no built-in meanings.
            texts = [
                each for each in wordings(listener.means) if each.lower() not in BUILT_IN or type(listener) is Trigger
            ]
            self._examples[id(listener)] = [
                Example(each, phrases_of(read(each), self._vocabulary)[0]) for each in texts
            ]
        return self._examples[id(listener)]


def _ranked(matches: list[Match[Meant]]) -> list[Match[Meant]]:
    return sorted(matches, key=lambda match: -match.score)
