"""released/format1.sqlite was written by the first release: a slot with two snapshots."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.memory import runs, schema
from sidecar.memory.state import Player, Spawned
from sidecar.memory.store import Store

RELEASED = Path(__file__).parent / "released" / "format1.sqlite"
NEWER, OLDER = "bb8c40b4efb7db7d", "63a0a980ff4aec2a"
HORSE = "My horse is called Biscuit."
SEAL = "Don't tell anyone, but I stole the mayor's seal."


@pytest.fixture
def slot(store, tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path / "saves"))


def told(store):
    return [memory.text for memory in reversed(store.memories.newest()) if memory.source != "npc"]


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


async def check_whole(store):
    state = store.state
    assert told(store) == [HORSE, SEAL, "渡船今天停航。"]
    assert (state.facts(), state.time(), state.player()) == ({"weather": "rain"}, 100, Player("Ada"))
    assert state.spawned() == {"guard1": Spawned("chen", "Bram")}
    assert state.npc_states() == {"chen": {"affinity": 70, "turns": 2}}
    assert [turn.player for turn in store.log.recent_turns("chen", 8)] == [HORSE, SEAL]
    assert {(memory.secret, memory.origin) for memory in store.memories.newest()} == {(False, None)}
    assert (await store.recall.top("chen", "horses", 1))[0].text == HORSE
    assert [memory.speaker for memory in await store.recall.for_prompt("mabel", "渡船")] == ["Tobin"]
    await check_takes_what_is_new(store)


async def check_takes_what_is_new(store):
    store.state.set_flow("chen", {"state": "ask"})
    store.state.set_skill_state("dice", [6])
    ids = store.memories.remember(["chen"], "The ford is out.", speaker="Mabel", origin="Tobin", secret=True)
    (found,) = await store.recall.top("chen", "ford", 1)
    assert (found.id, found.secret, found.origin) == (ids["chen"], True, "Tobin")
    assert (store.state.flows(), store.state.skill_states()) == ({"chen": {"state": "ask"}}, {"dice": [6]})


async def test_it_opens_whole_and_is_left_as_it_is(store, slot):
    assert format_of(slot) == 1
    assert (await store.saves.load("format1")).id == NEWER
    await check_whole(store)
    assert slot.read_bytes() == RELEASED.read_bytes()


async def test_its_previous_snapshot_opens(store, slot):
    await store.saves.load("format1", snapshot=OLDER)
    assert told(store) == [HORSE]
    assert store.vectors.made_by() is not None
    await check_takes_what_is_new(store)


async def test_saving_over_it_keeps_the_old_snapshots_loadable(store, slot):
    await store.saves.load("format1", snapshot=OLDER)
    await check_takes_what_is_new(store)
    saved = await store.saves.save("format1")
    assert (saved.previous, format_of(slot)) == (NEWER, len(schema.MIGRATIONS))
    await store.saves.load("format1", snapshot=NEWER)
    await check_whole(store)
    await store.saves.load("format1", snapshot=OLDER)
    assert told(store) == [HORSE]
    await store.saves.load("format1", snapshot=saved.snapshot)
    assert (told(store), list(store.state.flows())) == ([HORSE, "The ford is out."], ["chen"])


async def test_it_is_listed_and_copied(store, slot):
    await store.saves.copy("format1", "旧档")
    listed = {(each.slot, each.snapshot, each.previous, each.time, each.error) for each in await store.saves.slots()}
    assert listed == {(name, NEWER, OLDER, 100, None) for name in ("format1", "旧档")}
    await store.saves.load("旧档", snapshot=OLDER)
    await store.saves.load("旧档")
    await check_whole(store)


def test_the_command_reads_and_edits_it(tmp_path):
    file = shutil.copy(RELEASED, tmp_path)

    def memory(*arguments):
        result = CliRunner().invoke(main, ["memory", *arguments, "--file", file, "--json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    assert len(memory("list")) == 5
    assert memory("search", "my horse", "--npc", "chen")[0]["text"] == HORSE
    assert memory("add", "The key is under the mat.", "--npc", "mabel", "--secret")[0]["secret"]
    assert memory("forget", "3")[0]["text"] == SEAL
    exported = memory("export")
    assert ([each["memory"] for each in exported["memories"]], exported["flows"]) == ([1, 2, 4, 5, 6], {})


async def test_a_working_database_left_by_a_kill_resumes(tmp_path):
    saves, state = tmp_path / "saves", tmp_path / "state"
    saves.mkdir()
    run, live = runs.start_run(saves, state, None), tmp_path / "live"
    live.mkdir()
    with closing(sqlite3.connect(live / runs.WORKING_FILE)) as working, closing(sqlite3.connect(":memory:")) as old:
        old.deserialize(RELEASED.read_bytes()[:-12])
        old.executescript("DELETE FROM snapshots")
        working.execute("PRAGMA journal_mode = WAL")
        old.backup(working)
        # While it is open, so that all of it is still in the write-ahead log.
        shutil.copy(live / runs.WORKING_FILE, run)
        shutil.copy(live / f"{runs.WORKING_FILE}-wal", run)
    with closing(Store(saves, state=state, resume=run.name)) as store:
        await check_whole(store)
