"""What one NPC overhears from another is that NPC's word, never the player's or the game's."""

import pytest

from sidecar.memory.profile import Profile

MABEL_S_OWN = ["I love figs.", "I hate eels.", "I bought a hat.", "My name is Mabel.", "I live by the mill."]


def overhear(store, *texts, speaker="Mabel", **fields):
    for text in texts:
        store.memories.remember(["chen"], text, speaker=speaker, **{"origin": speaker, "importance": 0.3} | fields)


async def prompted(store, line):
    return [memory.text for memory in await store.recall.for_prompt("chen", line)]


@pytest.mark.parametrize("speaker", ["Mabel", "Wren", "Player"])
def test_it_is_not_in_the_profile_even_from_a_namesake(store, speaker):
    store.state.set_player("Wren")
    overhear(store, *MABEL_S_OWN, "我喜欢喝茶。", "The player likes plums.", speaker=speaker)
    assert store.profile("chen") == store.profile() == Profile([], [], [])
    assert {memory.source for memory in store.memories.newest()} == {"game"}


@pytest.mark.parametrize("origin", ["Mabel", "Tobin"])
async def test_it_does_not_answer_a_question_about_the_player(store, english, origin):
    store.vectors.use(english.embed, english.id)
    overhear(store, *MABEL_S_OWN, origin=origin)
    for line in ("Do you remember if I love figs?", "What did I buy?", "What is my name?", "Where do I live?"):
        assert await prompted(store, line) == []
    assert "I live by the mill." in await prompted(store, "Where does Mabel live?")
    assert "I love figs." in await prompted(store, "Did I hear that Mabel loves figs?")


async def test_the_player_s_words_passed_on_still_answer_one(store):
    overhear(store, "I live by the mill.", origin="player")
    assert await prompted(store, "Do you remember where I live?") == ["I live by the mill."]


async def test_it_replaces_only_other_hearsay(store):
    store.log.record_turn("chen", "say", "I hate figs.", "Hm.")
    store.memories.remember(["chen"], "Marta lives by the bridge.")
    overhear(store, "Bram lives by the ford.", "I love figs.", "Marta moved to the harbour.", "Bram moved to the hill.")
    assert await prompted(store, "Do you remember if I like figs?") == ["I hate figs."]
    assert "Marta lives by the bridge." in await prompted(store, "Where does Marta live?")
    assert "Bram lives by the ford." not in await prompted(store, "Where does Bram live?")


def test_overheard_talk_does_not_crowd_the_player_out_of_a_greeting(store):
    store.log.record_turn("chen", "say", "My sister is ill.", "Hm.")
    overhear(store, *(f"My brother has {count} geese." for count in range(101)))
    assert store.recall.for_greeting("chen").text == "My sister is ill."
