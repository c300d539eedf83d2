from pathlib import Path

import pytest

from sidecar.paths import SAMPLE_GAME
from sidecar.qa.expectations.schema import Act, Expect
from sidecar.qa.reading import find_scenarios, parse_scenario, read_scenario
from sidecar.qa.schema import Placement, Publish, Remember, Scenario, Step, ToolResult
from sidecar.qa.writing import to_yaml


def read(steps):
    return parse_scenario(f"npc: chen\nsteps:\n{steps}".encode(), Path("case.yaml"))


@pytest.mark.parametrize(
    ("steps", "line", "words"),
    [
        ("- sya: Hi", 3, "did you mean `say`?"),
        ("- say: Hi\n  expect:\n    contians: x", 5, "did you mean `contains`?"),
        ("- say: Hi\n  expect:\n  contains: x", 5, "indent it under `expect:`"),
        ("- say: Hi\n  expect:\n    contains:", 5, "`contains` is empty"),
        ("- say: Hi\n  expect: {emotion: []}", 4, "`emotion` is empty"),
        ("- say: Hi\n  expect: {affinity: {}}", 4, "`affinity` is empty"),
        ("- say: Hi\n  expect:", 4, "`expect` is empty"),
        ("- say: Hi\n- expect: {contains: x}", 4, "the step does nothing"),
        ("- say: Hi\n  save: a", 3, "both `say` and `save`"),
        ("- save: a\n  seed: 1", 3, "`seed` does not apply to `save`"),
        ("- greet:\n  private: yes", 3, "`private` does not apply to `greet`"),
        ("- say: Hi\n  expect: {passed: wolves}", 3, "move it to a `converse` step"),
        ("- say: Hi\n  expect:\n    flow: {stat: x}", 5, "did you mean `state`?"),
        ("- say: Hi\n  expect:\n    flow: {state: }", 5, "`state` is empty"),
        ("- say: Hi\n  expect:\n    lines: [{contains: }]", 5, "`contains` is empty"),
        ("- say: Hi\n  expect: {knows: {chen: }}", 4, "`chen` is empty"),
        ("- say: Hi\n  expect: {events: a.b}", 4, "not a pattern"),
        ("- publish: bell", 3, "three parts"),
        ("- converse: [chen]", 3, "two"),
        ("- act: walkto", 3, "did you mean `walk_to`?"),
        ("- act: {target: inn}", 3, "no `name`"),
        ("- place: {inn: [1]}", 3, "two or three numbers"),
        ("- place: {inn: 1, 2}", 3, "[3, 4]"),
        ("- say: Hi\n  expect: {matches: '('}", 4, "not a regular expression"),
        ("- say: Hi\n  expect: {arguments: {item: sword}}", 3, "name the tool"),
        ("- say: Hi\n  expect: {source: modle}", 4, "did you mean `model`?"),
        ("- affinity: 101", 3, "at most 100"),
        ("- wait: 3 huors", 3, "did you mean `hour`?"),
        ("- facts: rain", 3, "must be a map"),
        ("- restrat", 3, "did you mean `restart`?"),
        ("- send: {op: witnes}", 3, "Did you mean `witness`?"),
        ("- send: {op: configure, langage: zh}", 3, "did you mean `language`?"),
        ("- send: {op: save, path: elsewhere}", 3, "cannot"),
        ("- say: Hi\nfrom_save: none.sqlite", 4, "no save file"),
        ("", 2, "no steps"),
        ("- say: [Hi", 3, "not valid YAML"),
    ],
)
def test_a_fault_has_its_line_and_a_suggestion(steps, line, words):
    file = read(steps)
    assert file.is_broken
    assert str(file.problems[0]).startswith(f"case.yaml:{line}: error: ")
    assert words in file.problems[0].message


def test_text_lost_to_a_comment_is_pointed_out():
    file = read("- say: You are the #1 smith.")
    assert not file.is_broken
    assert "read as a comment" in file.problems[0].cause


def test_short_forms_and_types():
    steps = read(
        "- greet\n- bark\n- wait: 2h\n- remember: A, b.\n- say: no\n  expect: {contains: 1.10, not_contains: 'a, b'}\n"
        "- facts: {open: no, price: 1.50, code: 007, word: 'no', gone: ~, bag: [rope, 2]}"
    ).scenario.steps
    assert steps == (
        Step(greet=True),
        Step(bark=""),
        Step(wait=7200),
        Step(remember=Remember(text="A, b.")),
        Step(say="no", expect=Expect(contains=("1.10",), not_contains=("a, b",))),
        Step(facts={"open": False, "price": 1.5, "code": "007", "word": "no", "gone": None, "bag": ["rope", 2]}),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(encoding):
    text = "npc: lin\nsteps:\n- say: 你好\n"
    saved = parse_scenario(text.replace("\n", "\r\n").encode(encoding), Path("A.YAML"))
    assert saved.scenario == Scenario(npc="lin", steps=(Step(say="你好"),))


@pytest.mark.parametrize("text", ["no", "1e5", "null", "a: b #1", "'\"", "x\x1b[2J\ny", "你好\u2028吗", "- [x]", "*a"])
def test_what_is_written_reads_back(text):
    steps = (
        Step(
            say=text, seed=0, temperature=0, tool_result=(ToolResult(result={"k": text}),), expect=Expect(equals=text)
        ),
        Step(facts={"a": text, "b": None, "c": 1e20, "d": False}),
        Step(end=True),
        Step(publish=Publish(name="a.b.c", data={"k": text}), npc="chen"),
        Step(place={"chen": Placement(position=(1, 2)), "door": Placement(state=""), "cart": None}),
        Step(act=Act()),
    )
    scenario = Scenario(npc="chen", steps=steps)
    file = parse_scenario(to_yaml(scenario).encode(), Path("case.yaml"))
    assert (file.scenario, file.problems) == (scenario, ())


def test_a_game_stands_for_its_scenarios_alone(game):
    (game / "scenarios" / ".draft.yaml").write_text("x")
    found = find_scenarios([game, game / "scenarios" / "prices.yaml"])
    assert [path.name for path in found] == sorted(path.name for path in (SAMPLE_GAME / "scenarios").iterdir())
    assert not [problem for path in found for problem in read_scenario(path).problems]
