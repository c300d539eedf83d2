"""Frees what is kept in RAM for NPCs that have been idle. All of it can be made again from the working database."""

import asyncio
import time
from collections.abc import Callable

from sidecar.dialogue.stage import Stage
from sidecar.inference.heap import return_freed_memory

# Frees what has not been used since a moment of `time.monotonic`, and is true if there was any.
Keeper = Callable[[float], object]

_SWEEPS_PER_WAIT = 20
_LONGEST_SLEEP = 15


class Idle:
    def __init__(self, stage: Stage, *keepers: Keeper) -> None:
        self._stage = stage
        self._keepers = (stage.store.recall.drop_indexes, stage.drop_prompts, *keepers)
        self._sweep_later()

    def close(self) -> None:
        self._timer.cancel()

    @property
    def _wait(self) -> float:
        return self._stage.cast.content.settings.performance.idle_seconds

    def _sweep_later(self) -> None:
        pause = min(self._wait / _SWEEPS_PER_WAIT, _LONGEST_SLEEP)
        self._timer = asyncio.get_running_loop().call_later(pause, self._sweep)

    def _sweep(self) -> None:
        self._sweep_later()
        self._stage.replies.drop_expired()
        unused_since = time.monotonic() - self._wait
        freed = [keeper(unused_since) for keeper in self._keepers]
        if any(freed):
            asyncio.get_running_loop().run_in_executor(None, return_freed_memory)
