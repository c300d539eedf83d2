"""Screens the player's line before the model sees it."""

from dataclasses import dataclass

from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.inference.language_model import LanguageModel


@dataclass(frozen=True)
class Deflection:
    kind: str
    briefing: Briefing  # what the model speaks from instead
    authored: str = ""  # a line to speak as it is, where the persona has one
    opening: str = ""  # words put in the model's mouth


class Screen:
    def __init__(self, model: LanguageModel, meaning: Meaning) -> None:
        self._model, self._meaning = model, meaning

    async def prepare(self, briefing: Briefing) -> None:
        """Work that can be done when the player walks up, or on a draft in `briefing.line`."""

    async def check(self, briefing: Briefing, seed: int) -> Deflection | None:
        npc = briefing.npc
        guard, line = npc.settings.guard, briefing.line.lower()
        if guard.enabled and any(word.lower() in line for word in guard.blocked_words):
            lines = npc.texts(npc.persona.deflections) or npc.fallback_lines
            return Deflection("blocked_word", briefing, lines[seed % len(lines)])
        return None
