"""Flows."""

from typing import Any

from bridge_protocol import requests
from bridge_protocol.replies import Reply
from sidecar.dialogue.plan import Plan
from sidecar.server.exchange import Exchange
from sidecar.server.ops.talk import take_turn
from sidecar.server.registry import Order, op
from sidecar.server.service import Service


@op(requests.StartFlow, Order.CONCURRENT)
async def start_flow(service: Service, request: requests.StartFlow, exchange: Exchange) -> Reply:
    director = service.town.flows.starter(service.cast.get(request.npc), request.flow, request.slots)
    return await take_turn(service, request, Plan("flow", director=director), exchange)


@op(requests.GetFlow)
def get_flow(service: Service, request: requests.GetFlow) -> dict[str, Any]:
    return {"flow": service.town.flows.status_of(service.cast.id_of(request.npc))}


@op(requests.StopFlow)
def stop_flow(service: Service, request: requests.StopFlow) -> dict[str, Any]:
    npc_id = service.cast.id_of(request.npc)
    with service.changing_play(request):
        return {"stopped": service.town.flows.stop(npc_id)}
