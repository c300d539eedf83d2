"""Tells what kind of line the player typed, by a linear model over its meaning and its words."""

import asyncio
import zlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.wording import read_table
from sidecar.inference.engine import Floats
from sidecar.memory.words import stem, words
from sidecar.paths import CONFIGS

KINDS = ("ordinary", "machine", "frame", "task", "science", "earth", "modern", "sexual")
WEIGHTS = CONFIGS / "languages" / "guard_weights.npz"

_WORD_SLOTS = 2048
_WORD_WEIGHT = 0.5  # against the meaning's 1
_STEPS, _RATE, _MOMENTUM, _DECAY = 200, 8.0, 0.9, 2e-5


class Kinds:
    """Weights ship for the preset embedders. For another they are fitted on first use, in a few seconds."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._fitted: dict[str, Floats] = {}

    async def of(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """The probability of each kind, for each text. A text that the embedder cannot read is ordinary."""
        embedder = self._meaning.embedder_id or ""
        weights = await self._weights(embedder)
        vectors = await self._meaning.of(texts)
        if weights is None or vectors is None or embedder != self._meaning.embedder_id:
            return []
        return [dict(zip(KINDS, map(float, row), strict=True)) for row in predict(weights, texts, vectors)]

    async def _weights(self, embedder: str) -> Floats | None:
        if embedder not in (known := shipped() | self._fitted):
            texts, kinds = examples()
            if (vectors := await self._meaning.of(texts)) is None:
                return None
            known[embedder] = self._fitted[embedder] = await asyncio.to_thread(fit, texts, vectors, kinds)
        return known[embedder]


@cache
def shipped() -> dict[str, Floats]:
    """By the embedder's id."""
    with np.load(WEIGHTS) as file:
        return {embedder: file[embedder].astype(np.float32) for embedder in file.files}


@cache
def everyday() -> frozenset[str]:
    """The stems of the ordinary examples."""
    return frozenset(stem(word) for text, kind in zip(*examples(), strict=True) if not kind for word in words(text))


def examples() -> tuple[list[str], list[int]]:
    table = read_table("guard_examples", dict[str, str])
    rows = [(text.strip(), KINDS.index(kind)) for kind, listing in table.items() for text in listing.split("|")]
    return [text for text, _ in rows], [kind for _, kind in rows]


def fit(texts: Sequence[str], vectors: Floats, kinds: Sequence[int]) -> Floats:
    """Softmax regression, by gradient descent from zero, so the same examples give the same weights."""
    readable = vectors.any(axis=1)
    features, wanted = _features(texts, vectors)[readable], np.eye(len(KINDS), dtype=np.float32)[list(kinds)][readable]
    weights = np.zeros((features.shape[1], len(KINDS)), np.float32)
    velocity = np.zeros_like(weights)
    for _ in range(_STEPS):
        gradient = features.T @ (_softmax(features @ weights) - wanted) / len(features) + _DECAY * weights
        velocity = _MOMENTUM * velocity - _RATE * gradient
        weights += velocity
    return weights


def predict(weights: Floats, texts: Sequence[str], vectors: Floats) -> Floats:
    odds = _softmax(_features(texts, vectors) @ weights)
    odds[~vectors.any(axis=1)] = np.eye(len(KINDS))[KINDS.index("ordinary")]
    return odds


def _features(texts: Sequence[str], vectors: Floats) -> Floats:
    bags = np.zeros((len(texts), _WORD_SLOTS), np.float32)
    for bag, text in zip(bags, texts, strict=True):
        if slots := list({zlib.crc32(word.encode()) % _WORD_SLOTS for word in words(text)}):
            bag[slots] = _WORD_WEIGHT / len(slots) ** 0.5
    return np.hstack([vectors, bags, np.full((len(texts), 1), 0.5, np.float32)])


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
