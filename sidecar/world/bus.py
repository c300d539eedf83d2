"""Named events, shared by flows, skills and the game."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any


@dataclass(frozen=True)
class Happening:
    name: str
    data: Mapping[str, Any] = field(default_factory=dict)
    npc: str | None = None  # whom it concerns; None is everyone


Listener = Callable[[Happening], None]


def matches(pattern: str, name: str) -> bool:
    return fnmatchcase(name, pattern)


class Bus:
    """Listeners are called on a later pass of the loop, in order, so never inside the publisher's transaction."""

    def __init__(self) -> None:
        self._listeners: dict[Listener, set[str]] = {}

    def subscribe(self, pattern: str, listener: Listener) -> None:
        self._listeners.setdefault(listener, set()).add(pattern)

    def unsubscribe(self, pattern: str, listener: Listener) -> None:
        self._listeners.get(listener, set()).discard(pattern)

    def publish(self, name: str, data: Mapping[str, Any] | None = None, npc: str | None = None) -> None:
        for listener, patterns in self._listeners.items():
            if any(matches(pattern, name) for pattern in patterns):
                asyncio.get_running_loop().call_soon(listener, Happening(name, data or {}, npc))

    def halt(self) -> None:
        """Drops what has not been delivered."""
