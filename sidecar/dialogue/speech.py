"""Streams the model's words through the guard, and stops them on a whole sentence."""

from collections.abc import Callable, Iterable
from contextlib import aclosing
from dataclasses import dataclass

from sidecar.dialogue import sentences
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.guard.verdicts import Fault
from sidecar.dialogue.prompt import Script
from sidecar.inference.engine import Format, Generation, Tokens
from sidecar.inference.language_model import LanguageModel

_MAX_REWINDS = 4
# A faulty part's first token may be a word such as "I", so it is banned only until the model is on another track.
_DETOUR_TOKENS = 6
# Past these shares of the token limit no new sentence starts, and the one under way waits until it has ended.
_LAST_SENTENCE, _HOLD = 0.55, 0.7
_ENOUGH_SAID = 20  # bytes of whole sentences, after which a faulty one is dropped rather than said again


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
        self._draft = ""
        self._given = 0  # how much of the draft was put in the model's mouth
        self._banned: Tokens = ()
        self._avoided: Tokens = ()
        self._over = False

    async def speak(self, script: Script) -> None:
        chat_format, delivery = script.chat_format, self._delivery
        self._banned = chat_format.tokens_containing(self._guard.banned_characters)
        self._banned += _first_tokens(chat_format, self._guard.worn_words)
        self._start_from(chat_format, delivery.start)
        while not self._over:
            if fault := await self._attempt(script):
                self.faults.append(fault.kind)
                self._go_back(chat_format, fault)
        if not self.text:
            raise Unspeakable(", ".join(dict.fromkeys(self.faults)) or "the model said nothing")

    async def _attempt(self, script: Script) -> Fault | None:
        """Runs to a fault, to the end of a detour, or to the end of the speech."""
        chat_format, delivery = script.chat_format, self._delivery
        used = began = len(chat_format.encode(self._draft))
        generation = Generation(
            prompt=script.prompt(self._draft),
            max_tokens=max(1, delivery.max_tokens - used),
            temperature=delivery.temperature,
            seed=delivery.seed + len(self.faults),
            banned=self._banned + self._avoided,
            background=delivery.background,
            stand_in=chat_format.encode(delivery.stand_in),
        )
        async with aclosing(self._model.stream(generation, delivery.distance)) as pieces:
            async for piece in pieces:
                used += 1
                self.tokens += 1
                draft = self._draft = _join(self._draft, self._guard.spoken(piece))
                ends = sentences.sentence_ends(draft)
                last_end = ends[-1] if ends else 0
                if len(ends) >= delivery.max_sentences:
                    return self._finish(draft[: ends[delivery.max_sentences - 1]])
                if used > _LAST_SENTENCE * delivery.max_tokens and last_end >= max(1, len(self.text)):
                    return self._finish(draft[:last_end])
                safe, fault = self._guard.review(draft, finished=False)
                if fault:
                    return fault
                whole = last_end if used > _HOLD * delivery.max_tokens else max(last_end, sentences.whole_words(draft))
                self._release_up_to(draft[: min(safe, whole)])
                if self._avoided and piece and began + _DETOUR_TOKENS <= used < delivery.max_tokens:
                    self._avoided = ()
                    return None
        if used < delivery.max_tokens or sentences.is_finished(self._draft):
            return self._finish(self._draft)
        # The last character makes room for the mark that ends the sentence.
        return self._finish(self._draft[: max(len(self.text), len(self._draft) - 1)], cut_short=True)

    def _finish(self, draft: str, cut_short: bool = False) -> Fault | None:
        self._draft = sentences.close(draft, len(self.text), cut_short)
        if not (self._draft or self.faults or self._delivery.stand_in):
            return Fault("silence", 0)
        fault = self._guard.review(self._draft, finished=True).fault
        if not fault:
            self._release_up_to(self._draft)
            self._over = True
        return fault

    def _go_back(self, chat_format: Format, fault: Fault) -> None:
        draft = self._draft
        sentence_start = max((end for end in sentences.sentence_ends(draft) if end <= fault.start), default=0)
        whole_sentence = sentence_start >= len(self.text) and not fault.instead
        kept = draft[: max(len(self.text), sentence_start if whole_sentence else len(draft[: fault.start].rstrip()))]
        out_of_tries = len(self.faults) > _MAX_REWINDS or bool(self._delivery.stand_in)
        if out_of_tries or (whole_sentence and len(kept.encode()) >= _ENOUGH_SAID):
            self._give_up(chat_format, kept if whole_sentence else self.text)
        elif fault.instead and len(kept) <= fault.start:
            self._avoided = ()
            joint = draft[len(kept) : fault.start] if fault.instead[0] not in ".。" else ""
            self._start_from(chat_format, kept + joint + fault.instead)
        else:
            self._draft = draft[: max(len(kept), self._given)]
            faulty = draft[len(self._draft) :].strip()
            self._avoided += _first_tokens(chat_format, [faulty, *fault.shunned])
            self._avoided += chat_format.tokens_containing(fault.shunned_characters) if fault.shunned_characters else ()

    def _start_from(self, chat_format: Format, text: str) -> None:
        tokens, room = chat_format.encode(text), self._delivery.max_tokens - 1
        fitting = text if len(tokens) <= room else chat_format.decode(tokens[:room]).rstrip("\ufffd")
        self._draft = max(fitting, self.text, key=len)
        self._given = len(self._draft)

    def _give_up(self, chat_format: Format, text: str) -> None:
        if text and not sentences.is_finished(text):
            excused = text + self._guard.giving_up
            fits = self._guard.giving_up and len(chat_format.encode(excused)) <= self._delivery.max_tokens
            text = excused if fits else sentences.close(text, len(text), cut_short=True)
        self._release_up_to(text)
        self._over = True

    def _release_up_to(self, text: str) -> None:
        if piece := text.rstrip()[len(self.text) :]:
            self.text += piece
            self._release(piece)


def _first_tokens(chat_format: Format, texts: Iterable[str]) -> Tokens:
    return tuple(token for text in texts for form in (text, f" {text}") for token in chat_format.encode(form)[:1])


def _join(draft: str, piece: str) -> str:
    """Speech is one line, with single spaces and none before punctuation."""
    for character in piece:
        if character in ",.!?":
            draft = draft.rstrip() + character
        elif not character.isspace():
            draft += character
        elif draft and not draft.endswith(" "):
            draft += " "
    return draft
