"""The one thread that touches the models on this machine."""

import logging
import math
import threading
import time
from collections.abc import Callable

from bridge_protocol.errors import TownsfolkError
from sidecar.inference.engine import Engine, EngineError, Generation, Interrupted, Prompt, Tokens, shared_length
from sidecar.inference.prompting import weigh_options
from sidecar.inference.scheduler import MAX_QUEUED, Priority, Scheduler
from sidecar.inference.selection import Selection
from sidecar.inference.work import Choice, Forget, Load, Work

log = logging.getLogger(__name__)

# Barks that a game asks for in one frame arrive one by one. This is how long the first waits for the others.
_GATHER_SECONDS = 0.02
# Longer than the gap between two keystrokes, or between two questions that one turn puts to the model.
_HUSH_SECONDS = 0.4
# A draft that has run this long, and is wrong in its last tokens only, costs less to finish than to begin again.
_WORTH_FINISHING, _LAST_WORDS = 0.2, 14
_UNPAUSED = (Priority.CONTROL, Priority.LOAD, Priority.TIDY)


class Worker:
    def __init__(self, on_change: Callable[[object, Selection | Exception], None]) -> None:
        """`on_change` hears of a model's step down, or that none was left."""
        self.max_tokens_per_second = 0.0
        self._on_change = on_change
        self._scheduler: Scheduler[Work] = Scheduler()
        self._running: list[Work] = []
        self._loading: list[Work] = []  # a load under way, which may be standing aside
        self._generations: list[Generation] = []  # what the engine has of the running batch
        self._selections: dict[object, Selection] = {}
        self._paused = False
        self._next_token_due = self._hushed_until = self._began = 0.0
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

    def hush(self) -> None:
        """Stops barks for a moment, so that the player's next piece of work finds the model and the cores free."""
        with self._wake:
            self._hushed_until = time.monotonic() + _HUSH_SECONDS

    def keep_only_preparation_of(self, tokens: Tokens, key: str = "") -> None:
        """Drops preparation that is waiting, and stops the one under way unless it is of the start of `tokens`.

        With a `key`, other preparation is left alone.
        """
        with self._wake:
            leeway = _LAST_WORDS if tokens and time.monotonic() - self._began > _WORTH_FINISHING else 0
            for work in (*self._running, *self._scheduler.waiting):
                if isinstance(work.task, Prompt) and key in ("", work.key):
                    unwanted = len(work.task.tokens) - shared_length(tokens, work.task.tokens)
                    work.protected = work in self._running and not work.cancelled and unwanted <= leeway
                    work.cancelled = not work.protected

    def fail_all(self, model: object, error: Exception) -> None:
        with self._wake:
            for work in (*self._loading, *self._running, *self._scheduler.waiting):
                if work.model is model and not work.cancelled:
                    work.cancelled = True
                    work.deliver(error)
            self._wake.notify()

    def _serve(self) -> None:
        while True:
            self._attempt(self._next_batch())

    def _next_batch(self) -> list[Work]:
        with self._wake:
            self._running, self._loading = [], []
            while not self._running:
                self._wake.wait_for(self._has_work)
                hushed = self._hushed_until - time.monotonic()
                self._wake.wait_for(self._has_urgent_work, max(hushed, _GATHER_SECONDS))
                for work in self._scheduler.take_expired(time.monotonic()):
                    work.expire()
                if self._has_urgent_work() or self._hushed_until <= time.monotonic():
                    self._running = self._scheduler.take(self._may_run)
            self._began = time.monotonic()
            return self._running

    def _may_run(self, work: Work) -> bool:
        return not self._paused or work.priority in _UNPAUSED

    def _has_work(self) -> bool:
        return any(not work.cancelled and self._may_run(work) for work in self._scheduler.waiting)

    def _has_urgent_work(self) -> bool:
        waiting = self._scheduler.waiting
        return any(work.priority < Priority.BARK and not work.cancelled and self._may_run(work) for work in waiting)

    def _attempt(self, batch: list[Work]) -> None:
        try:
            self._perform(batch)
        except Interrupted:
            with self._wake:
                self._scheduler.put_back(batch)
        except Exception as error:
            self._fail(batch, error)
        finally:
            self._generations = []

    def _perform(self, batch: list[Work]) -> None:
        first = batch[0]
        match first.task:
            case Load() as load:
                first.deliver(self._load(first, load))
            case Forget(unused_since):
                for selection in self._selections.values():
                    selection.engine.forget(unused_since)
            case Prompt() as prompt:
                self._engine_of(first).prepare(prompt, self._poll)
            case Choice(prompt, options):
                first.deliver(weigh_options(self._engine_of(first), prompt, options, self._poll, first.in_background))
            case Generation():
                self._generations = [_remainder(work) for work in batch]
                engine = self._engine_of(first)
                engine.generate(self._generations, lambda row, token: self._take(batch[row], token), self._poll)

    def _engine_of(self, work: Work) -> Engine:
        if work.model not in self._selections:
            raise EngineError("no model is loaded")
        return self._selections[work.model].engine

    def _load(self, work: Work, load: Load) -> Selection | None:
        if old := self._selections.pop(work.model, None):
            old.close()
        if load.options:
            self._loading = [work]
            others = list(self._selections.values())
            self._selections[work.model] = Selection(load.options, others, lambda: self._give_way(work))
        return self._selections.get(work.model)

    def _give_way(self, loading: Work) -> None:
        """A load cannot be put off and resumed, so what is more urgent runs between its steps."""
        while True:
            with self._wake:
                # A further model starts over after any change of model, since it may be borrowing that one's weights.
                changing = any(work.priority == Priority.CONTROL for work in self._scheduler.waiting)
                if loading.cancelled or (changing and loading.priority == Priority.LOAD):
                    raise Interrupted
                urgent = self._scheduler.take(lambda work: work.priority < loading.priority and self._may_run(work))
                self._running = urgent or [loading]
            if not urgent:
                return
            self._attempt(urgent)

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
                in_background = self._running[0].in_background
                early = max(self._next_token_due, self._hushed_until if in_background else 0) - time.monotonic()
                if not self._paused and early <= 0:
                    return self._admit() if in_background and self._generations else None
                self._wake.wait(None if self._paused else early)

    def _admit(self) -> None:
        """A bark joins the batch under way. So does one that the guard sent back, which is most of those that wait."""
        if self._scheduler.waiting and len(self._running) < MAX_QUEUED:
            for work in self._scheduler.take_expired(time.monotonic()):
                work.expire()
            joining = self._scheduler.take_beside(self._running)
            self._running += joining
            self._generations += map(_remainder, joining)

    def _fail(self, batch: list[Work], error: Exception) -> None:
        is_a_fault = not isinstance(error, TownsfolkError | EngineError)
        if is_a_fault:
            log.error("The model failed", exc_info=error)
        model = batch[0].model
        if is_a_fault and model in self._selections and not isinstance(batch[0].task, Load):
            try:
                self._selections[model].recover_from(error)
                self._on_change(model, self._selections[model])
            except TownsfolkError as no_step_left:
                del self._selections[model]
                self._on_change(model, no_step_left)
        for work in batch:
            work.deliver(EngineError(str(error)) if is_a_fault else error)


def _remainder(work: Work) -> Generation:
    """A generation that was put off goes on from where it was."""
    assert isinstance(work.task, Generation)
    return work.task.resumed_after(work.produced)
