"""The town's steps, and that each of its expectations passes when it should and fails when it should."""

import pytest

from sidecar.paths import SAMPLE_GAME
from sidecar.qa.expectations.schema import Expect
from sidecar.qa.expectations.town import town_failures
from sidecar.qa.game import Target
from sidecar.qa.outcome import Outcome
from sidecar.qa.reading import read_scenario
from sidecar.qa.reports.html import html_report
from sidecar.qa.reports.text import details

SCENE = """
npc: tobin
steps:
- body: {position: [0, 0], acts: [walk_to, jump], greets: false}
- place: {player: '(1, 0)', chen: [2, 0], forge: {position: [40, 0], kind: place}}
"""
TOUR = "- start_flow: tour"
SET_OFF = "- start_flow: {flow: tour, slots: {place: forge}}"
ARRIVE = f"{SET_OFF}\n- arrive:"
TIME_OUT = f"{TOUR}\n- time_out:"
GROUP = "- address: {npcs: [tobin, mabel], text: 'Mabel, is it raining?'}"
CHAT = "- say: I saw wolves at the old mill.\n  npc: mabel\n- converse: [mabel, tobin]"

CASES = [
    (TOUR, "flow", "tour", "dessert_order"),
    (TOUR, "flow", "{state: [choosing, more], slots: {place: null}}", "{state: more}"),
    (TOUR, "flow", "{options: [forge, Honeycomb]}", "{options: mill}"),
    (SET_OFF, "flow", "{slots: {place: forge}, not_slots: {place: inn}}", "{not_slots: {place: forge}}"),
    (TIME_OUT, "flow", "{ended: true}", "{ended: false}"),
    (f"{TOUR}\n- stop_flow:", "flow", "none", "tour"),
    (SET_OFF, "act", "{name: walk_to, target: forge}", "{target: inn}"),
    ("- act: jump", "act", "jump", "none"),
    (SET_OFF, "tool", "none", "walk_to"),
    (SET_OFF, "doing", "[acting, talking]", "idle"),
    (ARRIVE, "contains", "forge", "inn"),
    (ARRIVE, "by", "tobin", "chen"),
    (ARRIVE, "cause", "flow", "greeting"),
    (ARRIVE, "events", "{name: body.*.done, data: {target: forge}, npc: tobin}", "body.walk_to.failed"),
    (f"{SET_OFF}\n- act_result: {{ok: false}}", "not_events", "body.*.done", "body.*"),
    ("- publish: {name: a.b.c, data: {n: 1}}", "events", "{name: a.b.c, data: {n: 1}}", "{name: a.b.c, data: {n: 2}}"),
    ("- publish: a.b.c", "speakers", "none", "tobin"),
    ("- world_event: {text: A cart overturns., at: chen}", "noticed_by", "tobin", "none"),
    ("- say: Nice day.", "heard_by", "chen", "[chen, mabel]"),
    ("- say: Nice day.\n  private: yes", "heard_by", "none", "chen"),
    ("- say: Nice day.", "knows", "{chen: nice day}", "{mabel: nice day}"),
    ("- say: Nice day.", "not_knows", "{mabel: nice day}", "{chen: nice day}"),
    (GROUP, "speakers", "mabel", "[mabel, tobin]"),
    (GROUP, "lines", "[{by: mabel, prompt_contains: raining}]", "[{by: tobin}]"),
    (CHAT, "passed", "{text: wolves, teller: mabel, to: tobin}", "{text: wolves, teller: tobin}"),
    (CHAT, "not_passed", "bears", "wolves"),
    ("- facts: {gold: 3}", "facts", "{gold: 3, curse: null}", "{gold: 4}"),
    ("- body: {greets: yes}\n- place: {player: forge}\n- affinity: 90\n- place: {player: tobin}", "by", "tobin", "lin"),
]


@pytest.mark.parametrize(("steps", "kind", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_an_expectation_passes_and_fails(play, steps, kind, right, wrong):
    passed, failed = (play(f"{SCENE}{steps}\n  expect:\n    {kind}: {value}") for value in (right, wrong))
    assert passed.verdict == "passed", "\n".join(details(passed))
    assert failed.verdict == "failed", "\n".join(details(failed))
    assert {failure.partition(":")[0] for failure in failed.runs[0].steps[-1].failures} == {kind}


def test_what_cannot_be_seen_never_passes(play):
    result = play(f"{SCENE}{ARRIVE}\n  expect: {{not_in_prompt: crown, total_ms: 1000}}")
    assert [failure.partition(":")[0] for failure in result.runs[0].steps[-1].failures] == ["not_in_prompt", "total_ms"]
    for shown in ("\n".join(details(result)), html_report([result])):
        for part in ("tobin acts: walk_to", "event body.walk_to.done", "unprompted (flow)", "Shall we see another"):
            assert part in shown


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("arrive", "no act under way"),
        ("time_out", "in no flow"),
        ("place: {mable: [1, 1]}", "did you mean `mabel`?"),
        ("place: {player: froge}", "did you mean `forge`?"),
    ],
)
def test_a_step_that_makes_no_sense_says_why(play, step, words):
    assert words in play(f"{SCENE}- {step}").errors[0]


def test_the_scene_outlasts_a_restart_but_not_its_scenario(play):
    result = play(f"{SCENE}- restart\n{SET_OFF}\n  expect: {{act: walk_to, heard_by: chen}}")
    assert result.verdict == "passed", details(result)
    assert play(f"npc: tobin\nsteps:\n{SET_OFF}\n  expect: {{act: none, heard_by: none}}").verdict == "passed"


@pytest.mark.parametrize("name", ["tour", "dessert_order"])
def test_the_sample_flows_need_no_model(runner, name):
    result = runner.run(
        read_scenario(SAMPLE_GAME / "scenarios" / f"{name}.yaml"), Target(SAMPLE_GAME, engine="scripted")
    )
    assert result.verdict == "passed", "\n".join(details(result))


def test_a_skill_that_raises_fails_its_step_unless_that_is_expected():
    fault = {"type": "content_error", "severity": "error", "message": "skill.py:5: ZeroDivisionError"}

    def failures(expect, *happenings):
        return town_failures(expect, Outcome(list(happenings)), None, None, None)

    assert failures(Expect(), fault) == ["faults: skill.py:5: ZeroDivisionError"]
    assert failures(Expect(faults=("ZeroDivision",)), fault) == []
    assert failures(Expect(faults=("ZeroDivision",))) == ['faults: there was none with "ZeroDivision"']
