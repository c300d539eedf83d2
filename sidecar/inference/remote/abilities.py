"""Finds out what a server can do by trying it, since its name would not tell: that depends on its model's template."""

import asyncio
from dataclasses import dataclass
from typing import Any

from sidecar.inference.engine import EngineError
from sidecar.inference.remote.answers import Chunk
from sidecar.inference.remote.client import Client, Refused

# vLLM needs these to leave the last message open. llama-server and Ollama do so without being asked.
CONTINUING = {"continue_final_message": True, "add_generation_prompt": False}
LOGPROBS = {"logprobs": True, "top_logprobs": 20}
# The first is for llama-server and vLLM, and the second for Ollama.
_NO_THINKING: tuple[dict[str, Any], ...] = (
    {"chat_template_kwargs": {"enable_thinking": False}},
    {"reasoning_effort": "none"},
)
_HELLO = [{"role": "system", "content": "Talk."}, {"role": "user", "content": "Hi."}]
_TRIAL = {"messages": _HELLO, "max_tokens": 6, "temperature": 0, "stream_options": {"include_usage": True}}


@dataclass(frozen=True)
class Abilities:
    always: dict[str, Any]  # fields for every request
    continues: bool  # whether it carries on from the words that a reply is given to start with
    gives_logprobs: bool


async def find_abilities(client: Client, model: str) -> Abilities:
    """The first trial has standard fields only, so its failure is the server's. A later failure is only a no."""
    always: dict[str, Any] = {"model": model}

    async def trial(fields: dict[str, Any], optional: bool = True) -> list[Chunk]:
        try:
            return [chunk async for chunk in client.chat(_TRIAL | always | fields)]
        except EngineError:
            if optional:
                return []
            raise

    plain = await trial({}, optional=False)
    for switch in _NO_THINKING:
        if _thinks(plain) and (switched := await trial(switch)) and not _thinks(switched):
            plain, always = switched, always | switch
    if _thinks(plain):
        raise Refused(f"`{model}` thinks before it answers, and cannot be told not to. Turn that off on the server")
    opened = {"messages": [*_HELLO, {"role": "assistant", "content": "I"}], **CONTINUING}
    continued, weighed = await asyncio.gather(trial(opened), trial(LOGPROBS))
    # An open message makes the prompt longer by its one token. A closed one brings its end and a new header as well.
    continues = _prompt_tokens(continued) - _prompt_tokens(plain) == 1
    return Abilities(always, continues, any(odds.top_logprobs for chunk in weighed for odds in chunk.odds))


def _thinks(chunks: list[Chunk]) -> bool:
    return any(chunk.is_thinking for chunk in chunks) or "<think>" in "".join(chunk.text for chunk in chunks)


def _prompt_tokens(chunks: list[Chunk]) -> int:
    return max((chunk.usage.prompt_tokens or 0 for chunk in chunks if chunk.usage), default=0)
