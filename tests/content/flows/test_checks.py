"""What loading refuses in a flow, what `check` finds in it, and its diagram."""

import re

import pytest
from click.testing import CliRunner

from sidecar.cli.flow import command
from sidecar.content import Library
from sidecar.content.flows.mermaid import diagram
from sidecar.content.flows.review import review_flow

END = "z: {end: true}"
COLOUR = "slots: {colour: {values: [red, {id: sky, text: light blue}], ask: Which}}"


@pytest.fixture
def load(tmp_path):
    def library(text):
        for name, content in {"personas/ann.yaml": "name: Ann", "flows/f.yaml": text}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content, "utf-8")
        return Library(tmp_path)

    return library


def findings(library):
    snapshot = library.snapshot
    if "f" not in snapshot.flows:
        return [each.message for each in snapshot.problems]
    return [each.message for each in review_flow(library.flow_shelf.documents["f"], snapshot.flows["f"], snapshot)]


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ("start: {next: strat}", "no state `strat`; did you mean `start`"),
        ("a: {needs: color, next: z}", "no slot `color`; did you mean `colour`"),
        ('a: {say: "{slots.color}", next: z}', "no slot `color`"),
        ("a: {on: {when: slots.color, to: z}}", "no slot `color`"),
        ("a: {on: {when: slots.colour == 'light blue', to: z}}", "is never `light blue`; write one of red, sky"),
        ("a: {set: {colour: green}, next: z}", "`green` does not fit"),
        ("a: {on: {when: facts.x}}", "leads nowhere"),
        ("a: {on: {means: yes, timeout: 3, to: z}}", "both `means` and `timeout`"),
        ("a: {on: {outcome: ok, to: z}}", "calls nothing"),
        ("a: {call: jump, on: {outcome: failed}, next: z}", "nowhere to go"),
        ("a: {call: jump, arguments: {x: {slots.colour}}, next: z}", "put it in quotes"),
        ("a: {end: true, next: z}", "also goes on"),
    ],
)
def test_a_flow_with_a_fault_is_not_loaded(load, states, message):
    library = load(f"{COLOUR}\nstates: {{{states}, {END}}}")
    assert "f" not in library.snapshot.flows and message in findings(library)[0]


@pytest.mark.parametrize(
    ("slot", "message"),
    [
        ("{ask: Which}", "has no `values`"),
        ("{values: [a, a]}", "twice"),
        ("{type: number, min: 3, max: 2}", "no number fits"),
        ("{type: number, max: 2, default: 5}", "does not fit"),
    ],
)
def test_a_slot_with_a_fault_is_not_loaded(load, slot, message):
    assert message in findings(load(f"slots: {{s: {slot}}}\nstates: {{{END}}}"))[0]


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ("a: {next: z}, b: {next: z}", "`b` is unreachable"),
        ("a: {on: [{means: yes, to: z}, {means: no, to: b}]}, b: {say: Hm}", "`b` is a dead end"),
        ("a: {next: b}, b: {next: a}", "the cycle `a` -> `b` -> `a` needs no input"),
        ("a: {needs: colour, next: b}, b: {next: a}", "needs no input"),
        ("a: {call: jump, next: z, on: {outcome: failed, to: a}}", "the cycle `a` -> `a`"),
        ("a: {on: {when: facts.x, to: b}}, b: {on: {when: facts.x, to: a}}", "needs no input"),
        ("a: {call: walkto, next: z}", "no tool `walkto`; did you mean `walk_to`"),
        ("a: {skill: fish, next: z}", "no skill `fish`"),
        ("a: {call: paint, next: z}", "`paint` requires `coats`"),
        ("a: {call: paint, arguments: {coats: 1, coat: 2}, next: z}", "no parameter `coat`"),
        ("a: {action: idel, next: z}", "did you mean `idle`"),
        ("a: {improvise: Wave., next: z}", "add `say:`"),
        ("a: {needs: colour, next: b}, b: {clear: colour, next: a}", None),
        ("a: {on: {when: facts.x, to: b}}, b: {on: {when: not facts.x, to: a}}", None),
        ("a: {on: {timeout: 5, to: b}}, b: {next: a}", None),
    ],
)
def test_check_finds_what_will_not_go_as_meant(load, states, message):
    tools = "tools: {name: paint, parameters: {properties: {coats: {type: integer}}, required: coats}}"
    found = findings(load(f"{COLOUR}\n{tools}\non: {{means: cancel, to: z}}\nstates: {{{states}, {END}}}"))
    assert len(found) == bool(message) and all(message in each for each in found)


def test_states_that_only_lead_to_each_other_are_dead_ends(load):
    found = findings(load("personas: anne\nstates: {a: {on: {means: yes, to: b}}, b: {on: {means: yes, to: a}}}"))
    assert sum("no way from it reaches an end" in each for each in found) == 2 and "did you mean `ann`" in found[-1]


@pytest.mark.parametrize("way_out", ["event: body.walk_to.failed", "event: body.*", "timeout: 60", "means: cancel"])
def test_a_wait_for_an_act_needs_a_way_out_if_it_fails(load, way_out):
    found = findings(load(f"states: {{a: {{on: [{{event: body.walk_to.done, to: z}}, {{{way_out}, to: z}}]}}, {END}}}"))
    assert ["goes on waiting" in each for each in found] == ([True] if "cancel" in way_out else [])


def test_a_long_flow_is_checked_without_recursion(load):
    states = "".join(f"  s{at}: {{next: s{at + 1}}}\n" for at in range(2000))
    assert findings(load(f"states:\n{states}  s2000: {{end: true}}")) == []


def test_authored_text_is_never_mermaid_syntax(load):
    text = 'a"; --> <b>%%{init}%% [*] direction LR\\nclick x'
    flow = load(f"states:\n  '{text}': {{say: '{text}', on: {{means: '{text}', to: z}}}}\n  {END}").snapshot.flows["f"]
    statement = r'stateDiagram-v2|state "[^"]*" as s\d|(s\d|\[\*\])( --> (s\d|\[\*\]))?( : .*)?'
    lines = [line.strip() for line in diagram(flow, "en", with_lines=True).splitlines()]
    assert len(lines) == 7 and all(re.fullmatch(statement, line) for line in lines)
    labels = [
        re.sub(r"#\d+;", "", label) for line in lines for label in re.findall(r'(?<=state ")[^"]*|(?<= : ).*', line)
    ]
    assert len(labels) == 4 and not any(re.search(r'[;<>%{}\[\]":]|direction ', label) for label in labels)


def test_the_command_lists_flows_and_draws_one(tmp_path):
    run = CliRunner().invoke
    assert run(command).output.split() == ["dessert_order", "tour"]
    assert run(command, ["dessert_order", "--language", "zh", "--out", str(tmp_path / "d.mmd")]).exit_code == 0
    drawn = (tmp_path / "d.mmd").read_text("utf-8")
    assert "s0 --> s0 : 你自己选吧。" in drawn and "s2 : calls place_order" in drawn and "s1 --> s2 : yes" in drawn
