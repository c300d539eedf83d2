"""The model as the event loop sees it: something to await, that may be loading, paused or gone."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Any, Literal

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import Engine, Generation, Poll, Prompt
from sidecar.inference.prompting import weigh_options
from sidecar.inference.scheduler import Priority
from sidecar.inference.selection import ModelOptions, Selection
from sidecar.inference.worker import EngineError, Work, Worker

State = Literal["loading", "ready", "failed", "released"]
BARK_LIFETIME_SECONDS = 15


class LanguageModel:
    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self.state: State = "released"
        self.paused = False
        self.options: ModelOptions | None = None
        self.selection: Selection | None = None
        self.error: TownsfolkError | None = None
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._settled = asyncio.Event()
        self._settled.set()
        self._loads = 0
        self._worker = Worker(self._on_loop(self._settle))

    def load(self, options: ModelOptions | None) -> None:
        """Replaces the model, or with None frees it. Returns at once."""
        self._loads += 1
        number = self._loads
        self.options = options or self.options
        self.state, self.selection, self.error = "loading" if options else "released", None, None
        self._settled.clear()
        self._worker.fail_all(EngineError("the model was replaced" if options else "the model was released"))

        def settle_if_latest(outcome: Selection | Exception | None) -> None:
            if number == self._loads:
                self._settle(outcome, loaded=True)

        self._worker.submit(
            Work(priority=Priority.CONTROL, key="load", load=options, deliver=self._on_loop(settle_if_latest))
        )
        self._on_change()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._worker.set_paused(paused)

    def limit_speed(self, tokens_per_second: float) -> None:
        self._worker.max_tokens_per_second = tokens_per_second

    async def settled(self) -> None:
        while not self._settled.is_set():
            await self._settled.wait()

    async def ready(self) -> Selection:
        await self.settled()
        if self.error:
            raise TownsfolkError(self.error.code, self.error.message)
        if not self.selection:
            raise EngineError("the model was released")
        return self.selection

    def prepare(self, key: str, prompt: Prompt) -> None:
        """Computes ahead. The stable part is a job of its own, which a turn that needs it will not interrupt."""
        stable = Prompt("", prompt.tokens[: prompt.stable], prompt.stable)
        with contextlib.suppress(TownsfolkError):  # a full queue only means that less is ready
            self._prepare(f"{key}/stable", stable)
            self._prepare(f"{key}/draft", prompt)

    def focus_on(self, prompt: Prompt | None) -> None:
        """Forgets preparation for anything else: a turn is about to run, or with None the play has changed."""
        self._worker.keep_only_preparation_of(prompt.tokens if prompt else ())

    async def stream(self, generation: Generation, distance: float = 0) -> AsyncGenerator[str]:
        """The text of each token, empty while a character is incomplete. Closing the generator stops the model."""
        chat_format = (await self.ready()).format
        arrivals: asyncio.Queue[int | Exception | None] = asyncio.Queue()
        work = Work(
            priority=Priority.BARK if generation.background else Priority.TURN,
            distance=distance,
            expires=time.monotonic() + BARK_LIFETIME_SECONDS if generation.background else math.inf,
            generation=generation,
            deliver=self._on_loop(arrivals.put_nowait),
        )
        # Some tokenizers drop the space that starts a text, so decoding begins a token early.
        tokens = list(generation.prompt.tokens[-1:])
        known = len(chat_format.decode(tokens))
        self._worker.submit(work)
        try:
            while (arrival := await arrivals.get()) is not None:
                if isinstance(arrival, Exception):
                    raise arrival
                tokens.append(arrival)
                text = chat_format.decode(tokens).rstrip("\ufffd")
                yield text[known:].replace("\ufffd", "")
                known = max(known, len(text))
        finally:
            self._worker.cancel(work)

    async def choose(self, prompt: Prompt, options: Sequence[str]) -> list[float]:
        """The probability of each option as what follows the prompt. No option may be the start of another."""
        chat_format = (await self.ready()).format
        encoded = [chat_format.encode(chat_format.as_text(option)) for option in options]
        arrivals: asyncio.Queue[list[float] | Exception] = asyncio.Queue()

        def weigh(engine: Engine, poll: Poll) -> list[float]:
            return weigh_options(engine, prompt, encoded, poll)

        work = Work(priority=Priority.TURN, call=weigh, deliver=self._on_loop(arrivals.put_nowait))
        self._worker.submit(work)
        try:
            outcome = await arrivals.get()
        finally:
            self._worker.cancel(work)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _prepare(self, key: str, prompt: Prompt) -> None:
        def prepare(engine: Engine, poll: Poll) -> None:
            engine.prepare(prompt, poll)

        work = Work(priority=Priority.PREPARE, key=key, call=prepare, tokens=prompt.tokens, deliver=lambda _: None)
        self._worker.submit(work)

    def _settle(self, outcome: Selection | Exception | None, loaded: bool = False) -> None:
        if not loaded and not self._settled.is_set():
            return  # news of a model that is being replaced
        if isinstance(outcome, Exception):
            failure = TownsfolkError(ErrorCode.MODEL_FAILED, f"The model failed to load: {outcome}")
            self.state, self.selection = "failed", None
            self.error = outcome if isinstance(outcome, TownsfolkError) else failure
        else:
            self.state, self.selection = "ready" if outcome else "released", outcome
        self._settled.set()
        self._on_change()

    def _on_loop(self, callback: Callable[[Any], None]) -> Callable[[Any], None]:
        def post(value: Any) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(callback, value)

        return post
