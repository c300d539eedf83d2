from sidecar.qa.reading import read_scenario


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
