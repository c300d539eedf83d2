"""Times recall with prompt building, `save` and `load` for one NPC with a long past, and sizes the slot.

The memories are turns of made-up words from a Zipf distribution. Their vectors are made up too, since embedding
100,000 takes minutes; each query goes through the real embedder.
"""

import asyncio
import json
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click
import numpy as np

from sidecar.content import Library
from sidecar.dialogue.briefing import brief
from sidecar.dialogue.cast import Cast
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.plan import Plan
from sidecar.inference.catalog import add_model
from sidecar.inference.chat_format import ChatFormat
from sidecar.inference.embedder import Embedder, add_embedder
from sidecar.memory.store import Store
from sidecar.paths import SAMPLE_GAME

NPC = "chen"
DETAIL = {"seed": 1234567890, "model": "smollm2-1.7b", "content": "0123456789abcdef", "source": "model"}
DETAIL |= {"action": "idle", "emotion": "neutral"}


class Talk:
    def __init__(self, embedder_folder):
        vocabulary = json.loads((embedder_folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self.words = [word for word in vocabulary if word.isascii() and word.isalpha() and len(word) > 1][:12000]
        self.cumulative = np.cumsum(1 / np.arange(1, len(self.words) + 1))
        self.random = np.random.default_rng(0)
        self.topic = np.zeros(384, np.float32)

    def line(self, words, end):
        picks = np.searchsorted(self.cumulative, self.random.random(words) * self.cumulative[-1])
        return " ".join(self.words[pick] for pick in picks).capitalize() + end

    def player(self):
        opening = self.random.choice(["", "", "", "I like ", "My brother "])
        return opening + self.line(12, self.random.choice([".", "?"]))

    def drifting_vectors(self, texts):
        """Each is like the one before, as in real talk, so that the signals from context are computed too."""
        rows = []
        for _ in texts:
            self.topic = 0.5 * self.topic + self.random.standard_normal(384, np.float32)
            rows.append(self.topic / np.linalg.norm(self.topic))
        return np.array(rows)


async def timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


def report(name, times):
    print(f"  {name:28} median {np.median(times):6.1f} ms   p95 {np.percentile(times, 95):6.1f} ms")


async def measure(store, count):
    folder = add_embedder("minilm")
    embedder, talk = Embedder(folder), Talk(folder)

    chat_format = ChatFormat(add_model("smollm2-135m"))
    cast, meaning = Cast(Library(SAMPLE_GAME).snapshot, store), Meaning(store.vectors)

    async def build_prompt():
        briefing = await brief(chat_format, store, meaning, cast.get(NPC), Plan("say", talk.player()))
        return briefing.script().prompt()

    def play_turn(turn):
        store.state.set_facts({}, turn * 60)
        store.log.record_turn(NPC, "say", talk.player(), talk.line(24, "."), detail=DETAIL | {"turn": turn})

    with store.transaction():
        for turn in range(count // 2):
            play_turn(turn)
    store.vectors.use(talk.drifting_vectors, embedder.id)
    await store.vectors.settled()
    store.vectors.use(embedder.embed, embedder.id)

    print(f"{count:,} memories")
    report("save", [await timed(store.saves.save("slot")) for _ in range(7)][1:])
    report("load", [await timed(store.saves.load("slot")) for _ in range(5)])
    (slot,) = await store.saves.slots()
    report("load the previous snapshot", [await timed(store.saves.load("slot", snapshot=slot.previous))])
    print(f"  {'slot, with both snapshots':28} {slot.bytes / 1e6:.1f} MB")
    report("first prompt after a load", [await timed(build_prompt())])
    times = []
    for turn in range(100):
        times.append(await timed(build_prompt()))
        play_turn(count // 2 + turn)
        await store.vectors.settled()
    report("recall and prompt", times)


@click.command()
@click.argument("counts", type=int, nargs=-1)
def main(counts):
    for count in counts or (10_000, 100_000):
        with tempfile.TemporaryDirectory() as saves, closing(Store(Path(saves), private=True)) as store:
            asyncio.run(measure(store, count))


if __name__ == "__main__":
    main()
