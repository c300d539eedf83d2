"""What a server sends, as far as it is read. Any field may be missing or null."""

from typing import Any

from msgspec import Struct


class _Delta(Struct):
    content: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class Odds(Struct):
    token: str = ""
    logprob: float | None = None
    top_logprobs: "list[Odds] | None" = None


class _Logprobs(Struct):
    content: list[Odds] | None = None


class _Choice(Struct):
    delta: _Delta | None = None
    message: _Delta | None = None  # from a server that does not stream
    logprobs: _Logprobs | None = None
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None


class Chunk(Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None

    @property
    def text(self) -> str:
        return self._said.content or ""

    @property
    def is_thinking(self) -> bool:
        return bool(self._said.reasoning or self._said.reasoning_content)

    @property
    def is_last(self) -> bool:
        return bool(self._choice.finish_reason)

    @property
    def odds(self) -> list[Odds]:
        """For each of its tokens, the likeliest that there could have been."""
        return (self._choice.logprobs and self._choice.logprobs.content) or []

    @property
    def _choice(self) -> _Choice:
        return self.choices[0] if self.choices else _Choice()

    @property
    def _said(self) -> _Delta:
        return self._choice.delta or self._choice.message or _Delta()


class _Model(Struct):
    id: str


class ModelList(Struct):
    data: list[_Model]


class Complaint(Struct):
    error: Any = None
    message: Any = None  # vLLM's older form

    @property
    def text(self) -> str:
        return str((self.error.get("message") if isinstance(self.error, dict) else self.error) or self.message or "")
