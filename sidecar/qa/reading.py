"""Finds scenario files and reads them, with the line of each fault."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from bridge_protocol.codec import decode_request, encode
from bridge_protocol.errors import TownsfolkError
from bridge_protocol.requests import REQUEST_TYPES
from sidecar.content import limits
from sidecar.content.binding import bind
from sidecar.content.documents import lost_to_comments
from sidecar.content.nodes import Node, Tree, parse
from sidecar.content.problems import Invalid, Problem, did_you_mean, quoted
from sidecar.qa.expectations.schema import NONE, Act, Expect
from sidecar.qa.places import SCENARIOS, entry_named, is_document
from sidecar.qa.schema import ACTIONS, BARE, NPC_ACTIONS, SETTINGS, Scenario, Step

# What each step that needs no value stands for without one.
_UNSTATED: dict[str, Any] = {**dict.fromkeys(BARE, "true"), "bark": "", "act": {}, "body": {}, "act_result": {}}
# Their keys are the game's own names, and an empty value may be just what is expected.
_FREE_MAPS = ("arguments", "slots", "not_slots", "data", "facts")
_ONLY_AFTER = {"passed": "converse", "not_passed": "converse", "noticed_by": "world_event"}
_NOT_TO_SEND = {
    "say",
    "greet",
    "bark",
    "start_flow",
    "address",
    "converse",
    "hello",
    "shutdown",
    "cancel",
    "tool_result",
}


@dataclass(frozen=True)
class ScenarioFile:
    path: Path
    scenario: Scenario = field(default_factory=Scenario)
    root: Node = field(default_factory=lambda: Node({}))
    problems: tuple[Problem, ...] = ()

    @property
    def name(self) -> str:
        return self.scenario.name or self.path.stem

    @property
    def is_broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @property
    def save(self) -> Path | None:
        written = self.scenario.from_save
        return (self.path.parent / written.replace("\\", "/")).absolute() if written else None

    def place_of(self, step: int, failure: str) -> str:
        """Such as `prices.yaml:7: `, for the expectation that a failure begins with. Empty if there is no file."""
        line = self.root.line_of("steps", step, "expect", failure.partition(":")[0])
        return f"{self.path}:{line}: " if self.root.value else ""


def find_scenarios(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for its scenarios/ if it has one, and else for every scenario beneath it."""
    found: dict[Path, Path] = {}
    for path in paths:
        folder = entry_named(path, SCENARIOS) or path
        if path.is_file():
            found.setdefault(path.resolve(), path)
        elif folder != path or not entry_named(path, "personas"):
            for file in sorted(folder.rglob("*")):
                if file.is_file() and is_document(file.relative_to(folder)):
                    found.setdefault(file.resolve(), file)
    here = Path.cwd()
    return [path.relative_to(here) if path.is_relative_to(here) else path for path in found.values()]


def read_scenario(path: Path) -> ScenarioFile:
    try:
        with path.open("rb") as file:
            return parse_scenario(file.read(limits.FILE_BYTES + 1), path)
    except OSError as error:
        return ScenarioFile(path, problems=(Problem(str(path), 1, f"the file cannot be read: {error.strerror}"),))


def parse_scenario(content: bytes, path: Path) -> ScenarioFile:
    faults: list[Invalid] = []
    try:
        if len(content) > limits.FILE_BYTES:
            raise Invalid(f"the file is larger than {limits.FILE_BYTES >> 20} MB", "split it")
        root = parse(content, Tree(), is_json=path.suffix.lower() == ".json")
        _spell_out_steps(root, faults)
        data = bind(root, Scenario, "a scenario", faults)
    except Invalid as fault:
        faults.append(fault)
    if not faults:
        warnings = lost_to_comments(str(path), content, msgspec.json.encode(data))
        file = ScenarioFile(path, msgspec.convert(data, Scenario), root, tuple(warnings))
        if not (faults := list(faults_in(file))):
            return file
    faults.sort(key=lambda fault: fault.line)
    return ScenarioFile(path, problems=tuple(fault.in_file(str(path)) for fault in faults[: limits.PROBLEMS_PER_FILE]))


def _spell_out_steps(root: Node, faults: list[Invalid]) -> None:
    """Turns each short form into the long one, and finds the slips that binding would pass over."""
    fields = root.fields("a scenario")
    if "steps" in fields:
        steps = []
        for step in fields["steps"].items():
            try:
                steps.append(_spelled_out(step))
            except Invalid as fault:
                faults.append(fault)
        fields["steps"] = Node(steps, fields["steps"].line)


def _spelled_out(step: Node) -> Node:
    if isinstance(step.value, str):
        if step.value not in _UNSTATED:
            hint = did_you_mean(step.value, _UNSTATED, "write a step such as `say: Hello`, with an ASCII colon")
            raise Invalid(f"{quoted(step.value)} is not a step", hint, step.line)
        step = Node({step.value: Node("", step.line, plain=True)}, step.line)
    fields = step.fields("a step")
    for key, child in fields.items():
        if key in Expect.__struct_fields__ and key not in Step.__struct_fields__:
            raise Invalid(f"`{key}` is not inside `expect`", "indent it under `expect:`", child.line)
        if child.is_null and key in _UNSTATED:
            fields[key] = Node(_UNSTATED[key], child.line)
    if expect := fields.get("expect"):
        _refuse_empty("expect", expect)
        expected = expect.fields("expect")
        for line in (expect, *expected.get("lines", Node([])).items()):
            if (score := line.fields("lines").get("affinity")) and score.is_number:
                line.fields("lines")["affinity"] = Node({"at_least": score, "at_most": score}, score.line)
    return step


def _refuse_empty(name: str, node: Node) -> None:
    """Read as left out, an expectation would pass whatever was said."""
    if not node.items() or (node.value in ("", {}) and name not in ("expect", "equals")):
        raise Invalid(f"`{name}` is empty", "write what is expected, or remove it", node.line)
    if isinstance(node.value, list):
        for item in node.items():
            _refuse_empty(name, item)
    elif isinstance(node.value, dict) and name not in _FREE_MAPS:
        for key, child in node.value.items():
            _refuse_empty(key, child)


def faults_in(file: ScenarioFile) -> Iterator[Invalid]:
    scenario, root = file.scenario, file.root
    if not scenario.steps:
        yield Invalid("the scenario has no steps", "add `steps:` and, under it, `- say: Hello`", root.line_of("steps"))
    if file.save and not file.save.is_file():
        hint = "name it from the scenario's own folder"
        yield Invalid(f"there is no save file {quoted(scenario.from_save)}", hint, root.line_of("from_save"))
    for index, step in enumerate(scenario.steps):
        if fault := _fault_in(step, scenario):
            yield Invalid(*fault, root.line_of("steps", index))


def _fault_in(step: Step, scenario: Scenario) -> tuple[str, str] | None:
    actions = [name for name in step.given if name in ACTIONS]
    if not actions:
        return "the step does nothing", f"give it one of {', '.join(ACTIONS)}, or remove the `-` that starts it"
    if len(actions) > 1:
        return f"the step has both `{actions[0]}` and `{actions[1]}`", "start each on a line of its own with `- `"
    for name in step.given:
        if step.action not in (steps := SETTINGS.get(name, ACTIONS)):
            return f"`{name}` does not apply to `{step.action}`", f"move it to a step with one of {', '.join(steps)}"
    expect = step.expect or Expect()
    if (step.action in NPC_ACTIONS or expect.flow or expect.doing) and not (step.npc or scenario.npc):
        return f"`{step.action}` names no NPC", "add `npc:` to the step, or at the top of the file"
    if expect.arguments and expect.tool in (None, NONE):
        return (
            "`arguments` belong to no tool",
            "name the tool with `tool:`; an act has its own, as in `act: {target: inn}`",
        )
    for name, action in _ONLY_AFTER.items():
        if getattr(expect, name) and step.action != action:
            return f"`{name}` does not apply to `{step.action}`", f"move it to a `{action}` step"
    if step.converse and len(step.converse.npcs) < 2:
        return "`converse` takes two NPCs or more", "list them, as in `converse: [tobin, mabel]`"
    if step.act and step.act != Act() and step.act.name in (None, NONE):
        return "the act has no `name`", "name one such as walk_to, or write a bare `act` to let the NPC choose"
    return None if step.send is None else _fault_in_request(step.send)


def _fault_in_request(request: dict[str, Any]) -> tuple[str, str] | None:
    """A scenario may come with a mod or from a player's save, so it cannot name a file to write."""
    op = str(request.get("op"))
    if op in _NOT_TO_SEND or "path" in request or "id" in request:
        return "`send` cannot take turns, stop the sidecar, or give a `path` or an `id`", "use a step made for it"
    try:
        decode_request(encode({**request, "id": 0}))
    except TownsfolkError as error:
        return error.message.removesuffix("."), ""
    known = REQUEST_TYPES[op].__struct_fields__
    for name in request.keys() - {"op", *known}:
        return f"`{op}` has no field {quoted(name)}", did_you_mean(name, known, "remove it")
    return None
