"""Embeds memories behind play, on the worker thread. A write never waits for it."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor

import numpy as np
import numpy.typing as npt

from bridge_protocol.errors import TownsfolkError
from sidecar.memory.database import WorkingDatabase

Floats = npt.NDArray[np.float32]
Embed = Callable[[Sequence[str]], Floats]

# Small, because a query or a save waits behind the batch that is running.
BATCH = 2
# While lines come faster than they can be embedded, play needs the processor more, and the backlog rests.
# A query embeds what it needs by itself.
_REST_SECONDS, _MOST_IN_A_REST = 0.25, 100

log = logging.getLogger(__name__)


def pack(vectors: Floats) -> npt.NDArray[np.uint8]:
    """Four bits a dimension, which moves a cosine by about 0.005. Only the direction counts, so no scale is kept."""
    step = np.maximum(np.sqrt(np.mean(vectors**2, axis=1, keepdims=True)), 1e-9) / 3
    low, high = np.split(np.clip(np.floor(vectors / step) + 8, 0, 15).astype(np.uint8), 2, axis=1)
    packed: npt.NDArray[np.uint8] = low | high << 4
    return packed


def unpack(packed: Collection[bytes]) -> npt.NDArray[np.int8]:
    both = np.frombuffer(b"".join(packed), np.uint8).reshape(len(packed), -1)
    return np.concatenate([both & 15, both >> 4], axis=1).view(np.int8) * np.int8(2) - np.int8(15)


class Vectors:
    def __init__(self, working: WorkingDatabase, worker: Executor) -> None:
        self._working = working
        self._worker = worker
        self._embed: Embed | None = None
        self.embedder_id: str | None = None
        self._embedded_up_to = 0
        self._arrivals = 0
        self._task: asyncio.Task[None] | None = None

    def use(self, embed: Embed, embedder_id: str) -> None:
        self._embed, self.embedder_id = embed, embedder_id
        self.restart()

    def restart(self) -> None:
        """Looks at every memory again, after the embedder or the whole database has changed."""
        self.stop()
        self._embedded_up_to = 0
        self.wake()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def wake(self) -> None:
        self._arrivals += 1
        if self._embed and (self._task is None or self._task.done()):
            self._task = asyncio.get_running_loop().create_task(self._work_through_backlog())

    def made_by(self) -> str | None:
        """The id of the embedder whose vectors are stored."""
        embedder_id: str | None = self._working.document("settings", "embedder")
        return embedder_id

    def usable(self) -> bool:
        """Whether the stored vectors are the present embedder's."""
        return self._embed is not None and self.made_by() == self.embedder_id

    async def settled(self) -> None:
        """Waits until every memory has its vector."""
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def embed(self, texts: Sequence[str]) -> Floats | None:
        """None without a working embedder, and recall goes by words alone."""
        if self._embed is None:
            return None
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, self._embed, texts)
        except Exception:
            log.exception("The embedder failed")
            return None

    async def store(self, texts: dict[int, str]) -> bool:
        """Embeds and keeps the texts, given by digest. False if that could not be done."""
        began = self.embedder_id, self._working.epoch
        vectors = await self.embed(list(texts.values()))
        if vectors is None or began != (self.embedder_id, self._working.epoch):
            return False
        try:
            with self._working.transaction():
                self._drop_foreign_vectors()
                for digest, vector in zip(texts, pack(vectors), strict=True):
                    self._working.write("INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?)", digest, vector.tobytes())
        except TownsfolkError as error:
            log.warning("Vectors will be made again later. %s", error.message)
            return False
        return True

    def _drop_foreign_vectors(self) -> None:
        if not self.usable():
            self._working.write("DELETE FROM vectors")
            self._working.set_document("settings", "embedder", self.embedder_id)

    async def _work_through_backlog(self) -> None:
        while rows := self._working.rows(
            "SELECT id, digest, text FROM memories WHERE id > ? AND (? OR digest NOT IN (SELECT digest FROM vectors)) "
            "ORDER BY id LIMIT ?",
            *(self._embedded_up_to, not self.usable(), BATCH),
        ):
            self._arrivals = 0
            if not await self.store({digest: text for _, digest, text in rows}):
                return
            self._embedded_up_to = rows[-1][0]
            crowded = self._arrivals > BATCH
            while crowded:
                self._arrivals = 0
                await asyncio.sleep(_REST_SECONDS)
                crowded = self._arrivals > _MOST_IN_A_REST
        self._embedded_up_to = self._working.value("SELECT max(id) FROM memories") or 0
