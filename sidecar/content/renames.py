"""A flow, a route or a lore entry may name a persona by an id that it used to have."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from sidecar.content.flows.schema import Flow
from sidecar.content.schema import Lore, Persona, Settings

Part = TypeVar("Part", bound=msgspec.Struct)


class Renames:
    """Each method gives back the very same object if no id in it has changed."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases

    def in_flow(self, flow: Flow) -> Flow:
        return self._ids(flow, "personas")

    def in_lore(self, lore: tuple[Lore, ...]) -> tuple[Lore, ...]:
        renamed = tuple(self._ids(entry, "known_by") for entry in lore) if self._aliases else lore
        return lore if renamed == lore else renamed

    def in_persona(self, persona: Persona) -> Persona:
        return _with(persona, "lore", self.in_lore(persona.lore))

    def in_settings(self, settings: Settings) -> Settings:
        return _with(settings, "routes", tuple(self._ids(route, "personas") for route in settings.routes))

    def _ids(self, part: Part, field: str) -> Part:
        return _with(part, field, tuple(self._aliases.get(name, name) for name in getattr(part, field)))


def _with(part: Part, field: str, value: object) -> Part:
    return part if getattr(part, field) == value else replace(part, **{field: value})
