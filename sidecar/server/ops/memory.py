"""What NPCs are told and what they remember."""

from typing import Any

from bridge_protocol import requests
from sidecar.dialogue.feelings import Effect, moved
from sidecar.server.registry import Order, op
from sidecar.server.service import Service


@op(requests.Remember)
def remember(service: Service, request: requests.Remember) -> dict[str, Any]:
    npc_id = service.cast.id_of(request.npc)
    return {"memory": _tell(service, [npc_id], request)[npc_id]}


@op(requests.Witness)
def witness(service: Service, request: requests.Witness) -> dict[str, Any]:
    witnesses = {npc.id: npc for npc in service.cast.each(request.npcs)}
    with service.store.transaction():
        for npc in witnesses.values() if request.affinity else ():
            service.cast.set_feelings(npc.id, moved(npc.feelings, npc.score, npc.trust, Effect(request.affinity)))
        return {"memories": _tell(service, list(witnesses), request, request.affinity)}


@op(requests.Recall, Order.CONCURRENT)
async def recall(service: Service, request: requests.Recall) -> dict[str, Any]:
    npc = service.cast.get(request.npc)
    await service.stage.embedder_settled.wait()
    return {"memories": await service.store.recall.top(npc.id, request.query, request.k, language=npc.language)}


@op(requests.Memories)
def memories(service: Service, request: requests.Memories) -> dict[str, Any]:
    return {"memories": service.store.memories.newest(service.cast.id_of(request.npc), request.limit, request.before)}


@op(requests.Forget)
def forget(service: Service, request: requests.Forget) -> None:
    with service.changing_play(request):
        npc_id = service.cast.id_of(request.npc)
        service.town.secrets.seal(npc_id)
        service.store.memories.forget(npc_id, request.memory)


@op(requests.Profile)
def profile(service: Service, request: requests.Profile) -> object:
    return service.store.profile(request.npc and service.cast.id_of(request.npc))


def _tell(
    service: Service, npc_ids: list[str], told: requests.Remember | requests.Witness, affinity: float = 0
) -> dict[str, int]:
    with service.store.transaction():
        ids = service.store.memories.remember(
            npc_ids,
            told.text,
            speaker=told.speaker,
            time=told.time,
            when=told.when,
            importance=told.importance,
            pinned=told.pinned,
            secret=told.secret,
        )
        # Only the ids, so that `forget` leaves no copy of the text.
        service.store.log.record_event("told", {"memories": ids, "affinity": affinity})
    return ids
