import asyncio
import random
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.memory import schema
from sidecar.memory.editing import export
from sidecar.memory.store import Store


@contextmanager
def refused(code):
    with pytest.raises(TownsfolkError) as raised:
        yield
    assert raised.value.code == code


def known(store, npc="chen"):
    return [memory.text for memory in reversed(store.memories.newest(npc))]


async def save_with(store, text, slot="a"):
    store.memories.remember(["chen"], text)
    return await store.saves.save(slot)


def edit(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_everything_that_play_changes_travels_in_one_file(store, tmp_path):
    store.state.set_facts({"weather": "rain", "items": [1, "二"], "gone": None}, 90)
    store.state.set_player("Wren", "A bard.")
    store.state.spawn("guard1", "guard", "Olaf")
    store.log.record_turn(
        "chen", "say", "I love figs.", "Hm", interrupted=True, detail={"seed": 1}, state={"mood": "x"}
    )
    store.log.record_event("set_facts", {"time": 90})
    store.log.begin_call("chen", "repair", {"item": "axe"})
    before = export(store, None)
    await store.saves.save(path=tmp_path / "存档 #1" / "pack%20.bin")
    with closing(Store(tmp_path / "elsewhere", private=True)) as other:
        await other.saves.load(path=tmp_path / "存档 #1" / "pack%20.bin")
        assert export(other, None) == before
        other.saves.new_game()
        assert (other.state.facts(), other.state.time(), other.log.entries(), known(other)) == ({}, 0, [], [])


async def test_slots_branch_copy_and_delete(store):
    await save_with(store, "one", "a")
    b = await save_with(store, "two", "b")
    await store.saves.load("a")
    await save_with(store, "three", "c")
    await store.saves.copy("b", "Copy of b")
    await store.saves.delete("b")
    assert {slot.slot for slot in await store.saves.slots()} == {"a", "c", "Copy of b"}
    await store.saves.load("Copy of b", snapshot=b.snapshot)
    assert known(store) == ["one", "two"]
    await store.saves.load("c")
    assert known(store) == ["one", "three"]
    with refused("unknown_slot"):
        await store.saves.delete("b")


async def test_a_save_holds_the_moment_at_which_it_was_asked_for(store):
    saving = asyncio.create_task(save_with(store, "before"))
    await asyncio.sleep(0)
    store.memories.remember(["chen"], "after")
    await saving
    await store.saves.load("a")
    assert known(store) == ["before"]


async def test_any_name_gets_its_own_file_inside_the_folder(store, tmp_path):
    names = ["save", "Save", "SAVE", "save.", "save ", "../x", "/x", "C:\\x", "..", "con", "NUL.txt", "a\0b", "save\n"]
    names += ["存档一", "存档二", "é", "e\u0301", "😀" * 200]
    for name in names:
        store.saves.new_game()
        await save_with(store, f"in {name}", name)
    files = [path.name for path in (tmp_path / "saves").iterdir()]
    assert len({name.casefold() for name in files}) == len(names)
    assert all(name.isascii() and name.split(".")[0] not in ("con", "nul") for name in files)
    assert {path.name for path in tmp_path.iterdir()} == {"saves", "state"}
    assert {slot.slot for slot in await store.saves.slots()} == set(names)
    for name in names:
        await store.saves.load(name)
        assert known(store) == [f"in {name}"]


async def test_a_slot_keeps_its_previous_snapshot(store):
    first, second, third = [await save_with(store, text) for text in ("one", "two", "three")]
    assert third.previous == second.snapshot
    with refused("save_mismatch"):
        await store.saves.load("a", snapshot=first.snapshot)
    # The game crashes between the sidecar's write and its own, twice running.
    for _ in range(2):
        await store.saves.load("a", snapshot=second.snapshot)
        assert known(store) == ["one", "two"]
        await save_with(store, "lost")


async def test_the_previous_snapshot_shares_the_vectors(store, english):
    calls = []
    store.vectors.use(lambda texts: calls.extend(texts) or english.embed(texts), english.id)
    store.memories.remember(["chen", "mira"], "one")
    first = await store.saves.save("a")
    await store.vectors.settled()
    await store.saves.save("a")
    await store.saves.load("a", snapshot=first.snapshot)
    await store.vectors.settled()
    assert calls == ["one"]


async def test_after_a_failed_load_nothing_builds_on_the_old_state(store):
    await save_with(store, "one")
    with refused("unknown_slot"):
        await store.saves.load("missing")
    with refused("load_required"):
        await store.saves.save("a")
    store.saves.keep_state()
    await store.saves.save("a")
    assert known(store) == ["one"]


async def test_a_damaged_file_is_refused_and_left_untouched(store):
    path = Path((await save_with(store, "The key is under the mat.")).path)
    whole, dice = path.read_bytes(), random.Random(0)
    flipped = [
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in dice.sample(range(100, len(whole) - 12), 30)
    ]
    for data in [b"", b"not a save", whole[:50], whole[: len(whole) // 2], whole.replace(b"mat", b"cat"), *flipped]:
        path.write_bytes(data)
        with refused("save_damaged"):
            await store.saves.load("a")
        assert (path.read_bytes(), known(store)) == (data, ["The key is under the mat."])
    store.saves.keep_state()
    assert (await store.saves.save("a")).error is None


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE log",
        "DELETE FROM snapshots",
        "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM facts; END",
        "INSERT INTO facts VALUES ('x', '{')",
    ],
)
async def test_a_file_that_was_edited_out_of_shape_is_damaged(store, script):
    edit((await save_with(store, "one")).path, script)
    with refused("save_damaged"):
        await store.saves.load("a")


async def test_a_file_edited_with_sqlite_still_loads(store):
    edit((await save_with(store, "one")).path, "INSERT INTO facts VALUES ('gold', '99')")
    await store.saves.load("a")
    assert store.state.facts() == {"gold": 99}


async def test_a_newer_file_is_neither_loaded_nor_replaced(store):
    path = Path((await save_with(store, "one")).path)
    await store.saves.save("b")
    edit(path, "PRAGMA user_version = 999")
    newer = path.read_bytes()
    for action in (store.saves.save("a"), store.saves.copy("b", "a"), store.saves.load("a")):
        with refused("save_too_new"):
            await action
    assert path.read_bytes() == newer
    assert {slot.slot: slot.error for slot in await store.saves.slots()} == {"a": "save_too_new", "b": None}


async def test_a_load_migrates_only_the_working_copy(store, monkeypatch):
    first, second = await save_with(store, "one"), await save_with(store, "two")
    written = Path(second.path).read_bytes()
    shout = lambda db: db.execute("UPDATE memories SET text = text || '!'")  # noqa: E731
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, shout])
    await store.saves.load("a", snapshot=first.snapshot)
    assert known(store) == ["one!"]
    await store.saves.load("a")
    assert known(store) == ["one!", "two!"]
    assert Path(second.path).read_bytes() == written
    await store.saves.save("a")
    await store.saves.load("a")
    assert known(store) == ["one!", "two!"]


async def test_a_path_never_replaces_somebody_elses_file(store, tmp_path):
    (theirs := tmp_path / "game.sav").write_bytes(b"the game's own save")
    with refused("bad_request"):
        await store.saves.save(path=theirs)
    with refused("storage"):
        await store.saves.save(path=tmp_path)
    assert theirs.read_bytes() == b"the game's own save"


async def test_replacing_a_slot_waits_for_an_antivirus(store, monkeypatch):
    await save_with(store, "one")
    replace, refusals = Path.replace, [PermissionError(13, "in use")] * 3

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    await save_with(store, "two")
    await store.saves.load("a")
    assert (known(store), refusals) == (["one", "two"], [])


async def test_a_renamed_persona_keeps_what_it_had(store):
    store.log.record_turn("smith", "say", "I love figs.", "Hm.", state={"affinity": 70})
    store.state.spawn("apprentice", "smith")
    assert await store.recall.top("chen", "figs", 1) == []
    store.apply_aliases({"smith": "chen"})
    assert [memory.text for memory in await store.recall.top("chen", "figs", 1)] == ["I love figs."]
    assert (store.state.npc_state("chen"), store.profile("chen").likes) == ({"affinity": 70}, ["figs"])
    assert (store.state.spawned()["apprentice"].persona, len(store.log.recent_turns("chen", 8))) == ("chen", 1)


async def test_one_store_a_saves_folder_whatever_its_state_folder(store, tmp_path):
    with refused("saves_locked"):
        Store(tmp_path / "saves", state=tmp_path / "other")
    assert not (tmp_path / "other").exists()
    Store(tmp_path / "saves", private=True).close()


async def test_a_run_resumes_and_a_fresh_start_is_empty(store, tmp_path):
    store.memories.remember(["chen"], "unsaved")
    with refused("unknown_slot"):
        await store.saves.load("missing")
    store.close()
    with closing(Store(tmp_path / "saves", state=tmp_path / "state")) as fresh:
        assert known(fresh) == []
    with refused("bad_request"):
        Store(tmp_path / "saves", state=tmp_path / "state", resume="../x")
    with closing(Store(tmp_path / "saves", state=tmp_path / "state", resume=store.run)) as resumed:
        assert (known(resumed), resumed.run) == (["unsaved"], store.run)
        with refused("load_required"):
            resumed.saves.require_loaded()


@pytest.mark.parametrize("harm", ["empty", "cut short", "blank page", "blank header"])
async def test_a_run_that_a_power_cut_tore_is_not_resumed(store, tmp_path, harm):
    for number in range(300):
        store.memories.remember(["chen"], f"Cart {number} came late.")
    store.close()
    (working,) = (tmp_path / "state").glob("*/*/working.sqlite")
    data = working.read_bytes()
    page = data.index(b"Cart 150 ") // 4096 * 4096
    torn = {
        "empty": b"",
        "cut short": data[:page],
        "blank page": data[:page] + bytes(4096) + data[page + 4096 :],
        "blank header": bytes(4096) + data[4096:],
    }[harm]
    working.write_bytes(torn)
    with refused("save_damaged"):
        Store(tmp_path / "saves", state=tmp_path / "state", resume=store.run)
    assert working.read_bytes() == torn


async def test_a_slot_that_a_tool_rewrote_with_other_pages_loads(store):
    saved = await save_with(store, "one")
    edit(saved.path, "PRAGMA page_size = 16384; VACUUM")
    await store.saves.load("a")
    await save_with(store, "two")
    await store.saves.load("a", snapshot=saved.snapshot)
    assert known(store) == ["one"]


@pytest.mark.parametrize("others", [0, 40])
async def test_a_new_slot_holds_no_word_of_a_forgotten_line(store, others):
    memory = store.memories.remember(["chen"], "My password is xylograph.")["chen"]
    for number in range(others):
        store.memories.remember(["chen"], f"Cart {number} came late.")
    store.memories.forget("chen", memory)
    assert b"ylograph" not in Path((await store.saves.save("a")).path).read_bytes()
    await store.saves.load("a")
    assert len(await store.recall.top("chen", "cart", 100)) == others


async def test_words_that_wait_for_the_index_are_found_after_a_crash_a_load_or_a_forgetting(store, tmp_path):
    async def found(where, word):
        return [memory.text for memory in await where.recall.top("chen", word, 1)]

    ids = [store.memories.remember(["chen"], f"The crate holds item{number}.")["chen"] for number in range(100)]
    for number in (3, 98):
        store.memories.forget("chen", ids[number])
    await store.saves.save("one")
    store.close()
    with closing(Store(tmp_path / "saves", state=tmp_path / "state", resume=store.run)) as resumed:
        for _ in range(2):
            for number in (0, 63, 64, 99):
                assert await found(resumed, f"item{number}") == [f"The crate holds item{number}."]
            for word in ("item3", "item98"):
                assert word not in str(await found(resumed, word))
            await resumed.saves.load("one")


async def test_what_is_kept_in_ram_follows_a_rollback_a_rename_and_a_new_game(store):
    def state():
        return store.state.npc_state("smith"), list(store.state.spawned())

    store.state.set_npc_state("smith", {"turns": 1})
    store.state.spawn("guard", "smith")
    with pytest.raises(KeyError), store.transaction():
        store.state.set_npc_state("smith", {"turns": 2})
        store.state.despawn("guard")
        raise KeyError
    assert state() == ({"turns": 1}, ["guard"])
    store.state.set_npc_state("smith", {"turns": 3})
    store.apply_aliases({"smith": "chen"})
    assert state() == (None, ["guard"])
    store.state.set_npc_state("smith", {"turns": 4})
    store.saves.new_game()
    assert state() == (None, [])
