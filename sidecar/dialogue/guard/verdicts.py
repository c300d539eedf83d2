"""What a check may say about one sentence of a reply."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sidecar.dialogue.guard.phrases import Hit, Phrases, Unit, units
from sidecar.dialogue.sentences import is_opener
from sidecar.memory.words import is_unspaced


class Fault(NamedTuple):
    kind: str
    start: int  # the text from here on has to be said another way
    instead: str = ""  # how, if the guard knows
    shunned: tuple[str, ...] = ()  # words that would be no better
    shunned_characters: str = ""


class Hold(NamedTuple):
    start: int  # the text from here on waits for more


Verdict = Fault | Hold


@dataclass(frozen=True)
class Sentence:
    """As much of a sentence as there is, without a last word that may still grow."""

    text: str
    units: list[Unit]
    closed: bool
    earlier: str  # the reply before it

    @staticmethod
    def so_far(text: str, closed: bool, earlier: str) -> "Sentence":
        found = units(text)
        if (
            not closed
            and found
            and found[-1].end == len(text)
            and not is_unspaced(text[-1])
            and not is_opener(earlier + text)
        ):
            text = text[: found.pop().start]
        return Sentence(text, found, closed, earlier)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(unit.word for unit in self.units)

    @property
    def after_first_word(self) -> int:
        """The player is waiting for the reply's first word, so a mere likeness to a fault does not hold it."""
        return self.units[0].end if self.units and not self.earlier else 0

    def scan(self, phrases: Phrases) -> tuple[list[Hit], int | None]:
        return phrases.scan(self.units, self.closed or self.text.rstrip().endswith(tuple(",:!?，：！？")))
