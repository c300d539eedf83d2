"""Measures recall as a game would see it: `remember` and `recall` over the wire, with default settings."""

import tempfile
from pathlib import Path

import numpy as np

from bridge_protocol.launch import Sidecar
from sidecar.inference.embedder import add_embedder, default_embedder
from tests.benchmarks.recall_sets import locomo_sets, written_sets


def measure(recall_set):
    """For each question, the share of its evidence in the top 5 and in the top 10."""
    add_embedder(default_embedder([recall_set.language]))
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game")
        (game / "personas").mkdir(parents=True)
        (game / "game.yaml").write_text(f"language: {recall_set.language}")
        (game / "personas/npc.yaml").write_text("name: Npc")
        with Sidecar(game=game, saves=Path(folder, "saves"), private=True, engine="scripted") as sidecar:
            return _ask(sidecar.client, recall_set)


def _ask(client, recall_set):
    keys = {
        client.request("remember", npc="npc", **fields)["memory"]: key for key, fields in recall_set.memories.items()
    }
    shares = []
    for question, wanted in recall_set.questions:
        for k in (5, 10):
            found = client.request("recall", npc="npc", query=question, k=k)["memories"]
            shares.append(len(wanted & {keys[memory["memory"]] for memory in found}) / len(wanted))
    shares = np.reshape(shares, (-1, 2))
    _report(recall_set.name, shares)
    if recall_set.unrelated:
        client.request("save", slot="told")

        def prompted(line):
            client.request("load", slot="told")
            trace = client.request("say", npc="npc", text=line, trace=True)["trace"]
            return {keys[memory["memory"]] for memory in trace["memories"]}

        reached = np.mean([len(wanted & prompted(question)) / len(wanted) for question, wanted in recall_set.questions])
        stray = sum(bool(prompted(line)) for line in recall_set.unrelated)
        print(
            f"{'':14}in the prompt {reached:.1%}; {stray} of {len(recall_set.unrelated)} unrelated lines got a memory"
        )
    return shares


def _report(name, shares):
    at_5, at_10 = shares.mean(axis=0)
    print(f"{name:14}{len(shares):4} questions   recall@5 {at_5:.1%}   recall@10 {at_10:.1%}", flush=True)


if __name__ == "__main__":
    for written in written_sets():
        measure(written)
    if conversations := locomo_sets():
        _report("LoCoMo", np.concatenate([measure(conversation) for conversation in conversations]))
