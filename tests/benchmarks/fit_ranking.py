"""Fits the weights in sidecar/memory/ranking.py, and scores each set with weights that were fitted without it.

The model is a softmax over an NPC's memories, with the evidence as the target.
"""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from sidecar.inference.embedder import Embedder, add_embedder, default_embedder
from sidecar.memory.ranking import WEIGHTS, signals
from sidecar.memory.store import Store
from tests.benchmarks.recall_sets import locomo_sets, written_set

RIDGE = 0.5


async def examples(store, recall_set):
    """Signals as [question, memory, signal], and each memory's share of the evidence as [question, memory]."""
    embedder = Embedder(add_embedder(default_embedder([recall_set.language])))
    store.saves.new_game()
    store.vectors.use(embedder.embed, embedder.id)
    for fields in recall_set.memories.values():
        store.memories.remember(["npc"], **fields)
    await store.vectors.settled()
    inputs = np.zeros((len(recall_set.questions), len(recall_set.memories), len(WEIGHTS)), np.float32)
    for row, (question, _) in zip(inputs, recall_set.questions, strict=True):
        for name, signal in signals(await store.recall.query("npc", question)):
            row[:, list(WEIGHTS).index(name)] += signal
    targets = [[(key in keys) / len(keys) for key in recall_set.memories] for _, keys in recall_set.questions]
    return inputs, np.array(targets, np.float32)


def fit(sets):
    """Damped Newton steps."""
    weights = np.zeros(len(WEIGHTS), np.float32)
    for step in range(14):
        gradient, hessian = RIDGE * weights, RIDGE * np.eye(len(weights))
        for inputs, targets in sets:
            chances = np.exp(inputs @ weights)
            chances /= chances.sum(axis=1, keepdims=True)
            flat, means = inputs.reshape(-1, len(weights)), (chances[:, None] @ inputs)[:, 0]
            gradient = gradient + (chances - targets).ravel() @ flat
            hessian += (flat * chances.reshape(-1, 1)).T @ flat - means.T @ means
        weights -= min(0.05 * 1.6**step, 1) * np.linalg.solve(hessian, gradient).astype(np.float32)
    return weights


def recalls(inputs, targets, weights):
    """At 5 and at 10, for each question."""
    return np.take_along_axis(targets, np.argsort(-(inputs @ weights))[:, :10], 1).cumsum(axis=1)[:, [4, 9]]


async def main():
    conversations = locomo_sets()
    if not conversations:
        return
    with tempfile.TemporaryDirectory() as saves, closing(Store(Path(saves), private=True)) as store:
        every = [*conversations, written_set("en_village"), written_set("zh_harbour")]
        sets = {each.name: await examples(store, each) for each in every}
    held_out = {name: recalls(*sets[name], fit([sets[other] for other in sets if other != name])) for name in sets}
    held_out["LoCoMo"] = np.concatenate([held_out[each.name] for each in conversations])
    for name, found in held_out.items():
        print(f"{name:12} held out: recall@5 {found[:, 0].mean():.1%}  recall@10 {found[:, 1].mean():.1%}")
    print({name: round(float(weight), 1) for name, weight in zip(WEIGHTS, fit(sets.values()), strict=True)})


if __name__ == "__main__":
    asyncio.run(main())
