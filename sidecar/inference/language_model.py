"""A model as the event loop sees it: something to await, that may be loading, paused or gone."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from typing import Any, Literal

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import EngineError, Generation, Loaded, Prompt
from sidecar.inference.options import ModelOptions
from sidecar.inference.remote.runner import ServerRunner, Unreachable
from sidecar.inference.scheduler import Priority
from sidecar.inference.work import Choice, Forget, Load, Runner, Work
from sidecar.inference.worker import Worker

log = logging.getLogger(__name__)

State = Literal["loading", "ready", "failed", "released"]
BARK_LIFETIME_SECONDS = 15
_RECHECK_SECONDS = 2


class LanguageModel:
    def __init__(self, on_change: Callable[[], None] = lambda: None, main: "LanguageModel | None" = None) -> None:
        self.state: State = "released"
        self.paused = False
        self.options: ModelOptions | None = None
        self.selection: Loaded | None = None
        self.error: TownsfolkError | None = None
        self._on_change, self._is_main = on_change, not main
        self._loop = asyncio.get_running_loop()
        self._settled = asyncio.Event()
        self._settled.set()
        self._settled_at = 0.0
        self._loads = 0
        self._worker: Worker = main._worker if main else Worker(_stepped_down)
        self._server: ServerRunner = main._server if main else ServerRunner()

    @property
    def name(self) -> str | None:
        return self.selection.name if self.selection else self.options.model if self.options else None

    def companion(self) -> "LanguageModel":
        """A further model. It shares this one's thread, queue, pause and speed cap, and its loading gives way."""
        return LanguageModel(self._on_change, main=self)

    def load(self, options: ModelOptions | None) -> None:
        """Replaces the model, or with None frees it. Returns at once."""
        self._loads += 1
        number, old_runner = self._loads, self._runner
        self.options = options or self.options
        self.state, self.selection, self.error = "loading" if options else "released", None, None
        self._settled.clear()
        old_runner.fail_all(self, EngineError("the model was replaced" if options else "the model was released"))

        def settle_if_latest(outcome: Loaded | Exception | None) -> None:
            if number == self._loads:
                self._settle(outcome, loaded=True)

        # Whatever is to be freed is freed before anything is loaded.
        free = Work(task=Load(None), model=self, priority=Priority.CONTROL, distance=-1, key="free")
        priority = Priority.CONTROL if self._is_main else Priority.LOAD
        load = Work(task=Load(options), model=self, priority=priority, key="load")
        (load if options else free).deliver = self._on_loop(settle_if_latest)
        old_runner.submit(free)
        if options:
            self._runner.submit(load)
        self._on_change()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._worker.set_paused(paused)
        self._server.set_paused(paused)

    def limit_speed(self, tokens_per_second: float) -> None:
        self._worker.max_tokens_per_second = tokens_per_second

    def hush(self) -> None:
        """The player is about to need a model, so every model's background work stands still for a moment."""
        if self.selection and self.selection.engine.info.has_model:
            self._worker.hush()

    def forget_prompts(self, unused_since: float) -> None:
        """Frees every model's prompts that have not been used since that moment of `time.monotonic`."""
        self._worker.submit(Work(task=Forget(unused_since), priority=Priority.TIDY, key="forget"))

    async def settled(self) -> None:
        while not self._settled.is_set():
            await self._settled.wait()

    async def ready(self) -> Loaded:
        if isinstance(self.error, Unreachable) and time.monotonic() > self._settled_at + _RECHECK_SECONDS:
            self.load(self.options)  # the server may have been started since
        await self.settled()
        if self.error:
            raise TownsfolkError(self.error.code, self.error.message)
        if not self.selection:
            raise EngineError("the model was released")
        return self.selection

    def prepare(self, key: str, prompt: Prompt, likely_sent: bool = False) -> None:
        """Computes ahead. The stable part is a job of its own, which a turn that needs it will not interrupt.

        Where passes are slower than keystrokes, only a draft that is `likely_sent` may stop an older one, or none ends.
        """
        if likely_sent:
            self._worker.keep_only_preparation_of(prompt.tokens, f"{key}/draft")
        stable = Prompt("", prompt.tokens[: prompt.stable], prompt.stable)
        with contextlib.suppress(TownsfolkError):  # a full queue only means that less is ready
            for part, task in (("stable", stable), ("draft", prompt)):
                self._runner.submit(Work(task=task, model=self, priority=Priority.PREPARE, key=f"{key}/{part}"))

    def focus_on(self, prompt: Prompt | None) -> None:
        """Forgets preparation for anything else: a turn is about to run, or with None the play has changed."""
        self._worker.keep_only_preparation_of(prompt.tokens if prompt else ())

    async def stream(self, generation: Generation, distance: float = 0) -> AsyncGenerator[str]:
        """The text of each token, empty while a character is incomplete. Closing the generator stops the model."""
        chat_format = (await self.ready()).format
        # Some tokenizers drop the space that starts a text, so decoding begins a token early.
        tokens = list(generation.prompt.tokens[-1:])
        known = len(chat_format.decode(tokens))
        with self._under_way(generation, generation.background, distance) as arrivals:
            while (token := _raised(await arrivals.get())) is not None:
                tokens.append(token)
                text = chat_format.decode(tokens).rstrip("\ufffd")
                yield text[known:].replace("\ufffd", "")
                known = max(known, len(text))

    async def choose(
        self, prompt: Prompt, options: Sequence[str], background: bool = False, distance: float = 0
    ) -> list[float]:
        """The probability of each option as what follows the prompt. No option may be the start of another."""
        chat_format = (await self.ready()).format
        choice = Choice(prompt, [chat_format.encode(chat_format.as_text(option)) for option in options])
        with self._under_way(choice, background, distance) as arrivals:
            return list(_raised(await arrivals.get()))

    @property
    def _runner(self) -> Runner:
        return self._server if self.options and self.options.server else self._worker

    @contextlib.contextmanager
    def _under_way(self, task: Generation | Choice, background: bool, distance: float) -> Iterator[asyncio.Queue[Any]]:
        arrivals: asyncio.Queue[Any] = asyncio.Queue()
        runner = self._runner
        work = Work(
            task=task,
            model=self,
            priority=Priority.BARK if background else Priority.TURN,
            distance=distance if background else 0,
            expires=time.monotonic() + BARK_LIFETIME_SECONDS if background else math.inf,
            batches=isinstance(task, Generation) and background,
            deliver=self._on_loop(arrivals.put_nowait),
        )
        runner.submit(work)
        try:
            yield arrivals
        finally:
            if not background:
                self.hush()
            runner.cancel(work)

    def _settle(self, outcome: Loaded | Exception | None, loaded: bool = False) -> None:
        if not loaded and not self._settled.is_set():
            return  # news of a model that is being replaced
        if isinstance(outcome, Exception):
            failure = TownsfolkError(ErrorCode.MODEL_FAILED, f"The model failed to load: {outcome}")
            self.state, self.selection = "failed", None
            self.error = outcome if isinstance(outcome, TownsfolkError) else failure
        else:
            self.state, self.selection = "ready" if outcome else "released", outcome
        if self.error and not self._is_main:
            log.warning("Routes pass over a model. %s", self.error.message)
        self._settled.set()
        self._settled_at = time.monotonic()
        self._on_change()

    def _on_loop(self, callback: Callable[[Any], None]) -> Callable[[Any], None]:
        def post(value: Any) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(callback, value)

        return post


def _stepped_down(model: object, outcome: Loaded | Exception) -> None:
    assert isinstance(model, LanguageModel)
    model._on_loop(model._settle)(outcome)


def _raised(arrival: Any) -> Any:
    if isinstance(arrival, Exception):
        raise arrival
    return arrival
