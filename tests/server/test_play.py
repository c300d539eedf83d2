import pytest

from bridge_protocol.errors import TownsfolkError


def test_the_state_of_play_is_set_read_and_saved(client):
    client.request("set_player", name="Ada", description="She wears a red cloak.")
    client.request("set_facts", facts={"weather": "rain", "gold": 5}, time=60)
    client.request("set_facts", facts={"gold": None})
    client.request("spawn", npc="gate", persona="tobin", name="Bram")
    client.request("set_state", npc="gate", affinity=90, mood="sleepy", goal="Stay awake.")
    client.request("save", slot="one")
    client.request("new_game")
    assert "gate" not in [npc["id"] for npc in client.request("npcs")["npcs"]]

    client.request("load", slot="one")
    assert client.request("get_facts")["facts"] == {"weather": "rain"}
    gate = client.request("npcs")["npcs"][-1]
    assert (gate["name"], gate["affinity"], gate["mood"]) == ("Bram", {"score": 90, "level": "devoted"}, "sleepy")
    prompt = client.request("say", npc="gate", text="Nice day.", trace=True)["trace"]["prompt"]
    assert all(words in prompt for words in ("red cloak", "Stay awake.", "You feel sleepy.", "dear friend"))

    client.request("despawn", npc="gate")
    with pytest.raises(TownsfolkError, match="no NPC `gate`"):
        client.request("greet", npc="gate")


def test_one_npc_takes_turns_in_order_and_end_cancels_them(client):
    client.request("configure", max_tokens_per_second=200)
    first, second = (client.send("say", npc="chen", text=text, trace=True) for text in ("One thing.", "Another."))
    assert client.result(first)["text"] in client.result(second)["trace"]["prompt"]

    client.request("configure", max_tokens_per_second=1)
    turn = client.send("say", npc="chen", text="And a long one, with many words in it.")
    with pytest.raises(TownsfolkError, match="already speaking"):
        client.request("bark", npc="chen")
    client.request("end", npc="chen")
    with pytest.raises(TownsfolkError, match="conversation was ended"):
        client.result(turn)


def test_the_player_interrupts_a_bark(client):
    client.request("configure", max_tokens_per_second=5)
    bark = client.send("bark", npc="chen", about="a very long list of things that have all happened today")
    turn = client.send("say", npc="chen", text="Hi")
    with pytest.raises(TownsfolkError, match="player spoke"):
        client.result(bark)
    assert client.result(turn)["source"] == "script"


def test_the_language_is_the_players_choice(launch, game):
    (game / "personas" / "cook.yaml").write_text("name: {en: Cook, zh: 厨子}", "utf-8")
    client = launch().client
    assert client.request("configure", language="zh_cn")["language"] == "zh-CN"
    assert client.request("say", npc="cook", text="有什么吃的？")["text"] == "厨子听到了：有什么吃的？"
    with pytest.raises(TownsfolkError, match="not a language code"):
        client.request("configure", language="Chinese please")


def test_facts_set_every_frame_do_not_grow_the_save(client):
    sizes = []
    for slot, frames in (("few", 2), ("many", 600)):
        for frame in range(frames):
            client.post("set_facts", facts={"position": f"{frame}" * 40, "open": frame % 2 == 0}, time=frame)
        sizes.append(client.request("save", slot=slot)["bytes"])
    assert sizes[0] == sizes[1]
