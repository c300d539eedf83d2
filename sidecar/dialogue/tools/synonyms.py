"""Finds an enum's value that the player called by a word which the word lists do not have, or in another language."""

import difflib
from collections.abc import Sequence
from typing import Any

import numpy as np

from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.terms import Term, spaced
from sidecar.memory.words import is_unspaced

_MAX_VALUES = 64  # each has to be embedded
_MAX_TERMS = 8
_MISSPELT = 0.85
_TRANSLATED, _TRANSLATION_LEAD = 0.75, 0.08
_RELATED, _SAME = 0.45, 0.6


async def value_meant(
    text: str, strange: Sequence[Term], values: Sequence[Any], meaning: Meaning, judge: Judge | None
) -> Any:
    """None unless it is plain: to an embedder a crossbow is much like a sword, and the wrong one costs gold."""
    names = [spaced(str(value)).lower() for value in values]
    runs = _runs(text, strange[:_MAX_TERMS])
    for run in runs:
        if close := difflib.get_close_matches(run, names, 1, _MISSPELT):
            return values[names.index(close[0])]
    vectors = await meaning.of([*runs, *names]) if runs and len(names) <= _MAX_VALUES else None
    if vectors is None:
        return None
    alike = vectors[: len(runs)] @ vectors[len(runs) :].T
    row, column = np.unravel_index(alike.argmax(), alike.shape)
    best, run, name = alike[row, column], runs[row], names[column]
    if is_unspaced(run) != is_unspaced(name):
        lead = best - np.delete(alike[row], column).max(initial=0)
        return values[column] if best >= _TRANSLATED and lead >= _TRANSLATION_LEAD else None
    return values[column] if judge and best >= _RELATED and await judge.same_thing(run, name) >= _SAME else None


def _runs(text: str, strange: Sequence[Term]) -> list[str]:
    """Neighbouring strange words together. Chinese has no spaces to say where a name ends, so its parts count too."""
    groups: list[list[Term]] = []
    for term in strange:
        if groups and not text[groups[-1][-1].end : term.start].strip():
            groups[-1].append(term)
        else:
            groups.append([term])
    runs = [text[group[0].start : group[-1].end] for group in groups]
    parts = [run[at:end] for run in runs if is_unspaced(run) for at, end in ((1, None), (0, -1)) if len(run) > 2]
    return [*runs, *parts]
