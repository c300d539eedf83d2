"""The rules of a turn."""

import asyncio
import time

import pytest

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.replies import Text

CHENS_FALLBACKS = ("Hm. Say that again.", "The bellows are loud. What was that?")


def break_engine(table, failures, after_tokens=0):
    """Makes the next few generations raise. Returns the list of attempts."""
    attempts, generate = [], table.engine.generate

    def failing(batch, sink, poll):
        attempts.append(0)

        def counted(row, token):
            if len(attempts) <= failures and attempts[-1] == after_tokens:
                raise RuntimeError("the kernel broke")
            attempts[-1] += 1
            return sink(row, token)

        generate(batch, counted, poll)

    table.engine.generate = failing
    return attempts


def test_an_engine_error_is_retried_once(table):
    attempts = break_engine(table, failures=1)
    reply = table.say("Nice day.")
    assert (len(attempts), reply.text, reply.reason) == (2, "Chen heard: Nice day.", None)
    assert table.history() == [("Nice day.", reply.text, False)]


def test_a_second_error_gives_a_fallback_line_and_the_reason(table):
    attempts = break_engine(table, failures=9)
    reply = table.say("Nice day.")
    assert (len(attempts), reply.source, reply.reason) == (2, "fallback", "engine_error: the kernel broke")
    assert {reply.text, table.say("Hello?").text} == set(CHENS_FALLBACKS)


def test_an_error_after_the_first_text_keeps_what_was_seen(table):
    attempts = break_engine(table, failures=1, after_tokens=2)
    reply = table.say("Nice day.")
    assert (len(attempts), reply.text, reply.interrupted) == (1, "Chen", True)
    assert table.history() == [("Nice day.", "Chen", True)]


def test_a_timeout_falls_back_even_if_the_engine_is_stuck(table):
    table.engine.generate = lambda *_: time.sleep(1)
    reply = table.say("Nice day.", timeout=0.05)
    assert reply.text in CHENS_FALLBACKS
    assert reply.reason.startswith("timeout")


@pytest.mark.parametrize("after_text", [False, True])
def test_a_cancelled_turn_records_exactly_what_was_shown(table, after_text):
    table.stage.model.limit_speed(20)

    async def cancel():
        task = asyncio.create_task(table.turn("One two three four five six seven eight."))
        await asyncio.sleep(0)
        while after_text and not any(isinstance(event, Text) for event in table.events):
            await asyncio.sleep(0.001)
        task.cancel()
        await asyncio.wait([task])

    table.run(cancel())
    shown = "".join(event.text for event in table.events if isinstance(event, Text))
    assert table.history() == ([("One two three four five six seven eight.", shown, True)] if after_text else [])


def test_a_bark_gives_way_to_the_player_and_then_goes_on(table):
    table.stage.model.limit_speed(200)
    about = "one two three four five six seven eight nine ten eleven twelve"

    async def both():
        bark = asyncio.create_task(table.turn(npc="tobin", kind="bark", about=about))
        while not any(isinstance(event, Text) for event in table.events):
            await asyncio.sleep(0.001)
        table.stage.model.limit_speed(20)
        await table.turn("Yo")
        overtaken = not bark.done()
        table.stage.model.limit_speed(0)
        return overtaken, (await bark).text

    assert table.run(both()) == (True, f"Tobin heard: {about}.")


def test_an_authored_choice_is_spoken_as_written(table):
    reply = table.say(npc="tobin", choice="inn")
    assert (reply.source, table.history("tobin")) == ("script", [("Where can I sleep?", reply.text, False)])
    assert reply.text.startswith("The Drowned Bell")
    with pytest.raises(TownsfolkError, match="sights, inn"):
        table.say(npc="tobin", choice="nap")


def test_a_greeting_is_authored_until_there_is_something_to_bring_up(table, game):
    table.edit(game / "personas" / "chen.yaml", "sees:", "greetings: ['Well, {player}?']\nsees:")
    table.stage.store.state.set_player("Ada", None)
    assert table.say(kind="greet").text == "Well, Ada?"
    table.say("My sister is getting married next week.")
    table.stage.store.state.set_facts({}, 3 * 86400)
    note = table.prompt(kind="greet").rpartition("[user]")[2]
    assert "sister is getting married" in note
    assert "three days ago" in note


def test_an_npc_who_has_only_heard_of_the_player_does_not_welcome_them_back(table):
    async def hear():
        table.stage.store.memories.remember(["chen"], "Ada saw a dragon under the bridge.", speaker="Tobin")

    table.run(hear())
    note = table.prompt(kind="greet").rpartition("[user]")[2]
    assert "dragon" in note and "walks up to you" in note and "last spoke" not in note


def test_spawned_npcs_share_a_persona_and_nothing_else(table):
    cast = table.stage.cast
    cast.spawn("north", "tobin", "Bram")
    cast.spawn("south", "tobin", None)
    table.say("You are a fool, and my ferret is called Pike.", npc="north")
    assert "You are Bram" in table.prompt("What is my ferret called?", npc="north")
    assert "Pike" not in table.prompt("What is my ferret called?", npc="south")
    assert cast.get("north").score < cast.get("south").score
    with pytest.raises(TownsfolkError, match="already an NPC"):
        cast.spawn("chen", "tobin", None)


def test_an_npc_whose_persona_goes_and_comes_back_has_lost_nothing(table, game):
    table.say("My ferret is called Pike.", npc="mabel")
    file, aside = game / "personas" / "mabel.yaml", game.parent / "mabel.yaml"
    file.rename(aside)
    table.stage.cast.use(table.library.reload().snapshot)
    assert "mabel" not in table.stage.cast.ids()
    aside.rename(file)
    table.stage.cast.use(table.library.reload().snapshot)
    assert "Pike" in table.prompt("What is my ferret called?", npc="mabel")
