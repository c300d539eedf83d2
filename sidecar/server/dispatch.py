"""Admits clients, and runs their requests in the order that each op promises."""

import asyncio
import hmac
import inspect
from collections.abc import Callable
from typing import Any

from bridge_protocol import PROTOCOL_VERSION, codec
from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import Cancel, Hello, Request
from sidecar.server.exchange import Exchange, error_message
from sidecar.server.registry import OPS, Order
from sidecar.server.transport import Transport

MAX_OPEN_REQUESTS = 10_000
_HELLO_FIRST = "Send `hello` first, with the `token` from this launch's connection file."


class Dispatcher:
    def __init__(self, service: object, token: str) -> None:
        self._service, self._token = service, token
        self._clients: set[bytes] = set()
        self._open: dict[tuple[bytes, int], Exchange] = {}
        self._in_order: asyncio.Queue[Exchange] = asyncio.Queue()
        self._in_line = 0  # requests that are queued or being taken up
        self.on_client_gone: list[Callable[[bytes], None]] = []
        self.transport = Transport(self._receive, self._stop_turns_of, self._forget)

    async def serve(self) -> None:
        while True:
            exchange = await self._in_order.get()
            if not exchange.ended:
                await self._take_up(exchange)
            self._in_line -= 1
            self._in_order.task_done()

    async def drain(self, error: TownsfolkError) -> None:
        """Finishes the requests that have arrived, such as a `save` sent just before the game quit, and ends turns."""
        await self._in_order.join()
        await self.stop_running(error)

    def push(self, message: Message) -> None:
        for client in list(self._clients):
            self.transport.send(client, message)

    async def stop_running(self, error: TownsfolkError, which: Callable[[Request], bool] = lambda _: True) -> None:
        """Ends concurrent requests that have started, and waits until each has recorded what it showed."""
        running = [exchange for exchange in self._open.values() if exchange.task and which(exchange.request)]
        for exchange in running:
            exchange.stop(error)
        await asyncio.gather(*(exchange.task for exchange in running if exchange.task), return_exceptions=True)

    def _receive(self, client: bytes, frames: list[bytes]) -> None:
        try:
            request = self._admit(client, frames)
        except TownsfolkError as error:
            request_id = codec.id_in(frames[-1]) if frames else None
            self.transport.send(client, error_message(error) | ({} if request_id is None else {"id": request_id}))
            return
        exchange = self._open[client, request.id] = Exchange(client, request, self._send)
        if isinstance(request, Cancel):
            target = self._open.get((client, request.target))
            stopped = TownsfolkError(ErrorCode.CANCELLED, "The request was cancelled.")
            exchange.finish({"cancelled": bool(target and target is not exchange and target.stop(stopped))})
        elif self._needs_no_queue(request):
            try:
                exchange.finish(self._call(exchange))
            except Exception as error:
                exchange.fail(error)
        else:
            self._in_line += 1
            self._in_order.put_nowait(exchange)

    def _needs_no_queue(self, request: Request) -> bool:
        """A game reports many times a second, and going through the queue costs more than most handlers do."""
        op = OPS[type(request)]
        return op.order is Order.AT_ONCE or (op.order is Order.IN_ORDER and not (op.waits or self._in_line))

    def _admit(self, client: bytes, frames: list[bytes]) -> Request:
        if len(frames) != 1:
            raise TownsfolkError(
                ErrorCode.MALFORMED, f"A message is one frame, not {len(frames)}. Use a DEALER, with no delimiter."
            )
        try:
            request = codec.decode_request(frames[0])
        except TownsfolkError as error:
            if client not in self._clients and error.code is ErrorCode.UNKNOWN_OP:
                raise TownsfolkError(ErrorCode.UNAUTHORIZED, _HELLO_FIRST) from error
            raise
        if isinstance(request, Hello):
            self._greet(client, request)
        if client not in self._clients:
            raise TownsfolkError(ErrorCode.UNAUTHORIZED, _HELLO_FIRST)
        if (client, request.id) in self._open:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"Request {request.id} is still open. Give each its own id.")
        if len(self._open) >= MAX_OPEN_REQUESTS and not isinstance(request, Cancel | Hello):
            raise TownsfolkError(ErrorCode.BUSY, f"{MAX_OPEN_REQUESTS} requests are open. Wait for some to end.")
        return request

    def _greet(self, client: bytes, hello: Hello) -> None:
        if not hmac.compare_digest(hello.token.encode(), self._token.encode()):
            raise TownsfolkError(ErrorCode.UNAUTHORIZED, f"The token is wrong. {_HELLO_FIRST}")
        if hello.protocol != PROTOCOL_VERSION:
            raise TownsfolkError(
                ErrorCode.UNSUPPORTED_PROTOCOL,
                f"This sidecar speaks protocol {PROTOCOL_VERSION}, not {hello.protocol}. "
                "Use a plugin and a sidecar from the same release.",
            )
        self._clients.add(client)

    async def _take_up(self, exchange: Exchange) -> None:
        if OPS[type(exchange.request)].order is Order.IN_ORDER:
            exchange.stoppable = False
            await self._run(exchange)
            return
        exchange.task = asyncio.create_task(self._run(exchange))
        # A task that is cancelled before its first step never runs its own handlers.
        exchange.task.add_done_callback(lambda _: exchange.fail(asyncio.CancelledError()))
        await asyncio.sleep(0)  # lets it read the state as it is before later requests change it

    async def _run(self, exchange: Exchange) -> None:
        try:
            result = self._call(exchange)
            exchange.finish(await result if inspect.isawaitable(result) else result)
        except asyncio.CancelledError as error:
            exchange.fail(error)
            # It may only be that something which the handler waited for was cancelled, and serving must go on.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
        except Exception as error:
            exchange.fail(error)

    def _call(self, exchange: Exchange) -> Any:
        op = OPS[type(exchange.request)]
        return op.handler(self._service, exchange.request, *([exchange] if op.takes_exchange else []))

    def _send(self, exchange: Exchange, message: Message, ending: bool) -> None:
        self.transport.send(exchange.client, message)
        if ending:
            del self._open[exchange.client, exchange.request.id]

    def _stop_turns_of(self, client: bytes) -> None:
        error = TownsfolkError(ErrorCode.CANCELLED, "The client stopped reading, and its outbox filled.")
        for exchange in list(self._open.values()):
            if exchange.client == client and OPS[type(exchange.request)].order is Order.CONCURRENT:
                exchange.stop(error)

    def _forget(self, client: bytes) -> None:
        """What it had asked to change, or to save, is still carried out."""
        if client in self._clients:
            self._clients.remove(client)
            self._stop_turns_of(client)
            for listener in self.on_client_gone:
                listener(client)
