"""Keeps one skill ready to run: its process, its turn, and its last version that loaded."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sidecar.content.skills import SkillCode
from sidecar.dialogue.cast import Cast
from sidecar.world.skills.process import LOAD_SECONDS, Fault, SkillProcess

MAX_WAITING = 2000  # runs of one skill
_RETRY_SECONDS = 5  # after a failed start, so that a stream of events does not start a process each


class Runner:
    def __init__(
        self, skill: SkillCode, cast: Cast, report: Callable[[Fault], None], starts: asyncio.Semaphore
    ) -> None:
        # The one on disk, and the one that runs. They differ while an edit has not loaded.
        self.latest = self.skill = self._tried = skill
        self.last_used = 0.0
        self._cast, self._report, self._starts = cast, report, starts
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._process: SkillProcess | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._failed_start: tuple[float, Fault] | None = None
        self._retired = False

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    @property
    def is_idle(self) -> bool:
        """It has a process, and no work for it."""
        return bool(self._process and self._process.alive and not self._waiting)

    @asynccontextmanager
    async def ready(self) -> AsyncIterator[SkillProcess]:
        """One run at a time, in order, so that each sees the state that the one before it left."""
        if self._waiting >= MAX_WAITING:
            raise Fault(self.skill, f"{MAX_WAITING} runs are waiting already")
        self._waiting += 1
        try:
            await self._await_turn()
            try:
                yield await self._running_process()
            finally:
                self._turn.release()
        finally:
            self._waiting -= 1
            self.last_used = time.monotonic()
            if self._idle:
                self._idle.cancel()
            idle_seconds = self._cast.content.settings.performance.idle_seconds
            self._idle = asyncio.get_running_loop().call_later(idle_seconds, self._rest)

    def stop(self) -> None:
        """The next run starts a new process."""
        if self._process:
            self._process.kill()
        self._process = None

    def retire(self) -> None:
        """For a skill that is gone, or no longer allowed. Runs that are waiting fail."""
        self._retired = True
        self.stop()

    def _rest(self) -> None:
        if self.is_idle:
            self.stop()

    async def _await_turn(self) -> None:
        seconds = self.skill.spec.timeout + LOAD_SECONDS
        try:
            async with asyncio.timeout(seconds):
                await self._turn.acquire()
        except TimeoutError:
            raise Fault(self.skill, f"earlier runs kept it busy for {seconds:g} s") from None

    async def _running_process(self) -> SkillProcess:
        if (edited := self.latest) is not self._tried:
            try:
                self._use(await self._start(edited))
            except Fault as fault:
                self._report(fault)
            self._tried = edited
        if self._process and not self._process.has_ended():
            return self._process
        if self._failed_start and time.monotonic() < self._failed_start[0]:
            raise self._failed_start[1].with_traceback(None)
        try:
            return self._use(await self._start(self.skill))
        except Fault as fault:
            self._failed_start = time.monotonic() + _RETRY_SECONDS, fault
            raise

    async def _start(self, skill: SkillCode) -> SkillProcess:
        async with self._starts:
            if not self._retired:
                process = await SkillProcess.start(skill, self._cast.content.settings)
                if not self._retired:
                    return process
                process.kill()
        raise Fault(skill, "it has been removed or switched off")

    def _use(self, process: SkillProcess) -> SkillProcess:
        self.stop()
        self._process, self.skill, self._failed_start = process, process.skill, None
        return process
