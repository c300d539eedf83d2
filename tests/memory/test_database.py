import pytest


def test_a_failure_undoes_every_level_and_what_was_kept_in_ram(store):
    store.state.set_facts({"gold": 1}, 5)
    with pytest.raises(KeyError), store.transaction():
        store.state.set_facts({"gold": 2, "key": True}, 6)
        store.log.record_turn("chen", "say", "Hello.", "Hm.")
        assert store.state.facts() == {"gold": 2, "key": True}
        raise KeyError
    assert (store.state.facts(), store.state.time(), store.memories.newest()) == ({"gold": 1}, 5, [])


def test_facts_that_a_turn_has_read_do_not_change_under_it(store):
    bag = ["axe"]
    store.state.set_facts({"gold": 1, "bag": bag})
    read = store.state.facts()
    bag.append("rope")
    store.state.set_facts({"gold": None, "rain": True})
    assert (read, store.state.facts()) == ({"gold": 1, "bag": ["axe"]}, {"bag": ["axe"], "rain": True})


def test_an_id_past_what_sqlite_holds_is_only_a_large_id(store):
    store.memories.remember(["chen"], "The road was muddy.")
    assert len(store.memories.newest("chen", before=2**64 - 1)) == 1
