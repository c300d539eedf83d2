"""Save slots."""

from pathlib import Path
from typing import Any

from bridge_protocol import requests
from bridge_protocol.errors import TownsfolkError
from sidecar.server.registry import op
from sidecar.server.service import Service


@op(requests.Save)
async def save(service: Service, request: requests.Save) -> object:
    return await service.store.saves.save(request.slot, Path(request.path) if request.path else None)


@op(requests.Load)
async def load(service: Service, request: requests.Load) -> dict[str, Any]:
    await service.forget_the_present()
    loaded = await service.store.saves.load(
        request.slot, Path(request.path) if request.path else None, request.snapshot
    )
    service.cast.use(service.cast.content)
    service.town.start_over()
    return {"snapshot": loaded.id, "slot": loaded.slot, "saved_at": loaded.saved_at, "time": loaded.game_time}


@op(requests.NewGame)
async def new_game(service: Service, _: requests.NewGame) -> None:
    await service.forget_the_present()
    service.store.saves.new_game()
    service.town.start_over()


@op(requests.KeepState)
async def keep_state(service: Service, _: requests.KeepState) -> None:
    try:
        service.store.saves.require_loaded()
    except TownsfolkError:
        await service.town.halt()  # a launch with --resume has started it again since
        service.store.saves.keep_state()
        service.town.carry_on()


@op(requests.Slots)
async def slots(service: Service, _: requests.Slots) -> dict[str, Any]:
    return {"slots": await service.store.saves.slots()}


@op(requests.CopySlot)
async def copy_slot(service: Service, request: requests.CopySlot) -> object:
    return await service.store.saves.copy(request.slot, request.to)


@op(requests.DeleteSlot)
async def delete_slot(service: Service, request: requests.DeleteSlot) -> None:
    await service.store.saves.delete(request.slot)
