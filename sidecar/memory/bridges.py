"""Questions that take two memories: "Marta sells eels" leads, by her name, to "Marta lives above the rope shop"."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sidecar.memory.index import Places
from sidecar.memory.ranking import Query, rarity
from sidecar.memory.vectors import Floats
from sidecar.memory.words import is_unspaced, keywords, names

MAX_NAMES = 24
FEW_WORDS = 6
# A word in more memories than this is no name, or is too common a one to lead anywhere.
MAX_MENTIONS = 60


class Bridge(NamedTuple):
    places: Places
    # From 0 to 1: how surely each place is about the same thing and answers what the first memory left open.
    strength: Floats


def bridge_from(query: Query, first: int, text: str) -> Bridge:
    index = query.index
    link = np.zeros(len(index), np.float32)
    for places, sureness in _mentions(query, text):
        rare = min(rarity(len(places), len(index)) / rarity(6, len(index)), 1) ** 2
        # The rarest shared word decides. More add a little, since a Chinese name of three characters is two pairs.
        link[places] = np.maximum(link[places], rare * np.minimum(sureness + 0.2 * (link[places] > 0), 1))
    link[first] = 0
    places = np.flatnonzero(link)
    link = link[places]

    left_open = [(holding, weight) for holding, weight in query.terms if first not in holding]
    answers = np.zeros(len(places), np.float32)
    for holding, weight in left_open:
        answers += np.isin(places, holding) * np.float32(weight)
    answers /= sum(weight for _, weight in left_open) + 1
    if query.vector is not None and query.cosines[first]:
        known = index.vectors(slice(first, first + 1))[0]
        rest = query.vector - query.cosines[first] * known
        answers = 0.5 * answers + 2 * np.maximum(np.vecdot(index.vectors(places), rest), 0)
    return Bridge(places, link * np.minimum(0.3 + answers, 1))


def _mentions(query: Query, text: str) -> Iterator[tuple[Places, float]]:
    """Where each word of the text comes up, and how surely it is a name. Those that the question gave lead nowhere."""
    known, likely = set(query.keywords), names(text)
    # In a plain, short statement any noun may be the link.
    others = found if len(found := keywords(text)) <= FEW_WORDS else []
    for word in [word for word in dict.fromkeys(likely + others) if word not in known][:MAX_NAMES]:
        places = query.index.holding(word)
        if len(places) <= MAX_MENTIONS:
            yield places, 0.5 if word not in likely else 0.8 if is_unspaced(word) else 1
