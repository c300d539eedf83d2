"""The sample game's flows, played through."""

import msgspec
import pytest

from bridge_protocol import requests
from sidecar.dialogue.plan import Plan
from sidecar.paths import CONFIGS


def test_mabel_orders_with_a_correction_and_a_digression(play):
    assert play.say("May I take your order?").flow.state == "choosing"
    digression = play.say("What is in the tart?")
    assert digression.text.endswith("which dessert should I have?") and "dessert" not in digression.flow.slots
    assert play.say("How about the lemon tart?").flow.state == "confirming"
    corrected = play.say("No, make it two.")
    assert corrected.flow.state == "confirming" and "2?" in corrected.text and not play.calls
    served = play.say("Coming right up.")
    assert play.calls == [("place_order", {"dessert": "lemon_tart", "count": 2})]
    assert served.flow.ended and "lemon tart looks lovely" in served.text and served.emotion == "delighted"
    assert play.status is None and play.store.state.flows() == {}
    assert [each["state"] for each in play.events("entered")] == ["choosing", "confirming", "ordering", "served"]
    assert play.events("ended")[0]["slots"] == {"dessert": "lemon_tart", "count": 2}


def test_mabel_orders_in_chinese(play):
    play.stage.cast.chosen_language = "zh"
    assert play.say("请问要点什么？").flow.options[0].text == "柠檬挞"
    assert "李子布丁" in play.say("不要核桃蛋糕，来两份布丁吧").text
    assert play.say("好的").flow.ended
    assert play.calls == [("place_order", {"dessert": "plum_pudding", "count": 2})]


def test_mabel_never_takes_the_walnut_cake(play):
    assert "dessert" not in play.start("dessert_order", dessert="walnut cake").flow.slots
    for reply in (play.say("Two walnut cakes."), play.choose("dessert=walnut_cake"), play.say("核桃蛋糕")):
        assert reply.flow.slots == {"count": 1} and reply.emotion == "worried" and reply.text.endswith("?")
    play.say("The pudding.")
    assert play.say("Yes, and make it walnut cake.").flow.slots["dessert"] == "plum_pudding"
    assert not play.calls
    picked = set()
    for seed in range(12):
        play.start("dessert_order")
        picked.add(play.say("You choose.", seed=seed).flow.slots["dessert"])
    assert picked == {"lemon_tart", "plum_pudding"}


def test_an_order_is_finished_by_options_with_the_model_put_aside(play):
    play.stage.authored_only = True
    play.set_facts(sold_out=["lemon_tart"])
    options = play.start("dessert_order").flow.options
    assert [each.text for each in options] == ["Plum pudding", "You choose.", "Never mind."]
    assert play.say("Do you come here often?").text == "Now, which dessert should I have?"
    assert [each.choice for each in play.choose(options[0].choice).flow.options] == ["yes", "no", "cancel"]
    served = play.choose("yes")
    assert served.flow.ended and "plum pudding looks lovely" in served.text


def test_a_failed_order_starts_over(play):
    play.answer = False, None
    play.start("dessert_order", dessert="lemon_tart", count=3)
    reply = play.say("Yes.")
    assert reply.text.startswith("No lemon tart?") and reply.flow.slots == {"count": 1} and len(play.calls) == 1


@pytest.mark.parametrize(
    ("npc", "line"),
    [
        ("mabel", "Is there anything here that you can't eat?"),
        ("mabel", "What will you do tomorrow?"),
        ("tobin", "Who runs the inn?"),
        ("tobin", "Don't take me to the forge."),
        ("chen", "May I take your order?"),
    ],
)
def test_ordinary_talk_starts_nothing(play, npc, line):
    play.npc = npc
    assert play.say(line).flow is None and not play.flows.running()


@pytest.fixture
def tour(play):
    play.npc = "tobin"
    things = [{"id": name, "kind": "place", "position": [50, 9]} for name in ("forge", "honeycomb", "inn")]
    body = {"id": 1, "op": "set_body", "npc": "tobin", "acts": ["walk_to"], "greets": False}
    play.do(play.town.bodies.set_body, msgspec.convert(body, requests.SetBody))
    report = {"id": 1, "op": "report", "things": things, "positions": {"tobin": [0, 0]}}
    play.do(play.town.bodies.report, msgspec.convert(report, requests.Report))
    return play


@pytest.mark.parametrize("authored_only", [False, True])
def test_tobin_leads_the_way_and_speaks_on_arrival(tour, authored_only):
    tour.stage.authored_only = authored_only
    assert tour.say("Take me to the smithy.").flow.state == "walking"
    assert tour.say("Actually, the inn.").flow.slots == {"place": "inn"}
    assert tour.calls == [("walk_to", {"target": "forge"}), ("walk_to", {"target": "inn"})]
    tour.do(tour.flows.player_left, "tobin")
    tour.do(tour.town.bodies.acts.report_end, tour.last_call, True, "")
    tour.until(lambda: tour.spoken)
    assert tour.spoken == ["Here we are: the inn. Shall we see another place?"]
    assert tour.do(tour.turn, Plan("greet")).text.endswith("Shall we see another place?")
    assert tour.say("No, thank you.").flow.ended


def test_tobin_copes_with_a_blocked_way(tour):
    tour.start("tour", place="forge")
    tour.do(tour.town.bodies.acts.report_end, tour.last_call, False, "blocked")
    tour.until(lambda: tour.spoken)
    assert "cannot get you to the forge" in tour.spoken[0] and tour.status is None


def test_tobin_copes_without_a_body(play):
    play.npc = "tobin"
    assert play.say("Show me around.").text.startswith("Where to")
    reply = play.say("The Honeycomb.")
    assert reply.flow.state == "stuck" and reply.flow.ended and not play.calls


def test_after_a_load_tobin_asks_before_he_walks_again(tour):
    tour.start("tour", place="forge")
    tour.restart()
    assert tour.spoken == ["Shall we go on to the forge?"] and len(tour.calls) == 1
    assert tour.say("Yes.").flow.state == "walking" and len(tour.calls) == 2


def test_tobin_turns_back_when_the_walk_is_called_off(tour):
    tour.do(
        tour.town.bodies.report,
        msgspec.convert({"id": 1, "op": "report", "positions": {"player": [1, 1]}}, requests.Report),
    )
    tour.start("tour", place="forge")
    assert tour.say("Stop.").flow.ended and tour.calls[1] == ("walk_to", {"target": "player"})


@pytest.mark.parametrize(
    ("known", "line"),
    [
        ({}, "Go on, one slice of walnut cake never hurt anybody."),
        ({}, "Lemon tart with walnuts on top?"),
        ({}, "wallnut cake"),
        ({"dessert": "lemon_tart"}, "Yes, it comes with walnuts."),
    ],
)
def test_no_model_gets_to_answer_talk_of_a_refused_value(play, known, line):
    before = play.start("dessert_order", **known).flow
    reply = play.say(line)
    assert reply.emotion == "worried" and "heard" not in reply.text and reply.flow == before and not play.calls


@pytest.mark.parametrize("line", ["Anything but the lemon tart.", "The second one.", "第二个", "the last one, please"])
def test_a_value_is_found_without_being_named(play, line):
    for seed in range(3):
        play.start("dessert_order")
        assert play.say(line, seed=seed).flow.slots == {"dessert": "plum_pudding", "count": 1}


@pytest.mark.parametrize(
    ("line", "state"),
    [("Good choice, bye!", "served"), ("Yes, no walnuts in that.", "served"), ("Sorry, we're out of it.", "choosing")],
)
def test_an_answer_counts_whatever_comes_with_it(play, line, state):
    play.start("dessert_order", dessert="lemon_tart")
    assert play.say(line).flow.state == state


def test_with_nothing_that_she_can_eat_mabel_leaves(play):
    play.start("dessert_order")
    play.set_facts(sold_out=["lemon_tart", "plum_pudding"])
    assert play.status is None and "Another day" in play.spoken[0]


def test_the_guides_first_flow_goes_as_its_table_says(play):
    guide = (CONFIGS.parent / "docs" / "flows.md").read_text("utf-8").split("\n## ")[1]
    play.write(guide.split("```")[1].removeprefix("yaml").replace("innkeeper", "mabel"))
    rows = [row.split(" | ")[:2] for row in guide.splitlines() if row.startswith("| ")][1:]
    for line, reply in rows:
        assert play.say(line.removeprefix("| ")).text.endswith(reply.rpartition("* ")[2])
    assert play.calls == [("let_room", {"room": "attic", "nights": 3})]
