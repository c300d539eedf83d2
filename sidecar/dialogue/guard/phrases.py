"""Finds listed words and phrases in text that may still be arriving."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sidecar.memory.words import fold, is_unspaced
from sidecar.writing import UNSPACED

_UNIT = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0300-\u036f])+")
_CHOICE = re.compile(r"\(([^()]*)\)")


class Unit(NamedTuple):
    """A word, or one Chinese character."""

    word: str
    start: int
    end: int


class Hit(NamedTuple):
    label: str
    phrase: str  # as listed, whatever form was found
    start: int
    end: int


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    listed: tuple[str, str] | None = None


class Phrases:
    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        """A phrase that is in two lists has the later one's label."""
        self._root = _Node()
        self._endings: set[str] = set()
        for label, phrases in lists.items():
            for phrase in phrases:
                if words := [unit.word for unit in units(phrase)]:
                    for last in _forms(words[-1]):
                        node = self._root
                        for word in (*words[:-1], last):
                            node = node.following.setdefault(word, _Node())
                        node.listed = label, phrase
                        self._endings.add(last)

    def find(self, text: str) -> list[Hit]:
        words = _UNIT.findall(text.lower()) if text.isascii() else [*map(fold, _UNIT.findall(text))]
        if self._root.following.keys().isdisjoint(words) or self._endings.isdisjoint(words):
            return []
        return self.scan(units(text), finished=True)[0]

    def scan(self, text: Sequence[Unit], finished: bool) -> tuple[list[Hit], int | None]:
        """The longest matches from left to right, and where one starts that more text could still complete."""
        hits: list[Hit] = []
        first = 0
        while first < len(text):
            node, longest, after = self._root, None, first + 1
            for index in range(first, len(text)):
                if not (following := node.following.get(text[index].word)):
                    break
                node = following
                if node.listed:
                    longest, after = Hit(*node.listed, text[first].start, text[index].end), index + 1
            else:
                if node.following and not finished:
                    return hits, text[first].start
            hits += [longest] if longest else []
            first = after
        return hits, None


def units(text: str) -> list[Unit]:
    return [Unit(fold(found[0]), *found.span()) for found in _UNIT.finditer(text)]


def entries(listing: str) -> list[str]:
    return [entry.strip() for entry in listing.split(",")]


def spelled_out(listing: str) -> list[str]:
    """`a (b|c), d` is `a b`, `a c` and `d`."""
    return list(dict.fromkeys(phrase for entry in entries(listing) for phrase in _chosen(entry)))


def _chosen(entry: str) -> list[str]:
    if not (choice := _CHOICE.search(entry)):
        return [entry]
    before, after = entry[: choice.start()], entry[choice.end() :]
    return [phrase for option in choice[1].split("|") for phrase in _chosen(before + option + after)]


def _forms(word: str) -> list[str]:
    if is_unspaced(word) or len(word) < 3:
        return [word]
    if word.endswith(("s", "x", "ch", "sh")):
        return [word, word + "es"]
    return [word, word + "s", *([word[:-1] + "ies"] if word.endswith("y") else [])]
