"""Tools that a game registers while it runs. They pass the same checks as those in a persona's file."""

from collections.abc import Mapping

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.binding import bind
from sidecar.content.nodes import from_value
from sidecar.content.problems import Invalid, quoted
from sidecar.content.schema import Tool


def parse_tool(declaration: Mapping[str, object]) -> Tool:
    faults: list[Invalid] = []
    try:
        data = bind(
            from_value({key: value for key, value in declaration.items() if value is not None}), Tool, "tools", faults
        )
    except Invalid as fault:
        faults.append(fault)
    if faults:
        name = quoted(declaration.get("name", "?"))
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"The tool {name} is refused: {faults[0].in_file('').message}")
    return msgspec.convert(data, Tool)
