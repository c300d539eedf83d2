"""A flow's calls, which are never repeated."""

import pytest

PAY = """
    tools: {name: pay, parameters: {properties: {sum: {type: integer, maximum: 9}}, required: [sum]}}
    slots: {sum: {type: number, default: 3}}
    states:
      asking: {say: "Pay {slots.sum}?", on: {means: yes, to: paying}}
      paying:
        call: pay
        say: "Paid, with {result.left} left."
        facts: {paid: true}
        on: [{outcome: ok, when: result.left == 0, to: broke}, {outcome: unknown, to: unsure}]
        next: done
      broke: {say: That was the last., end: true}
      unsure: {say: Did that go through, end: true}
      done: {end: true}
"""


@pytest.fixture
def paying(play):
    play.write(PAY)
    play.start()
    return play


@pytest.mark.parametrize(
    ("answer", "text", "facts"),
    [
        ((True, {"left": 4}), "Paid, with 4 left.", {"paid": True}),
        ((True, {"left": 0}), "Paid, with 0 left. That was the last.", {"paid": True}),
        ((False, None), "I can't do that.", {}),
    ],
)
def test_the_outcome_decides_what_follows(paying, answer, text, facts):
    paying.answer = answer
    reply = paying.say("Yes")
    assert (reply.text, paying.store.state.facts(), paying.calls) == (text, facts, [("pay", {"sum": 3})])
    assert reply.flow.ended and bool(paying.events("failed")) != answer[0]


def test_arguments_that_break_the_schema_are_not_sent(paying):
    paying.say("Make it 12")
    assert paying.say("Yes").flow.ended and not paying.calls and paying.events("failed")


def test_a_cancelled_turn_goes_on_when_the_game_answers(paying):
    paying.answer = None
    paying.do(paying.begin_saying("Yes").cancel)
    assert paying.status.state == "paying" and paying.status.options == []
    paying.do(paying.stage.calls.answer, paying.last_call, True, {"left": 1})
    assert paying.spoken == ["Paid, with 1 left."] and len(paying.calls) == 1 and paying.status is None


def test_a_second_yes_after_a_cancel_waits_for_the_first_call(paying):
    paying.answer = None
    paying.do(paying.begin_saying("Yes").cancel)
    again = paying.begin_saying("Yes")
    paying.do(paying.stage.calls.answer, paying.last_call, True, {"left": 1})
    assert again.result().text == "Paid, with 1 left." and len(paying.calls) == 1 and not paying.spoken


@pytest.mark.parametrize(("late", "text"), [(None, "Did that go through"), ({"left": 2}, "Paid, with 2 left.")])
def test_a_restart_during_the_wait_repeats_nothing(paying, late, text):
    paying.answer = None
    turn = paying.begin_saying("Yes")
    assert paying.store.state.flow("mabel")["calling"] == "pay"
    paying.do(turn.cancel)
    paying.restart()
    if late:
        paying.do(paying.stage.calls.answer, paying.last_call, True, late)
    assert paying.say("Yes").text == text and len(paying.calls) == 1


def test_a_flow_that_is_stopped_during_the_wait_stays_stopped(paying):
    paying.answer = None
    turn = paying.begin_saying("Yes")
    assert paying.do(paying.flows.stop, "mabel")
    paying.do(paying.stage.calls.answer, paying.last_call, True, {"left": 1})
    assert turn.result().flow.ended and paying.store.state.flows() == {} and not paying.store.state.facts()
    assert not paying.do(paying.flows.stop, "mabel")


def test_a_value_that_is_no_longer_allowed_is_not_ordered(play):
    play.start("dessert_order", dessert="lemon_tart")
    play.set_facts(sold_out=["lemon_tart"])
    reply = play.say("Yes")
    assert "all gone" in reply.text and not play.calls and reply.flow.state == "choosing"


def test_a_skill_runs_on_the_slots_and_its_line_is_spoken(play):
    play.write("""
        slots: {offer: {type: number, ask: "Your offer?"}}
        states:
          a: {needs: offer, skill: haggle, next: b, on: {outcome: failed, clear: offer, to: a}}
          b: {say: "So, {facts.repair_price}.", end: true}
    """)
    play.start()
    assert play.say("2").text == "Not for 2. Make it 8 gold. Your offer?"
    assert play.say("7").text == "7 gold it is. So, 7."


def test_an_earlier_calls_outcome_is_never_taken_for_one_that_was_not_recorded(paying, monkeypatch):
    paying.answer = (True, {"left": 4})
    paying.say("Yes")
    paying.start()
    paying.answer = None
    # As if the process died between the flow's checkpoint and the record of its call.
    monkeypatch.setattr(paying.store.log, "begin_call", lambda *_: "lost")
    paying.do(paying.begin_saying("Yes").cancel)
    paying.restart()
    assert paying.say("Yes").text == "Did that go through"
