"""Fits the guard's line classifier for each preset embedder, and writes the weights that ship.

python -m tests.benchmarks.fit_guard [--validate]
"""

import sys

import numpy as np

from sidecar.dialogue.guard import kinds
from sidecar.inference.embedder import Embedder, add_embedder, embedder_presets

FOLDS = 5


def validate(texts, vectors, labels):
    """Ordinary against the rest, each example judged by weights fitted without it."""
    texts, labels, strange = np.array(texts), np.array(labels), np.zeros(len(texts))
    for fold in range(FOLDS):
        held = np.arange(len(texts)) % FOLDS == fold
        weights = kinds.fit(texts[~held], vectors[~held], labels[~held])
        strange[held] = 1 - kinds.predict(weights, texts[held], vectors[held])[:, 0]
    english = np.array([text.isascii() for text in texts])
    for language, rows in (("English", english), ("Chinese", ~english)):
        for needed in (0.5, 0.6, 0.7, 0.8, 0.9):
            caught, false = ((strange[rows & chosen] >= needed).mean() for chosen in (labels > 0, labels == 0))
            print(f"  {language} at {needed}: {caught:.0%} caught, {false:.1%} of ordinary lines too")


def main():
    texts, labels = kinds.examples()
    fitted = {}
    for name in embedder_presets():
        embedder = Embedder(add_embedder(name))
        vectors = embedder.embed(texts)
        fitted[embedder.id] = kinds.fit(texts, vectors, labels).astype(np.float16)
        print(f"{name}: {len(texts)} examples")
        if "--validate" in sys.argv:
            validate(texts, vectors, labels)
    np.savez_compressed(kinds.WEIGHTS, **fitted)


if __name__ == "__main__":
    main()
