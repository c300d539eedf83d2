"""Writes a scenario as a person would."""

import math
from pathlib import Path
from typing import Any

import msgspec
import yaml

from sidecar.content.events import matches
from sidecar.content.nodes import Node
from sidecar.content.writing import write_files
from sidecar.qa.expectations.schema import NONE, Act, Expect, Flow, Line
from sidecar.qa.outcome import Outcome, Turn
from sidecar.qa.reading import ScenarioFile, read_scenario
from sidecar.qa.schema import BARE, LONGEST_WAIT, TIMEOUTS, TURNS, Scenario, Step
from sidecar.qa.values import plain_value

_SPARE_SECONDS = 10
# A step that has only this field is written as its value.
_SHORT_FORMS = {"start_flow": "flow", "publish": "name", "act": "name", "converse": "npcs", "world_event": "text"}


def as_recorded(step: Step, outcome: Outcome, usual_npc: str | None) -> Step:
    """The step, expecting what happened. `usual_npc` is the one whose flow it may speak of."""
    own = [turn.reply["flow"] for turn in outcome.turns if turn.npc == usual_npc and turn.reply.get("flow")]
    calls, acts = outcome.calls, outcome.acts
    expect = Expect(
        **(_words_of(outcome.turn) if outcome.turn else {}),
        lines=tuple(Line(by=turn.npc, **_words_of(turn)) for turn in outcome.lines),
        tool=calls[0]["name"] if calls else NONE if step.action in TURNS else None,
        arguments=calls[0]["arguments"] if calls else {},
        act=msgspec.convert({**acts[0]["arguments"], "name": acts[0]["name"]}, Act) if acts else None,
        faults=tuple(fault["cause"] for fault in outcome.faults),
        flow=Flow(id=own[-1]["id"], state=(own[-1]["state"],)) if own else None,
    )
    if not outcome.turn and any(line.source for line in expect.lines):
        expect = msgspec.structs.replace(expect, source=("model", "cache", "script", "fallback"))
    return msgspec.structs.replace(step, expect=None if expect == Expect() else expect)


def step_awaiting(outcome: Outcome, waited: float) -> Step:
    """The step that brings about again what came by itself, without the wait if that was a flow's timer."""
    for event in outcome.messages("event"):
        if matches(TIMEOUTS, event["name"]):
            return Step(time_out=True, npc=event["npc"])
    return Step(listen=min(math.ceil(waited) + _SPARE_SECONDS, LONGEST_WAIT))


def _words_of(turn: Turn) -> dict[str, Any]:
    # Whether the model or its cache spoke is no part of what the player saw.
    sources = ("fallback",) if turn.reply["source"] == "fallback" else ()
    return {"source": sources} if turn.reply["interrupted"] else {"equals": turn.text, "source": sources}


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """PyYAML takes `1e5` for text and leaves it bare, but it would be read back as a number."""
        node = self.represent_str(text)
        node.style = None if plain_value(Node(text, plain=True)) == text else "'"
        return node

    def represent_items(self, items: list[Any]) -> yaml.SequenceNode:
        """Positions and lists of names go on one line."""
        is_flat = not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flat)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)


def to_yaml(scenario: Scenario) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(scenario))
    fields["steps"] = [_shortened(step, scenario.npc) for step in fields.get("steps", [])]
    return yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=116)


def write_scenario(scenario: Scenario, path: Path) -> ScenarioFile:
    """Returns it as `test` will read it, which a very long one does not survive."""
    write_files({path: to_yaml(scenario)})
    return read_scenario(path)


def _shortened(step: dict[str, Any], usual_npc: str | None) -> dict[str, Any] | str:
    if "publish" not in step:  # which, with no NPC of its own, concerns everyone
        step = {name: value for name, value in step.items() if (name, value) != ("npc", usual_npc)}
    for action, field in _SHORT_FORMS.items():
        if list(step.get(action, ())) == [field]:
            step[action] = step[action][field]
    for name, placement in step.get("place", {}).items():
        if list(placement or ()) == ["position"]:
            step["place"][name] = placement["position"]
    if len(step.get("tool_result", ())) == 1:
        (step["tool_result"],) = step["tool_result"]
    return next((name for name in BARE if step == {name: True}), step)
