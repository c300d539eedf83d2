"""Finds the values of an enum that a clause names, in whole, in part or by another word."""

import difflib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.clauses import follows, tidy
from sidecar.dialogue.tools.terms import Term, actions_of, content, places, spaced, stems, terms
from sidecar.memory.words import is_unspaced
from sidecar.numerals import amounts

_MAX_GAP = 12  # characters between two words of one name
_MAX_REPEATS = 3
_SHORTEST_SLIP, _SPELT_ALIKE = 5, 0.85
_GLOSS = re.compile(r"([\w\-]+) ?(?:=|\() ?([^,;()=。、]+)")

Rank = tuple[int, float, bool]  # words matched, their share of the name, and whether it was spelt exactly


@dataclass(frozen=True)
class Mention:
    values: tuple[str, ...]  # more than one if the words fit several equally: "a potion"
    start: int
    end: int
    whole: bool = True


class Names:
    """An enum's values and what they may be called, indexed so that a thousand cost no more than a few."""

    def __init__(self, values: Sequence[str], description: str, also: Sequence[tuple[str, str]] = ()) -> None:
        """`also` holds more pairs of a value and a name for it."""
        glosses = [(value, gloss) for value, gloss in _GLOSS.findall(tidy(description)) if value in values]
        self.called = [(value, spaced(name)) for value, name in (*zip(values, values, strict=True), *glosses, *also)]
        self.index: defaultdict[str, list[int]] = defaultdict(list)
        for at, (_, name) in enumerate(self.called):
            for key in {*stems(name)[:1], *(meaning for term in terms(name) for meaning in term.meanings)}:
                self.index[key].append(at)
        self._by_initial: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for value, name in self.called:
            if " " not in name:
                self._by_initial[name[:1].lower()].append((value, name))
        # In an enum such as [buy, sell], any word for the action names the value.
        deeds = {value: actions_of(terms(name)) for value, name in self.called if len(terms(name)) == 1}
        self.deeds = deeds if len(set(filter(None, deeds.values()))) > len(values) / 2 > 0.5 else {}

    def misspelt(self, term: Term) -> list[str]:
        """The one-word value that a word may be a slip for, unless it is a word in its own right."""
        if (
            len(term.text) < _SHORTEST_SLIP
            or term.actions
            or len(term.meanings) > 1
            or term.meanings & self.index.keys()
        ):
            return []
        alike = {name.lower(): value for value, name in self._by_initial.get(term.text[0], ())}
        return [alike[name] for name in difflib.get_close_matches(term.text, alike, 1, _SPELT_ALIKE)]


def names_in(schema: Schema) -> Names:
    """A description may give other names, as in "hp_small = 小红瓶, hp_large (big red one)"."""
    return _names(tuple(schema["enum"]), schema.get("description", ""))


_names = lru_cache(maxsize=256)(Names)


@lru_cache(maxsize=2048)
def mentions(text: str, names: Names, familiar: frozenset[str]) -> tuple[Mention, ...]:
    """In the order spoken. `familiar` is the tool's own words: next to any other, half a name is another thing."""
    keys = {*stems(text), *(meaning for term in terms(text) for meaning in term.meanings)}
    near = [names.called[at] for at in sorted({at for key in keys for at in names.index.get(key, ())})]
    fits = [(*fit, value) for value, name in near if not names.deeds.get(value) for fit in _fits(text, name, familiar)]
    fits += [
        ((1, 1, not term.meanings.isdisjoint(stems(value))), term.start, term.end, value)
        for value, actions in names.deeds.items()
        for term in terms(text)
        if term.actions & actions
    ]
    fits += [((1, 1, False), term.start, term.end, value) for term in content(text) for value in names.misspelt(term)]
    best: list[tuple[Rank, Mention]] = []
    for rank, start, end, value in sorted(fits, key=lambda fit: fit[0], reverse=True):
        at = next((at for at, (_, other) in enumerate(best) if start < other.end and other.start < end), None)
        if at is None:
            best.append((rank, Mention((value,), start, end, whole=rank[1] == 1)))
        else:
            lead, other = best[at]
            if value not in other.values and (lead == rank or (lead[0] == rank[0] and not other.whole)):
                best[at] = lead, replace(other, values=(*other.values, value))
    wanted = [mention for _, mention in best if not follows("denied", text, mention.start)]
    return tuple(sorted(wanted, key=lambda mention: mention.start))


def _fits(text: str, name: str, familiar: frozenset[str]) -> list[tuple[Rank, int, int]]:
    parts = content(name)
    if exact := places([stems(name)], text):
        return [((max(1, len(parts)), 1, True), start, end) for start, end in exact[:_MAX_REPEATS]]
    runs: list[list[Term]] = []
    for term in terms(text):
        if any(term.meanings & part.meanings for part in parts):
            if runs and term.start - runs[-1][-1].end <= _MAX_GAP and term.meanings != runs[-1][-1].meanings:
                runs[-1].append(term)
            else:
                runs.append([term])
    fits = []
    for run in runs[:_MAX_REPEATS]:
        matched = sum(any(term.meanings & part.meanings for term in run) for part in parts)
        has_head = bool(run[-1].meanings & parts[-1].meanings)
        if matched == len(parts) or not _qualified(text, run[0] if has_head else run[-1], familiar, has_head):
            fits.append(((matched, matched / len(parts), False), run[0].start, run[-1].end))
    return fits


@lru_cache(maxsize=256)
def _qualified(text: str, edge: Term, familiar: frozenset[str], has_head: bool) -> bool:
    """Whether a strange word takes the place of a missing one: "steel sword" or "iron pot" for an iron sword."""
    said = terms(text)
    at = said.index(edge)
    before, after = said[max(0, at - 1) : at], said[at + 1 : at + 2]
    # A Chinese character is part of many words, as the iron in 马蹄铁 is.
    neighbours = before if has_head else (*before, *after) if is_unspaced(edge.text) else after
    return any(
        term.meanings
        and not (term.meanings & familiar or term.actions or term.signs)
        and not any(term.within(amount.start, amount.end) for amount in amounts(text))
        for term in neighbours
    )
