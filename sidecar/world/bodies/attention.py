"""What one NPC takes in of the world's events: so many in a while, the important ones first."""

from collections import deque
from typing import NamedTuple

TIERS = {"eco": 0, "standard": 14, "realtime": 65}  # events in a window
WINDOW_SECONDS = 15
USUAL = 0.5  # the importance of an event that is given none, and the least that colours speech unasked
NOTABLE = 0.7  # the least that becomes a memory
_RECENT_SECONDS = 60
_ON_MIND = 2
_MEMORIES, _MEMORY_SECONDS = 5, 600


class WorldEvent(NamedTuple):
    text: str
    importance: float
    time: float  # on a monotonic clock
    source: str | None = None  # the id of the thing at which it happened


class Attention:
    def __init__(self) -> None:
        self._recent: deque[WorldEvent] = deque()
        self._window: deque[WorldEvent] = deque()
        self._on_mind: list[WorldEvent] = []
        self._remembered: deque[WorldEvent] = deque()

    def notice(self, event: WorldEvent, room: int) -> bool:
        if not _admit(self._window, event, room, WINDOW_SECONDS, self._recent):
            return False
        _expire(self._recent, event.time - _RECENT_SECONDS)
        self._recent.append(event)
        if event.importance >= USUAL:
            self._keep_in_mind(event)
        return True

    def is_worth_remembering(self, event: WorldEvent) -> bool:
        """True counts against the allowance, which keeps a long battle from filling the save."""
        if event.importance < NOTABLE:
            return False
        _expire(self._remembered, event.time - _MEMORY_SECONDS)
        is_new = all(event.text != each.text for each in self._remembered)
        return is_new and _admit(self._remembered, event, _MEMORIES, _MEMORY_SECONDS)

    def recent(self, now: float) -> list[WorldEvent]:
        """The latest first."""
        _expire(self._recent, now - _RECENT_SECONDS)
        return list(reversed(self._recent))

    def on_mind(self, now: float) -> list[WorldEvent]:
        """The oldest first."""
        return [event for event in self._on_mind if now - event.time < _RECENT_SECONDS]

    def _keep_in_mind(self, event: WorldEvent) -> None:
        """An event holds its place against its equals for a window, so a prompt computed ahead stays good."""
        kept = self._on_mind = self.on_mind(event.time)
        if any(each.text == event.text for each in kept):
            self._on_mind = [event if each.text == event.text else each for each in kept]
            return
        if len(kept) == _ON_MIND:
            least = min(kept, key=lambda each: each.importance)
            is_stale = event.time - least.time >= WINDOW_SECONDS and least.importance == event.importance
            if least.importance >= event.importance and not is_stale:
                return
            kept.remove(least)
        kept.append(event)


def _admit(
    window: deque[WorldEvent], event: WorldEvent, room: int, seconds: float, also_from: deque[WorldEvent] | None = None
) -> bool:
    """A full window gives up its least important event for one that matters more."""
    _expire(window, event.time - seconds)
    if len(window) >= room:
        least = min(window, key=lambda each: each.importance, default=event)
        if least.importance >= event.importance:
            return False
        window.remove(least)
        if also_from:
            also_from.remove(least)
    window.append(event)
    return True


def _expire(events: deque[WorldEvent], until: float) -> None:
    while events and events[0].time <= until:
        events.popleft()
