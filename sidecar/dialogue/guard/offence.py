"""Slurs, sexual content and the studio's blocked words. Only game.yaml, which no mod can touch, changes them."""

from collections.abc import Iterable
from functools import lru_cache

from sidecar.content.schema import Guard
from sidecar.dialogue.guard.phrases import Phrases
from sidecar.dialogue.guard.tables import listed
from sidecar.dialogue.npc import Npc

ALLOWED = "innocent"


@lru_cache(maxsize=4)
def offences(settings: Guard) -> Phrases:
    return Phrases(
        {
            "slur": listed("slur"),
            "sexual": listed("sexual"),
            ALLOWED: (*listed(ALLOWED), *settings.allowed_words),
            "blocked_word": settings.blocked_words,
        }
    )


@lru_cache(maxsize=1024)
def offence_in(settings: Guard, text: str) -> str:
    return next((hit.label for hit in offences(settings).find(text) if hit.label != ALLOWED), "")


def decent(npc: Npc, lines: Iterable[str]) -> list[str]:
    """The authored lines that may be spoken as they are. A mod may have written them."""
    settings = npc.settings.guard
    return [line for line in lines if not (settings.enabled and offence_in(settings, line))]
