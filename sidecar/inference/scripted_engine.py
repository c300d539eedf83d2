"""The mock engine: no model and no download. It streams each generation's stand-in text word by word."""

import re
from collections.abc import Sequence

import numpy as np

from sidecar.inference.engine import EngineInfo, Floats, Generation, Message, Poll, Prompt, Sink, Tokens


class ScriptedFormat:
    """A token is a word or any other one character, as the number that its UTF-8 spells."""

    _piece = re.compile(r" ?[A-Za-z']+|.", re.DOTALL)

    def render(self, messages: Sequence[Message]) -> str:
        return "".join(f"[{role}]\n{content}\n" for role, content in messages) + "[assistant]\n"

    def as_text(self, text: str) -> str:
        return text

    def encode(self, text: str) -> Tokens:
        return tuple(int.from_bytes(piece.encode()) for piece in self._piece.findall(text))

    def decode(self, tokens: Sequence[int]) -> str:
        return b"".join(token.to_bytes((token.bit_length() + 7) // 8) for token in tokens).decode()

    def tokens_containing(self, characters: str) -> Tokens:
        return ()


class ScriptedEngine:
    info = EngineInfo("scripted", "cpu", "none", has_model=False)

    def prepare(self, prompt: Prompt, poll: Poll) -> None:
        """There is nothing to compute."""

    def predict(self, prompt: Prompt, poll: Poll, background: bool = False) -> Floats:
        """No opinion: callers check `has_model` before they ask for one."""
        return np.zeros(0, np.float32)

    def generate(self, batch: Sequence[Generation], sink: Sink, poll: Poll) -> None:
        for index, generation in enumerate(batch):
            for token in generation.stand_in[: generation.max_tokens]:
                poll()
                if not sink(index, token):
                    break
            sink(index, None)

    def forget(self, unused_since: float) -> None:
        """It keeps nothing."""

    def close(self) -> None:
        """There is nothing to free."""
