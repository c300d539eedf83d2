"""One request, from its arrival to its one ending."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import msgspec

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event
from bridge_protocol.requests import Request

log = logging.getLogger(__name__)


class Exchange:
    def __init__(self, client: bytes, request: Request, send: Callable[["Exchange", Message, bool], None]) -> None:
        self.client, self.request = client, request
        self.ended = False
        self.stoppable = True
        self.task: asyncio.Task[None] | None = None
        self._send = send
        self._stopped_by: TownsfolkError | None = None

    def emit(self, event: Event | Message) -> None:
        self._say(msgspec.to_builtins(event))

    def finish(self, result: Any) -> None:
        self._say({**msgspec.to_builtins(result or {}), "type": "result"}, ending=True)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, asyncio.CancelledError):
            error = self._stopped_by or TownsfolkError(ErrorCode.CANCELLED, "The sidecar is shutting down.")
        if not isinstance(error, TownsfolkError):
            log.error("%s failed", type(self.request).__name__, exc_info=error)
            error = TownsfolkError(ErrorCode.INTERNAL, f"A fault in the sidecar, which its log describes: {error!r}")
        self._say(error_message(error), ending=True)

    def stop(self, error: TownsfolkError) -> bool:
        """A turn ends only after it has recorded what the player saw."""
        if self.ended or not self.stoppable:
            return False
        self._stopped_by, self.stoppable = error, False
        if self.task:
            self.task.cancel()
        else:
            self.fail(error)
        return True

    def _say(self, message: Message, ending: bool = False) -> None:
        if not self.ended:
            # In this order, so that a result which cannot be encoded leaves the request open for its error.
            self._send(self, {**message, "id": self.request.id}, ending)
            self.ended = ending


def error_message(error: TownsfolkError) -> Message:
    return {"type": "error", "code": str(error.code), "message": error.message}
