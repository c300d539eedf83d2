"""What wakes a flow when the player does not: events, conditions, timeouts, loads and edits."""

import asyncio

import pytest

from sidecar.dialogue.plan import Plan

WATCH = """
    personas: [mabel, chen]
    triggers: {event: town.bell.rang, when: event.times >= 3}
    on: {when: facts.fire, to: fled}
    states:
      alert:
        say: "{event.times} strokes?"
        on:
          - {event: town.gate.*, when: not event.quietly, say: "The {event.gate} gate!", to: calm}
          - {when: facts.safe and time >= 10, to: calm}
      calm: {end: true}
      fled: {say: Run!, end: true}
"""
WAIT = """
    states:
      a: {say: "Well?", on: [{timeout: %s, say: "Hello?"}, {timeout: %s, to: b}]}
      b: {say: Fine., end: true}
"""
STEPS = """
    slots: {colour: {values: [red, blue]}}
    states:
      one: {needs: colour, say: "Colour?", next: %s}
      %s: {say: "Sure?", on: {means: yes, to: end}}
      end: {end: true}
"""


def test_an_event_starts_a_flow_for_its_personas_and_moves_it_on(play):
    play.write(WATCH)
    play.publish("town.bell.rang", times=2)
    assert not play.pushed
    play.publish("town.bell.rang", times=3)
    assert sorted(play.flows.running()) == ["chen", "mabel"] and play.spoken == ["3 strokes?"] * 2
    play.publish("town.gate.opened", quietly=True)
    play.publish("town.gate.opened", "chen", gate="north")
    assert play.flows.running() == ["mabel"] and play.spoken[2:] == ["The north gate!"]


def test_conditions_are_looked_at_when_facts_or_the_time_change(play):
    play.write(WATCH)
    play.start()
    play.set_facts(safe=True)
    assert play.status.state == "alert" and not play.pushed
    play.store.state.set_facts({}, 10)
    play.set_facts()
    assert play.status is None and play.pushed[0]["flow"]["state"] == "calm"
    play.set_facts(safe=False)
    play.start()
    play.set_facts(fire=True)
    assert play.spoken[-1] == "Run!"


def test_an_event_outlasts_a_turn_under_way_and_the_end_of_the_conversation(play):
    play.write(WATCH)
    play.start()

    async def hold_the_floor():
        async with play.town.floor.holding(["mabel"], "say"):
            await asyncio.sleep(60)

    held = play.do(lambda: asyncio.ensure_future(hold_the_floor()))
    play.publish("town.gate.opened", gate="east")
    assert not play.pushed
    play.do(play.town.floor.silence, "mabel", "The conversation was ended.")
    assert held.exception() and play.spoken == ["The east gate!"]


def test_flows_that_wake_each_other_come_to_rest(play):
    play.write("states: {a: {publish: a.b.c, on: {event: a.b.c, to: a}}}")
    play.start()
    play.wait(0.1)
    rounds = len(play.pushed)
    play.wait(0.02)
    assert 1 < rounds == len(play.pushed) < 64


def test_timeouts_come_in_order_and_raise_their_event(play):
    play.write(WAIT % (0.05, 0.1))
    play.start()
    play.until(lambda: play.status is None)
    assert play.spoken == ["Hello?", "Fine."] and [each["seconds"] for each in play.events("timeout")] == [0.05, 0.1]


def test_the_players_line_starts_the_wait_again_and_the_game_can_end_it(play):
    play.write(WAIT % (60, 120))
    play.start()
    for _ in range(2):
        play.say("Hmm.")
        play.publish("flow.test.timeout", "mabel")
    assert play.spoken == ["Hello?"] * 2
    play.publish("flow.test.timeout", "mabel")
    assert play.spoken[2:] == ["Fine."]


def test_a_pause_holds_a_timeout_and_a_load_arms_it_again(play):
    play.write(WAIT % (0.05, 60))
    play.do(play.town.set_paused, True)
    play.start()
    play.restart()
    play.wait(0.1)
    assert not play.pushed
    play.do(play.town.set_paused, False)
    play.until(lambda: play.spoken == ["Hello?"])
    play.restart()
    assert play.flows.ledger.timers.of("mabel").timeout == 60


def test_a_flow_goes_on_with_its_slots_when_an_edit_removes_its_state(play):
    play.write(STEPS % ("two", "two"))
    play.start()
    play.say("Red")
    play.write(STEPS % ("renamed", "renamed"))
    assert (play.status.state, play.status.slots, play.spoken) == ("renamed", {"colour": "red"}, ["Sure?"])
    assert play.say("Yes").flow.ended


def test_an_edit_never_leads_back_through_a_call(play):
    flow = (
        "{tools: {name: ping}, states: {a: {call: ping, next: NAME}, NAME: {on: {means: yes, to: z}}, z: {end: true}}}"
    )
    play.write(flow.replace("NAME", "b"))
    play.start()
    play.write(flow.replace("NAME", "c"))
    play.say("Yes")
    assert len(play.calls) == 1 and play.events("suspended")


def test_progress_waits_for_a_flow_that_is_removed(play):
    play.write(STEPS % ("two", "two"))
    play.start(colour="blue")
    play.write(None)
    assert play.status is None and play.say("Yes").flow is None and play.events("suspended")[0]["state"] == "two"
    play.write(STEPS % ("two", "two"))
    assert (play.status.state, play.status.slots) == ("two", {"colour": "blue"})


@pytest.mark.parametrize("saved", ["nonsense", {"flow": "dessert_order"}, {"flow": 3, "state": []}])
def test_damaged_progress_is_no_flow(play, saved):
    play.store.state.set_flow("mabel", saved)
    play.restart()
    assert play.status is None and play.do(play.turn, Plan("greet")).flow is None


def test_a_despawned_npc_leaves_its_flow(play):
    play.npc = play.stage.cast.spawn("guest", "mabel", None).id
    play.start("dessert_order")
    play.stage.cast.despawn("guest")
    play.do(play.town.npc_left, "guest")
    assert play.store.state.flows() == {} and play.events("stopped")[0]["reason"] == "despawn"


def test_a_condition_on_the_npc_itself_is_looked_at_for_each_npc(play):
    play.write("states: {a: {on: {when: facts.feast and affinity > 50, to: z}}, z: {end: true}}")
    for npc in ("mabel", "chen"):
        play.npc = npc
        play.start()
    play.set_facts(feast=True)
    assert play.flows.running() == ["chen"]
