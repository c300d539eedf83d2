"""Decides whether a line asks for a tool."""

import json
from dataclasses import dataclass
from typing import Any

from sidecar.content.schema import Tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.inference.language_model import LanguageModel


@dataclass(frozen=True)
class Decision:
    tool: Tool | None = None
    arguments: dict[str, Any] | None = None
    direction: str = ""  # for the reply when nothing is called, such as to ask which item is meant


class Router:
    def __init__(self, model: LanguageModel, meaning: Meaning) -> None:
        self._model, self._meaning = model, meaning

    async def prepare(self, briefing: Briefing, tools: list[Tool]) -> None:
        """Work that can be done when the player walks up, or on a draft in `briefing.line`."""

    async def decide(self, briefing: Briefing, tools: list[Tool]) -> Decision:
        """With an engine that has no model, `/repair_weapon {"item": "sword"}` calls that tool."""
        name, _, arguments = briefing.line.partition(" ")
        if not (await self._model.ready()).engine.info.has_model:
            for tool in tools:
                if name == f"/{tool.name}":
                    return Decision(tool, json.loads(arguments or "{}"))
        return Decision()
