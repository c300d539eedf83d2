"""Fits a card to the prompt budget. What does not fit becomes lore, which is used when the talk turns to it."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from sidecar.content.binding import Data
from sidecar.content.cards.prose import Prose
from sidecar.content.review import Measure, text_tokens
from sidecar.content.schema import Persona, Settings
from sidecar.writing import HAN

# The rest of the prompt is for history, memories, lore and the player's line.
_PERSONA_SHARE = 0.65
_KEYWORDS_PER_ENTRY = 10
_SENTENCE = re.compile(r".{1,1000}?(?:[.!?][\"”')]*(?:\s+|$)|[。！？；][”」]*\s*|\n\s*|$)|.{1,1000}", re.DOTALL)
_WORD = re.compile(rf"([^\W\d_{HAN}]{{3,30}})|([{HAN}]+)")
_CHINESE_FUNCTION_WORDS = re.compile("[的了是在和与也都就而及或着过把被从对有为这那他她它我你们个一不很又还只但却]")
_COMMON_WORDS = re.compile(
    "about|after|again|all|also|always|and|any|are|been|before|being|but|can|could|did|does|each|even|ever|every|for|"
    "from|had|has|have|her|here|hers|him|his|how|into|its|just|know|like|likes|made|make|many|more|most|much|never|"
    "not|now|off|often|once|one|only|other|our|out|over|own|player|npc|she|should|since|some|still|such|tell|than|"
    "that|the|their|them|then|there|these|they|this|those|though|through|too|under|very|was|were|what|when|where|"
    "which|while|who|why|will|with|would|you|your"
)


class Fitter:
    def __init__(self, settings: Settings, language: str, measure: Measure) -> None:
        self._settings, self._language, self._measure = settings, language, measure
        self._budget = int(settings.generation.prompt_tokens * _PERSONA_SHARE)
        # Two entries fit a turn's lore together.
        self._entry_tokens = max(30, settings.generation.lore_tokens // 2)

    def _persona_tokens(self, persona: Data) -> int:
        return self._measure(msgspec.convert(persona, Persona), self._settings, self._language)

    def _tokens(self, text: str) -> int:
        return text_tokens(text, self._settings, self._language, self._measure)

    def _sentences(self, text: str) -> Iterator[tuple[str, int]]:
        for sentence in _SENTENCE.findall(text):
            yield from self._halves(sentence)

    def _halves(self, text: str) -> Iterator[tuple[str, int]]:
        """A run with no full stop is cut at a comma or a space until each piece fits an entry."""
        tokens = self._tokens(text)
        if tokens <= 1.5 * self._entry_tokens:
            yield text, tokens
            return
        middle = len(text) // 2
        breaks = (text.rfind(mark, middle // 2, middle) + len(mark) for mark in (", ", "，", " "))
        cut = next((at for at in breaks if at > middle // 2 + 1), middle)
        yield from self._halves(text[:cut])
        yield from self._halves(text[cut:])

    def _passages(self, text: str) -> list[str]:
        passages, used = [""], 0
        for sentence, tokens in self._sentences(text):
            if used and (used + tokens > self._entry_tokens or passages[-1].endswith("\n\n")):
                passages.append("")
                used = 0
            passages[-1] += sentence
            used += tokens
        return [passage.strip() for passage in passages if passage.strip()]

    def fit_lore(self, entries: list[Data], persona: Data, prose: Prose) -> list[Data]:
        """Entries small enough to be used. Constant ones that would crowd out the rest join `persona` if they can."""
        fitted: list[Data] = []
        lore_room = self._entry_tokens
        persona_room = self._budget - self._persona_tokens(persona) if persona else 0
        for entry in entries:
            tokens = self._tokens(entry["text"])
            if entry.get("always"):
                if tokens <= lore_room:
                    lore_room -= tokens
                elif tokens <= persona_room and "when" not in entry:
                    persona_room -= tokens
                    persona["background"] = f"{persona['background']}\n\n{entry['text']}".strip()
                    continue
                else:
                    prose.leave_out("`constant` on a lore entry too long for every prompt: it is used when it matches")
                    del entry["always"]
                    if "keywords" not in entry:
                        fitted += [entry | keyed for keyed in _with_keywords(self._passages(entry["text"]), "")]
                        continue
            whole = tokens <= 1.5 * self._entry_tokens
            fitted += [entry] if whole else [entry | {"text": text} for text in self._passages(entry["text"])]
        return fitted

    def fit_persona(self, persona: Data, prose: Prose) -> list[Data]:
        """Shortens `persona`, and returns its overflow. One example is kept, since it sets the voice."""
        background, examples = persona["background"], persona["examples"]
        short = [example for example in examples[:50] if self._tokens(" ".join(example.values())) <= self._budget // 4]
        persona |= {"background": "", "examples": short[:1]}
        room = self._budget - self._persona_tokens(persona)
        kept = 0
        for sentence, tokens in self._sentences(background):
            room -= tokens
            if room < 0:
                break
            kept += len(sentence)
        persona["background"] = background[:kept].strip()
        for example in short[1:]:
            if self._persona_tokens(persona | {"examples": [*persona["examples"], example]}) <= self._budget:
                persona["examples"].append(example)
        if dropped := len(examples) - len(persona["examples"]):
            prose.leave_out(f"{dropped} of {len(examples)} example exchanges, for want of room in the prompt")
        return _with_keywords(self._passages(background[kept:]), persona["name"])


def _words(text: str) -> Iterator[str]:
    for word, chinese in _WORD.findall(text):
        if chinese:
            # With no dictionary to cut by, the two ends of a phrase are the likeliest words.
            for phrase in _CHINESE_FUNCTION_WORDS.split(chinese):
                yield from (phrase[:2], phrase[-2:]) if len(phrase) > 1 else ()
        elif not _COMMON_WORDS.fullmatch(word.casefold()):
            yield word


def _with_keywords(passages: list[str], name: str) -> list[Data]:
    """Each passage is keyed by the words that set it apart from the others, names first."""
    words = [{word.casefold(): word for word in _words(passage)} for passage in passages]
    spread = Counter(word for found in words for word in found)
    entries: list[Data] = []
    for passage, found in zip(passages, words, strict=True):
        rare = [word for word in found if spread[word] <= max(2, len(passages) // 10) and word not in name.casefold()]
        rare.sort(key=lambda word: (spread[word], found[word].islower(), -len(word)))
        entries.append({"text": passage} | ({"keywords": rare[:_KEYWORDS_PER_ENTRY]} if rare else {}))
    return entries
