"""Decides which requests are sent when. Turns all go at once, and talk in passing waits for the player's."""

import asyncio
import importlib
import logging
import time
from contextlib import aclosing
from typing import TYPE_CHECKING

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import EngineError, Generation
from sidecar.inference.options import ModelOptions
from sidecar.inference.scheduler import MAX_BATCH, Priority, Scheduler
from sidecar.inference.work import Choice, Load, Work

if TYPE_CHECKING:
    from sidecar.inference.remote.engine import Connection

log = logging.getLogger(__name__)


class Unreachable(TownsfolkError):
    """The server is down or overloaded, and may not be later."""


class ServerRunner:
    def __init__(self) -> None:
        self._scheduler: Scheduler[Work] = Scheduler()
        self._running: dict[Work, asyncio.Task[None]] = {}
        self._connections: dict[object, Connection] = {}
        self._unpaused = asyncio.Event()
        self._unpaused.set()

    def submit(self, work: Work) -> None:
        if work.priority != Priority.PREPARE:  # a draft is not worth a request, and the server has its own cache
            self._scheduler.add(work)
            self._start_what_may()

    def cancel(self, work: Work) -> None:
        work.cancelled = True
        self._stop(work)
        self._start_what_may()

    def fail_all(self, model: object, error: Exception) -> None:
        for work in (*self._running, *self._scheduler.waiting):
            if work.model is model and not work.cancelled:
                work.cancelled = True
                work.deliver(error)
                self._stop(work)

    def set_paused(self, paused: bool) -> None:
        (self._unpaused.clear if paused else self._unpaused.set)()

    def _start_what_may(self) -> None:
        for work in self._scheduler.take_expired(time.monotonic()):
            work.expire()
        while urgent := self._scheduler.take(lambda work: not work.in_background):
            self._start(urgent)
        barks = [work for work in self._running if work.in_background]
        if any(work.priority == Priority.TURN for work in self._running):
            # One that has said nothing yet may be ahead of the player in the server's own queue.
            for work in (unbegun := [work for work in barks if not work.produced]):
                self._stop(work)
            self._scheduler.put_back(unbegun)
            return
        while (room := MAX_BATCH - len(barks)) > 0 and (nearest := self._scheduler.take()):
            self._scheduler.put_back(nearest[room:])
            self._start(nearest[:room])
            barks += nearest

    def _start(self, works: list[Work]) -> None:
        self._running |= {work: asyncio.create_task(self._attempt(work)) for work in works}

    def _stop(self, work: Work) -> None:
        if task := self._running.pop(work, None):
            task.cancel()

    async def _attempt(self, work: Work) -> None:
        outcome: object
        try:
            outcome = await self._perform(work)
        except (EngineError, TownsfolkError) as error:
            outcome = error
        except Exception as error:
            log.exception("The `openai` engine failed")
            outcome = EngineError(str(error))
        if self._running.get(work) is asyncio.current_task():
            del self._running[work]
            work.deliver(outcome)
            self._start_what_may()

    async def _perform(self, work: Work) -> object:
        if isinstance(work.task, Load):
            self._connections.pop(work.model, None)
            if work.task.options:
                self._connections[work.model] = await _connect(work.task.options)
            return self._connections.get(work.model)
        await self._unpaused.wait()
        engine = self._connections[work.model].engine
        if isinstance(work.task, Choice):
            return await engine.choose(work.task)
        assert isinstance(work.task, Generation)
        async with aclosing(engine.generate(work.task)) as tokens:
            async for token in tokens:
                await self._unpaused.wait()
                work.produced.append(token)
                work.deliver(token)
                if len(work.produced) == work.task.max_tokens:
                    break
        return None


async def _connect(options: ModelOptions) -> "Connection":
    # Only this engine needs the HTTP library, and importing it would stall the loop.
    await asyncio.to_thread(importlib.import_module, "sidecar.inference.remote.engine")
    from sidecar.inference.remote.client import Refused
    from sidecar.inference.remote.engine import connect

    try:
        return await connect(options)
    except EngineError as error:
        kind = TownsfolkError if isinstance(error, Refused) else Unreachable
        raise kind(ErrorCode.MODEL_FAILED, f"The `openai` engine cannot start: {error}.") from None
