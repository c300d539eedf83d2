"""Moves the whole state of play into and out of save files."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.database import WorkingDatabase, connect, storage_errors
from sidecar.memory.files import patiently, replace_file
from sidecar.memory.schema import migrate
from sidecar.memory.slots import Slot, Slots
from sidecar.memory.snapshots import Snapshot, is_ours, new_snapshot, read_snapshot, snapshot_bytes
from sidecar.memory.state import PlayState

Result = TypeVar("Result")


class Saves:
    def __init__(
        self,
        folder: Path,
        working: WorkingDatabase,
        state: PlayState,
        worker: Executor,
        on_replaced: Callable[[], None],
    ) -> None:
        self._working = working
        self._state = state
        self._worker = worker
        self._on_replaced = on_replaced
        self._scratch = working.path.parent
        self._slots = Slots(folder, self._scratch)
        self._failed_load: str | None = working.document("settings", "failed_load")

    async def save(self, slot: str | None = None, path: Path | None = None, *, amend: Snapshot | None = None) -> Slot:
        """Saves the state as it is at the call. With `amend` the file keeps that snapshot's id, for editing a save."""
        self.require_loaded()
        target = path.absolute() if path else self._slots.path(str(slot))
        snapshot = amend or new_snapshot(slot, self._state.time())
        loaded = self._working.document("settings", "loaded")

        def write(content: Database) -> Slot:
            with closing(content):
                if path and target.is_file() and target.stat().st_size and not is_ours(target):
                    raise TownsfolkError(
                        ErrorCode.BAD_REQUEST, f"{target} is not a Townsfolk save, so it was not replaced."
                    )
                data, previous = patiently(lambda: snapshot_bytes(content, snapshot, target, loaded))
            replace_file(target, data, self._scratch)
            return Slot(slot, str(target), len(data), snapshot.id, previous, snapshot.saved_at, snapshot.game_time)

        with storage_errors(f"save to {target}, which is as it was"):
            content = self._working.frozen()
            return await self._on_worker(lambda: write(content))

    async def load(self, slot: str | None = None, path: Path | None = None, snapshot: str | None = None) -> Snapshot:
        def read() -> tuple[Database, Snapshot]:
            source = path or self._slots.existing(str(slot))
            if not source.is_file():
                raise TownsfolkError(ErrorCode.UNKNOWN_SLOT, f"There is no save file at {source}.")
            content, found = patiently(lambda: read_snapshot(source, snapshot))
            content.execute("INSERT OR REPLACE INTO settings VALUES ('loaded', json_quote(?))", [found.id])
            return content, found

        try:
            with storage_errors(f"read `{slot or path}`"):
                content, found = await self._on_worker(read)
            self._replace(content)
        except TownsfolkError as error:
            self._failed_load = error.message
            with suppress(TownsfolkError):  # the disk may be why it failed
                self._working.set_document("settings", "failed_load", error.message)
            raise
        return found

    def new_game(self) -> None:
        empty = connect()
        migrate(empty)
        self._replace(empty)

    def keep_state(self) -> None:
        """After a failed load: go on from the present state."""
        self._working.set_document("settings", "failed_load", None)
        self._failed_load = None

    def require_loaded(self) -> None:
        """After a failed load the NPCs are in another timeline than the game, so nothing may build on it."""
        if self._failed_load is not None:
            raise TownsfolkError(
                ErrorCode.LOAD_REQUIRED,
                f"Send `load`, `new_game` or `keep_state` first, because the last load failed. {self._failed_load}",
            )

    async def slots(self) -> list[Slot]:
        return await self._on_worker(self._slots.all)

    async def copy(self, slot: str, to: str) -> Slot:
        return await self._on_worker(lambda: self._slots.copy(slot, to))

    async def delete(self, slot: str) -> None:
        await self._on_worker(lambda: self._slots.delete(slot))

    def _replace(self, content: Database) -> None:
        with closing(content):
            self._working.replace_with(content)
        self._failed_load = None
        self._on_replaced()

    async def _on_worker(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)
