import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.memory.log import Entry
from sidecar.qa.reading import read_scenario
from sidecar.qa.replay.history import History
from sidecar.qa.replay.steps import as_scenario


def test_a_save_replays_and_shows_what_an_edit_changed(townsfolk, client, game, tmp_path):
    client.request("set_player", name="Ada")
    client.request("spawn", npc="hob", persona="tobin", name="Hob")
    client.request("set_facts", facts={"weather": "no", "price": 1.5}, time=500)
    client.request("remember", npc="chen", text="Ada's horse is called Juniper.", pinned=True)
    client.request("greet", npc="chen")
    client.request("say", npc="hob", choice="inn")
    for event in client.stream("say", npc="chen", text='/repair_weapon {"item": "sword"}'):
        if event["type"] == "tool_call":
            client.request("set_facts", facts={"gold": 0})
            client.request("tool_result", call=event["call"], ok=False, result={"short_by": 8})
    client.request("witness", npcs=["chen", "hob"], text="Ada put out a fire.", affinity=5)
    client.request("set_state", npc="chen", affinity=80)
    client.request("pause")
    assert client.request("say", npc="chen", text="Nice day.")["source"] == "fallback"
    client.request("resume")
    client.request("bark", npc="hob", about="the rain")
    client.request("end", npc="chen")
    client.request("say", npc="chen", text="<b>你好</b>: what is my horse called?")
    save = tmp_path / "player.sqlite"
    client.request("save", path=str(save))
    before = save.read_bytes()

    same = townsfolk("replay", save, "--game", game, "--engine", "scripted", "-v")
    assert same.exit_code == 0, same.output
    assert "affinity 80" in same.output
    assert "Note" not in same.output

    recorded = tmp_path / "bug.yaml"
    assert townsfolk("replay", save, "--game", game, "--npc", "chen", "--record", recorded).exit_code == 0
    steps = read_scenario(recorded).scenario.steps
    assert sum("fire" in str(step) for step in steps) == 1
    actions = [step.action for step in steps if not (step.send or "fire" in str(step))]
    assert actions == ["player", "time", "facts", "remember", "greet", "say", "facts", "state", "say", "end", "say"]
    assert townsfolk("replay", save, "--record", recorded).exit_code == 2

    persona = game / "personas" / "tobin.yaml"
    persona.write_text(persona.read_text("utf-8").replace("Six gold", "Nine gold"), "utf-8")
    changed = townsfolk("replay", save, "--game", game, "--engine", "scripted")
    assert changed.exit_code == 1
    assert "differ from the player's" in changed.output
    assert changed.output.count("FAILED") == 1
    assert save.read_bytes() == before


def test_a_file_that_is_no_save_is_refused(townsfolk, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    result = townsfolk("replay", tmp_path / "notes.txt")
    assert (result.exit_code, "save_damaged" in result.output) == (1, True)


def test_a_living_town_replays(townsfolk, client, game, tmp_path):
    def answer(op, ok=True, **fields):
        for event in client.stream(op, **fields):
            if event["type"] == "tool_call":
                client.request("tool_result", call=event["call"], ok=ok)
                call = event["call"]
        return call

    bell = {"name": "ring", "parameters": {"properties": {"bell": {"type": "string"}}, "required": ["bell"]}}
    client.request("register_tools", tools=[bell])
    client.request("set_enum", tool="ring", parameter="bell", values=["tenor"])
    client.request("set_body", npc="tobin", acts=["walk_to", "jump"], greets=False)
    forge = {"id": "forge", "position": [40, 0], "kind": "place"}
    client.request("report", things=[forge], positions={"tobin": [0, 0], "player": [1, 0], "chen": [2, 0]})
    client.request("new_game")  # all of that is from before this save's log
    answer("say", npc="chen", text='/ring {"bell": "tenor"}')
    client.request("world_event", text="A cart overturns.", at="tobin", importance=0.9)
    client.request("say", npc="tobin", text="I saw wolves at the old mill.")
    client.request("say", npc="tobin", text="My gold is under the chapel.", private=True)
    answer("start_flow", npc="tobin", flow="tour", slots={"place": "forge"})
    client.request("save", slot="on_the_way")
    client.request("load", slot="on_the_way")
    client.next_push("speech", 30)
    walk = answer("say", npc="tobin", choice="yes")
    client.request("report", positions={"tobin": [40, 0], "player": [39, 0]})
    client.request("act_result", call=walk)
    client.next_push("speech", 30)
    client.request("publish", name="flow.tour.timeout", npc="tobin")
    client.next_push("speech", 30)
    client.request("act_result", call=answer("act", npc="tobin", name="jump"), ok=False, reason="bad knee")
    client.request("converse", npcs=["tobin", "mabel"])
    client.request("address", npcs=["tobin", "mabel"], text="Good morning, everyone!")
    save = tmp_path / "player.sqlite"
    client.request("save", path=str(save))

    same = townsfolk("replay", save, "--game", game, "-v")
    assert same.exit_code == 0, same.output
    for part in (
        "chen calls ring",
        "walk_to",
        "bad knee",
        "Here we are",
        "ended at done",
        "passed from tobin to mabel",
    ):
        assert part in same.output

    recorded = tmp_path / "bug.yaml"
    assert townsfolk("replay", save, "--game", game, "--npc", "mabel", "--record", recorded).exit_code == 0
    steps = read_scenario(recorded).scenario.steps
    assert [step.remember.text for step in steps if step.remember] == ["A cart overturns."]
    assert [step.private for step in steps if step.say] == [False, True]
    assert [line.by for step in steps if step.converse for line in step.expect.lines] == ["tobin", "mabel"] * 2
    assert next(step for step in steps if step.act_result).expect.flow.state == ("more",)


def test_a_log_may_be_longer_than_a_file_but_breaks_no_other_rule(tmp_path):
    def scenario(*more):
        turns = [Entry(n, "say", "chen", "Well? " * 300, "Hm. " * 300, False, 0, {}) for n in range(400)]
        return as_scenario(History([*turns, *more], [], [], set()), (), "long", tmp_path).scenario

    assert len(scenario().steps) == 400
    for kind, detail in [("despawn", {"npc": "chen", "path": "x"}), ("publish", {"name": "x"}), ("act", {"name": 1})]:
        with pytest.raises(TownsfolkError, match="cannot be replayed"):
            scenario(Entry(400, kind, None, "", "", False, 0, detail))
