import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidecar.dialogue.sentences import is_finished, sentence_ends
from sidecar.dialogue.speech import Unspeakable
from tests.dialogue.actors import FORMAT, TEA_SELLER, briefing, perform

PIECES = [" iron", " is", " hot", " I", " am", " an", " AI", " sell", " axes", " 12", " gold", " Paris", " and", "，"]
PIECES += [" Good", ".", ".", ",", "?", "!", "\n", "茶", "很", "。", '"', " Ada:", " swords", "…"]


def test_words_are_released_one_by_one():
    speech, pieces = perform(briefing(), "Good iron takes patience, friend.")
    assert pieces == ["Good", " iron", " takes", " patience", ", friend", "."]
    assert not speech.faults


def test_chinese_is_released_by_the_character():
    speech, pieces = perform(briefing("你好", TEA_SELLER), "孩子，坐吧。")
    assert pieces[0] == "孩"
    assert speech.text == "孩子，坐吧。"


def test_it_stops_at_the_sentence_limit():
    assert (
        perform(briefing(), "Iron bends. Steel holds. Tin melts.", max_sentences=2)[0].text
        == "Iron bends. Steel holds."
    )


def test_no_sentence_starts_late_in_the_budget():
    speech, _ = perform(
        briefing(), "Iron bends well enough when it is hot. Steel holds its edge far longer.", max_tokens=14
    )
    assert speech.text == "Iron bends well enough when it is hot."
    assert speech.tokens == 10


def test_a_sentence_that_cannot_finish_ends_at_its_last_clause():
    take = "Iron bends well enough when it is hot, and steel holds its edge for far longer than that"
    assert perform(briefing(), take, max_tokens=11)[0].text == "Iron bends well enough when it is hot."


@settings(max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=50), min_size=1, max_size=3), st.integers(8, 40))
def test_whatever_the_model_says_the_rules_hold(takes, max_tokens):
    with contextlib.suppress(Unspeakable):
        speech, pieces = perform(briefing(), *("".join(take).strip() for take in takes), max_tokens=max_tokens)
        assert "".join(pieces) == speech.text
        assert len(FORMAT.encode(speech.text)) <= max_tokens
        assert is_finished(speech.text)
        assert len(sentence_ends(speech.text + " A")) <= 3
        assert not any(fault in speech.text for fault in ("AI", "Paris", "12", '"', "\n", "Ada:"))


def test_a_faulty_part_is_said_again_from_where_it_began():
    speech, pieces = perform(briefing(), "I am an AI of some kind.", "I work iron, nothing more.")
    assert (speech.text, speech.faults) == ("I work iron, nothing more.", ["ai"])
    assert pieces[0] == "I"


def test_a_ban_lasts_only_until_the_model_is_on_another_track():
    speech, _ = perform(briefing(), "I am an AI.", "I work iron from dawn until dusk and I am glad of it.")
    assert speech.text.endswith("I am glad of it.")
    assert [bool(generation.banned) for generation in speech._model.generations] == [False, True, False]


def test_a_faulty_later_sentence_is_dropped():
    speech, _ = perform(briefing(), "Welcome to my forge, friend. How can I assist you today?")
    assert (speech.text, speech.faults) == ("Welcome to my forge, friend.", ["assistant"])


def test_a_sentence_with_no_honest_end_is_broken_off():
    cities = ["Paris", "London", "Berlin", "Tokyo", "Madrid"]
    speech, _ = perform(briefing(), *(f"That would be {city}." for city in cities))
    assert speech.text == "That would be… no, I couldn't say."


def test_nothing_is_released_when_nothing_passes():
    with pytest.raises(Unspeakable, match="out_of_world"):
        perform(briefing(), "Paris is lovely.")


def test_words_put_in_the_mouth_are_kept_through_a_fault():
    speech, _ = perform(briefing(), "I can't assist with that.", "I can't mend that.", start="I can't")
    assert speech.text == "I can't mend that."


def test_an_opening_longer_than_the_limit_is_cut_to_fit():
    opening = "I have never in all my days heard of such a thing. I"
    speech, _ = perform(briefing(), f"{opening} work iron.", start=opening, max_tokens=8)
    assert len(FORMAT.encode(speech.text)) <= 8


def test_quotes_and_emoji_are_left_out():
    assert perform(briefing(), "“Well met” 😀, friend.")[0].text == "Well met, friend."


def test_an_interjection_rests_after_it_is_used():
    brief = briefing(history=[("Hello.", "Ah, a customer.")])
    assert perform(brief, "Ah, you again.", "You again.")[0].text == "You again."
