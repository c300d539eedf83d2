"""Prompts for a model whose tokenizer and chat template are on the server."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sidecar.inference.engine import Message, Tokens
from sidecar.inference.scripted_engine import ScriptedFormat
from sidecar.writing import UNSPACED

_START, _END = "<|im_start|>", "<|im_end|>\n"
# Servers read control tokens inside a message as control tokens, and each model has its own: <|eot_id|>,
# <start_of_turn>, </s>, [INST].
_CONTROL_START = re.compile(r"<(?=[^\s\d=])|\[(?=/?[A-Z_]{3,}\]|[gs]MASK)")
_SPEAKER = re.compile(r"[^:：\n]*[:：]")
_CARRY_ON = "Carry on the text from exactly where it stops, in the same pattern. Write only what comes next."


class Request(NamedTuple):
    """The reply is to start with `label`, such as a speaker's name, and `begun`, which has been said already."""

    messages: list[Message]
    label: str
    begun: str

    @property
    def opening(self) -> str:
        return self.label + self.begun


class ServerFormat(ScriptedFormat):
    """Its tokens are words and signs, which is near enough for a budget. Its text can be read back into messages."""

    _piece = re.compile(rf" ?[A-Za-z']{{1,12}}| ?[^\W\d_{UNSPACED}]{{1,3}}|.", re.DOTALL)

    def render(self, messages: Sequence[Message]) -> str:
        turns = (f"{_START}{role}\n{self.as_text(content)}{_END}" for role, content in messages)
        return f"{''.join(turns)}{_START}assistant\n"

    def as_text(self, text: str) -> str:
        return _CONTROL_START.sub(r"\g<0> ", text)

    def tokens_containing(self, characters: str) -> Tokens:
        """There is no vocabulary to list them from, so one negative token stands for all that hold a character."""
        return tuple(-ord(character) for character in characters)


def request_in(text: str) -> Request:
    """Not every server takes bare text, so that is put as a chat too."""
    if not text.startswith(_START):
        return Request([Message("system", _CARRY_ON), Message("user", text)], text.rpartition("\n")[2], "")
    turns = (turn.removesuffix(_END).partition("\n") for turn in text.split(_START)[1:])
    *messages, reply = (Message(role, content) for role, _, content in turns)
    label = found[0] if (found := _SPEAKER.match(reply.content)) else ""
    return Request(messages, label, reply.content.removeprefix(label))
