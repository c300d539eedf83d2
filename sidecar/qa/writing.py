"""Writes a scenario as a person would."""

from pathlib import Path
from typing import Any

import msgspec
import yaml

from sidecar.content.writing import write_files
from sidecar.qa.game import Turn
from sidecar.qa.schema import BARE, NO_TOOL, Expect, Scenario, Step


def as_recorded(step: Step, turn: Turn) -> Step:
    """The step, expecting what happened."""
    return msgspec.structs.replace(step, expect=expecting(turn.text, turn.reply["source"], turn.calls))


def expecting(text: str, source: str, calls: list[dict[str, Any]]) -> Expect:
    call: dict[str, Any] = calls[0] if calls else {"name": NO_TOOL, "arguments": {}}
    # Whether the model or its cache spoke is no part of what the player saw.
    sources: Any = (source,) if source == "fallback" else ()
    return Expect(equals=text, tool=call["name"], arguments=call["arguments"], source=sources)


def to_yaml(scenario: Scenario) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(scenario))
    fields["steps"] = [_shortened(step, scenario.npc) for step in fields.get("steps", [])]
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=116)


def write_scenario(scenario: Scenario, path: Path) -> None:
    write_files({path: to_yaml(scenario)})


def _shortened(step: dict[str, Any], usual_npc: str | None) -> dict[str, Any] | str:
    step = {name: value for name, value in step.items() if (name, value) != ("npc", usual_npc)}
    return next((name for name in BARE if step == {name: True}), step)
