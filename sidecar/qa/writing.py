"""Writes a scenario as a person would."""

from pathlib import Path
from typing import Any

import msgspec
import yaml

from sidecar.content.nodes import Node
from sidecar.content.writing import write_files
from sidecar.qa.game import Turn
from sidecar.qa.schema import BARE, NO_TOOL, Expect, Scenario, Step
from sidecar.qa.values import plain_value


def as_recorded(step: Step, turn: Turn) -> Step:
    """The step, expecting what happened."""
    return msgspec.structs.replace(step, expect=expecting(turn.text, turn.reply["source"], turn.calls))


def expecting(text: str, source: str, calls: list[dict[str, Any]]) -> Expect:
    call: dict[str, Any] = calls[0] if calls else {"name": NO_TOOL, "arguments": {}}
    # Whether the model or its cache spoke is no part of what the player saw.
    sources: Any = (source,) if source == "fallback" else ()
    return Expect(equals=text, tool=call["name"], arguments=call["arguments"], source=sources)


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """PyYAML takes `1e5` for text and leaves it bare, but it would be read back as a number."""
        node = self.represent_str(text)
        node.style = None if plain_value(Node(text, plain=True)) == text else "'"
        return node


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(scenario: Scenario) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(scenario))
    fields["steps"] = [_shortened(step, scenario.npc) for step in fields.get("steps", [])]
    return yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=116)


def write_scenario(scenario: Scenario, path: Path) -> None:
    write_files({path: to_yaml(scenario)})


def _shortened(step: dict[str, Any], usual_npc: str | None) -> dict[str, Any] | str:
    step = {name: value for name, value in step.items() if (name, value) != ("npc", usual_npc)}
    return next((name for name in BARE if step == {name: True}), step)
