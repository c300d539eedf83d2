"""Which clients hear which events. Subscriptions belong to a connection, so they outlast a load."""

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.server.dispatch import Dispatcher
from sidecar.world.bus import Bus, Happening, Listener

MAX_PATTERNS = 1000  # for one client


class Subscribers:
    def __init__(self, bus: Bus, dispatcher: Dispatcher) -> None:
        self._bus = bus
        self._send = dispatcher.transport.send
        self._listeners: dict[bytes, Listener] = {}
        dispatcher.on_client_gone.append(self._forget)

    def add(self, client: bytes, pattern: str) -> None:
        def tell(event: Happening) -> None:
            message = {"name": event.name, "data": event.data, "npc": event.npc, "patterns": event.patterns}
            self._send(client, {"type": "event", **message})

        listener = self._listeners.setdefault(client, tell)
        patterns = self._bus.patterns_of(listener)
        if len(patterns) >= MAX_PATTERNS and pattern not in patterns:
            message = f"This client has {MAX_PATTERNS} subscriptions. Drop some, or use a pattern with `*`."
            raise TownsfolkError(ErrorCode.BAD_REQUEST, message)
        self._bus.subscribe(pattern, listener)

    def remove(self, client: bytes, pattern: str) -> None:
        if listener := self._listeners.get(client):
            self._bus.unsubscribe(pattern, listener)

    def _forget(self, client: bytes) -> None:
        if listener := self._listeners.pop(client, None):
            self._bus.forget(listener)
