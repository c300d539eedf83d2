"""Bodies, things and acts."""

import secrets
from typing import Any

from bridge_protocol import requests
from sidecar.server.exchange import Exchange
from sidecar.server.registry import Order, op
from sidecar.server.service import Service


@op(requests.SetBody)
def set_body(service: Service, request: requests.SetBody) -> None:
    service.town.bodies.set_body(request)


@op(requests.RemoveBody)
def remove_body(service: Service, request: requests.RemoveBody) -> None:
    service.town.bodies.npc_left(service.cast.id_of(request.npc))


@op(requests.Report)
def report(service: Service, request: requests.Report) -> dict[str, Any]:
    unknown = service.town.bodies.report(request)
    return {"unknown": unknown} if unknown else {}


@op(requests.WorldEvent)
def world_event(service: Service, request: requests.WorldEvent) -> dict[str, Any]:
    return {"noticed_by": service.town.bodies.world_event(request)}


@op(requests.Observe)
def observe(service: Service, request: requests.Observe) -> dict[str, Any]:
    return service.town.bodies.observe(request.npc)


@op(requests.OrderAct, Order.CONCURRENT)
async def act(service: Service, request: requests.OrderAct, exchange: Exchange) -> dict[str, Any]:
    seed = secrets.randbits(31) if request.seed is None else request.seed
    return await service.town.bodies.act(request, seed, exchange.emit)


@op(requests.ActResult)
def act_result(service: Service, request: requests.ActResult) -> None:
    service.town.bodies.acts.report_end(request.call, request.ok, request.reason)
