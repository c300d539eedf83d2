import asyncio
import gc
import time
import tracemalloc

import pytest

from sidecar.inference.embedder import Embedder
from sidecar.world import idle
from tests.dialogue.stages import open_table

QUESTION = "Do you remember what my horse is called?"


@pytest.fixture
def table(game, embedder_folder):
    with open_table(game, Embedder(embedder_folder)) as table:
        yield table


def test_an_idle_npc_leaves_ram_and_its_next_reply_is_the_same(table, monkeypatch):
    store, now, asked = table.stage.store, [time.monotonic()], []
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    async def wait(seconds):
        now[0] += seconds
        await asyncio.sleep(0)
        await asyncio.sleep(0)

    async def begin():
        store.memories.remember(["chen"], "My horse is called Biscuit.", speaker="player")
        for day in range(500):
            store.memories.remember(["chen", "mabel"], f"Cart {day % 20} came late.")
        await store.vectors.settled()
        return idle.Idle(table.stage, asked.append)

    def recalled(npc):
        return table.run(store.recall.top(npc, QUESTION, 50))

    def held():
        gc.collect()
        indexes = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*memory?index.py")])
        return sum(trace.size for trace in indexes.traces)

    sweeper = table.run(begin())
    table.run(store.saves.save("before"))
    expected = table.say(QUESTION, seed=1)
    table.run(store.saves.load("before"))
    tracemalloc.start()
    try:
        ranking = recalled("chen")
        one = held()
        table.run(wait(200))
        recalled("mabel")
        table.run(wait(99))
        assert held() > 1.8 * one > 500 * 384
        table.run(wait(16))
        assert 0.8 * one < held() < 1.2 * one
        table.run(wait(200))
        assert held() < 0.05 * one
    finally:
        tracemalloc.stop()
    assert asked[-1] == now[0] - 300
    assert recalled("chen") == ranking
    table.run(wait(301))
    reply = table.say(QUESTION, seed=1)
    assert "Biscuit" in reply.trace["prompt"]
    assert (reply.text, reply.trace["prompt"]) == (expected.text, expected.trace["prompt"])
    sweeper.close()
