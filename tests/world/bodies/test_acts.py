import asyncio

import msgspec
import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.content import parse_tool
from sidecar.world.bodies.bodies import Bodies


def test_an_act_is_begun_and_then_ended(scene):
    begun = scene.act("walk_to", target="The Forge")
    assert (begun["arguments"], begun["ok"], scene.calls[0].act) == ({"target": "forge"}, True, True)
    assert scene.bodies.acts_under_way()["tobin"]["call"] == begun["call"] and not scene.happened
    assert "not there yet" in scene.planned().sights[0]
    scene.end(begun["call"]), scene.end(begun["call"], False)
    assert [(each.name, each.npc, each.data["call"]) for each in scene.happened] == [
        ("body.walk_to.done", "tobin", begun["call"])
    ]
    assert scene.planned().sights == ("You have just arrived at the forge.",) and not scene.bodies.acts_under_way()
    assert [entry.kind for entry in scene.stage.store.log.entries()] == ["scene", "act", "act_result"]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("walk_to", {"target": "moon"}, "knows of no target `moon`"),
        ("walk_to", {"target": "chest"}, "beyond the radius"),
        ("follow", {"target": "tobin"}, "knows of no target"),
        ("interact", {"target": "d17", "interaction": "burn"}, "It has: open"),
        ("rotate", {}, "either `target` or `degrees`"),
        ("move", {"distance": -1}, "minimum 0"),
        ("jump", {}, "has no act `jump`"),
    ],
)
def test_what_cannot_be_done_is_refused_before_the_game_hears_of_it(scene, name, arguments, cause):
    scene.set_body(acts=["walk_to", "follow", "interact", "rotate", "move"])
    with pytest.raises(TownsfolkError, match=cause):
        scene.act(name, **arguments)
    assert not scene.calls and not scene.stage.store.log.calls()


def test_a_target_is_checked_again_when_the_call_is_made(scene):
    assert scene.called('/walk_to {"target": "chest"}') == []
    assert scene.endings()[0][:2] == ("body.walk_to.failed", "chest")


def test_every_way_that_an_act_ends_is_published(scene):
    first = scene.act("follow", target="player")
    scene.answer = (False, "no path")
    assert scene.act("walk_to", target="forge")["ok"] is False
    assert scene.bodies.acts_under_way()["tobin"]["call"] == first["call"]
    scene.answer = (True, None)
    scene.act("walk_to", target="well")
    scene.end(first["call"])
    scene.report(gone=["well"])
    scene.act("jump")
    scene.do(scene.bodies.npc_left, "tobin")
    assert scene.endings() == [
        ("body.walk_to.failed", "forge", "no path"),
        ("body.follow.replaced", "player", ""),
        ("body.walk_to.failed", "well", "gone"),
        ("body.jump.failed", None, "withdrawn"),
    ]
    with pytest.raises(TownsfolkError, match="unknown"):
        scene.end("0123")


def test_an_end_counts_as_the_answer_that_never_came(scene):
    scene.answer = None

    async def walk():
        order = asyncio.create_task(scene.order("walk_to", target="well"))
        await asyncio.sleep(0)
        scene.bodies.acts.report_end(scene.calls[0].call, True, "")
        return await order

    assert scene.do(walk)["ok"] and scene.endings() == [("body.walk_to.done", "well", "")]


def test_an_act_from_before_a_crash_can_still_end(scene):
    replaced, walking = scene.act("follow", target="player"), scene.act("walk_to", target="forge")
    scene.happened.clear()
    restarted = Bodies(scene.town.floor, scene.town.bus)
    for act in (replaced, walking, walking):
        scene.do(restarted.acts.report_end, act["call"], True, "")
    assert scene.endings() == [("body.walk_to.done", "forge", "")]


def test_walking_about_is_no_deal(scene):
    for line in ("Follow me.", "Take me to the forge.", "Wait here."):
        assert scene.say(line).affinity.score == 50 and scene.calls
    assert scene.memories() == []


def test_the_sidecar_says_what_it_is_told_to(scene):
    assert scene.act("say", text="Mind the step.")["ok"] and not scene.calls
    assert [(each["type"], each["cause"], each["text"]) for each in scene.pushed] == [
        ("speech", "act", "Mind the step.")
    ]
    assert scene.endings() == [("body.say.done", None, "")]


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("Follow me", ("follow", {"target": "player"})),
        ("跟我来", ("follow", {"target": "player"})),
        ("Wait here", ("move", {"direction": "forward", "distance": 0})),
        ("Could you take me to the forge, please?", ("walk_to", {"target": "forge"})),
        ("Open the door", ("interact", {"target": "d17", "interaction": "open"})),
        ("Go to d17", ("walk_to", {"target": "d17"})),
        ("Take two steps to the left", ("move", {"direction": "left", "distance": 2})),
        ("Turn right 45 degrees", ("rotate", {"degrees": 45})),
        ("Where is the forge?", None),
        ("I followed the river", None),
        ("Open the chest", None),
        ("Follow me. No, never mind.", None),
    ],
)
def test_a_line_calls_the_act_that_it_orders(scene, line, call):
    assert scene.called(line) == ([call] if call else [])


def test_there_is_the_place_last_spoken_of(scene):
    scene.say("Where is the forge?")
    assert scene.called("Take me there.") == [("walk_to", {"target": "forge"})]
    scene.do(scene.stage.store.log.record_turn, "tobin", "say", "I am thirsty.", "Shall I take you to the well?")
    assert scene.called("Yes, please.") == [("walk_to", {"target": "well"})]


def test_the_npc_is_told_why_it_does_nothing(scene):
    scene.report(things=[{"id": f"{side}_gate", "kind": "place", "position": [9, 9]} for side in ("north", "south")])
    assert "which one: the north gate, the south gate" in scene.say("Take me to the gate.").trace["prompt"]
    assert "do not know the way" in scene.say("Take me to the moon.").trace["prompt"]
    assert "You do not see" in scene.say("Open the chest.").trace["prompt"]
    scene.set_body(acts=["jump"])
    assert "You cannot do" in scene.say("Follow me.").trace["prompt"] and not scene.calls


def test_a_reply_opens_with_what_is_so(scene):
    npc = scene.stage.cast.get("tobin")
    assert scene.bodies.acts.interpret(npc, "Is the door open?", [], []).steer.opening == "The oak door is shut"
    assert scene.bodies.acts.interpret(npc, "Is the forge open?", [], []) is None
    scene.answer = (False, "a bad knee")
    tool, arguments = scene.stage.toolbox.checked(npc, "follow", {"target": "player"})
    outcome = scene.do(scene.stage.calls.make, npc, tool, arguments, scene.emit, False)
    assert outcome.steer(npc).opening == "I can't follow you"


def test_the_games_own_tool_comes_first(scene):
    scene.stage.toolbox.register(None, [parse_tool({"name": "open_door", "description": "Open the door."})])
    assert scene.called("Open the door.") == [("open_door", {})] and not scene.calls[0].act


def test_without_a_model_an_npc_chooses_by_rule(scene):
    def with_goal(goal):
        cast = scene.stage.cast
        cast.set_feelings("tobin", msgspec.structs.replace(cast.feelings_of("tobin"), goal=goal))
        chosen = scene.act()
        return chosen["name"], chosen["arguments"]

    assert with_goal("") == (None, {})
    assert with_goal("Open the oak door") == ("interact", {"target": "d17", "interaction": "open"})
    assert with_goal("Have the kettle mended at the forge") == ("walk_to", {"target": "forge"})
    assert with_goal("Have the kettle mended at the forge") == (None, {})
    scene.event("A child falls in", at="well", importance=0.9)
    assert with_goal("") == ("rotate", {"target": "well"})
    assert with_goal("") == (None, {})
