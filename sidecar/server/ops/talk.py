"""Conversation."""

import secrets
from dataclasses import replace
from typing import Any

from bridge_protocol import requests
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Reply
from sidecar.dialogue.asides import suggest_replies
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.turn import Turn
from sidecar.server.exchange import Exchange
from sidecar.server.registry import Order, op
from sidecar.server.service import Service


@op(requests.Prepare)
def prepare(service: Service, request: requests.Prepare) -> None:
    npc = service.cast.get(request.npc)
    if not service.turn_locks[npc.id].locked():
        service.readiness.prepare(npc.id, request.draft)


@op(requests.Say, Order.CONCURRENT)
async def say(service: Service, request: requests.Say, exchange: Exchange) -> Reply:
    if bool(request.text.strip()) == bool(request.choice):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, "`say` takes either `text` that is not blank, or a `choice`.")
    return await _take_turn(service, request, Plan("say", request.text.strip(), request.choice), exchange)


@op(requests.Greet, Order.CONCURRENT)
async def greet(service: Service, request: requests.Greet, exchange: Exchange) -> Reply:
    return await _take_turn(service, request, Plan("greet"), exchange)


@op(requests.Bark, Order.CONCURRENT)
async def bark(service: Service, request: requests.Bark, exchange: Exchange) -> Reply:
    if service.turn_locks[service.cast.get(request.npc).id].locked():
        raise TownsfolkError(ErrorCode.BUSY, f"`{request.npc}` is already speaking.")
    return await _take_turn(service, request, Plan("bark", about=request.about, distance=request.distance), exchange)


@op(requests.End)
async def end(service: Service, request: requests.End) -> None:
    npc_id = service.cast.get(request.npc).id
    await stop_turns_of(service, request.npc, "The conversation was ended.")
    with service.changing_play(request):
        service.cast.set_feelings(npc_id, service.cast.feelings_of(npc_id).after_parting())


@op(requests.Suggest, Order.CONCURRENT)
async def suggest(service: Service, request: requests.Suggest, _: Exchange) -> dict[str, Any]:
    seed = secrets.randbits(31) if request.seed is None else request.seed
    return {"suggestions": await suggest_replies(service.stage, service.cast.get(request.npc), request.count, seed)}


async def stop_turns_of(
    service: Service, npc_id: str, why: str, kinds: tuple[type, ...] = (requests.Speak, requests.Suggest)
) -> None:
    await service.dispatcher.stop_running(
        TownsfolkError(ErrorCode.CANCELLED, why),
        lambda request: isinstance(request, kinds) and getattr(request, "npc", None) == npc_id,
    )
    service.readiness.drop(npc_id)


async def _take_turn(service: Service, request: requests.Speak, plan: Plan, exchange: Exchange) -> Reply:
    service.store.saves.require_loaded()
    npc_id = service.cast.get(request.npc).id
    plan = replace(
        plan,
        seed=request.seed,
        temperature=request.temperature,
        timeout=request.timeout,
        thoughts=request.thoughts,
        trace=request.trace,
    )
    lock = service.turn_locks[npc_id]
    if plan.kind != "bark":
        service.readiness.drop(npc_id)
        if lock.locked():
            await stop_turns_of(service, request.npc, "The player spoke to this NPC.", (requests.Bark,))
    async with lock:
        reply = await Turn(service.stage, service.cast.get(npc_id), plan, exchange.emit).run()
    if plan.kind != "bark" and not reply.ends_conversation:
        service.readiness.prepare(npc_id)
    return reply
