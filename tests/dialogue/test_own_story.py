"""An NPC keeps the player's story apart from its own, and adds nobody to the game's."""

from types import SimpleNamespace

import pytest

from sidecar.dialogue.briefing import brief
from sidecar.dialogue.discretion import in_company
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.strange_names import name_asked_about, name_brought_up
from sidecar.inference import catalog
from sidecar.inference.chat_format import ChatFormat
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
    told = briefing("And then?", history=[("Hello.", "Good day, lass.")])
    assert perform(told, "It rained all week, lass. Then it froze.", "It rained all week. Then it froze.")[0].text == (
        "It rained all week. Then it froze."
    )


def test_npcs_do_not_echo_each_other():
    told = briefing("", exchange=[("Tobin", "The rain is coming down like buckets from the sky.")], among_npcs=True)
    echo = "Aye, rain is coming down like buckets from the sky."
    assert perform(told, echo, "Good for the barley.")[0].text == "Good for the barley."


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
    told = briefing("He came here in spring.", stranger="Joss")
    assert perform(told, "I remember him well.", "I was away in spring.")[0].text == "I was away in spring."


def test_curt_replies_are_drawn_out():
    history = [("Why?", "Iron."), ("Where?", "The hills.")]
    assert "with a reason" in briefing("And?", history=history).script().prompt().text
    assert "with a reason" not in briefing("And?", history=history[:1]).script().prompt().text


def opening(table, line, npc="chen"):
    stage, plan = table.stage, Plan("say", line)
    chat_format = stage.model.selection.format
    return table.run(brief(chat_format, stage.store, stage.meaning, stage.cast.get(npc), plan)).opening


def test_a_relation_is_found_after_the_players_own_name_and_when_asked_after_later(table):
    assert opening(table, "My name is Ada, and I am looking for my brother Joss.").startswith("I have never met Joss.")
    for line in ("My brother Joss is a carpenter.", "How much is a sword?"):
        table.say(line)
    assert opening(table, "Is there any news of my brother?").startswith("I have never met Joss.")
    assert opening(table, "Where can I buy a gift for my brother?") == ""


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("Have you seen Harlan?", "I know nothing of Harlan."),
        ("Where’s the Black Tower?", "I know nothing of the Black Tower."),
        ("Do you know a man called Fenwick?", "I know nothing of Fenwick."),
        ("Tell me about Captain Reyes.", "I know nothing of Captain Reyes."),
        ("I had supper with Corwin.", "Corwin is a new name to me. What"),
        ("Where is Wick?", ""),
        ("Where is Wik?", ""),
        ("What about Tuesday?", ""),
        ("Who is the Mayor?", ""),
        ("I came from Velm. How much is a sword?", ""),
        ("Where Is The Nearest Well?", ""),
    ],
)
def test_a_name_that_the_game_never_gave_is_not_known(table, line, start):
    assert opening(table, line) == start


def test_a_name_without_a_telling_capital_is_known_by_being_no_ordinary_word():
    chat_format = ChatFormat(catalog.add_model("smollm2-135m"))
    asked = ("who is brannock", "where is everybody?", "have you seen lightning")
    assert [name_asked_about(chat_format, line) for line in asked] == ["Brannock", "", ""]
    told = ("Harlan is a tinker.", "Patience is a virtue.", "Smithing is a hard trade.")
    assert [name_brought_up(chat_format, line) for line in told] == ["Harlan", "", ""]


def test_asking_about_somebody_teaches_nothing_and_being_told_does(table):
    table.say("Have you seen Harlan?")
    assert opening(table, "Who is Harlan?") == "I know nothing of Harlan."
    table.say("Harlan is a tinker.")
    assert opening(table, "Who is Harlan?").startswith("All I know of Harlan is what you told me")

    async def witness():
        table.stage.store.memories.remember(["chen"], "Harlan bought a sword from you.")

    table.run(witness())
    assert opening(table, "Who is Harlan?") == ""


def test_a_game_that_allows_new_names_lets_npcs_know_them(table, game):
    table.edit(game / "game.yaml", "title:", "guard: {new_names: true}\ntitle:")
    assert opening(table, "Have you seen Harlan?") == ""


def test_words_put_in_the_models_mouth_are_no_repeat():
    said = "I know nothing of Harlan."
    asked_again = briefing("Are you sure?", history=[("Have you seen Harlan?", said)], opening=said)
    speech, _ = perform(asked_again, said, start=said)
    assert (speech.text, speech.faults) == (said, [])


@pytest.mark.parametrize(("told", "kept"), [("Harlan is a tinker.", True), ("Harlan is a thief.", False)])
def test_in_company_an_opening_does_not_hint_at_a_secret(told, kept):
    audience = SimpleNamespace(secret_test=lambda npc: lambda text: "thief" in text)
    alone = briefing("Who is Harlan?", history=[(told, "Hm.")], stranger="Harlan", opening="All I know of Harlan")
    assert bool(in_company(alone, Plan("say", audience=audience, company_names=("Mabel",))).opening) == kept
