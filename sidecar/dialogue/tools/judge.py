"""The questions that are put to the model when words and embeddings leave a doubt."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import cache

import msgspec

from sidecar.dialogue.wording import read_table
from sidecar.inference.engine import Format, Generation, Prompt, shared_length
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.words import is_unspaced

_LINE_CHARACTERS = 240
_COPIED_TOKENS = 32


class _Question(msgspec.Struct, frozen=True):
    examples: str
    ask: str


@cache
def _questions() -> dict[str, _Question]:
    return read_table("tools_judge", dict[str, _Question])


class Judge:
    """Each question's examples are the same for every NPC and tool, so they are computed once."""

    def __init__(self, model: LanguageModel, chat_format: Format) -> None:
        self._model, self._format = model, chat_format

    def can_read(self, line: str) -> bool:
        """A model that spells Chinese characters out in bytes was not trained on them."""
        characters = "".join(filter(is_unspaced, line))
        return len(self._format.encode(characters)) <= 1.2 * len(characters)

    def prepare(self, line: str = "", purpose: str = "") -> None:
        self._model.prepare("tools/asks", self._prompt("asks", line=line, purpose=purpose))

    async def asks_for(self, line: str, purpose: str) -> float:
        return await self._yes("asks", line=line, purpose=purpose)

    async def same_thing(self, said: str, listed: str) -> float:
        return await self._yes("same", said=said, listed=listed)

    async def copy_out(self, line: str, purpose: str, field: str) -> str:
        """The model's guess at the words of the line that fill a field. The caller checks that they are there."""
        text = ""
        generation = Generation(self._prompt("copy", line=line, purpose=purpose, field=field), _COPIED_TOKENS)
        async with aclosing(self._model.stream(generation)) as pieces:
            async for piece in pieces:
                text += piece
                if "\n" in text or text.strip().lower() not in line.lower():
                    break
        return text.partition("\n")[0].strip()

    async def _yes(self, question: str, **values: str) -> float:
        options: Sequence[str] = (" yes", " no")
        return (await self._model.choose(self._prompt(question, **values), options))[0]

    def _prompt(self, name: str, **values: str) -> Prompt:
        question, encode = _questions()[name], self._format.encode
        # On one line each, so that a value cannot pass for a further example.
        flat = {key: " ".join(value[:_LINE_CHARACTERS].split()) for key, value in values.items()}
        text = question.examples + self._format.as_text(question.ask.format(**flat))
        return Prompt(text, encode(text), shared_length(encode(text), encode(question.examples)))
