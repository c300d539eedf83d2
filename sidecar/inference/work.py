"""A piece of work for a model, and whatever can carry it out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import Generation, Prompt, Tokens
from sidecar.inference.options import ModelOptions
from sidecar.inference.scheduler import Job


class Choice(NamedTuple):
    prompt: Prompt
    options: list[Tokens]


@dataclass(frozen=True)
class Load:
    options: ModelOptions | None  # None frees the model


@dataclass(frozen=True)
class Forget:
    """Frees the prompts that have not been used since a moment of `time.monotonic`."""

    unused_since: float


@dataclass(eq=False, kw_only=True)
class Work(Job):
    """`deliver` is called, on any thread, with each token and then None, with a result, or with an exception."""

    task: Generation | Choice | Prompt | Load | Forget  # a bare prompt is to be prepared
    deliver: Callable[[Any], None] = lambda _: None
    produced: list[int] = field(default_factory=list)

    def expire(self) -> None:
        self.deliver(TownsfolkError(ErrorCode.EXPIRED, "The model was busy until the moment had passed."))


class Runner(Protocol):
    """One serves all of a game's models, so that the player's turn comes first whichever of them is busy."""

    def submit(self, work: Work) -> None: ...

    def cancel(self, work: Work) -> None: ...

    def fail_all(self, model: object, error: Exception) -> None:
        """Work was tokenized for one model, so none of it survives a change of model."""

    def set_paused(self, paused: bool) -> None: ...
