"""Streams the model's words through the guard, and stops them on a whole sentence."""

from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass

from sidecar.dialogue import sentences
from sidecar.dialogue.guard.review import Fault, SpeechGuard
from sidecar.dialogue.prompt import Script
from sidecar.inference.engine import Generation
from sidecar.inference.language_model import LanguageModel

_MAX_REWINDS = 3
# Past these shares of the token limit, a sentence may not get to finish, so it waits until it has.
_HOLD_NEW_SENTENCES = 0.5
_HOLD_EVERYTHING = 0.7


class Unspeakable(Exception):
    """The model gave nothing that the guard would pass, and nothing was released."""


@dataclass(frozen=True)
class Delivery:
    max_tokens: int
    max_sentences: int
    temperature: float
    seed: int
    stand_in: str = ""
    start: str = ""  # words put in the model's mouth
    background: bool = False
    distance: float = 0


class Speech:
    """One utterance. When the guard objects, the model goes back and says that part another way."""

    def __init__(
        self, model: LanguageModel, guard: SpeechGuard, delivery: Delivery, release: Callable[[str], None]
    ) -> None:
        self.text = ""
        self.tokens = 0
        self.faults: list[str] = []
        self._model, self._guard, self._delivery, self._release = model, guard, delivery, release

    async def speak(self, script: Script) -> None:
        delivery, encode = self._delivery, script.chat_format.encode
        banned = script.chat_format.tokens_containing(self._guard.banned_characters)
        draft = delivery.start
        for rewinds in range(_MAX_REWINDS + 1):
            generation = Generation(
                prompt=script.prompt(draft),
                max_tokens=max(1, delivery.max_tokens - len(encode(draft))),
                temperature=delivery.temperature,
                seed=delivery.seed + rewinds,
                banned=banned,
                background=delivery.background,
                stand_in=encode(delivery.stand_in),
            )
            draft, fault = await self._attempt(generation, draft)
            if not fault:
                break
            self.faults.append(fault.kind)
            kept = max(len(self.text), len(draft[: fault.start].rstrip()))
            banned += encode(draft[kept:])[:1]
            draft = draft[:kept]
        else:
            self._release_up_to(sentences.close(self.text, len(self.text), cut_short=True))
        if not self.text:
            raise Unspeakable(", ".join(dict.fromkeys(self.faults)) or "the model said nothing")

    async def _attempt(self, generation: Generation, draft: str) -> tuple[str, Fault | None]:
        delivery = self._delivery
        used = delivery.max_tokens - generation.max_tokens
        holding = False
        async with aclosing(self._model.stream(generation, delivery.distance)) as pieces:
            async for piece in pieces:
                used += 1
                self.tokens += 1
                draft = _join(draft, piece)
                ends = sentences.sentence_ends(draft)
                if len(ends) >= delivery.max_sentences:
                    return self._finish(draft[: ends[delivery.max_sentences - 1]], cut_short=False)
                safe, fault = self._guard.review(draft, finished=False)
                if fault:
                    return draft, fault
                last_end = ends[-1] if ends else 0
                if used > _HOLD_EVERYTHING * delivery.max_tokens or (
                    used > _HOLD_NEW_SENTENCES * delivery.max_tokens and last_end >= len(self.text)
                ):
                    holding = True
                whole = last_end if holding else max(last_end, sentences.whole_words(draft))
                self._release_up_to(draft[: min(safe, whole)])
        return self._finish(draft, cut_short=used >= delivery.max_tokens)

    def _finish(self, draft: str, cut_short: bool) -> tuple[str, Fault | None]:
        draft = sentences.close(draft, len(self.text), cut_short)
        safe, fault = self._guard.review(draft, finished=True)
        if not fault:
            self._release_up_to(draft[:safe])
        return draft, fault

    def _release_up_to(self, text: str) -> None:
        if piece := text.rstrip()[len(self.text) :]:
            self.text += piece
            self._release(piece)


def _join(draft: str, piece: str) -> str:
    """Speech is one line, with single spaces."""
    for character in piece:
        if not character.isspace():
            draft += character
        elif draft and not draft.endswith(" "):
            draft += " "
    return draft
