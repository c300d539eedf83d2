"""The questions that are put to the model when words and embeddings leave a doubt."""

from collections.abc import Callable
from contextlib import aclosing
from functools import cache
from typing import Any

import msgspec

from sidecar.dialogue.wording import read_table
from sidecar.inference.engine import Format, Generation, Prompt, shared_length
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.words import is_unspaced

_VALUE_CHARACTERS = 600
_WRITTEN_TOKENS = 80
_IS_ORDER, _IS_SAME = 0.55, 0.6
_CLEAR_OF_CONTROL = 0.05
_CHINESE = "请帮我修理这把长剑然后告诉我价钱"


class _Question(msgspec.Struct, frozen=True):
    examples: str
    ask: str
    answers: tuple[str, str] = (" yes", " no")
    control: str = ""  # a line to which the answer is no


@cache
def _questions() -> dict[str, _Question]:
    return read_table("tools_judge", dict[str, _Question])


class Judge:
    """Each question's examples are the same for every NPC and tool, so they are computed once."""

    def __init__(self, model: LanguageModel, chat_format: Format) -> None:
        self._model, self._format = model, chat_format

    def can_read(self, line: str) -> bool:
        """A model that spells Chinese characters out in bytes was not trained on them."""
        return not any(map(is_unspaced, line)) or len(self._format.encode(_CHINESE)) <= len(_CHINESE)

    def prepare(self) -> None:
        """Only the questions that may delay a reply which calls nothing."""
        for name in ("order", "asks"):
            self._model.prepare(f"tools/{name}", self._prompt(name, line="", purpose=""))

    async def is_order(self, line: str) -> bool:
        return await self._holds("order", _IS_ORDER, line=line)

    async def asks_for(self, line: str, purpose: str, threshold: float) -> bool:
        return await self._holds("asks", threshold, line=line, purpose=purpose)

    async def same_thing(self, said: str, listed: str) -> bool:
        return await self._holds("same", _IS_SAME, line=said, purpose=listed)

    async def copy_out(self, line: str, purpose: str, field: str) -> str:
        """The model's guess at the words of the line that fill a field. The caller checks that they are there."""
        prompt = self._prompt("copy", line=line, purpose=purpose, field=field)
        return await self._write(prompt, lambda text: text.strip().lower() not in line.lower())

    async def fill_in(self, line: str, purpose: str, fields: str) -> dict[str, Any]:
        """Its guess at several fields at once, or nothing if what it writes is not JSON."""
        prompt = self._prompt("fill", line=line, purpose=purpose, field=fields)
        text = await self._write(prompt, lambda text: 0 < text.count("{") == text.count("}"))
        try:
            return msgspec.json.decode(text, type=dict[str, Any])
        except msgspec.DecodeError:
            return {}

    async def _write(self, prompt: Prompt, is_enough: Callable[[str], bool]) -> str:
        text = ""
        async with aclosing(self._model.stream(Generation(prompt, _WRITTEN_TOKENS))) as pieces:
            async for piece in pieces:
                text += piece
                if "\n" in text or is_enough(text):
                    break
        return text.partition("\n")[0].strip()

    async def _holds(self, name: str, threshold: float, **values: str) -> bool:
        """A model that says yes to anything is found out by a control, which only a yes has to wait for."""
        question = _questions()[name]
        yes = (await self._model.choose(self._prompt(name, **values), question.answers))[0]
        if yes < threshold:
            return False
        control = self._prompt(name, **values | {"line": question.control})
        return yes - (await self._model.choose(control, question.answers))[0] >= _CLEAR_OF_CONTROL

    def _prompt(self, name: str, **values: str) -> Prompt:
        question, encode = _questions()[name], self._format.encode
        # On one line each, so that a value cannot pass for a further example.
        flat = {key: " ".join(value[:_VALUE_CHARACTERS].split()) for key, value in values.items()}
        text = question.examples + self._format.as_text(question.ask.format(**flat))
        return Prompt(text, encode(text), shared_length(encode(text), encode(question.examples)))
