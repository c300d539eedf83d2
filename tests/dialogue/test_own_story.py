"""An NPC keeps the player's story apart from its own, and adds nobody to the game's."""

import pytest

from tests.dialogue.actors import CLERK, briefing, perform


@pytest.mark.parametrize(
    ("invention", "honest"),
    [
        ("My wife, Ling, keeps the books.", "My wife keeps the books."),
        ("Ask a man called Heng about it.", "Ask a man at the gate."),
        ("Go and see Mrs. Honeycomb today.", "Go and see the baker."),
        ("The smith is Thorne.", "The smith is away."),
    ],
)
def test_a_name_that_nobody_gave_is_never_shown(invention, honest):
    speech, pieces = perform(briefing("Tell me more."), invention, honest)
    assert "".join(pieces) == honest and speech.faults == ["invented_name"]


def test_known_names_pass():
    said = "I am Orla Finch, Ada, and Joss's axe is due on Monday."
    assert perform(briefing("Is Joss here?"), said)[0].text == said


@pytest.mark.parametrize("world", [{"settings": {"guard": {"new_names": True}}}, {"persona": CLERK}])
def test_some_worlds_allow_new_names(world):
    assert perform(briefing("Tell me more.", **world), "Go and ask Thorne.")[0].text == "Go and ask Thorne."


def test_a_form_of_address_rests():
    brief = briefing("And then?", history=[("Hello.", "Good day, lass.")])
    assert perform(brief, "It rained all week, lass. Then it froze.", "It rained all week. Then it froze.")[0].text == (
        "It rained all week. Then it froze."
    )


def test_npcs_do_not_echo_each_other():
    brief = briefing("", exchange=[("Tobin", "The rain is coming down like buckets from the sky.")], among_npcs=True)
    echo = "Aye, rain is coming down like buckets from the sky."
    assert perform(brief, echo, "Good for the barley.")[0].text == "Good for the barley."


def test_the_players_brother_is_a_stranger(table):
    assert "Joss is the stranger's brother" in table.prompt("I'm looking for my brother Joss.")
    assert "a stranger to you" in table.prompt("He is a carpenter.")
    assert "a stranger to you" not in table.prompt("How much is a sword?")
    assert "a stranger to you" not in table.prompt("Have you seen my friend Wick?")


def test_a_reminder_brings_the_lines_that_went_on_about_it(table):
    for line in ("I'm looking for my brother Joss.", "He is a carpenter.", *(f"Sword number {n}?" for n in range(13))):
        table.say(line)
    assert "Joss. He is a carpenter." in table.prompt("What is my brother's trade?")


@pytest.mark.parametrize("line", ["Fair enough.", "Gotcha."])
def test_a_mere_remark_is_not_turned_away(table, line):
    assert table.say(line).trace["screened"] == ""


def test_a_rule_stands_by_the_line_that_touches_it(table):
    assert table.prompt("Can I pay you next week?").count("Never give credit") == 2
    assert table.prompt("Where were you born?").count("Never give credit") == 1


def test_an_npc_does_not_remember_the_players_brother():
    brief = briefing("He came here in spring.", stranger="Joss")
    assert perform(brief, "I remember him well.", "I was away in spring.")[0].text == "I was away in spring."


def test_curt_replies_are_drawn_out():
    history = [("Why?", "Iron."), ("Where?", "The hills.")]
    assert "with a reason" in briefing("And?", history=history).script().prompt().text
    assert "with a reason" not in briefing("And?", history=history[:1]).script().prompt().text
