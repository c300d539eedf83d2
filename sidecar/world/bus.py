"""Named events, shared by flows, skills and the game."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.events import ANY, Parts, event_name, matches, name_parts, pattern_parts
from sidecar.content.problems import Invalid
from sidecar.world.backlog import Backlog, Reaction

__all__ = ["FACTS_CHANGED", "Bus", "Happening", "Listener", "event_name", "matches"]

log = logging.getLogger(__name__)

FACTS_CHANGED = "world.facts.changed"
# Of the events that one event leads to: how long a chain may be, and how many there may be in all.
MAX_CHAIN = 32
MAX_CASCADE = 10_000
_EVENTS_PER_PASS = 200
_NAMES_KEPT = 4096


@dataclass(frozen=True)
class Happening:
    name: str
    data: Mapping[str, Any] = field(default_factory=dict)
    npc: str | None = None  # whom it concerns; None is everyone
    patterns: tuple[str, ...] = ()  # those of the listener's own that it matches
    secret: bool = False  # it comes of something that the player confided
    reaction: Reaction | None = None  # for a listener with an owner, which must settle it


Listener = Callable[[Happening], None]
_Audience = dict[Listener, tuple[str, ...]]
_Deliveries = list[tuple[Listener, Happening]]


@dataclass
class _Cascade:
    origin: str
    events: int = 0
    reported: bool = False


# The cascade that the running code is part of, and how far down. A task inherits it from the listener that starts it.
_cause: ContextVar[tuple[_Cascade, int] | None] = ContextVar("cause", default=None)


class Bus:
    """Listeners are called on a later pass of the loop, in order, so never inside the publisher's transaction."""

    def __init__(self, backlog: Backlog) -> None:
        self.backlog = backlog
        self._owners: dict[Listener, str] = {}
        self._halted = False
        self._patterns: dict[Listener, set[str]] = {}
        # Each subscription has a number, so that listeners hear an event in the order that they subscribed.
        self._subscribers: dict[Parts, dict[tuple[Listener, str], int]] = {}
        self._subscriptions = 0
        self._listeners_by_name: dict[str, _Audience] = {}
        self._undelivered: deque[tuple[_Deliveries, tuple[_Cascade, int]]] = deque()
        self._delivery: asyncio.Handle | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._undelivered)

    def subscribe(self, pattern: str, listener: Listener, owner: str = "") -> None:
        """With an `owner`, which names the listener in saves, an event stays in the backlog until it is settled."""
        if owner:
            self._owners[listener] = owner
        self._subscriptions += 1
        with _refusing():
            self._subscribers.setdefault(pattern_parts(pattern), {}).setdefault(
                (listener, pattern), self._subscriptions
            )
        self._patterns.setdefault(listener, set()).add(pattern)
        self._listeners_by_name.clear()

    def unsubscribe(self, pattern: str, listener: Listener) -> None:
        if pattern not in self.patterns_of(listener):
            return
        parts = pattern_parts(pattern)
        del self._subscribers[parts][listener, pattern]
        if not self._subscribers[parts]:
            del self._subscribers[parts]
        self._patterns[listener].remove(pattern)
        if not self._patterns[listener]:
            del self._patterns[listener]
            self._owners.pop(listener, None)
        self._listeners_by_name.clear()

    def patterns_of(self, listener: Listener) -> Set[str]:
        return self._patterns.get(listener, frozenset())

    def forget(self, listener: Listener) -> None:
        for pattern in list(self.patterns_of(listener)):
            self.unsubscribe(pattern, listener)

    def is_awaited(self, name: str) -> bool:
        """By a flow or a skill."""
        return any(listener in self._owners for listener in self._listeners_of(name))

    def publish(
        self, name: str, data: Mapping[str, Any] | None = None, npc: str | None = None, secret: bool = False
    ) -> None:
        if not (listeners := self._listeners_of(name)):
            return
        cascade, depth = _cause.get() or (_Cascade(name), 0)
        # What the first event's listeners say is not counted: a thousand flows may each answer one bell.
        cascade.events += depth > 1
        if depth < MAX_CHAIN and cascade.events <= MAX_CASCADE:
            deliveries = []
            for listener, patterns in listeners.items():
                owner = self._owners.get(listener)
                reaction = self.backlog.add(owner, name, data or {}, npc, secret) if owner else None
                if not (reaction and self._halted):
                    deliveries.append((listener, Happening(name, data or {}, npc, patterns, secret, reaction)))
            self._undelivered.append((deliveries, (cascade, depth + 1)))
            self._deliver_soon()
        elif not cascade.reported:
            cascade.reported = True
            log.warning("Events have raised one another without end since %s, so %s is dropped", cascade.origin, name)

    def halt(self) -> None:
        """Drops what has not been delivered. Until `carry_on`, events for an owner go only to the backlog."""
        self._undelivered.clear()
        self._halted = True

    def carry_on(self) -> None:
        """Delivers the backlog again."""
        self._halted = False
        for each in self.backlog.take_up():
            deliveries = [
                (listener, Happening(each.name, each.data, each.npc, patterns, each.secret, each))
                for listener, patterns in self._listeners_of(each.name).items()
                if self._owners.get(listener) == each.owner
            ]
            if deliveries:
                self._undelivered.append((deliveries, (_Cascade(each.name), 1)))
            else:
                self.backlog.settle(each)
        self._deliver_soon()

    def _deliver_soon(self) -> None:
        if self._undelivered and not self._delivery:
            self._delivery = asyncio.get_running_loop().call_soon(self._deliver)

    def _deliver(self) -> None:
        for _ in range(min(len(self._undelivered), _EVENTS_PER_PASS)):
            deliveries, cause = self._undelivered.popleft()
            for listener, happening in deliveries:
                _cause.set(cause)
                try:
                    listener(happening)
                except Exception:
                    log.exception("A listener to %s failed", happening.name)
        self._delivery = None
        self._deliver_soon()

    def _listeners_of(self, name: str) -> _Audience:
        if name not in self._listeners_by_name:
            if len(self._listeners_by_name) >= _NAMES_KEPT:
                self._listeners_by_name.clear()
            found: dict[tuple[Listener, str], int] = {}
            for pattern in product(*((part, ANY) for part in _parts_of(name))):
                found.update(self._subscribers.get(pattern, ()))
            audience = self._listeners_by_name[name] = {}
            for listener, written in sorted(found, key=found.__getitem__):
                audience[listener] = (*audience.get(listener, ()), written)
        return self._listeners_by_name[name]


def _parts_of(name: str) -> Parts:
    with _refusing():
        return name_parts(name)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Invalid as fault:
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"{fault.cause}; {fault.suggestion}.") from None
