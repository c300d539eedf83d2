"""Compares meanings in the tester's process, so that the sidecar under test does not mark its own work."""

from functools import cache

from sidecar.inference.embedder import Embedder, add_embedder
from sidecar.memory.words import sentences


def likeness(embedder: str, text: str, phrase: str) -> float:
    """The best cosine of the phrase with the text or any one sentence of it."""
    vectors = _embedder(embedder).embed([phrase, *dict.fromkeys([text, *sentences(text)])])
    return float((vectors[1:] @ vectors[0]).max())


@cache
def _embedder(name: str) -> Embedder:
    return Embedder(add_embedder(name))
