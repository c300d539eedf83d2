"""Work done before Enter: when the player walks up, after each reply, and on each draft."""

import asyncio
import contextlib
import logging

from bridge_protocol.errors import TownsfolkError
from sidecar.dialogue.briefing import brief
from sidecar.dialogue.cues import Repertoire
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.sentences import is_finished
from sidecar.dialogue.stage import Stage, Unavailable
from sidecar.dialogue.stance import stance_of
from sidecar.inference.engine import EngineError

log = logging.getLogger(__name__)


class Readiness:
    """Only the latest wish for each NPC is kept, so fast typing never builds a backlog."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._drafts: dict[str, str] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def prepare(self, npc_id: str, draft: str = "") -> None:
        self._drafts[npc_id] = draft.strip()
        if npc_id not in self._tasks:
            self._tasks[npc_id] = asyncio.create_task(self._work_on(npc_id))

    def drop(self, npc_id: str | None = None) -> None:
        for each in [npc_id] if npc_id else list(self._tasks):
            self._drafts.pop(each, None)
            if task := self._tasks.pop(each, None):
                task.cancel()

    async def _work_on(self, npc_id: str) -> None:
        while npc_id in self._drafts:
            try:
                # Whatever is wrong, the turn itself will say so.
                with contextlib.suppress(Unavailable, EngineError, TownsfolkError):
                    await self._prepare(npc_id, self._drafts.pop(npc_id))
            except Exception:
                log.exception("Could not prepare %s", npc_id)
        del self._tasks[npc_id]

    async def _prepare(self, npc_id: str, draft: str) -> None:
        stage = self._stage
        npc = stage.cast.get(npc_id)
        plan = stage.planned(npc, Plan("say", draft))
        mind, selection = await stage.mind_for(npc, plan)
        briefing = await brief(selection.format, stage.store, stage.meaning, npc, plan)
        mind.model.prepare(npc_id, briefing.script().prompt(), likely_sent=is_finished(draft))
        await Repertoire(npc, stage.meaning).learn_labels()
        await stance_of(stage.meaning, draft or npc.name)
        await mind.screen.prepare(briefing)
        await mind.router.prepare(briefing, stage.toolbox.available(npc))
