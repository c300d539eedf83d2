"""The tools that an NPC has at a given moment, with the game's live values in their schemas."""

import difflib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.parameters import Schema
from sidecar.content.schema import Persona, Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.conformance import breach, conformed
from sidecar.dialogue.tools.providers import Provided, Provider

Owner = str | None  # an NPC's id, a persona's id, or None for every NPC


class Toolbox:
    """Registrations belong to the running game, not to a save. The narrower owner wins."""

    def __init__(self) -> None:
        self.providers: list[Provider] = []
        self._registered: dict[Owner, Sequence[Tool]] = {}
        self._live_values: dict[tuple[Owner, str], dict[str, list[Any]]] = {}

    def register(self, owner: Owner, tools: Sequence[Tool]) -> None:
        for name, count in Counter(tool.name for tool in tools).items():
            if count > 1:
                raise TownsfolkError(ErrorCode.BAD_REQUEST, f"Two tools are named `{name}`. Rename or drop one.")
        self._registered[owner] = tools

    def set_enum(
        self, owner: Owner, name: str, parameter: str, values: Sequence[Any] | None, personas: Iterable[Persona]
    ) -> None:
        """`personas` are those that the owner may stand for. A nested parameter is named as `order.item`."""
        if values is None:
            self._live_values.get((owner, name), {}).pop(parameter, None)
            return
        known = [tool for tools in (*(each.tools for each in personas), *self._registered.values()) for tool in tools]
        known += [tool for provider in self.providers for tool in provider.declared()]
        named = [tool for tool in known if tool.name == name]
        if not named:
            raise _unknown(f"There is no tool `{name}`", name, [tool.name for tool in known], " Register it first.")
        targets = [target for tool in named if (target := _target(tool.parameters, parameter.split(".")))]
        if not targets:
            cause = f"`{name}` has no parameter `{parameter}` that holds values"
            raise _unknown(cause, parameter, named[0].parameters["properties"])
        causes = [next(filter(None, (_misfit(value, each, parameter) for value in values)), "") for each in targets]
        if all(causes):
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"The values for `{name}` are refused: {causes[0]}.")
        self._live_values.setdefault((owner, name), {})[parameter] = list(dict.fromkeys(values))

    def available(self, npc: Npc) -> list[Tool]:
        owners = (None, npc.persona_id, npc.id)
        declared = (*npc.persona.tools, *(tool for owner in owners for tool in self._registered.get(owner, ())))
        provided = [Provided.by(each, tool) for each in self.providers for tool in each.tools_for(npc)]
        tools = []
        for tool in {tool.name: tool for tool in (*provided, *declared)}.values():
            live = {key: v for owner in owners for key, v in self._live_values.get((owner, tool.name), {}).items()}
            schema: Schema | None = tool.parameters
            for parameter, values in live.items():
                schema = schema and _with_values(schema, parameter.split("."), values)
            if schema and npc.allows(tool.when):
                tools.append(replace(tool, parameters=schema))
        return tools

    def from_the_game(self, npc: Npc) -> list[Tool]:
        """Those available that the running game has registered or given values, which no file could restore."""
        own = npc.persona.tools
        return [tool for tool in self.available(npc) if not isinstance(tool, Provided) and tool not in own]

    def find(self, npc: Npc, name: str) -> Tool | None:
        return next((tool for tool in self.available(npc) if tool.name == name), None)

    def checked(self, npc: Npc, name: str, arguments: dict[str, Any]) -> tuple[Tool, dict[str, Any]]:
        """The tool that the NPC has now under that name, and the arguments with its defaults. Refuses a misfit."""
        tool = self.find(npc, name)
        if not tool:
            raise _unknown(f"`{npc.id}` has no tool `{name}` now", name, [each.name for each in self.available(npc)])
        return tool, conformed(tool, arguments)


def _target(schema: Schema, path: Sequence[str]) -> Schema | None:
    if schema["type"] == "array":
        return _target(schema["items"], path)
    if schema["type"] == "object":
        return _target(schema["properties"][path[0]], path[1:]) if path and path[0] in schema["properties"] else None
    return None if path else schema


def _with_values(schema: Schema, path: Sequence[str], values: Sequence[Any]) -> Schema | None:
    """None if no value is left. Values are checked again here, since the tool may have been edited since."""
    if not _target(schema, path):
        return schema
    if schema["type"] == "array":
        items = _with_values(schema["items"], path, values)
        return items and schema | {"items": items}
    if schema["type"] == "object":
        child = _with_values(schema["properties"][path[0]], path[1:], values)
        return child and schema | {"properties": schema["properties"] | {path[0]: child}}
    fitting = [value for value in values if not _misfit(value, schema)]
    return schema | {"enum": fitting} if fitting else None


def _misfit(value: Any, schema: Schema, name: str = "") -> str:
    return breach(value, {key: each for key, each in schema.items() if key != "enum"}, name)


def _unknown(cause: str, name: str, known: Iterable[str], otherwise: str = "") -> TownsfolkError:
    known = list(dict.fromkeys(known))
    close = difflib.get_close_matches(name, known, 1)
    advice = f"Did you mean `{close[0]}`?" if close else f"Known: {', '.join(known[:20]) or 'none'}.{otherwise}"
    return TownsfolkError(ErrorCode.BAD_REQUEST, f"{cause}. {advice}")
