"""Tools that the game offers, and its answers to calls."""

from bridge_protocol import requests
from sidecar.content import parse_tool
from sidecar.server.registry import op
from sidecar.server.service import Service


@op(requests.RegisterTools)
def register_tools(service: Service, request: requests.RegisterTools) -> None:
    tools = [parse_tool(declaration) for declaration in request.tools]
    service.stage.toolbox.register(_owner(service, request.npc), tools)


@op(requests.SetEnum)
def set_enum(service: Service, request: requests.SetEnum) -> None:
    owner, personas = _owner(service, request.npc), service.cast.content.personas
    concerned = [personas[owner]] if owner and owner in personas else personas.values()
    service.stage.toolbox.set_enum(owner, request.tool, request.parameter, request.values, concerned)


@op(requests.ToolResult)
def tool_result(service: Service, request: requests.ToolResult) -> None:
    service.stage.calls.answer(request.call, request.ok, request.result)


def _owner(service: Service, npc_id: str | None) -> str | None:
    """An id need not exist yet, since a game registers its tools before it loads the save that spawns that NPC."""
    content = service.cast.content
    return npc_id if npc_id is None or npc_id in content.personas else content.aliases.get(npc_id, npc_id)
