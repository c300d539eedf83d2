"""What a flow was waiting for, or had yet to act on, when the game saved."""

import asyncio

import pytest

from bridge_protocol import requests

BELL = """
    states:
      a: {say: Waiting., on: [{event: town.bell.rang, to: b}]}
      b: {say: Once., on: [{event: town.bell.rang, to: c}]}
      c: {say: Twice., end: true}
"""
ERRAND = """
    states:
      a: {call: walk_to, arguments: {target: player}, next: b}
      b:
        say: Off I go.
        on: [{event: body.walk_to.done, to: there}, {event: body.walk_to.failed, to: lost}]
      there: {say: Here., end: true}
      lost: {say: "Stopped by {event.reason}.", end: true}
"""


def keep_speaking(play):
    async def speak():
        async with play.town.floor.holding([play.npc], "say"):
            await asyncio.sleep(60)

    play.do(play.town.floor.in_background, speak())


@pytest.fixture
def errand(play):
    play.write(ERRAND)
    play.do(play.town.bodies.set_body, requests.SetBody(id=1, npc=play.npc, acts=["walk_to"]))
    assert "Off I go." in play.start().text
    return play


@pytest.mark.parametrize("npc", [None, "mabel"])
def test_an_event_that_waits_behind_speech_is_acted_on_once(play, npc):
    play.write(BELL)
    play.start()
    keep_speaking(play)
    play.publish("town.bell.rang", npc)
    assert not play.spoken
    for _ in range(2):
        play.restart()
        assert (play.spoken, play.store.state.reactions()) == (["Once."], {})


def test_an_event_that_moves_nobody_is_not_kept(play):
    play.write(BELL)
    play.publish("town.bell.rang")
    play.publish("town.well.dried")
    assert not play.store.state.reactions()


def test_a_fact_that_was_set_just_before_the_save_is_acted_on(play):
    play.write("states: {a: {say: Waiting., on: [{when: facts.open, to: b}]}, b: {say: Open., end: true}}")
    play.start()
    play.store.state.set_facts({"open": True})
    play.restart()
    assert play.spoken == ["Open."]


def test_an_act_that_a_load_drops_has_failed(errand):
    errand.restart()
    assert (errand.spoken, errand.store.state.acts()) == (["Stopped by load."], {})


def test_an_act_that_ended_before_the_save_has_not(errand):
    keep_speaking(errand)
    errand.do(errand.town.bodies.acts.report_end, errand.last_call, True, "")
    errand.restart()
    assert (errand.spoken, errand.events("failed")) == (["Here."], [])


def test_an_act_outlasts_a_load_that_fails(errand):
    errand.do(errand.town.halt)
    errand.do(errand.town.bodies.acts.report_end, errand.last_call, True, "")
    errand.do(errand.town.carry_on)
    assert (errand.spoken, errand.events("resumed")) == (["Here."], [])
