"""All that turns share."""

import asyncio
import contextlib
from collections.abc import Callable

from bridge_protocol.errors import TownsfolkError
from sidecar.content import Snapshot
from sidecar.content.routes import AUTHORED, MAIN
from sidecar.dialogue.cast import Cast
from sidecar.dialogue.guard.screen import Screen
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.reply_cache import ReplyCache
from sidecar.dialogue.routing import routed_to
from sidecar.dialogue.tools.calls import Calls
from sidecar.dialogue.tools.router import Router
from sidecar.dialogue.tools.toolbox import Toolbox
from sidecar.inference.engine import EngineError, Loaded
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.store import Store


class Unavailable(Exception):
    """The game or the player has put the model aside. The text is the reason given with the fallback line."""


class Mind:
    """A model, with the steps of a turn that ask it."""

    def __init__(self, model: LanguageModel, meaning: Meaning, store: Store) -> None:
        self.model = model
        self.screen = Screen(model, meaning)
        self.router = Router(model, meaning, store.log)


class Stage:
    def __init__(self, content: Snapshot, store: Store, model: LanguageModel) -> None:
        self.store = store
        self.model = model
        self.cast = Cast(content, store)
        self.meaning = Meaning(store.vectors)
        self.main = Mind(model, self.meaning, store)
        self.minds: dict[str, Mind] = {}  # under the names that game.yaml's routes use
        self.toolbox = Toolbox()
        self.calls = Calls(store, self.cast, self.toolbox)
        self.replies = ReplyCache()
        # The town's parts add to a plan here. They change nothing, since drafts are planned too.
        self.planners: list[Callable[[Npc, Plan], Plan]] = []
        self.authored_only = False
        self.embedder_settled = asyncio.Event()
        self.embedder_error: TownsfolkError | None = None

    @property
    def can_improvise(self) -> bool:
        return not (self.authored_only or self.model.paused or self.model.state == "released")

    def planned(self, npc: Npc, plan: Plan) -> Plan:
        for planner in self.planners:
            plan = planner(npc, plan)
        return plan

    def drop_prompts(self, unused_since: float) -> None:
        """Frees what the models have computed and not used since that moment of `time.monotonic`."""
        self.model.forget_prompts(unused_since)

    async def mind_for(self, npc: Npc, plan: Plan) -> tuple[Mind, Loaded]:
        """Waits while the model loads. Raises the cause if it, or the embedder that its guard needs, is missing."""
        if not self.can_improvise:
            raise Unavailable("authored_only" if self.authored_only else "paused" if self.model.paused else "released")
        mind, loaded = await self._routed(npc, plan)
        if not plan.in_passing:
            mind.model.hush()
        await self.embedder_settled.wait()
        if self.embedder_error and loaded.engine.info.has_model:
            raise TownsfolkError(self.embedder_error.code, self.embedder_error.message)
        return mind, loaded

    async def _routed(self, npc: Npc, plan: Plan) -> tuple[Mind, Loaded]:
        for name in routed_to(npc, plan):
            if name == AUTHORED:
                raise Unavailable(f"routed: `{plan.task}` goes to authored lines")
            if name == MAIN:
                break
            if mind := self.minds.get(name):
                with contextlib.suppress(TownsfolkError, EngineError):  # `status` says why
                    return mind, await mind.model.ready()
        return self.main, await self.model.ready()
