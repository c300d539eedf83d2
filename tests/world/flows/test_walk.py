"""States, slots and effects."""

import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.dialogue.plan import Plan
from sidecar.world.flows.walk import MAX_CALLS

ROOM = """
    slots:
      room: {values: [attic, {id: suite, text: river suite}], ask: "Which room?"}
      nights:
        {type: number, min: 1, max: 7, words: night, ask: "How many nights?",
         refuse: {when: 'slots.room == "suite" and slots.nights < 2', say: The suite is let for two or more.}}
      breakfast: {type: yes_no, ask: "Breakfast?"}
      name: {type: text, ask: "Your name?"}
    states:
      asking: {say: "Welcome. What will it be?", needs: [room, nights, breakfast, name], next: done}
      done:
        say: "{slots.name}: {slots.room}, {slots.nights}, {slots.breakfast}."
        improvise: "Welcome {slots.name}."
        facts: {guest: "{slots.name}", nights: "{slots.nights}", vacant: null}
        remember: "{slots.name} took the {slots.room}."
        affinity: 5
        publish: inn.room.let
        end: true
"""


def test_what_is_missing_is_asked_for_and_the_end_has_its_effects(play):
    play.write(ROOM)
    play.set_facts(vacant=True)
    assert play.start().text == "Welcome. What will it be?"
    assert play.say("The attic, without breakfast.").text == "How many nights?"
    assert play.say("Nine.").text == "It can be 7 at most. How many nights?"
    assert play.say("2.5").text == "It has to be a whole number. How many nights?"
    assert play.say("Three").text == "Your name?"
    assert play.say("No, make it four nights.").text == "Your name?"
    done = play.say("My name is Ada.")
    assert done.text == "Ada: attic, 4, no." and done.affinity.score == 60
    assert play.store.state.facts() == {"guest": "Ada", "nights": 4}
    assert play.events("let") == [{"room": "attic", "nights": 4, "breakfast": False, "name": "Ada"}]
    assert '"Ada" took the attic.' in [each.text for each in play.store.memories.newest("mabel")]


def test_a_question_that_is_already_answered_is_not_asked(play):
    play.write(ROOM)
    assert play.start(room="River Suite").text == "Welcome. How many nights?"
    assert play.start(room="attic", nights="2", breakfast=True, name="Bo").text == "Welcome. Bo: attic, 2, yes."


def test_a_correction_can_make_another_value_refused(play):
    play.write(ROOM)
    play.start(room="attic", nights=1)
    reply = play.say("The suite instead.")
    assert reply.text == "The suite is let for two or more. How many nights?" and reply.flow.slots == {"room": "suite"}
    assert play.events("refused")[0]["slot"] == "nights"


def test_two_values_at_once_are_asked_about(play):
    play.write(ROOM)
    play.start()
    reply = play.say("The attic or the suite")
    assert reply.text == "Which room?" and reply.flow.slots == {}


def test_a_players_words_stay_text(play):
    play.write(ROOM)
    play.set_facts(secret="star iron")
    play.start(room="attic", nights=1, breakfast=False)
    assert play.say("x" * 300).text == "That is too long for me. Your name?"
    with pytest.raises(TownsfolkError, match="offers no choice"):
        play.choose("name=anything")
    assert play.say("{facts.secret}").text.startswith("{facts.secret}:")


def test_offensive_words_fill_no_slot(play):
    play.write(ROOM)
    play.start(room="attic", nights=1, breakfast=False)
    reply = play.say("Call me Blowjob")
    assert "name" not in reply.flow.slots and "lowjob" not in reply.text and reply.text.endswith("Your name?")


def test_two_slots_with_the_same_values_are_told_apart_by_their_words(play):
    play.write("""
        slots:
          start: {values: &stops [mill, bridge, quay], words: from}
          stop: {values: *stops, words: to}
        states: {a: {needs: [start, stop], next: b}, b: {end: true}}
    """)
    play.start()
    assert play.say("To the mill from the quay").flow.slots == {"start": "quay", "stop": "mill"}


def test_cancel_stops_a_flow_that_has_no_transition_for_it_and_goodbye_leaves_it_waiting(play):
    play.write(ROOM)
    play.start(room="attic")
    left = play.say("Goodbye!")
    assert left.ends_conversation and not left.flow.ended and "nights" not in left.text
    play.do(play.flows.player_left, "mabel")
    assert play.do(play.turn, Plan("greet")).text.endswith("How many nights?")
    assert play.say("Never mind.").flow.ended and play.events("stopped")[0]["reason"] == "cancel"


def test_leaving_takes_the_goodbye_transition(play):
    play.start("dessert_order")
    play.do(play.flows.player_left, "mabel")
    assert play.spoken[0].startswith("Oh. Another day") and play.status is None


def test_conditions_choose_among_transitions_and_options(play):
    play.write("""
        states:
          asking:
            say: Well?
            on:
              - {means: I have the pelts., when: facts.pelts >= 5, to: paid}
              - {means: I have the pelts., say: "That is only {facts.pelts}."}
              - {means: Open the gate., to: paid}
          paid: {say: Good., end: true}
    """)
    play.set_facts(pelts=2)
    assert [each.choice for each in play.start().flow.options] == ["on:2", "to:paid"]
    assert play.say("I've got the pelts").text == "That is only 2. Well?"
    for contrary in ("I don't have the pelts.", "Close the gate."):
        assert play.say(contrary).text.endswith(f"{contrary} Well?")
    play.set_facts(pelts=5)
    assert play.say("I have brought your furs.").flow.ended


def test_a_personas_own_choice_is_a_digression(play):
    play.npc = "tobin"
    play.start("tour")
    assert play.choose("inn").text.endswith("fleas are free. Where to: the forge, the Honeycomb or the inn?")
    with pytest.raises(TownsfolkError, match=r"place=forge.*sights"):
        play.choose("nothing")


@pytest.mark.parametrize("state", ["{say: Again., next: a}", "{call: ping, next: a}"])
def test_a_cycle_is_cut_short(play, state):
    play.write(f"{{tools: {{name: ping}}, states: {{a: {state}}}}}")
    reply = play.start()
    assert reply.flow.ended and "Again" not in reply.text and len(play.calls) <= MAX_CALLS
    assert "in one turn" in play.events("failed")[0]["reason"]


@pytest.mark.parametrize(
    ("flow", "slots", "message"),
    [
        ("desert_order", {}, "did you mean `dessert_order`"),
        ("tour", {}, "is for tobin"),
        ("dessert_order", {"desert": "x"}, "did you mean `dessert`"),
        ("dessert_order", {"count": 7}, "a whole number from 1 up to 6"),
    ],
)
def test_a_bad_start_is_refused_and_leaves_the_running_flow(play, flow, slots, message):
    play.start("dessert_order", dessert="lemon_tart")
    with pytest.raises(TownsfolkError, match=message):
        play.start(flow, **slots)
    assert play.status.state == "confirming"


THEFT = """
    slots:
      thief: {values: [Jorund, Mira, miller], ask: "Who took it?"}
    states:
      asking: {needs: thief, next: done}
      done: {say: "So, {slots.thief}.", end: true}
"""


@pytest.mark.parametrize(
    ("line", "thief"),
    [
        ("It was Jorund.", "Jorund"),
        ("I think it was the miller who took it.", "miller"),
        ("Mira did it!", "Mira"),
        ("It wasn't Mira, it was Jorund.", "Jorund"),
        ("It wasn't Mira.", None),
        ("Mira didn't.", None),
        ("I was with Mira all night.", None),
        ("What if it was Mira?", None),
        ("It was Mira or Jorund.", None),
        ("It was Mira's birthday.", None),
    ],
)
def test_a_short_answer_in_the_past_fills_a_slot_and_a_story_does_not(play, line, thief):
    play.write(THEFT)
    play.start()
    assert play.say(line).text.endswith(f"So, {thief}." if thief else "Who took it?")
