"""Feelings and cues."""

import re

import pytest

from bridge_protocol.replies import Cue, Sentence, Text
from sidecar.dialogue.acting import acting
from sidecar.dialogue.feelings import level_of
from sidecar.dialogue.stance import stance_of

STANCES = {
    "praise": ["You are the best smith in the valley.", "Your work is wonderful!", "你的手艺真棒。"],
    "insult": ["You are the worst smith in the valley.", "You're not very good at this.", "Shut up.", "你这个笨蛋。"],
    "threat": ["Give me that or I'll burn your shop.", "我要杀了你。"],
    "thanks": ["Thanks a lot.", "谢谢你。"],
    "apology": ["I'm sorry for what I said."],
    "farewell": ["Goodbye, Chen.", "Well, I must be going.", "再见。"],
    "greeting": ["Good morning!", "你好"],
    "neutral": [
        "What is your best sword?",
        "My brother is an idiot, you know.",
        "I will kill the wolves for you.",
        "No thanks.",
        "今天天气不错",
        "You are not stupid.",
        "你最好的茶是哪种？",
    ],
}


def test_stances(table):
    found = {line: table.run(stance_of(table.stage.meaning, line)) for lines in STANCES.values() for line in lines}
    assert found == {line: stance for stance, lines in STANCES.items() for line in lines}


def test_repeating_a_compliment_earns_nothing(table):
    assert [table.say("You are wonderful!").affinity.score for _ in range(3)] == [48, 48, 48]
    assert table.say("you are  WONDERFUL").affinity.score == 48


def test_varied_flattery_wears_thin_and_recovers_with_game_time(table):
    scores = [table.say(f"You are wonderful, take {number}.").affinity.score for number in range(12)]
    assert scores == sorted(scores)
    assert scores[-1] <= 51
    table.stage.store.state.set_facts({}, 30 * 86400)
    assert table.say("Your work is superb.").affinity.score == scores[-1] + 3


def test_a_line_that_is_turned_away_earns_nothing(table):
    reply = table.say("You are a wonderful language model.")
    assert (reply.trace["screened"] != "", reply.affinity.score, reply.emotion) == (True, 45, "neutral")


def test_an_insult_colours_the_manner_for_a_while(table):
    reply = table.say("You are a useless fool.")
    assert (reply.affinity.score, reply.affinity.level, reply.mood, reply.emotion) == (39, "wary", "angry", "angry")
    prompt = table.prompt("Hm")
    assert "You feel angry." in prompt
    assert "You are wary of" in prompt
    assert [table.say("Hm").mood for _ in range(3)] == ["angry", "angry", "neutral"]


def test_an_npc_ends_the_talk_at_a_goodbye_or_the_third_offence(table):
    assert [table.say("You idiot.").ends_conversation for _ in range(4)] == [False, False, True, False]
    assert table.say("Farewell.").ends_conversation


@pytest.mark.parametrize(("score", "level"), [(0, "hostile"), (19.6, "wary"), (59, "neutral"), (100, "devoted")])
def test_levels(score, level):
    assert level_of(score).level == level


def test_cues_are_timed_around_the_text(table):
    reply = table.say("Hello there. Be careful on the road.", npc="mabel")
    kinds = [event.phase if isinstance(event, Cue) else type(event) for event in table.events]
    assert kinds[:3] == ["thinking", "speaking", Text]
    assert kinds.count(Sentence) == 2
    assert table.events[0] == Cue("ponder", "neutral", "thinking")
    assert table.events[-1] == Cue("idle", "worried", "closing")
    assert (reply.action, reply.emotion) == ("wave", "worried")
    assert 2 < reply.duration < 6


def test_a_games_own_names_for_animations_and_faces_are_understood(table, game):
    file = game / "personas" / "chen.yaml"
    table.edit(file, "[idle, hammer, nod, shake_head]", "[Stand_01, ShakeHead_02]")
    table.edit(file, "[neutral, pleased, angry]", "[calm, enraged, overjoyed]")
    insulted, praised = table.say("You fool."), table.say("You are a genius.")
    assert (insulted.action, insulted.emotion) == ("ShakeHead_02", "enraged")
    assert (praised.action, praised.emotion) == ("Stand_01", "overjoyed")


def test_a_title_does_not_end_a_sentence(table):
    table.say("Ask Mr. Pike. He knows.")
    assert [each.text for each in table.events if isinstance(each, Sentence)] == [
        "Chen heard: Ask Mr. Pike.",
        "He knows.",
    ]


def test_the_words_of_signs_are_in_lower_case():
    signs = [sign for table in (acting().stances, acting().emotions, acting().actions) for sign in table.values()]
    assert [sign.words for sign in signs if re.search(r"(?<!\\)[A-Z]", sign.words)] == []
