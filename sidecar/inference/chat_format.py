"""A model's own tokenizer and chat template."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NoReturn

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.engine import Message, Tokens

TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json", "generation_config.json", "chat_template.jinja")


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
            settings = json.loads((folder / "tokenizer_config.json").read_bytes())
        except Exception as error:  # tokenizers raises a bare Exception
            raise TownsfolkError(
                ErrorCode.MODEL_FAILED,
                f"Cannot read the tokenizer in {folder}: {error}. Copy {', '.join(TOKENIZER_FILES)} there from the "
                "original model (ct2-transformers-converter does it with --copy_files).",
            ) from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._named = {name: _content(value) for name, value in settings.items() if name.endswith("_token")}
        self._template = _compile(folder, settings)
        added = self._tokenizer.get_added_tokens_decoder()
        control = {token: entry.content for token, entry in added.items() if len(entry.content.strip()) > 1}
        self._control_text = re.compile("|".join(map(re.escape, control.values())) or "(?!)")
        self.end_token: str = self._named["eos_token"]
        # Speech never holds a control token, so any of them ends it.
        self.end_tokens = frozenset[int]({*control, *self.encode(self.end_token)[-1:]})
        self.encode = lru_cache(maxsize=512)(self.encode)  # type: ignore[method-assign]
        self.tokens_containing = lru_cache(maxsize=8)(self.tokens_containing)  # type: ignore[method-assign]

    def render(self, messages: Sequence[Message]) -> str:
        turns = [{"role": role, "content": self.as_text(content)} for role, content in messages]
        return self._template.render(messages=turns, add_generation_prompt=True, enable_thinking=False, **self._named)

    def as_text(self, text: str) -> str:
        """Breaks up whatever spells a control token, so that the prompt's text is safe in any tokenizer."""
        return self._control_text.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def tokens_containing(self, characters: str) -> Tokens:
        """For printable ASCII, which every vocabulary spells as itself."""
        found = re.compile("|".join(map(re.escape, characters)) or "(?!)").search
        return tuple(t for piece, t in self._pieces.items() if found(piece) and t not in self.end_tokens)

    def vocabulary(self, size: int) -> list[str]:
        """Some models have more rows than their tokenizer has tokens."""
        by_id = {token: piece for piece, token in self._pieces.items()}
        return [by_id.get(token, f"<unused {token}>") for token in range(size)]

    @cached_property
    def _pieces(self) -> dict[str, int]:
        return dict(self._tokenizer.get_vocab())


def _content(token: Any) -> Any:
    return token["content"] if isinstance(token, dict) else token


def _compile(folder: Path, settings: dict[str, Any]) -> Template:
    file = folder / "chat_template.jinja"
    source = file.read_text("utf-8") if file.is_file() else settings.get("chat_template")
    if not isinstance(source, str):
        raise TownsfolkError(
            ErrorCode.MODEL_FAILED,
            f"{folder} has no chat template in tokenizer_config.json or chat_template.jinja. Use an instruct model.",
        )
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    return environment.from_string(source, globals={"raise_exception": _refuse})


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)
