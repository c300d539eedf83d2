"""Where words and sentences end, in English and Chinese, in text that is still arriving."""

import re
from functools import lru_cache

from sidecar.writing import HAN

_ABBREVIATIONS = "".join(f"(?<!\\b{word})" for word in ("Mr", "Mrs", "Ms", "Dr", "St", "Lt", "Sgt", "Capt", "Prof"))
# An ellipsis or a question is only the end if a new sentence follows it.
_SENTENCE_END = re.compile(
    "(?=[.!?…。！？])"  # spares the look-behinds at every other character
    rf"(?:{_ABBREVIATIONS}(?<!\.)\.['’\"”]?(?=\s)|{_ABBREVIATIONS}[.!?…]+['’\"”]?(?=\s+[^\sa-z])|[。！？]+[”」]?(?=[^。！？”」]))"
)
_WORD_END = re.compile(rf"\S(?=\s)|[{HAN}，。！？、]|[^\W\d](?=[,.!?;…—])")
_OPENER = re.compile(
    "I|You|We|He|She|It|They|That|This|There|The|An?|My|Your|Our|What|Who|Why|How|Where|When|If|In|Of|For|But|And|So|Just"
    "|Not?|Yes|Yeah|Aye|Oh|Ah|Hm+|Well|Sure|Good|Hello|Thanks?|Sorry|Maybe|Never|Only|Some|Most"
)
_FINISHED = re.compile(r"[.!?…。！？]['’\"”」]?\s*$")
_CHARACTER, _WORD = re.compile(f"[{HAN}]"), re.compile(rf"[^\W{HAN}]+(?:['’]\w+)?")
_UNSPACED_END = re.compile(f"[{HAN}，。！？、”」）]")
_CLAUSE_END = re.compile(r"(?<!\d)[,;—，；]")


def sentence_ends(text: str) -> list[int]:
    return [found.end() for found in _SENTENCE_END.finditer(text)]


def joined(*parts: str) -> str:
    """One after another, with a space between them except after Chinese."""
    text = ""
    for part in filter(None, parts):
        text += part if not text or _UNSPACED_END.match(text[-1]) else f" {part}"
    return text


def is_opener(text: str) -> bool:
    """A reply's first word that is harmless as it stands, so need not wait a pass to see if "I" becomes "I've"."""
    return bool(_OPENER.fullmatch(text))


def whole_words(text: str) -> int:
    """How much of the text is whole words."""
    if is_opener(text):
        return len(text)
    return max((found.end() for found in _WORD_END.finditer(text)), default=0)


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text))


def close(text: str, shown: int, cut_short: bool) -> str:
    """The text, made to end on a whole sentence without changing its first `shown` characters."""
    text = text[:shown] + text[shown:].rstrip()
    if not text or is_finished(text):
        return text
    stop = "。" if _CHARACTER.search(text[-3:]) else "."
    if not cut_short:
        return text[:shown] + text[shown:].rstrip(",;:，；：") + stop
    if ends := [end for end in sentence_ends(text) if end >= shown]:
        return text[: ends[-1]]
    if clauses := [found.start() for found in _CLAUSE_END.finditer(text, shown)]:
        return text[: clauses[-1]] + stop
    return text[: max(shown, whole_words(text))] + "…"


@lru_cache(maxsize=256)
def speaking_time(text: str) -> float:
    """Seconds at a calm pace: 2.6 words or 4.5 Chinese characters a second."""
    characters, words = len(_CHARACTER.findall(text)), len(_WORD.findall(text))
    return round(max(1.0, words / 2.6 + characters / 4.5 + 0.3 * len(sentence_ends(text + " A"))), 2)
