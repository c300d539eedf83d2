"""A state's call. It is made at most once, whatever becomes of the turn, the save or the process."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.schema import Tool
from sidecar.dialogue.plan import CallTool
from sidecar.dialogue.tools.calls import Outcome
from sidecar.dialogue.tools.conformance import breach
from sidecar.world.floor import Floor
from sidecar.world.flows.ledger import Ledger
from sidecar.world.flows.progress import Progress
from sidecar.world.flows.walk import Walk
from sidecar.world.skills.skills import Skills

log = logging.getLogger(__name__)


@dataclass
class Calling:
    """For one turn."""

    floor: Floor
    ledger: Ledger
    skills: Skills
    call: CallTool
    checkpoint: Callable[[], None]
    when_abandoned: Callable[[], None]  # takes up the outcome of a call whose turn was cancelled

    async def outcome(self, walk: Walk) -> Outcome:
        npc_id, calls = walk.npc.id, self.ledger.calls
        if not walk.progress.calling:
            try:
                calls[npc_id] = self.floor.in_background(self._make(walk, *self._prepared(walk)))
            except TownsfolkError as error:
                log.info("The flow %s made no call: %s", walk.progress.flow, error.message)
                return Outcome(Tool(name=walk.state.callee), {}, False, {"error": error.message})
        elif npc_id not in calls:
            return self._from_log(npc_id, walk.progress)
        task = calls[npc_id]
        try:
            outcome = await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(lambda done: None if done.cancelled() else self.when_abandoned())
            raise
        except BaseException:
            calls.pop(npc_id, None)
            raise
        # A skill, or the game, may have changed facts meanwhile.
        walk.npc = self.ledger.stage.cast.find(npc_id) or walk.npc
        return outcome

    async def _make(self, walk: Walk, tool: Tool, arguments: dict[str, Any]) -> Outcome:
        """The progress is written first, so a save or a kill during the wait finds the call already made."""
        if walk.ended:
            return Outcome(tool, arguments)
        progress = walk.progress
        progress.due, progress.calling, progress.spent, progress.trail = False, tool.name, dict(progress.slots), []
        progress.called_after = self.ledger.stage.store.log.last_id()
        self.checkpoint()
        if walk.holds_secret:
            self.skills.confide(walk.npc.id)
        return await self.call(tool, arguments, walk.holds_secret)

    def _prepared(self, walk: Walk) -> tuple[Tool, dict[str, Any]]:
        state, npc, toolbox = walk.state, walk.npc, self.ledger.stage.toolbox
        offered = None if state.skill else toolbox.find(npc, state.call)
        own = next((each for each in walk.flow.tools if each.name == state.call and npc.allows(each.when)), None)
        tool = self.skills.tool(state.skill) if state.skill else offered or own
        if not tool:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{npc.id}` has no `{state.callee}` now.")
        properties = tool.parameters["properties"]
        defaults = {name: each["default"] for name, each in properties.items() if "default" in each}
        given = {name: value for name, value in walk.progress.slots.items() if name in properties}
        given |= {name: value for name, value in walk.datum(state.arguments).items() if value is not None}
        if offered:
            return toolbox.checked(npc, tool.name, given)
        if cause := breach(defaults | given, tool.parameters):
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{tool.name}` is refused: {cause}.")
        return tool, defaults | given

    def _from_log(self, npc_id: str, progress: Progress) -> Outcome:
        """After a load or a restart. No answer means unknown, and so does a kill just before the call was recorded."""
        calls, tool = self.ledger.stage.store.log.calls(npc_id), Tool(name=progress.calling)
        made = [each for each in calls if each.name == tool.name and each.after_entry >= progress.called_after]
        return Outcome(tool, made[-1].arguments, made[-1].ok, made[-1].result) if made else Outcome(tool, {})
