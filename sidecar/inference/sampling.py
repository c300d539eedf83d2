"""Sampling whose randomness depends only on the seed and the position.

A draft model that samples with the same noise usually picks the same token, and checking its guess is a comparison.
So guessing ahead, batching and resuming after an interruption all leave a reply as it would have been.
"""

import numpy as np

from sidecar.inference.engine import TOP_K, TOP_P, Floats, Generation


class Sampler:
    def __init__(self, generation: Generation) -> None:
        self._temperature = generation.temperature
        self._seed = generation.seed % 2**64
        self._banned = np.array(generation.banned, np.intp)

    def pick(self, logits: Floats, position: int) -> tuple[int, float]:
        """The token at `position`, and by how much it beat the runner-up. Overwrites banned `logits`."""
        logits[self._banned] = -np.inf
        top = _top(logits)
        scores = (logits[top] - logits[top[0]]) / (self._temperature or 1)
        if self._temperature:
            shares = np.exp(scores)
            kept = int(np.searchsorted(np.cumsum(shares), TOP_P * shares.sum())) + 1
            scores = scores + self._gumbel(top, position)
            scores[kept:] -= 1e3
        best, second = np.argsort(-scores)[:2]
        return int(top[best]), float(scores[best] - scores[second])

    def _gumbel(self, tokens: np.ndarray, position: int) -> np.ndarray:
        # SplitMix64's finalizer gives each token its own draw without drawing for the whole vocabulary.
        key = np.random.SeedSequence([self._seed, position]).generate_state(1, np.uint64)
        mixed = key + tokens.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
        uniform = ((mixed >> np.uint64(12)) + 0.5) / 2.0**52
        return np.asarray(-np.log(-np.log(uniform)))


def _top(logits: Floats) -> np.ndarray:
    """The TOP_K likeliest tokens, the likeliest first."""
    top = np.argpartition(logits, -TOP_K)[-TOP_K:]
    return top[np.argsort(-logits[top], kind="stable")]
