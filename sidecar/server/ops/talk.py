"""Conversation."""

import secrets
from typing import Any

from msgspec.structs import replace

from bridge_protocol import requests
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Reply
from sidecar.dialogue.asides import suggest_replies
from sidecar.dialogue.plan import Plan
from sidecar.server.exchange import Exchange
from sidecar.server.registry import Order, op
from sidecar.server.service import Service
from sidecar.world.talk import group
from sidecar.world.talk.chat import Chat


@op(requests.Prepare)
def prepare(service: Service, request: requests.Prepare) -> None:
    npc = service.cast.get(request.npc)
    hold = service.town.floor.holder_of(npc.id)
    if not hold or hold.in_passing:
        service.town.floor.readiness.prepare(npc.id, request.draft)


@op(requests.Say, Order.CONCURRENT)
async def say(service: Service, request: requests.Say, exchange: Exchange) -> Reply:
    if bool(request.text.strip()) == bool(request.choice):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, "`say` takes either `text` that is not blank, or a `choice`.")
    plan = Plan("say", request.text.strip(), request.choice, private=request.private)
    return await take_turn(service, request, plan, exchange)


@op(requests.Greet, Order.CONCURRENT)
async def greet(service: Service, request: requests.Greet, exchange: Exchange) -> Reply:
    return await take_turn(service, request, Plan("greet"), exchange)


@op(requests.Bark, Order.CONCURRENT)
async def bark(service: Service, request: requests.Bark, exchange: Exchange) -> Reply:
    return await take_turn(service, request, Plan("bark", about=request.about), exchange)


@op(requests.Address, Order.CONCURRENT)
async def address(service: Service, request: requests.Address, exchange: Exchange) -> dict[str, Any]:
    if not request.text.strip():
        raise TownsfolkError(ErrorCode.BAD_REQUEST, "`text` is blank, so there is nothing for the group to answer.")
    town, plan = service.town, with_options(Plan("say", request.text.strip(), private=request.private), request)
    return await group.address(town.floor, town.secrets, request.npcs, plan, request.replies, exchange.emit)


@op(requests.Converse, Order.CONCURRENT)
async def converse(service: Service, request: requests.Converse, exchange: Exchange) -> dict[str, Any]:
    town, plan = service.town, with_options(Plan("chat", about=request.about.strip()), request)
    return await Chat(town.floor, town.secrets, request.npcs, plan, exchange.emit).run(request.turns)


@op(requests.Activities)
def activities(service: Service, request: requests.Activities) -> dict[str, Any]:
    npc_ids = None if request.npcs is None else [npc.id for npc in service.cast.each(request.npcs)]
    return {"activities": service.town.activities(npc_ids), "quiet": service.town.is_quiet}


@op(requests.End)
async def end(service: Service, request: requests.End) -> None:
    npc_id = service.cast.id_of(request.npc)
    await stop_turns_of(service, request.npc, "The conversation was ended.")
    with service.changing_play(request):
        service.cast.set_feelings(npc_id, service.cast.feelings_of(npc_id).after_parting())
    service.town.floor.note_visit(npc_id, left=True)
    service.town.flows.player_left(npc_id)


@op(requests.Suggest, Order.CONCURRENT)
async def suggest(service: Service, request: requests.Suggest) -> dict[str, Any]:
    seed = secrets.randbits(31) if request.seed is None else request.seed
    return {"suggestions": await suggest_replies(service.stage, service.cast.get(request.npc), request.count, seed)}


async def stop_turns_of(service: Service, npc_id: str, why: str) -> None:
    await service.dispatcher.stop_running(
        TownsfolkError(ErrorCode.CANCELLED, why),
        lambda request: isinstance(request, requests.Speak | requests.Suggest) and request.npc == npc_id,
    )
    await service.town.floor.silence(npc_id, why)


async def take_turn(service: Service, request: requests.Speak, plan: Plan, exchange: Exchange) -> Reply:
    npc_id = service.cast.id_of(request.npc)
    return await service.town.floor.take_turn(npc_id, with_options(plan, request), exchange.emit)


def with_options(plan: Plan, request: requests.Talk) -> Plan:
    return replace(
        plan,
        distance=request.distance,
        seed=request.seed,
        temperature=request.temperature,
        timeout=request.timeout,
        thoughts=request.thoughts,
        trace=request.trace,
    )
