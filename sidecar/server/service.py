"""Everything that a running sidecar holds, as its ops see it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import Request
from sidecar.content import Reload, Snapshot
from sidecar.dialogue.stage import Stage
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.store import Store
from sidecar.server.dispatch import Dispatcher
from sidecar.server.models import Models, Overrides
from sidecar.server.subscribers import Subscribers
from sidecar.world.town import Town

log = logging.getLogger(__name__)


class Service:
    def __init__(
        self, game: Path, content: Snapshot, store: Store, overrides: Overrides, token: str, log_file: Path
    ) -> None:
        self.store, self.log_file = store, log_file
        self.stopping = asyncio.Event()
        self.dispatcher = Dispatcher(self, token)
        self.stage = Stage(content, store, LanguageModel(self._model_changed))
        self.cast = self.stage.cast
        self.models = Models(self.stage, game, overrides)
        self.town = Town(self.stage, self.dispatcher.push)
        self.subscribers = Subscribers(self.town.bus, self.dispatcher)

    def status(self) -> dict[str, Any]:
        stage = self.stage
        return {
            **self.models.status(),
            "paused": stage.model.paused,
            "authored_only": stage.authored_only,
            "language": self.cast.language,
            "content_version": self.cast.content.version,
            "content_errors": sum(problem.severity == "error" for problem in self.cast.content.problems),
            "log": str(self.log_file),
        }

    @contextmanager
    def changing_play(self, request: Request) -> Iterator[None]:
        """One transaction for a change and its entry in the save's log, from which play can be replayed."""
        fields = msgspec.to_builtins(request)
        kind = fields.pop("op")
        with self.store.transaction():
            yield
            self.store.log.record_event(kind, {k: v for k, v in fields.items() if k != "id" and v is not None})

    async def forget_the_present(self) -> None:
        """Before a load or a new game: nothing begun in this timeline may finish in the next."""
        await self.dispatcher.stop_running(TownsfolkError(ErrorCode.SUPERSEDED, "A load or a new game ended this."))
        await self.town.halt()
        self.stage.model.focus_on(None)
        self.stage.replies.clear()

    def content_reloaded(self, reload: Reload) -> None:
        for problem in reload.problems:
            log.warning("%s", problem)
            self.dispatcher.push({"type": "content_error", **problem.described()})
        if reload.content_changed:
            self.cast.use(reload.snapshot)
            self.models.apply()
            self.town.content_changed()
            changed = sorted(reload.changed)
            self.dispatcher.push({"type": "reloaded", "personas": changed, "content_version": reload.snapshot.version})
        else:
            self.cast.content = reload.snapshot

    def _model_changed(self) -> None:
        self.models.apply_embedder()
        status = self.status()
        log.info("The model is %s: %s", status["state"], status["reason"] or status["model"])
        self.dispatcher.push({"type": "state", **status})
