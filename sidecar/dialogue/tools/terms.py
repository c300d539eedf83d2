"""Cuts text into terms: words and set phrases, each with the meanings that the word lists give it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import msgspec

from sidecar.dialogue.wording import read_table
from sidecar.memory.words import fold
from sidecar.numerals import COINS
from sidecar.writing import UNSPACED

MONEY, QUANTITY, DAY, WEEK = "=money", "=quantity", "=day", "=week"

_WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_PLURAL = re.compile(r"(?<=[a-z]{2}[^su])s$")
_PARTICIPLE = re.compile(r"([a-z]*[aeiouy][a-z]*?[a-z])(?:ing|(?<!e)ed)")
_DOUBLED = re.compile(r"(?<=([bdgmnpt]))\1$")
# After one short syllable an e is kept, or "note" would be "not" and "cape" "cap".
_SHORT = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_INFIXES = (("个",), ("一", "下"))  # these split a Chinese verb from its object: 开个光 is 开光
_SHORTEST_TYPO = 5
_TELLING_LETTERS = 7

Stems = tuple[str, ...]


class Action(msgspec.Struct, frozen=True):
    words: str
    signs: str = ""
    on_belongings: bool = False
    opposite: str = ""


class WordLists(msgspec.Struct, frozen=True):
    actions: dict[str, Action]
    lookups: str
    same: list[str]
    poles: list[dict[str, str]]
    fillers: str


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    start: int
    end: int
    meanings: frozenset[str]  # its stems, and "=sword" for every word that means a sword. A filler has none
    actions: frozenset[str]
    signs: frozenset[str]  # the actions that would answer this trouble

    def within(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end


@cache
def word_lists() -> WordLists:
    return read_table("tools_words", WordLists)


@lru_cache(maxsize=512)
def spaced(identifier: str) -> str:
    """`buySeeds`, `buy_seeds` and `shop.buy-seeds` as words."""
    return re.sub(r"[_.\-\s]+", " ", _CAMEL_HUMP.sub(" ", identifier)).strip()


@lru_cache(maxsize=2048)
def stems(text: str) -> Stems:
    return tuple(_stem(word) for word in _WORD.findall(text))


@cache
def phrases(listed: str) -> frozenset[Stems]:
    return frozenset(stems(phrase) for phrase in listed.split(","))


def places(wanted: Iterable[Stems], text: str) -> list[tuple[int, int]]:
    """Where the text has one of these phrases, in any inflection, as (start, end) in order."""
    words, said = list(_WORD.finditer(text)), stems(text)
    return sorted(
        (words[at].start(), words[at + len(phrase) - 1].end())
        for phrase in wanted
        if phrase and phrase[0] in said
        for at in range(len(said))
        if said[at : at + len(phrase)] == phrase
    )


@lru_cache(maxsize=2048)
def terms(text: str) -> tuple[Term, ...]:
    """The longest known phrase wins at each place. Any other word, or Chinese character, stands alone."""
    known, longest = _known()
    words = list(_WORD.finditer(text))
    said = tuple(map(_respelt, stems(text)))
    found, at = [], 0
    while at < len(words):
        size = next((n for n in range(min(longest, len(said) - at), 1, -1) if said[at : at + n] in known), 1)
        phrase = said[at : at + size]
        for infix in _INFIXES if size == 1 else ():
            after = at + 1 + len(infix)
            if said[at + 1 : after] == infix and after < len(said) and (said[at], said[after]) in known:
                phrase, size = (said[at], said[after]), len(infix) + 2
        start, end = words[at].start(), words[at + size - 1].end()
        found.append(Term(text[start:end], start, end, *_senses(phrase)))
        at += size
    return tuple(found)


def content(text: str) -> list[Term]:
    return [term for term in terms(text) if term.meanings]


@lru_cache(maxsize=512)
def meanings_of(*texts: str) -> frozenset[str]:
    return frozenset(meaning for text in texts for term in terms(text) for meaning in term.meanings)


def actions_of(some: Sequence[Term]) -> frozenset[str]:
    return frozenset(action for term in some for action in term.actions)


@lru_cache(maxsize=2048)
def _senses(phrase: Stems) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Its meanings, actions and signs. Every use of the phrase shares these, which are most of a term's size."""
    labels = _known()[0].get(phrase, set())
    actions, signs = (frozenset(label[1:] for label in labels if label[0] == mark) for mark in "@!")
    # A long word counts by its start, which joins "invisible" to "invisibility".
    meanings = {" ".join(stem[:_TELLING_LETTERS] for stem in phrase), *(label for label in labels if label[0] == "=")}
    return frozenset(() if labels == {"-"} else meanings), actions, signs


@lru_cache(maxsize=2048)
def _stem(word: str) -> str:
    word = _PLURAL.sub("", fold(word))
    if found := _PARTICIPLE.fullmatch(word):
        word = found[1] + "e" if _SHORT.fullmatch(found[1]) else _DOUBLED.sub("", found[1])
    if len(word) > 2 and word.endswith("e") and not _SHORT.fullmatch(word[:-1]):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 2 and word.endswith("y") else word


@lru_cache(maxsize=2048)
def _respelt(stem: str) -> str:
    """Undoes the commonest slip, two letters swapped."""
    known = _known()[0]
    if len(stem) < _SHORTEST_TYPO or len(stem) > 4 * _SHORTEST_TYPO or (stem,) in known:
        return stem
    swaps = (stem[:at] + stem[at + 1] + stem[at] + stem[at + 2 :] for at in range(1, len(stem) - 1))
    return next((swap for swap in swaps if (swap,) in known), stem)


@cache
def _known() -> tuple[dict[Stems, set[str]], int]:
    lists = word_lists()
    labelled = [("-", lists.fillers), *(("=" + line.split(",")[0], line) for line in lists.same)]
    labelled.append((MONEY, ",".join(COINS)))
    for name, action in lists.actions.items():
        labelled += [(f"@{name}", action.words), (f"!{name}", action.signs)]
    known: defaultdict[Stems, set[str]] = defaultdict(set)
    for label, listed in labelled:
        for phrase in filter(None, phrases(listed)):
            known[phrase].add(label)
    return dict(known), max(map(len, known))
