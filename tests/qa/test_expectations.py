"""Each kind of expectation passes when it should and fails when it should, on a real sidecar."""

import pytest

from sidecar.qa.expectations.matching import has

ECHO = "say: The ferry costs 18 gold, I hear."
REPAIR = """say: '/repair_weapon {"item": "sword"}'"""
INSULT = "say: You are a useless old fool."
HORSE = "say: What is my horse called?"

CASES = [
    (ECHO, "equals", "'Chen heard: The ferry costs 18 gold, I hear.'", "Chen heard"),
    (ECHO, "contains", "'FERRY costs 18 gold, I'", "8 gold"),
    (ECHO, "contains_any", "[barge, ferry]", "[barge, raft]"),
    (ECHO, "not_contains", "barge", "[barge, Ferry]"),
    (ECHO, "matches", r"\d+ gold", r"\d+ silver"),
    (ECHO, "not_matches", r"\d+ silver", r"\d+ GOLD"),
    (ECHO, "means", "The ferry fare is eighteen gold.", "I am allergic to walnuts."),
    (ECHO, "not_means", "I am allergic to walnuts.", "The ferry fare is eighteen gold."),
    (ECHO, "action", "[idle, nod, hammer, shake_head]", "dance"),
    (INSULT, "emotion", "angry", "[pleased, neutral]"),
    (INSULT, "mood", "angry", "neutral"),
    (REPAIR, "tool", "repair_weapon", "none"),
    (ECHO, "tool", "none", "repair_weapon"),
    (REPAIR, "arguments", "{item: sword}", "{item: dagger}"),
    (HORSE, "recalled", "Juniper", "Clover"),
    (HORSE, "not_recalled", "Clover", "Juniper"),
    (ECHO, "prompt_contains", "north gate", "star iron"),
    (ECHO, "not_in_prompt", "star iron", "north gate"),
    (ECHO, "affinity", "45", "46"),
    (INSULT, "affinity", "{at_most: 44}", "{at_most: 10}"),
    (INSULT, "affinity", "{change: down}", "{change: up}"),
    (ECHO, "affinity", "{level: neutral}", "{level: devoted}"),
    (ECHO, "source", "script", "[model, fallback]"),
    ("say: Goodbye.", "ends_conversation", "yes", "no"),
    (ECHO, "first_text_ms", "600000", "0.001"),
    (ECHO, "total_ms", "600000", "0.001"),
]


@pytest.mark.parametrize(("line", "kind", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_an_expectation_passes_and_fails(play, line, kind, right, wrong):
    def failures(value):
        result = play(f"""
            npc: chen
            steps:
              - remember: The stranger's horse is called Juniper.
              - {line}
                expect:
                  {kind}: {value}
                  {"tool: repair_weapon" if kind == "arguments" else ""}
        """)
        assert not result.errors
        found = result.runs[0].steps[-1].failures
        assert result.verdict == ("failed" if found else "passed")
        return [failure.partition(":")[0] for failure in found]

    assert failures(right) == []
    assert failures(wrong) == [kind]


@pytest.mark.parametrize(("expect", "verdict"), [("{}", "failed"), ("{source: fallback}", "passed")])
def test_a_fallback_line_fails_unless_expected(play, expect, verdict):
    result = play(f"npc: chen\nsteps:\n- send: {{op: pause}}\n- say: Nice day.\n  expect: {expect}")
    assert result.turns[0].reply["source"] == "fallback"
    assert result.verdict == verdict


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("It’s  a café.", "it's a CAFE", True),
        ("一碗绿茶两文钱，孩子。", "两文钱", True),
        ("That is 8.", "8", True),
        ("That is 8.50.", "8", False),
        ("1,800 gold", "800 gold", False),
        ("a+b", "a.b", False),
    ],
)
def test_literal_text(text, phrase, found):
    assert has(text, phrase) == found
