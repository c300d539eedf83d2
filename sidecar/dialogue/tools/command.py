"""`/repair_weapon {"item": "sword"}`: an exact call for tests, honoured only by an engine that has no model."""

import re
from typing import Any

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.schema import Tool
from sidecar.dialogue.tools.conformance import breach

_COMMAND = re.compile(r"/([^\s{]+)\s*(.*)", re.DOTALL)


def commanded(line: str, tools: list[Tool]) -> tuple[Tool, dict[str, Any]] | None:
    """None unless the line names one of these tools, so a tool that `when` withholds is not called."""
    found = _COMMAND.fullmatch(line)
    tool = next((tool for tool in tools if found and tool.name == found[1]), None)
    if not (found and tool):
        return None
    try:
        arguments = msgspec.json.decode(found[2] or "{}")
    except (msgspec.DecodeError, RecursionError) as error:
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"/{tool.name} takes one JSON object: {error}.") from error
    if cause := breach(arguments, tool.parameters):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"/{tool.name} is refused: {cause}.")
    return tool, arguments
