"""Tools that the game offers, and its answers to calls."""

from bridge_protocol import requests
from sidecar.content import parse_tool
from sidecar.server.registry import op
from sidecar.server.service import Service


@op(requests.RegisterTools)
def register_tools(service: Service, request: requests.RegisterTools) -> None:
    service.stage.toolbox.register(request.npc, [parse_tool(declaration) for declaration in request.tools])


@op(requests.SetEnum)
def set_enum(service: Service, request: requests.SetEnum) -> None:
    service.stage.toolbox.set_enum(request.npc, request.tool, request.parameter, request.values)


@op(requests.ToolResult)
def tool_result(service: Service, request: requests.ToolResult) -> None:
    service.stage.calls.answer(request.call, request.ok, request.result)
