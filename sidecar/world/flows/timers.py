"""One timer for each NPC, in real seconds. A pause holds them where they are."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass

_SHORTEST = 0.05  # seconds, so that a flow which times out into itself cannot take the loop


@dataclass(eq=False, slots=True)
class Timer:
    npc: str
    timeout: float  # as the flow has it, or 0 for the wait on a call that was made before a load
    left: float
    handle: asyncio.TimerHandle | None = None
    has_rung: bool = False


class Timers:
    def __init__(self, ring: Callable[[Timer], None]) -> None:
        self._ring = ring
        self._timers: dict[str, Timer] = {}
        self._paused = False
        # What a timer sets off is not part of the cascade of events that armed it.
        self._context = Context()

    def of(self, npc_id: str) -> Timer | None:
        """It stays here after it has rung, until it is replaced."""
        return self._timers.get(npc_id)

    def arm(self, npc_id: str, timeout: float, seconds: float) -> None:
        self.drop(npc_id)
        timer = self._timers[npc_id] = Timer(npc_id, timeout, max(seconds, _SHORTEST))
        if not self._paused:
            self._start(timer)

    def drop(self, npc_id: str) -> None:
        if (timer := self._timers.pop(npc_id, None)) and timer.handle:
            timer.handle.cancel()

    def clear(self) -> None:
        for npc_id in list(self._timers):
            self.drop(npc_id)

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        for timer in self._timers.values():
            if paused and timer.handle:
                timer.left = timer.handle.when() - asyncio.get_running_loop().time()
                timer.handle.cancel()
                timer.handle = None
            elif not (paused or timer.handle or timer.has_rung):
                self._start(timer)

    def ring(self, timer: Timer) -> None:
        if timer.handle:
            timer.handle.cancel()
        timer.handle, timer.has_rung = None, True
        self._ring(timer)

    def _start(self, timer: Timer) -> None:
        timer.handle = asyncio.get_running_loop().call_later(timer.left, self.ring, timer, context=self._context)
