"""An act's life: checked against what the NPC knows, handed to the game, under way, and ended."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import PLAYER
from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Direction, Plan
from sidecar.dialogue.tools.calls import Call, Outcome
from sidecar.dialogue.tools.clauses import tidy
from sidecar.dialogue.tools.conformance import conformed
from sidecar.dialogue.tools.providers import Decision, Interpreter, Provided
from sidecar.dialogue.tools.telling import Steer, in_words
from sidecar.dialogue.tools.wishes import Exchange
from sidecar.memory.log import ToolCall
from sidecar.world.bodies.deeds import EITHER, TOOLS, TRAVELS, in_a_phrase, is_halt
from sidecar.world.bodies.grammar import grammar
from sidecar.world.bodies.naming import called_exactly, named_by
from sidecar.world.bodies.orders import read_order
from sidecar.world.bodies.phrasebook import called, phrasebook, steer
from sidecar.world.bodies.space import Sighting, Space
from sidecar.world.bus import Bus
from sidecar.world.floor import Floor

_MAX_OPEN = 8  # for one NPC, whose game may never report an end
_NAMES_SHOWN = 20
_ENDING_SECONDS = 60


@dataclass(frozen=True, eq=False)
class Act:
    call: str
    npc: str
    name: str
    arguments: dict[str, Any]
    target: Sighting | None

    def summary(self) -> dict[str, Any]:
        return {"call": self.call, "name": self.name, "arguments": self.arguments}


@dataclass(frozen=True)
class Ending:
    act: Act
    ok: bool
    reason: str
    time: float

    def is_recent(self, now: float) -> bool:
        return now - self.time < _ENDING_SECONDS


class Acts(Interpreter):
    def __init__(self, floor: Floor, bus: Bus, space: Space) -> None:
        self._floor, self._stage, self._bus, self._space = floor, floor.stage, bus, space
        self._open: dict[str, Act] = {}
        self._by_npc: dict[str, list[Act]] = {}  # the oldest first
        self._by_target: dict[str, list[Act]] = {}
        self._saved: set[str] = set()  # calls whose end a flow or a skill listens for, which the save holds too
        self.last_ended: dict[str, Ending] = {}
        # After a crash the game is still walking. Each NPC's latest act of each sort may yet be reported as ended.
        begun = (each for each in self._stage.store.log.calls() if each.name in TOOLS and each.ok is not False)
        self._inherited = {_slot(each): each.call for each in begun}

    def tools_for(self, npc: Npc) -> Iterable[Tool]:
        body = self._space.bodies.get(npc.id)
        return [TOOLS[name] for name in body.acts] if body else ()

    def interpret(self, npc: Npc, line: str, tools: list[Tool], earlier: list[Exchange]) -> Decision | None:
        if npc.id not in self._space.bodies:  # removed since the turn began
            return None
        return read_order(npc, line, tools, lambda: self._space.known_to(npc), earlier) or self._told_state(npc, line)

    def under_way(self, npc_id: str) -> Act | None:
        return self._by_npc[npc_id][-1] if npc_id in self._by_npc else None

    def actors(self) -> Iterable[str]:
        return self._by_npc.keys()

    def checked(self, npc: Npc, name: str, arguments: dict[str, Any]) -> tuple[Tool, dict[str, Any]]:
        """For the game's own order, which no tool of the same name hides."""
        tool = Provided.by(self, TOOLS[name])
        return tool, self._resolved(npc, name, conformed(tool, arguments))[0]

    def _resolved(self, npc: Npc, name: str, arguments: dict[str, Any]) -> tuple[dict[str, Any], Sighting | None]:
        """The arguments with the target as an id, and that target. Refuses what the NPC cannot do as things stand."""
        body = self._space.bodies.get(npc.id)
        if not body or name not in body.acts:
            raise _refusal(f"`{npc.id}` has no act `{name}`. List it in the `acts` of `set_body`.")
        if name in EITHER and sum(key in arguments for key in EITHER[name]) != 1:
            raise _refusal("`{}` takes either `{}` or `{}`.".format(name, *EITHER[name]))
        if "target" not in arguments:
            return arguments, None
        target = self._target(npc, arguments["target"])
        if name == "interact" and arguments["interaction"] not in target.interactions:
            offered = ", ".join(target.interactions) or "none"
            raise _refusal(f"`{target.id}` has no interaction `{arguments['interaction']}`. It has: {offered}.")
        return arguments | {"target": target.id}, target

    async def carry_out(self, call: Call) -> Outcome:
        npc, name = call.npc, call.tool.name
        try:
            arguments, target = self._resolved(npc, name, call.arguments)
        except TownsfolkError as error:
            self._begin(Act(call.id, npc.id, name, call.arguments, None))
            return replace(call.finish(False, error.message), own_steer=steer(npc, "unable"))
        act = Act(call.id, npc.id, name, arguments, target)
        self._begin(act)
        if name == "say":
            self._floor.in_background(self._speak(act))
            return replace(call.finish(True), own_steer=Steer(), earns_affinity=False)
        outcome = await replace(call, arguments=arguments).ask_game(act=True)
        return replace(outcome, own_steer=self._steer(npc, act, outcome), earns_affinity=False)

    def take_answer(self, record: ToolCall) -> bool:
        act = self._open.get(record.call)
        if act and not record.ok:
            self._end(act, "failed", record.result if isinstance(record.result, str) else "refused")
        elif act and act.name in TRAVELS:
            self._inherited.pop(_slot(record), None)
            acts = self._by_npc[act.npc]
            for earlier in [each for each in acts[: acts.index(act)] if each.name in TRAVELS]:
                self._end(earlier, "replaced")
        # One that ended or was dropped before the game answered is no deal either.
        return bool(act) or (record.name in TOOLS and record.npc in self._space.bodies and self._is_own(record))

    def report_end(self, call: str, ok: bool, reason: str) -> None:
        """The game's word on an act that was replaced or dropped meanwhile changes nothing."""
        record = self._stage.store.log.call(call)
        if not record or record.name not in TOOLS:
            cause = "is a tool's, which `tool_result` answers" if record else "is unknown. It may be from before a load"
            raise TownsfolkError(ErrorCode.UNKNOWN_CALL, f"The call `{call}` {cause}.")
        if self._inherited.get(_slot(record)) == call:
            del self._inherited[_slot(record)]
            self._begin(Act(call, record.npc, record.name, record.arguments, None))
        if act := self._open.get(call):
            with self._stage.store.transaction():
                if record.ok is None:
                    self._stage.calls.answer(call, True, None)  # what has ended had begun
                self._stage.store.log.record_event("act_result", {"call": call, "ok": ok, "reason": reason}, act.npc)
                self._end(act, "done" if ok else "failed", reason)

    def target_gone(self, key: str) -> None:
        for act in list(self._by_target.get(key, ())):
            self._end(act, "failed", "gone")

    def body_changed(self, npc_id: str) -> None:
        body = self._space.bodies.get(npc_id)
        for act in [each for each in self._by_npc.get(npc_id, ()) if not body or each.name not in body.acts]:
            self._end(act, "failed", "withdrawn")
        if not body:
            self.last_ended.pop(npc_id, None)

    def start_over(self) -> None:
        for table in (self._open, self._by_npc, self._by_target, self._saved, self.last_ended, self._inherited):
            table.clear()

    def take_up(self, after_load: bool) -> None:
        """The save's acts. A load has dropped them, and whoever waits for one is told, so that it waits no longer."""
        log = self._stage.store.log
        for record in filter(None, map(log.call, self._stage.store.state.acts())):
            if record.name not in TOOLS:
                continue
            self._inherited.pop(_slot(record), None)
            self._saved.add(record.call)
            self._begin(act := Act(record.call, record.npc, record.name, record.arguments, None))
            if after_load or act.name == "say":
                self._end(act, "failed", "load")

    def _told_state(self, npc: Npc, line: str) -> Decision | None:
        """Asked whether a door is open, a small model says yes whatever its notes say."""
        asked = grammar().asks_state.fullmatch(tidy(line).lower())
        if not asked:
            return None
        things = named_by(asked["target"] or asked["thing"], self._space.known_to(npc))
        if len(things) != 1 or not things[0].state or not self._space.sees(npc.id, things[0].id):
            return None
        name, state = called(npc, things[0]), in_words(npc, things[0].state)
        return Decision(steer=steer(npc, "state", name=name[:1].upper() + name[1:], state=state))

    def _target(self, npc: Npc, name: str) -> Sighting:
        space = self._space
        if space.knows(npc.id, name):
            return space.sightings(npc, [name])[0]
        known = space.known_to(npc)
        if target := called_exactly(name, known):
            return target
        if name in space.positions and name != npc.id:
            raise _refusal(f"`{name}` is beyond the radius of `{npc.id}`. Only a `place` is known from anywhere.")
        ids = ", ".join(list(dict.fromkeys([PLAYER, *(each.id for each in known)]))[:_NAMES_SHOWN])
        raise _refusal(f"`{npc.id}` knows of no target `{name}`. It knows: {ids}.")

    def _is_own(self, record: ToolCall) -> bool:
        tool = self._stage.toolbox.find(self._stage.cast.get(record.npc), record.name)
        return tool is None or (isinstance(tool, Provided) and tool.provider is self)

    def _steer(self, npc: Npc, act: Act, outcome: Outcome) -> Steer:
        ok, reason, ending = outcome.ok, outcome.result, self.last_ended.get(npc.id)
        if ending and ending.act is act and not ending.ok:
            ok, reason = False, reason or ending.reason
        addressed = replace(act.target, name=phrasebook(npc).you) if act.target and act.target.id == PLAYER else None
        values = {
            "deed": in_a_phrase(npc, act.name, act.arguments, act.target),
            "spoken": in_a_phrase(npc, act.name, act.arguments, addressed or act.target),
        }
        if ok is None:
            return steer(npc, "unconfirmed", **values)
        if not ok:
            return steer(npc, "hindered" if reason else "failed", reason=in_words(npc, reason), **values)
        reply = "halt" if is_halt(act.name, act.arguments) else "begun"
        if act.target and act.target.id == PLAYER:
            reply = {"follow": "follow", "walk_to": "come"}.get(act.name, reply)
        elif act.name == "walk_to":
            reply = "set_off"
        return steer(npc, reply, target=called(npc, act.target) if act.target else "", **values)

    async def _speak(self, act: Act) -> None:
        # A bark gives way to other speech, so in the midst of a turn the words wait as a flow's step does.
        text, about = act.arguments.get("text", ""), act.arguments.get("about", "")
        waits = text and self._floor.holder_of(act.npc)
        plan = Plan("flow" if waits else "bark", about=about, direction=Direction(authored=text))
        try:
            spoken = (await self._floor.speak_unasked(act.npc, plan, "act")).text
            self._end(act, *(("done", "") if spoken else ("failed", "guard")))
        except TownsfolkError as error:
            self._end(act, "failed", str(error.code))
        except asyncio.CancelledError:
            self._end(act, "failed", str(ErrorCode.CANCELLED))
            raise

    def _begin(self, act: Act) -> None:
        if len(acts := self._by_npc.get(act.npc, [])) >= _MAX_OPEN:
            self._end(min(acts, key=lambda each: each.name in TRAVELS), "replaced")
        self._open[act.call] = act
        if self._bus.is_awaited(f"body.{act.name}.failed"):
            self._stage.store.state.set_act(act.call, True)
            self._saved.add(act.call)
        for index, key in self._indexes(act):
            index.setdefault(key, []).append(act)

    def _end(self, act: Act, how: str, reason: str = "") -> None:
        if not self._open.pop(act.call, None):
            return
        for index, key in self._indexes(act):
            index[key].remove(act)
            if not index[key]:
                del index[key]
        if how != "replaced":
            self.last_ended[act.npc] = Ending(act, how == "done", reason, time.monotonic())
        data = {"target": act.arguments.get("target"), "reason": reason, "call": act.call}
        self._bus.publish(f"body.{act.name}.{how}", data, act.npc)
        if act.call in self._saved:
            self._saved.remove(act.call)
            self._stage.store.state.set_act(act.call, None)

    def _indexes(self, act: Act) -> list[tuple[dict[str, list[Act]], str]]:
        return [(self._by_npc, act.npc), *([(self._by_target, act.target.id)] if act.target else [])]


def _slot(record: ToolCall) -> tuple[str, str]:
    return record.npc, "travel" if record.name in TRAVELS else record.name


def _refusal(message: str) -> TownsfolkError:
    return TownsfolkError(ErrorCode.BAD_REQUEST, message)
