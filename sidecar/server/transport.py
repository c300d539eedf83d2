"""The ROUTER socket on the event loop. Sending never blocks, and never drops a message for a client that is there."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context

import zmq

from bridge_protocol.codec import Message, encoder

# ZeroMQ drops the connection without a word past this, so it lies far above the limit that gets an error.
MAX_FRAME_BYTES = 128 * 1024 * 1024
# Counted beyond the 1,000 messages that ZeroMQ itself queues for a client.
OUTBOX_MESSAGES = 1000
ABANDON_BYTES = 64 * 1024 * 1024
_RETRY_SECONDS = 0.02
# As plain numbers, since pyzmq's are enums, and each operation on those costs as much as a send.
_NOW, _NOW_WITH_MORE, _READABLE = int(zmq.DONTWAIT), int(zmq.DONTWAIT | zmq.SNDMORE), int(zmq.POLLIN)


class Outbox(deque[bytes]):
    size = 0


class Transport:
    def __init__(
        self,
        on_frames: Callable[[bytes, list[bytes]], None],
        on_stalled: Callable[[bytes], None],
        on_gone: Callable[[bytes], None],
    ) -> None:
        self._on_frames, self._on_stalled, self._on_gone = on_frames, on_stalled, on_gone
        self._loop = asyncio.get_running_loop()
        self._encode = encoder()
        self._outboxes: dict[bytes, Outbox] = {}
        self._held: list[tuple[bytes, bytes, str]] = []
        self._reading = self._retrying = False
        self._context = zmq.Context()
        self._socket: zmq.Socket[bytes] = self._context.socket(zmq.ROUTER)
        self._socket.setsockopt(zmq.ROUTER_MANDATORY, 1)
        self._socket.setsockopt(zmq.MAXMSGSIZE, MAX_FRAME_BYTES)
        self._socket.bind("tcp://127.0.0.1:*")
        self.endpoint = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)
        self._signal = int(self._socket.getsockopt(zmq.FD))
        self._loop.add_reader(self._signal, self._signalled)
        self._read_soon()

    def send(self, client: bytes, message: Message) -> None:
        """Events leave together, with the next ending or pass of the loop, so that they wake the client only once."""
        self._held.append((client, self._encode(message), message["type"]))
        if message["type"] in ("result", "error"):
            self._flush()
        elif len(self._held) == 1:
            self._loop.call_soon(self._flush)

    def close(self) -> None:
        self._flush()
        self._loop.remove_reader(self._signal)
        self._socket.close(linger=200)
        self._context.term()

    def _flush(self) -> None:
        held, self._held = self._held, []
        for client, frame, kind in held:
            if client in self._outboxes or not self._try_send(client, frame):
                self._keep(client, frame, kind)

    def _keep(self, client: bytes, frame: bytes, kind: str) -> None:
        outbox = self._outboxes.setdefault(client, Outbox())
        outbox.append(frame)
        outbox.size += len(frame)
        if outbox.size > ABANDON_BYTES:
            self._abandon(client)
        elif len(outbox) == OUTBOX_MESSAGES or (len(outbox) > OUTBOX_MESSAGES and kind == "text"):
            self._loop.call_soon(self._on_stalled, client)
        self._retry_soon()

    def _try_send(self, client: bytes, frame: bytes) -> bool:
        """False when the client's queue is full."""
        if self._socket.closed:
            return True
        # The socket signals only changes, and a send can swallow the signal of a message that has just come.
        self._read_soon()
        try:
            self._socket.send(client, _NOW_WITH_MORE)
            self._socket.send(frame, _NOW)
        except zmq.Again:
            return False
        except zmq.ZMQError as error:
            if error.errno != zmq.EHOSTUNREACH:
                raise
            self._abandon(client)
        return True

    def _abandon(self, client: bytes) -> None:
        self._outboxes.pop(client, Outbox()).clear()
        self._loop.call_soon(self._on_gone, client)

    def _read_soon(self) -> None:
        if not self._reading:
            self._reading = True
            # A request is no part of the work that last sent something, such as a cascade of events.
            self._loop.call_soon(self._read, context=Context())

    def _signalled(self) -> None:
        if not self._reading:
            self._read()

    def _read(self) -> None:
        """One message in each pass of the loop, so that a flood of them starves nothing else."""
        self._reading = True
        try:
            if self._has_message():
                client, *frames = self._socket.recv_multipart(_NOW)
                self._on_frames(client, frames)
        finally:
            self._reading = False
            if self._has_message():
                self._read_soon()

    def _has_message(self) -> bool:
        return not self._socket.closed and bool(int(self._socket.getsockopt(zmq.EVENTS)) & _READABLE)

    def _retry_soon(self) -> None:
        if self._outboxes and not self._retrying:
            self._retrying = True
            self._loop.call_later(_RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        self._retrying = False
        for client, outbox in list(self._outboxes.items()):
            while outbox and self._try_send(client, outbox[0]) and outbox:
                outbox.size -= len(outbox.popleft())
            if not outbox:
                self._outboxes.pop(client, None)
        self._retry_soon()
