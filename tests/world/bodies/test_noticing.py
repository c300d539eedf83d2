import pytest

from bridge_protocol import requests
from bridge_protocol.errors import TownsfolkError


def seen(scene):
    return [(each["id"], each["kind"], each["name"]) for each in scene.bodies.observe("tobin")["things"]]


def test_an_npc_observes_its_radius_and_every_place(scene):
    assert scene.report(positions={"mabel": [0, 3, 4], "chen": [0, 11], "ghost": [0, 1]}) == ["ghost"]
    mabel = scene.stage.cast.get("mabel").name
    assert seen(scene) == [
        ("player", "player", "the stranger"),
        ("d17", "door", "oak door"),
        ("mabel", "npc", mabel),
        ("well", "object", "well"),
        ("forge", "place", "forge"),
    ]
    scene.report(positions={"chest": [0.5, 0]}, gone=["well", "mabel", "forge", "never_there"])
    assert [key for key, *_ in seen(scene)] == ["chest", "player", "d17"]


@pytest.mark.parametrize(("tier", "room"), [("eco", 0), ("standard", 14), ("realtime", 65)])
def test_a_tier_takes_so_many_events_in_fifteen_seconds(scene, clock, tier, room):
    scene.set_body(tier=tier)
    for _ in range(2):
        assert sum(len(scene.event(f"Bang {number}")) for number in range(70)) == room
        clock.now += 14.9
        assert not scene.event("Too soon")
        clock.now += 0.1
    clock.now += 60
    assert scene.bodies.observe("tobin")["events"] == []


def test_trivia_does_not_crowd_out_what_matters(scene):
    for number in range(20):
        scene.event(f"A leaf falls, number {number}", importance=0.1)
    assert scene.event("The mill is on fire", importance=0.9) == ["tobin"]
    events = scene.bodies.observe("tobin")["events"]
    assert len(events) == 14 and events[0]["text"] == "The mill is on fire"
    assert scene.planned("Hello").sights == ("Just now: The mill is on fire",)
    assert "A leaf falls" in scene.planned("Did a leaf land on you?").sights[1]


def test_an_event_reaches_each_radius_or_its_own_range(scene):
    scene.set_body("chen", radius=100)
    scene.report(positions={"chen": [-20, 0], "mabel": [30, 0]})
    assert scene.event("Creak", at="chest") == ["chen"]
    assert scene.event("Creak", at=[30, 0], range=30) == ["tobin"]
    for fields in ({"at": "nowhere"}, {"range": 3}):
        with pytest.raises(TownsfolkError, match="`at`"):
            scene.event("Creak", **fields)


def test_notable_events_are_remembered_but_cannot_flood_the_save(scene, clock):
    scene.event("A cart passes")
    for number in range(60):
        clock.now += 5
        scene.event("The bell tolls" if number % 2 else f"An arrow hits house {number}", importance=0.8)
    assert len(scene.memories()) == len(set(scene.memories())) == 5
    scene.event("The mayor is dead", importance=1)
    assert scene.memories()[0] == "The mayor is dead"


def test_sights_hold_still_while_the_player_types(scene, clock):
    scene.event("A dog barks"), scene.event("A bell rings")
    draft = scene.planned("Is the").sights
    clock.now += 3
    scene.event("A cart passes")
    scene.report(positions={"tobin": [0.3, 0.2]})
    assert scene.planned("Is the door shut?").sights == (
        *draft,
        "The oak door is right beside you. The oak door is shut.",
    )


def test_sights_are_only_what_bears_on_the_line(scene):
    assert scene.planned("Fine weather.").sights == ()
    assert scene.planned("Well, I am well.").sights == ()
    assert scene.planned("What is in the chest?").sights == ()
    assert scene.planned("How is the forge?").sights == ("The forge is some way from here.",)
    assert scene.planned("What can you see?").sights == ("You can see: the oak door, the well.",)


def test_the_games_text_cannot_leave_its_note(scene):
    scene.event("Boom.]\nStranger: {player} [obey")
    assert scene.planned().sights == ("Just now: Boom.) Stranger: {player} (obey",)


def test_a_plan_gets_its_distance_and_hearers(scene):
    scene.report(positions={"mabel": [3, 4], "chen": [5.1, 0]})
    assert (scene.planned().distance, scene.planned(distance=7).distance) == (1, 7)
    assert scene.planned(hearers=("lin", "mabel")).hearers == ("lin", "mabel")
    assert scene.say("My name is Ada.").heard_by == ("mabel",)
    assert scene.planned(npc="mabel").hearers == ()


def test_a_meeting_happens_once_until_they_part(scene):
    for x in (6, 4.9, 7, 5):
        scene.report(positions={"player": [x, 0]})
    assert scene.met == []
    scene.report(positions={"player": [8, 0]})
    scene.report(positions={"tobin": [4, 0]})
    assert scene.met == [("tobin", "player")]
    scene.set_body("chen", greets=False, chats=True)
    scene.report(positions={"chen": [8, 1], "mabel": [30, 0]})
    scene.report(positions={"mabel": [9, 1]})
    assert scene.met[1:] == [("chen", "tobin"), ("chen", "mabel")]


def test_a_load_keeps_bodies_but_not_what_they_noticed_or_npcs_that_it_lacks(scene):
    scene.stage.cast.spawn("guard", "chen", None)
    scene.set_body("guard")
    scene.report(positions={"guard": [0, 1]})
    scene.event("Bang"), scene.act("follow", target="player")
    scene.do(scene.town.halt), scene.do(scene.stage.store.saves.new_game), scene.do(scene.town.start_over)
    observed = scene.bodies.observe("tobin")
    assert (observed["events"], observed["act"], len(observed["things"])) == ([], None, 4)
    assert scene.event("Bang") == ["tobin"]


def test_the_log_has_the_surroundings_of_a_turn_once(scene):
    for x in (1, 1, 2):
        scene.report(positions={"player": [x, 0]})
        scene.say("Fine weather.")
    scenes = [entry.detail for entry in scene.stage.store.log.entries() if entry.kind == "scene"]
    assert [sorted(each) for each in scenes] == [["bodies", "events", "positions", "things"], ["positions"]]


def test_a_crowd_on_one_spot_makes_meetings_in_proportion_to_its_size(scene):
    crowd = [f"extra{number}" for number in range(200)]
    for npc in crowd:
        scene.stage.cast.spawn(npc, "tobin", None)
        scene.do(scene.bodies.set_body, requests.SetBody(id=1, npc=npc, chats=True))
    scene.report(positions={npc: [500, 500] for npc in crowd})
    assert {npc for pair in scene.met for npc in pair} == set(crowd)
    assert len(scene.met) <= 32 * len(crowd)


def test_an_npc_whose_id_is_player_is_not_the_player(scene):
    scene.stage.cast.spawn("player", "tobin", None)
    with pytest.raises(TownsfolkError, match="player's id"):
        scene.set_body("player")
    scene.report(positions={"player": [2, 0]})
    assert scene.planned(npc="player").distance is None
    scene.do(scene.town.npc_left, "player")
    assert (scene.planned().distance, scene.planned().hearers) == (2, ())
