"""What an engine is. Sampling, caches and speculation stay behind this interface, and all of it runs on one thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]
Tokens = tuple[int, ...]

TOP_K = 40
TOP_P = 0.9


class Interrupted(Exception):
    """Raised by a `Poll` to take the model away from the work in hand."""


class EngineError(Exception):
    """The model failed at one piece of work. Trying again may succeed, unless the failure is `final`."""

    def __init__(self, message: str, final: bool = False) -> None:
        super().__init__(message)
        self.final = final


# Called between steps of work. It may wait, and it may raise Interrupted.
Poll = Callable[[], None]
# Takes a row of the batch and its next token, or None at its end. Returns whether the row is to go on.
Sink = Callable[[int, int | None], bool]


@dataclass(frozen=True)
class Prompt:
    text: str
    tokens: Tokens
    stable: int = 0  # how many tokens were known before the player's line, and so are worth keeping


@dataclass(frozen=True)
class Generation:
    prompt: Prompt
    max_tokens: int
    temperature: float = 0
    seed: int = 0
    banned: Tokens = ()
    background: bool = False  # must not push the player's conversation out of a cache
    stand_in: Tokens = ()  # what an engine without a model says
    said: int = 0  # how many of the prompt's last tokens it produced itself, before it was put off

    @property
    def given(self) -> int:
        return len(self.prompt.tokens) - self.said

    def resumed_after(self, produced: Sequence[int]) -> "Generation":
        return replace(
            self,
            prompt=Prompt("", (*self.prompt.tokens, *produced), self.prompt.stable),
            max_tokens=max(1, self.max_tokens - len(produced)),
            stand_in=self.stand_in[len(produced) :],
            said=self.said + len(produced),
        )


@dataclass(frozen=True)
class EngineInfo:
    engine: str
    device: str
    compute_type: str
    has_model: bool = True


class Described(Protocol):
    info: EngineInfo


class Engine(Described, Protocol):
    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        """Computes what it can of a prompt ahead of time."""

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        """`poll` may add to a batch of background lines, and those rows are generated too."""

    def predict(self, prompt: Prompt, poll: Poll, background: bool = False) -> Floats:
        """The logits of the token that follows the prompt, from which options are chosen."""

    def forget(self, unused_since: float) -> None:
        """Frees the prompts that have not been used since that moment of `time.monotonic`."""

    def close(self) -> None: ...


class Message(NamedTuple):
    role: str
    content: str


class Format(Protocol):
    def render(self, messages: Sequence[Message]) -> str:
        """The text that the model continues with its reply. Whatever the messages spell, they stay text."""

    def as_text(self, text: str) -> str: ...

    def encode(self, text: str) -> Tokens: ...

    def decode(self, tokens: Sequence[int]) -> str: ...

    def tokens_containing(self, characters: str) -> Tokens: ...


class Loaded(Protocol):
    """A model that is ready, on this machine or on a server. `notes` say why it runs as it does."""

    name: str
    format: Format
    notes: list[str]
    threads: int

    @property
    def engine(self) -> Described: ...


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """How many tokens two sequences have in common at their start."""
    return next(
        (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
