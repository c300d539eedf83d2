import asyncio
import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.inference.embedder import Embedder, add_embedder
from sidecar.memory.store import Store


@pytest.fixture
def slot(tmp_path):
    async def play():
        with closing(Store(tmp_path / "saves", private=True)) as store:
            embedder = Embedder(add_embedder("minilm"))
            store.vectors.use(embedder.embed, embedder.id)
            store.log.record_turn("chen", "say", "I play the fiddle.", "Hm.\x1b[2J")
            store.memories.remember(["chen"], "The road was muddy.")
            await store.vectors.settled()
            return await store.saves.save("one")

    return asyncio.run(play())


@pytest.fixture
def memory(tmp_path, slot):
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["memory", *arguments, "--saves", str(tmp_path / "saves"), "--slot", "one"])
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


def test_list_search_and_export(memory):
    listed = memory("list")
    assert "chen  [player]  I play the fiddle." in listed
    assert "\x1b" not in listed
    assert memory("search", "musical instrument", "--npc", "chen", "--json")[0]["text"] == "I play the fiddle."
    assert memory("export", "--json")["log"][0]["player"] == "I play the fiddle."


def test_an_edit_keeps_the_snapshot_that_the_game_holds(memory, slot, tmp_path):
    (added,) = memory("add", "鳗鱼很贵。", "--npc", "chen", "--pinned", "--json")
    memory("forget", "1", "2")

    async def load():
        with closing(Store(tmp_path / "saves", private=True)) as store:
            await store.saves.load("one", snapshot=slot.snapshot)
            return store.memories.newest()

    assert [(each.id, each.pinned) for each in asyncio.run(load())] == [(added["memory"], True), (3, False)]


def test_mistakes_are_named_and_change_nothing(memory, tmp_path):
    assert "unknown_npc" in memory("add", "x", "--npc", "chne", status=1)
    assert "no memory 99" in memory("forget", "1", "99", status=1)
    assert "--importance" in memory("add", "x", "--npc", "chen", "--importance", "2", status=2)
    assert len(memory("list", "--json")) == 3


def test_forgetting_a_plea_for_silence_leaves_the_secret_marked(memory):
    memory("add", "I buried the silver under the mill.", "--npc", "chen", "--speaker", "player")
    (plea,) = memory("add", "Keep that between us.", "--npc", "chen", "--speaker", "player", "--json")
    memory("forget", str(plea["memory"]))
    assert [each["text"] for each in memory("list", "--json") if each["secret"]] == [
        "I buried the silver under the mill."
    ]
