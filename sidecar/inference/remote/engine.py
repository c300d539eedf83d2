"""Generates and chooses through a server's chat completions."""

import asyncio
import math
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from sidecar.inference.engine import TOP_P, EngineInfo, Format, Generation, Message
from sidecar.inference.options import ModelOptions
from sidecar.inference.remote.abilities import CONTINUING, LOGPROBS, Abilities, find_abilities
from sidecar.inference.remote.answers import Odds
from sidecar.inference.remote.client import Client, Refused
from sidecar.inference.remote.format import Request, ServerFormat, request_in
from sidecar.inference.remote.mending import after_echo, spliced, without_markup
from sidecar.inference.work import Choice

_FORMAT = ServerFormat()
# A banned first word is drawn again, warmer, which is what banning it comes to. The guard has the last word.
_REDRAWS, _REDRAW_TEMPERATURE = 2, 1.0
_SPARE_TOKENS = 24  # for a speaker's name and stage directions, which are not counted as speech
_START_WITH = "[Start your reply with exactly these words, and go on from them: {begun}]"
_ANSWER_WITH = "[Answer with one of these and nothing else: {options}]"
_MODELS_NAMED = 10
_LEAST_ODDS = 0.1  # with less on all the options together, the model is saying something else


class ServerEngine:
    info = EngineInfo("openai", "server", "none")

    def __init__(self, client: Client, abilities: Abilities) -> None:
        self._client, self._abilities = client, abilities

    async def generate(self, generation: Generation) -> AsyncGenerator[int]:
        request = request_in(generation.prompt.text)
        words = {_FORMAT.decode([token]).strip() for token in generation.banned if token > 0} - {""}
        characters = {chr(-token) for token in generation.banned if token < 0}
        letters = set(filter(str.isalnum, characters))
        for draw in range(_REDRAWS + 1):
            temperature = max(generation.temperature, _REDRAW_TEMPERATURE) if draw else generation.temperature
            sampling = {"temperature": temperature, "top_p": TOP_P, "seed": (generation.seed + 7919 * draw) % 2**31}
            async with aclosing(self._reply(request, generation.max_tokens, sampling, characters - letters)) as pieces:
                start = await _first_word(pieces) if (words or letters) and draw < _REDRAWS else ""
                first = _FORMAT.decode(_FORMAT.encode(start.lstrip())[:1])
                if first in words or letters.intersection(first):
                    continue
                for token in _FORMAT.encode(start):
                    yield token
                async for piece in pieces:
                    for token in _FORMAT.encode(piece):
                        yield token
                return

    async def choose(self, choice: Choice) -> list[float]:
        """By the odds of the first token where the server gives them and they tell, or else by what it answers."""
        options = [_FORMAT.decode(option).strip() for option in choice.options]
        request = request_in(choice.prompt.text)
        body = self._body(request, _ANSWER_WITH.format(options=" | ".join(options)))
        body |= {"temperature": 0, "max_tokens": 2 * max(map(len, choice.options)) + 4}
        body |= LOGPROBS if self._abilities.gives_logprobs else {}
        answer = ""
        async with aclosing(self._client.chat(body)) as chunks:
            async for chunk in chunks:
                is_first = chunk.odds and chunk.text.strip() and not answer.strip()
                if is_first and (shares := _shares_by_odds(chunk.odds[0], options)):
                    return shares
                answer += chunk.text
        answer = answer.strip().removeprefix(request.label).strip(" \n*\"'`")
        return _normalised([float(answer.lower().startswith(option.lower())) for option in options])

    async def _reply(
        self, request: Request, max_tokens: int, sampling: dict[str, Any], signs: set[str]
    ) -> AsyncGenerator[str]:
        begun = request.begun.strip()
        body = self._body(request, _START_WITH.format(begun=begun) if begun else "") | sampling
        repeated = 0 if self._abilities.continues else 2 * len(_FORMAT.encode(begun))
        body["max_tokens"] = max_tokens + repeated + _SPARE_TOKENS
        async with aclosing(self._client.chat(body)) as chunks:
            texts = (chunk.text async for chunk in chunks)
            new = (after_echo if self._abilities.continues else spliced)(texts, request)
            async for piece in without_markup(new, signs):
                yield piece

    def _body(self, request: Request, instead_of_opening: str) -> dict[str, Any]:
        *messages, last = request.messages
        fields = self._abilities.always
        if self._abilities.continues and request.opening:
            messages += [last, Message("assistant", request.opening)]
            fields = fields | CONTINUING
        else:
            messages.append(Message(last.role, f"{last.content}\n{instead_of_opening}".rstrip()))
        return fields | {"messages": [message._asdict() for message in messages]}


@dataclass
class Connection:
    name: str
    engine: ServerEngine
    notes: list[str]
    format: Format = _FORMAT
    threads: int = 0


async def connect(options: ModelOptions) -> Connection:
    assert options.server
    client = await asyncio.to_thread(Client, options.server)  # it reads the system's certificates
    name = options.model or await _only_model(client)
    abilities = await find_abilities(client, name)
    notes = [
        f"the server at {client.address} passed a trial generation",
        "it continues a reply's opening" if abilities.continues else "it can only be asked for a reply's opening",
        "it gives logprobs" if abilities.gives_logprobs else "it gives no logprobs",
    ]
    return Connection(name, ServerEngine(client, abilities), notes)


async def _only_model(client: Client) -> str:
    names = await client.models()
    if len(names) != 1:
        listed = ", ".join(names[:_MODELS_NAMED]) or "none"
        raise Refused(f"name one of the server's models with `model` or --model. It has: {listed}")
    return names[0]


async def _first_word(pieces: AsyncGenerator[str]) -> str:
    """The pieces up to the one that ends it."""
    start = ""
    async for piece in pieces:
        start += piece
        if len(_FORMAT.encode(start.lstrip())) > 1:
            break
    return start


def _shares_by_odds(picked: Odds, options: Sequence[str]) -> list[float]:
    """Nothing if the token picked begins several options, or the odds are on none."""

    def begun_by(token: str) -> list[int]:
        start = token.strip().lower()
        return [index for index, option in enumerate(options) if start and option.lower().startswith(start)]

    shares = [0.0] * len(options)
    for odds in picked.top_logprobs or ():
        for index in (begun := begun_by(odds.token)):
            shares[index] += 0 if odds.logprob is None else math.exp(min(0, odds.logprob)) / len(begun)
    is_an_answer = len(begun_by(picked.token)) < 2 and sum(shares) > _LEAST_ODDS
    return _normalised(shares) if is_an_answer else []


def _normalised(weights: list[float]) -> list[float]:
    """With nothing to go by, all are equal."""
    return [weight / sum(weights) if any(weights) else 1 / len(weights) for weight in weights]
