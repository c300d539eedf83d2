"""Finds the values of an enum that a clause names, in whole, in part or by another word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sidecar.dialogue.tools.clauses import pattern
from sidecar.dialogue.tools.numbers import amounts
from sidecar.dialogue.tools.terms import Term, content, places, spaced, stems, terms

_MAX_GAP = 12  # characters between two words of one name
_LOOK_BACK = 40


@dataclass(frozen=True)
class Mention:
    values: tuple[Any, ...]  # more than one if the words fit several equally: "a potion"
    start: int
    end: int
    whole: bool = True


def follows(name: str, text: str, start: int) -> bool:
    """Whether what starts here comes straight after the grammar's pattern of that name."""
    return bool(pattern(name).search(text, max(0, start - _LOOK_BACK), start))


@lru_cache(maxsize=4096)
def mentions(text: str, values: tuple[Any, ...], familiar: frozenset[str]) -> tuple[Mention, ...]:
    """In the order spoken. `familiar` is the tool's own words: next to any other, half a name is another thing."""
    said, index = terms(text), _index(values)
    near = {at for key in (*stems(text), *(m for term in said for m in term.meanings)) for at in index.get(key, ())}
    ranked = [(*fit, values[at]) for at in sorted(near) for fit in _fits(text, spaced(str(values[at])), familiar)]
    found: list[tuple[tuple[float, ...], Mention]] = []
    for rank, start, end, value in sorted(ranked, key=lambda fit: fit[0], reverse=True):
        rival = next((at for at, (_, other) in enumerate(found) if start < other.end and other.start < end), None)
        if rival is None:
            found.append((rank, Mention((value,), start, end, whole=rank[1] >= 1)))
        elif found[rival][0][0] == rank[0] and (found[rival][0] == rank or not found[rival][1].whole):
            other = found[rival][1]
            found[rival] = found[rival][0], Mention((*other.values, value), other.start, other.end, other.whole)
    wanted = [mention for _, mention in found if not follows("denied", text, mention.start)]
    return tuple(sorted(wanted, key=lambda mention: mention.start))


def _fits(text: str, name: str, familiar: frozenset[str]) -> list[tuple[tuple[float, ...], int, int]]:
    """Each place that may mean this name, ranked by words matched, share of the name, and exactness."""
    parts = content(name)
    if exact := places([stems(name)], text):
        return [((max(1, len(parts)), 1, 1), start, end) for start, end in exact]
    runs: list[list[Term]] = []
    for term in terms(text):
        if any(term.meanings & part.meanings for part in parts):
            if runs and term.start - runs[-1][-1].end <= _MAX_GAP and term.meanings != runs[-1][-1].meanings:
                runs[-1].append(term)
            else:
                runs.append([term])
    fits: list[tuple[tuple[float, ...], int, int]] = []
    for run in runs:
        matched = sum(any(term.meanings & part.meanings for term in run) for part in parts)
        if matched == len(parts) or not _qualified(text, run, familiar, lenient=2 * matched > len(parts)):
            fits.append(((matched, matched / len(parts), 0), run[0].start, run[-1].end))
    return fits


def _qualified(text: str, run: Sequence[Term], familiar: frozenset[str], lenient: bool) -> bool:
    """Whether a strange word is joined to these, as in "steel sword" when only an iron one is listed."""
    said = terms(text)
    first, last = said.index(run[0]), said.index(run[-1])
    before, after = said[max(0, first - 1) : first], () if lenient else said[last + 1 : last + 2]
    return any(
        term.meanings
        and not (term.meanings & familiar or term.actions or term.signs)
        and not any(term.within(amount.start, amount.end) for amount in amounts(text))
        for term in (*before, *after)
    )


@lru_cache(maxsize=256)
def _index(values: tuple[Any, ...]) -> dict[str, list[int]]:
    index = defaultdict(list)
    for at, value in enumerate(values):
        name = spaced(str(value))
        for key in {*stems(name)[:1], *(meaning for term in terms(name) for meaning in term.meanings)}:
            index[key].append(at)
    return index
