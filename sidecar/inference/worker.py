"""The one thread that touches the model."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import Engine, Generation, Interrupted, Poll, Prompt, Tokens
from sidecar.inference.scheduler import Job, Priority, Scheduler
from sidecar.inference.selection import ModelOptions, Selection

log = logging.getLogger(__name__)

# Barks that a game asks for in one frame arrive one by one. This is how long the first waits for the others.
_GATHER_SECONDS = 0.02


class EngineError(Exception):
    """The model failed at one piece of work. Trying again may succeed."""


@dataclass(eq=False, kw_only=True)
class Work(Job):
    """`deliver` is called on the worker's thread with each token and then None, with a result, or with an exception."""

    deliver: Callable[[Any], None]
    load: ModelOptions | None = None  # at CONTROL priority: what to load, or None to release the model
    call: Callable[[Engine, Poll], Any] | None = None
    generation: Generation | None = None
    tokens: Tokens = ()  # the prompt that `call` prepares
    produced: list[int] = field(default_factory=list)


class Worker:
    def __init__(self, on_change: Callable[[Selection | Exception], None]) -> None:
        """`on_change` hears of a step down, or that none was left."""
        self.max_tokens_per_second = 0.0
        self._on_change = on_change
        self._scheduler: Scheduler[Work] = Scheduler()
        self._running: list[Work] = []
        self._selection: Selection | None = None
        self._paused = False
        self._next_token_due = 0.0
        self._wake = threading.Condition()
        threading.Thread(target=self._serve, name="model", daemon=True).start()

    def submit(self, work: Work) -> None:
        with self._wake:
            self._scheduler.add(work)
            self._wake.notify()

    def cancel(self, work: Work) -> None:
        with self._wake:
            work.cancelled = True
            self._wake.notify()

    def set_paused(self, paused: bool) -> None:
        with self._wake:
            self._paused = paused
            self._wake.notify()

    def keep_only_preparation_of(self, tokens: Tokens) -> None:
        """Drops preparation that is waiting, and stops the one under way unless it is of the start of `tokens`."""
        with self._wake:
            for work in (*self._running, *self._scheduler.waiting):
                if work.priority == Priority.PREPARE:
                    work.protected = work in self._running and tokens[: len(work.tokens)] == work.tokens
                    work.cancelled = not work.protected

    def fail_all(self, error: Exception) -> None:
        """Work was tokenized for one model, so none of it survives a change of model."""
        with self._wake:
            for work in (*self._running, *self._scheduler.waiting):
                if work.priority != Priority.CONTROL and not work.cancelled:
                    work.cancelled = True
                    work.deliver(error)
            self._wake.notify()

    def _serve(self) -> None:
        while True:
            batch = self._next_batch()
            try:
                self._perform(batch)
            except Interrupted:
                with self._wake:
                    self._scheduler.put_back(batch)
            except Exception as error:
                self._fail(batch, error)

    def _next_batch(self) -> list[Work]:
        with self._wake:
            self._running = []
            while not self._running:
                self._wake.wait_for(self._has_work)
                if all(work.priority == Priority.BARK for work in self._scheduler.waiting):
                    self._wake.wait_for(self._has_urgent_work, _GATHER_SECONDS)
                for work in self._scheduler.take_expired(time.monotonic()):
                    work.deliver(TownsfolkError(ErrorCode.EXPIRED, "The model was busy until the moment had passed."))
                self._running = self._scheduler.take()
            return self._running

    def _has_work(self) -> bool:
        return any(not self._paused or work.priority == Priority.CONTROL for work in self._scheduler.waiting)

    def _has_urgent_work(self) -> bool:
        return any(work.priority < Priority.BARK for work in self._scheduler.waiting)

    def _perform(self, batch: list[Work]) -> None:
        first = batch[0]
        if first.priority == Priority.CONTROL:
            self._replace_model(first.load)
            first.deliver(self._selection)
        elif not self._selection:
            raise EngineError("no model is loaded")
        elif first.call:
            first.deliver(first.call(self._selection.engine, self._poll))
        else:
            generations = [_remainder(work) for work in batch]
            self._selection.engine.generate(generations, lambda row, token: self._take(batch[row], token), self._poll)

    def _replace_model(self, options: ModelOptions | None) -> None:
        old, self._selection = self._selection, None
        if old:
            old.engine.close()
        self._selection = Selection(options) if options else None

    def _take(self, work: Work, token: int | None) -> bool:
        if work.cancelled:
            return False
        work.deliver(token)
        if token is None:
            work.cancelled = True  # finished, so an interruption of its batch must not run it again
            return False
        work.produced.append(token)
        work.expires = math.inf
        if self.max_tokens_per_second:
            self._next_token_due = max(self._next_token_due, time.monotonic()) + 1 / self.max_tokens_per_second
        return True

    def _poll(self) -> None:
        with self._wake:
            while True:
                if self._scheduler.should_stop(self._running):
                    raise Interrupted
                early = self._next_token_due - time.monotonic()
                if not self._paused and early <= 0:
                    return
                self._wake.wait(None if self._paused else early)

    def _fail(self, batch: list[Work], error: Exception) -> None:
        if not isinstance(error, TownsfolkError):
            log.error("The model failed", exc_info=error)
        if self._selection and batch[0].priority != Priority.CONTROL:
            try:
                self._selection.recover_from(error)
                self._on_change(self._selection)
            except TownsfolkError as no_step_left:
                self._selection = None
                self._on_change(no_step_left)
        for work in batch:
            work.deliver(error if isinstance(error, TownsfolkError) else EngineError(str(error)))


def _remainder(work: Work) -> Generation:
    """A generation that was put off goes on from where it was."""
    assert work.generation
    generation = work.generation
    prompt = Prompt("", generation.prompt.tokens + tuple(work.produced), generation.prompt.stable)
    said = len(work.produced)
    return replace(
        generation, prompt=prompt, max_tokens=max(1, generation.max_tokens - said), stand_in=generation.stand_in[said:]
    )
