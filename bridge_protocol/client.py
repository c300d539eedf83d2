"""A blocking Python client. Use one from one thread."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Self

import zmq

from bridge_protocol import PROTOCOL_VERSION
from bridge_protocol.codec import Message, decode, encode
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Connection

_LIVENESS_CHECK_MS = 200


class Client:
    """Requests may overlap: messages for one are kept while another is being read."""

    def __init__(
        self, connection: Connection, timeout: float = 300, why_down: Callable[[], str | None] = lambda: None
    ) -> None:
        """`timeout` is the longest wait for a message. `why_down` says if, and why, the sidecar has exited."""
        self.timeout = timeout
        self.pushes: deque[Message] = deque(maxlen=1000)
        self._why_down = why_down
        self._ids = itertools.count(1)
        self._inboxes: dict[int, deque[Message]] = {}
        self._socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        self._socket.setsockopt(zmq.LINGER, 0)
        # At the default limit, a send to a sidecar that has died would block for ever.
        self._socket.setsockopt(zmq.SNDHWM, 0)
        self._socket.connect(connection.endpoint)
        try:
            self.hello = self.request("hello", token=connection.token, protocol=PROTOCOL_VERSION)
        except BaseException:
            self.close()
            raise

    def send(self, op: str, /, **fields: Any) -> int:
        """Sends a request and returns its id, for `events` or `result`."""
        request_id = self.post(op, **fields)
        self._inboxes[request_id] = deque()
        return request_id

    def post(self, op: str, /, **fields: Any) -> int:
        """Sends a request whose answer is of no interest."""
        request_id = next(self._ids)
        self._socket.send(encode({"id": request_id, "op": op, **fields}))
        return request_id

    def events(self, request_id: int) -> Iterator[Message]:
        """A request's messages up to its `result`, which is the last. Its `error` is raised instead."""
        while request_id in self._inboxes:
            inbox = self._inboxes[request_id]
            self._read_until(inbox.__len__, self.timeout)
            message = inbox.popleft()
            if message["type"] in ("result", "error"):
                del self._inboxes[request_id]
            if message["type"] == "error":
                raise TownsfolkError(ErrorCode(message["code"]), message["message"])
            yield message

    def result(self, request_id: int) -> Message:
        return deque(self.events(request_id), maxlen=1)[0]

    def request(self, op: str, /, **fields: Any) -> Message:
        return self.result(self.send(op, **fields))

    def stream(self, op: str, /, **fields: Any) -> Iterator[Message]:
        return self.events(self.send(op, **fields))

    def next_push(self, kind: str, timeout: float | None = None) -> Message:
        """The oldest message of this type that nobody asked for."""
        self._read_until(lambda: any(push["type"] == kind for push in self.pushes), timeout or self.timeout)
        push = next(push for push in self.pushes if push["type"] == kind)
        self.pushes.remove(push)
        return push

    def wait_until_ready(self) -> Message:
        """The status once the model has loaded. Raises what made it fail, if it did."""
        while (status := self.request("status"))["state"] == "loading":
            self.next_push("state")
        if status["state"] == "failed":
            raise TownsfolkError(ErrorCode(status["error"]["code"]), status["error"]["message"])
        return status

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_until(self, done: Callable[[], object], timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not done():
            if self._socket.poll(_LIVENESS_CHECK_MS):
                message = decode(self._socket.recv())
                if "id" not in message:
                    self.pushes.append(message)
                elif message["id"] in self._inboxes:
                    self._inboxes[message["id"]].append(message)
            elif cause := self._why_down():
                raise TownsfolkError(ErrorCode.SIDECAR_DOWN, cause)
            # Even after a message, or a town that keeps talking would make the wait endless.
            if time.monotonic() > deadline and not done():
                raise TownsfolkError(ErrorCode.SIDECAR_DOWN, f"The sidecar did not answer within {timeout:g} s.")
