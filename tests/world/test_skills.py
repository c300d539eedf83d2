"""Skills and events in a running sidecar."""

import pytest

from bridge_protocol.client import Client
from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar
from sidecar.content import Library

COUNTER = """
import time
from sidecar.skill import Refusal, Skill

RUNS = []

class Counter(Skill):
    def execute(self, context):
        context.say(f"I count {context.slots['n']} sheep, {context.player.name}.")
        return {"double": 2 * context.slots["n"]}

    def on_event(self, event, context):
        RUNS.append(1)
        context.state["count"] = context.state.get("count", 0) + 1
        context.set_fact("count", context.state["count"])
        context.publish("out.counter.counted", {"count": context.state["count"], "runs": len(RUNS), "v": 1})
        if event.name == "in.counter.say":
            context.say({"en": "Counted {facts.count}.", "zh": "数了。"}, event.data.get("who"))
            context.remember("I counted the sheep.")
        if event.name == "in.counter.fail":
            raise ValueError("no sheep")
        if event.name == "in.counter.loop":
            context.publish("in.counter.loop")
        time.sleep(event.data.get("sleep", 0))
"""
MANIFEST = """
description: Count some sheep.
examples: [Count 3 sheep.]
parameters: {properties: {n: {type: integer}}, required: [n]}
events: [in.counter.*]
timeout: 60
"""
ECHO = """
from sidecar.skill import Skill
class Echo(Skill):
    def on_event(self, event, context):
        context.publish("out.echo.heard")
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("skills")
    files = {
        "game/game.yaml": "title: Test",
        "game/personas/ann.yaml": "name: Ann\nskills: [count_sheep]",
        "game/flows/tally.yaml": "states: {a: {skill: count_sheep, arguments: {n: 4}, next: b}, "
        "b: {say: 'Twice that is {result.double}.', end: true}}",
        "game/skills/count_sheep/skill.yaml": MANIFEST,
        "game/skills/count_sheep/skill.py": COUNTER,
        "mods/m/skills/echo/skill.yaml": "events: [in.echo.*]",
        "mods/m/skills/echo/skill.py": ECHO,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root


@pytest.fixture(scope="module")
def sidecar(root, embedder_folder):
    with Sidecar(game=root / "game", mods=[root / "mods"], saves=root / "saves", engine="scripted") as sidecar:
        sidecar.client.timeout = 30
        sidecar.client.request("subscribe", pattern="out.*")
        yield sidecar


@pytest.fixture
def client(sidecar):
    sidecar.client.request("new_game")
    sidecar.client.pushes.clear()
    return sidecar.client


def count(client, action="add", **fields):
    client.request("publish", name=f"in.counter.{action}", **fields)
    return client.next_push("event")["data"]


def test_an_event_reaches_only_its_subscribers_and_once(sidecar, client):
    with Client(sidecar.connection) as other:
        for pattern in ("a.*", "*.b.c", "a.*"):
            other.request("subscribe", pattern=pattern)
        client.request("publish", name="a.b.c", data={"x": [1]}, npc="ann")
        expected = {"type": "event", "name": "a.b.c", "data": {"x": [1]}, "npc": "ann", "patterns": ["a.*", "*.b.c"]}
        assert other.next_push("event") == expected
        other.request("unsubscribe", pattern="a.*")
        for name in ("a.z.z", "z.b.c"):
            client.request("publish", name=name)
        assert other.next_push("event")["name"] == "z.b.c"
    assert [push for push in client.pushes if push["type"] == "event"] == []
    for op, fields in (("publish", {"name": "a.*"}), ("subscribe", {"pattern": "a*"})):
        with pytest.raises(TownsfolkError, match="three parts"):
            client.request(op, **fields)
    with pytest.raises(TownsfolkError, match="nobody"):
        client.request("publish", name="a.b.c", npc="nobody")


def test_effects_take_place(client):
    count(client, "say", npc="ann")
    speech = client.next_push("speech")
    assert (speech["npc"], speech["cause"], speech["text"]) == ("ann", "skill", "Counted {facts.count}.")
    assert client.request("get_facts")["facts"] == {"count": 1}
    assert "I counted the sheep." in [each["text"] for each in client.request("memories", npc="ann")["memories"]]


def test_a_run_that_fails_changes_nothing(client):
    client.request("publish", name="in.counter.fail")
    error = client.next_push("content_error")
    assert (error["file"].endswith("skill.py"), error["line"], "no sheep" in error["cause"]) == (True, 21, True)
    client.request("publish", name="in.counter.say", npc="ann", data={"who": "nobody"})
    assert "nobody" in client.next_push("content_error")["cause"]
    assert client.request("get_facts")["facts"] == {}
    assert count(client)["count"] == 1


def test_state_follows_saves_and_a_run_from_before_a_load_is_dropped(client):
    count(client)
    client.request("save", slot="one")
    assert count(client)["count"] == 2
    client.request("publish", name="in.counter.add", data={"sleep": 50})
    assert client.request("say", npc="ann", text="Hello.")["text"]
    client.request("load", slot="one")
    assert count(client) == {"count": 2, "runs": 1, "v": 1}


def test_a_save_holds_an_event_that_a_skill_has_yet_to_act_on(client):
    client.request("publish", name="in.counter.add", data={"sleep": 0.2})
    client.request("save", slot="early")
    assert client.next_push("event")["data"]["count"] == 1
    client.request("save", slot="late")
    client.request("load", slot="early")
    assert client.next_push("event")["data"]["count"] == 1
    client.request("load", slot="late")
    assert count(client)["count"] == 2


def test_a_failed_load_loses_no_event(client):
    with pytest.raises(TownsfolkError):
        client.request("load", slot="missing")
    client.request("publish", name="in.counter.add")
    client.request("keep_state")
    client.request("keep_state")
    assert [client.next_push("event")["data"]["count"], count(client)["count"]] == [1, 2]


def test_a_skill_that_sets_itself_off_is_stopped(client):
    counts = [count(client, "loop")["count"], *(client.next_push("event")["data"]["count"] for _ in range(30))]
    assert counts == list(range(1, 32))
    assert count(client)["count"] == 33


def test_an_npc_offers_a_skill_and_a_flow_runs_it(client):
    client.request("set_player", name="Bo")
    *events, reply = client.stream("say", npc="ann", text="Please count 7 sheep.")
    assert (reply["text"], reply["source"]) == ("I count 7 sheep, Bo.", "script")
    assert "tool_call" not in [event["type"] for event in events]
    assert client.request("start_flow", npc="ann", flow="tally")["text"] == "I count 4 sheep, Bo. Twice that is 8."


def test_an_edit_is_taken_up_and_a_broken_one_is_not(client, root):
    code, edited = root / "game/skills/count_sheep/skill.py", COUNTER.replace('"v": 1', '"v": 2')
    code.write_text(edited, "utf-8")
    client.next_push("reloaded")
    assert count(client)["v"] == 2
    for broken in ("def (", "\nimport no_such_module"):
        code.write_text(broken, "utf-8")
        while (error := client.next_push("content_error"))["line"] != broken.count("\n") + 1:
            pass
        assert error["file"] == str(code)
        client.request("new_game")
        assert count(client)["v"] == 2
    client.pushes.clear()
    code.write_text(COUNTER, "utf-8")
    client.next_push("reloaded")


def test_a_new_skill_that_cannot_load_is_reported_on_saving(client, root):
    (draft := root / "game/skills/.new").mkdir()
    (draft / "skill.yaml").write_text("timeout: 1")
    (draft / "skill.py").write_text("import no_such_module")
    folder = draft.rename(draft.with_name("new"))
    assert "no_such_module" in client.next_push("content_error")["cause"]
    client.next_push("reloaded")
    folder.rename(draft)
    client.next_push("reloaded")


def test_a_mods_skill_runs_only_while_the_game_allows_it(client, root):
    def is_heard():
        client.request("publish", name="in.echo.ping")
        while not client.request("activities")["quiet"]:
            pass
        heard = any(push["type"] == "event" for push in client.pushes)
        client.pushes.clear()
        return heard

    (off,) = Library(root / "game", [root / "mods"]).snapshot.problems
    assert not is_heard()
    (root / "game/game.yaml").write_text(f"mods: {{allow_skills: {max(off.suggestion.split(), key=len)}}}")
    client.next_push("reloaded")
    assert is_heard()
    (root / "mods/m/skills/echo/more.txt").write_text("Any file counts.")
    client.next_push("reloaded")
    assert not is_heard()
