"""The handshake, and what the game or the player asks of the process."""

from dataclasses import fields, replace
from typing import Any

from bridge_protocol import PROTOCOL_VERSION, requests
from bridge_protocol.codec import MAX_MESSAGE_BYTES
from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar import __version__
from sidecar.content.text import language_code
from sidecar.server.models import Overrides
from sidecar.server.registry import Order, op
from sidecar.server.service import Service


@op(requests.Hello, Order.AT_ONCE)
def hello(service: Service, _: requests.Hello) -> dict[str, Any]:
    return {
        "protocol": PROTOCOL_VERSION,
        "version": __version__,
        "capabilities": sorted(requests.REQUEST_TYPES),
        "run": service.store.run,
        "max_message_bytes": MAX_MESSAGE_BYTES,
        "problems": [problem.described() for problem in service.cast.content.problems[:100]],
    }


@op(requests.Status, Order.AT_ONCE)
def status(service: Service, _: requests.Status) -> dict[str, Any]:
    return service.status()


@op(requests.Shutdown, Order.AT_ONCE)
def shutdown(service: Service, _: requests.Shutdown) -> None:
    service.stopping.set()


@op(requests.Configure)
def configure(service: Service, request: requests.Configure) -> dict[str, Any]:
    language = language_code(request.language) if request.language else service.cast.chosen_language
    if language is None:
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{request.language}` is not a language code such as en or zh-CN.")
    picked = {field.name: getattr(request, field.name, None) for field in fields(Overrides)}
    given: dict[str, Any] = {name: value for name, value in picked.items() if value is not None}
    service.models.change(replace(service.models.overrides, **given), language)
    if request.authored_only is not None:
        service.stage.authored_only = request.authored_only
    service.models.apply()
    return service.status()


@op(requests.Pause)
def pause(service: Service, _: requests.Pause) -> None:
    service.stage.model.set_paused(True)
    service.town.set_paused(True)


@op(requests.Release)
async def release(service: Service, _: requests.Release) -> None:
    service.models.released = True
    service.models.apply()
    await service.models.settled()


@op(requests.Resume)
def resume(service: Service, _: requests.Resume) -> None:
    service.models.released = False
    service.stage.model.set_paused(False)
    service.town.set_paused(False)
    service.models.apply()
