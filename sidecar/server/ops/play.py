"""The state of play: who exists, who the player is, what is true and how NPCs feel."""

from typing import Any

import msgspec

from bridge_protocol import requests
from sidecar.dialogue.npc import Npc
from sidecar.server.ops.talk import stop_turns_of
from sidecar.server.registry import op
from sidecar.server.service import Service


@op(requests.Npcs)
def npcs(service: Service, _: requests.Npcs) -> dict[str, Any]:
    return {"npcs": [_describe(npc) for npc in service.cast.each(service.cast.ids())]}


@op(requests.Spawn)
def spawn(service: Service, request: requests.Spawn) -> dict[str, Any]:
    with service.changing_play(request):
        return {"npc": _describe(service.cast.spawn(request.npc, request.persona, request.name))}


@op(requests.Despawn)
async def despawn(service: Service, request: requests.Despawn) -> None:
    with service.changing_play(request):
        service.cast.despawn(request.npc)
    await stop_turns_of(service, request.npc, "The NPC was despawned.")
    service.town.npc_left(request.npc)


@op(requests.SetPlayer)
def set_player(service: Service, request: requests.SetPlayer) -> None:
    with service.changing_play(request):
        service.store.state.set_player(request.name, request.description)


@op(requests.SetFacts)
def set_facts(service: Service, request: requests.SetFacts) -> None:
    with service.store.transaction():
        if changed := service.store.state.set_facts(request.facts, request.time):
            service.store.log.record_facts(changed)
    if changed or request.time is not None:
        service.town.bus.publish("world.facts.changed", changed)


@op(requests.GetFacts)
def get_facts(service: Service, _: requests.GetFacts) -> dict[str, Any]:
    state = service.store.state
    return {"facts": state.facts(), "time": state.time(), "player": state.player()}


@op(requests.GetState)
def get_state(service: Service, request: requests.GetState) -> dict[str, Any]:
    return _state(service.cast.get(request.npc))


@op(requests.SetState)
def set_state(service: Service, request: requests.SetState) -> dict[str, Any]:
    npc = service.cast.get(request.npc)
    given = {
        name: value for name in ("affinity", "trust", "mood", "goal") if (value := getattr(request, name)) is not None
    }
    if request.mood:
        given["stirred_turns"] = 0
    with service.changing_play(request):
        service.cast.set_feelings(npc.id, msgspec.structs.replace(npc.feelings, **given))
    service.town.bus.publish("npc.state.changed", {}, npc.id)
    return _state(service.cast.get(npc.id))


def _state(npc: Npc) -> dict[str, Any]:
    return {"affinity": npc.affinity, "trust": round(npc.trust, 3), "mood": npc.mood, "goal": npc.goal}


def _describe(npc: Npc) -> dict[str, Any]:
    return {
        "id": npc.id,
        "persona": npc.persona_id,
        "name": npc.name,
        "title": npc.text(npc.persona.title),
        "language": npc.language,
        "actions": npc.persona.actions,
        "emotions": npc.persona.emotions,
        "fallback_lines": npc.fallback_lines,
        **_state(npc),
    }
