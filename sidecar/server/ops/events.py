"""The game's side of the event bus."""

from bridge_protocol import requests
from sidecar.server.exchange import Exchange
from sidecar.server.registry import op
from sidecar.server.service import Service


@op(requests.Publish)
def publish(service: Service, request: requests.Publish) -> None:
    npc_id = request.npc and service.cast.get(request.npc).id
    with service.changing_play(request):
        service.town.bus.publish(request.name, request.data, npc_id)


@op(requests.Subscribe)
def subscribe(service: Service, request: requests.Subscribe, exchange: Exchange) -> None:
    service.subscribers.add(exchange.client, request.pattern)


@op(requests.Unsubscribe)
def unsubscribe(service: Service, request: requests.Unsubscribe, exchange: Exchange) -> None:
    service.subscribers.remove(exchange.client, request.pattern)
