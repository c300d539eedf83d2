"""Finds an enum's value that the player called by a word which the word lists do not have, or in another language."""

from collections.abc import Sequence

import numpy as np

from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.terms import Term, spaced
from sidecar.memory.words import is_unspaced

_MAX_VALUES = 64  # each has to be embedded
_MAX_TERMS = 8
_TRANSLATED, _TRANSLATION_LEAD = 0.75, 0.08
_RELATED = 0.45


async def value_meant(
    text: str, strange: Sequence[Term], values: Sequence[str], meaning: Meaning, judge: Judge | None
) -> str | None:
    """None unless it is plain: to an embedder a crossbow is much like a sword, and the wrong one costs gold."""
    names = [spaced(value).lower() for value in values]
    runs = _runs(text, strange[:_MAX_TERMS])
    vectors = await meaning.of([*runs, *names]) if runs and len(names) <= _MAX_VALUES else None
    if vectors is None:
        return None
    alike = vectors[: len(runs)] @ vectors[len(runs) :].T
    row, column = np.unravel_index(alike.argmax(), alike.shape)
    best, run, name, value = alike[row, column], runs[int(row)], names[int(column)], values[int(column)]
    if is_unspaced(run) != is_unspaced(name):
        lead = best - np.delete(alike[row], column).max(initial=0)
        return value if best >= _TRANSLATED and lead >= _TRANSLATION_LEAD else None
    return value if judge and best >= _RELATED and await judge.same_thing(run, name) else None


def _runs(text: str, strange: Sequence[Term]) -> list[str]:
    """Neighbouring strange words together. Chinese has no spaces to say where a name ends, so either end may move."""
    groups: list[list[Term]] = []
    for term in strange:
        if groups and not text[groups[-1][-1].end : term.start].strip():
            groups[-1].append(term)
        else:
            groups.append([term])
    runs = [text[group[0].start : group[-1].end] for group in groups]
    shifted = [
        text[max(0, group[0].start + left) : group[-1].end + right]
        for group in groups
        if is_unspaced(group[0].text)
        for left, right in ((-1, 0), (0, 1), (1, 0), (0, -1))
    ]
    return [*runs, *(run for run in shifted if len(run) > 1)]
