"""Reviews a reply as it grows."""

from typing import NamedTuple

from sidecar.dialogue.briefing import Briefing


class Fault(NamedTuple):
    kind: str
    start: int  # the text from here on has to be said another way


class Review(NamedTuple):
    safe: int  # this many characters may be released
    fault: Fault | None = None


class SpeechGuard:
    def __init__(self, briefing: Briefing, improvised: bool, aside: bool = False) -> None:
        """`improvised` is false for the stand-in text of an engine that has no model."""
        settings = briefing.npc.settings.guard
        self._blocked = [word.lower() for word in settings.blocked_words] if settings.enabled else []
        # Stage directions and wrapping quotes cannot be written without these.
        self.banned_characters = '*"([<_#`' if settings.enabled and improvised else ""

    def review(self, text: str, finished: bool) -> Review:
        starts = [start for word in self._blocked if (start := text.lower().find(word)) >= 0]
        return Review(min(starts), Fault("blocked_word", min(starts))) if starts else Review(len(text))
