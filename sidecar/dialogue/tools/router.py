"""Decides whether a line asks for a tool."""

from dataclasses import dataclass
from typing import Any

from sidecar.content.schema import Tool
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.tools.command import commanded
from sidecar.dialogue.tools.conformance import breach
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.words import keywords, stem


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
        if not (await self._model.ready()).engine.info.has_model and (call := commanded(briefing.line, tools)):
            return Decision(*call)
        said = {stem(word) for word in keywords(briefing.line)}
        for tool in tools:
            if stem(tool.name.split("_")[0]) in said and not briefing.line.lower().startswith(("how", "do", "what")):
                arguments = {
                    name: value
                    for name, schema in tool.parameters["properties"].items()
                    for value in schema.get("enum", ())
                    if stem(str(value)) in said
                }
                if not breach(arguments, tool.parameters):
                    return Decision(tool, arguments)
        return Decision()
