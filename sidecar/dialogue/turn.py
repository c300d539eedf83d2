"""One turn, top to bottom."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event, Reply, Source
from sidecar.content.schema import Tool
from sidecar.dialogue import authored
from sidecar.dialogue.account import Account
from sidecar.dialogue.asides import inner_thought
from sidecar.dialogue.authored import one_of
from sidecar.dialogue.briefing import Briefing, brief
from sidecar.dialogue.cues import Repertoire
from sidecar.dialogue.delivery import delivery_for, directed, stand_in_for
from sidecar.dialogue.feelings import EFFECTS, Effect
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.guard.screen import Deflection
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.performance import Performance
from sidecar.dialogue.plan import Direction, Plan
from sidecar.dialogue.sentences import joined
from sidecar.dialogue.speech import Speech, Unspeakable
from sidecar.dialogue.stage import Mind, Stage, Unavailable
from sidecar.dialogue.stance import stance_by_words, stance_of
from sidecar.dialogue.tools.calls import Outcome
from sidecar.dialogue.tools.telling import Steer
from sidecar.inference.engine import EngineError

log = logging.getLogger(__name__)

_NO_MODEL = (ErrorCode.MODEL_MISSING, ErrorCode.MODEL_FAILED)


class Turn:
    def __init__(self, stage: Stage, npc: Npc, plan: Plan, emit: Callable[[Event], None]) -> None:
        self._stage, self._npc, self._emit = stage, npc, emit
        self._shown = Performance(Repertoire(npc, stage.meaning), emit)
        self._account = Account(npc, plan, self._shown)
        self._steer = Steer()
        self._chosen = ""  # the authored reply to the player's choice
        self.was_recited = False

    async def run(self) -> Reply:
        account = self._account
        try:
            await self._take_direction()
            if self._plan.direction.instruction or self._plan.direction.is_free:
                await self._answer_or_fall_back()
                self._add_closing()
                await self._shown.close(account.outcome.tool.name if account.outcome and account.outcome.ok else "")
                await self._think()
            else:
                self._recite_as_directed()
        except BaseException:
            # What the player saw happened. A turn that showed and did nothing leaves no trace.
            if self._shown.text or account.called:
                account.interrupted = True
                account.commit(self._stage)
            raise
        return account.reply(account.commit(self._stage))

    async def _take_direction(self) -> None:
        plan = self._plan
        if plan.director:
            plan = replace(plan, direction=await plan.director.direct(self._npc, plan, self._call))
            plan = replace(plan, line=plan.direction.heard or plan.line)
        if plan.choice is not None and not plan.direction.heard:
            plan, reply = authored.with_choice_resolved(self._npc, plan)
            self._chosen = one_of(self._npc, reply)
        self._account.plan = plan
        self._shown.repertoire.direct(plan.direction.action, plan.direction.emotion)

    def _recite_as_directed(self) -> None:
        """Needs neither model nor embedder, so a whole town can go through its flows at once."""
        self.was_recited = True
        self._react(stance_by_words(self._plan.line) or "neutral")
        self._account.source = "script"
        if line := one_of(self._npc, self._plan.direction.authored):
            self._shown.say(line)
            self._shown.end()

    async def _answer_or_fall_back(self) -> None:
        self._shown.think()
        try:
            async with asyncio.timeout(self._timeout) as self._deadline:
                try:
                    await self._answer()
                except EngineError as error:
                    if self._shown.text or error.final:
                        raise
                    await self._answer()
        except TimeoutError:
            self._fall_back(f"timeout: no reply within {self._timeout:g} s")
        except EngineError as error:
            self._fall_back(f"engine_error: {error}")
        except Unspeakable as error:
            self._fall_back(f"guard: {error}")
        except Unavailable as error:
            self._fall_back(str(error))
        except TownsfolkError as error:
            # What must go the designer's way goes on with no model installed.
            if error.code not in _NO_MODEL or self._plan.direction == Direction():
                raise
            self._fall_back(f"engine_error: {error.message}")

    async def _answer(self) -> None:
        stage, npc, plan, account = self._stage, self._npc, self._plan, self._account
        await self._take_in_line()
        if line := authored.greeting(stage, npc) if plan.kind == "greet" and plan.direction.is_free else self._chosen:
            return self._recite(line, "script")
        mind, selection = await stage.mind_for(npc, plan)
        account.model, has_model = mind.model, selection.engine.info.has_model
        if not has_model and (line := one_of(npc, plan.direction.authored)):
            return self._recite(line, "script")
        briefing = await brief(selection.format, stage.store, stage.meaning, npc, plan, account.context_free)
        if not plan.in_passing:
            mind.model.focus_on(briefing.script().prompt())
        deflection = await mind.screen.check(briefing, plan.seed_in_use) if plan.line and not plan.choice else None
        if not plan.direction.is_free:
            self._steer = Steer(plan.direction.instruction, plan.direction.opening)
        elif plan.line and (not deflection or deflection.yields_to_tools):
            await self._call_tool_if_asked(mind, briefing)
            if account.outcome and (line := one_of(npc, account.outcome.line)):
                return self._recite(line, "script")
        if deflection and not account.called:
            briefing = self._turn_away(deflection)
            if line := one_of(npc, plan.direction.authored) or deflection.authored:
                return self._recite(line, "script")
        return await self._improvise(mind, directed(briefing, account, self._steer), has_model)

    def _turn_away(self, deflection: Deflection) -> Briefing:
        self._account.screened, self._steer = deflection.kind, Steer(opening=deflection.opening)
        if not self._account.offended:
            # The NPC never hears this line, so it earns nothing, though an offensive one costs.
            self._react("insult" if deflection.kind in ("slur", "sexual") else "neutral")
        return deflection.briefing

    async def _take_in_line(self) -> None:
        await self._stage.embedder_settled.wait()
        await self._shown.repertoire.learn_labels()
        if self._plan.line:
            self._react(await stance_of(self._stage.meaning, self._plan.line))

    def _add_closing(self) -> None:
        if not self._account.out_of_patience and (closing := one_of(self._npc, self._plan.direction.closing)):
            self._shown.say(joined(self._shown.text, closing).removeprefix(self._shown.text))

    async def _think(self) -> None:
        account = self._account
        improvised = account.source == "model" and not account.interrupted
        if self._plan.thoughts and improvised and account.model and account.briefing:
            delivery = delivery_for(account)
            account.thoughts = await inner_thought(account.model, account.briefing, self._shown.text, delivery)

    def _react(self, stance: str) -> None:
        self._account.stance = stance
        self._shown.repertoire.reaction = EFFECTS.get(stance, Effect(0)).emotion

    async def _call(self, tool: Tool, arguments: dict[str, Any], holds_a_secret: bool) -> Outcome:
        self._account.called = True
        in_confidence = holds_a_secret or self._plan.is_confidential
        self._account.outcome = await self._stage.calls.make(self._npc, tool, arguments, self._emit, in_confidence)
        return self._account.outcome

    async def _call_tool_if_asked(self, mind: Mind, briefing: Briefing) -> None:
        stage, account = self._stage, self._account
        if account.called:
            return  # a retry never calls again
        decision = await mind.router.decide(briefing, stage.toolbox.available(self._npc))
        self._steer = decision.steer
        if decision.tool:
            self._deadline.reschedule(None)  # the game has a timeout of its own
            outcome = await self._call(decision.tool, decision.arguments, holds_a_secret=False)
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._timeout)
            self._steer = outcome.steer(self._npc)

    async def _improvise(self, mind: Mind, briefing: Briefing, has_model: bool) -> None:
        stage, plan, account = self._stage, self._plan, self._account
        account.briefing, script = briefing, briefing.script()
        cacheable = has_model and account.context_free and not (briefing.memories or plan.company)
        key = (self._npc.id, self._npc.version, mind.model.options, script.messages, plan.seed, plan.temperature)
        if cacheable and (cached := stage.replies.get(key)):
            return self._recite(cached, "cache")
        account.source = "model" if has_model else "script"
        delivery = (delivery_for if has_model else stand_in_for)(account)
        account.speech = Speech(mind.model, SpeechGuard(briefing, has_model), delivery, self._shown.say)
        await account.speech.speak(script)
        return stage.replies.put(key, self._shown.text) if cacheable else None

    def _recite(self, text: str, source: Source) -> None:
        self._account.source = source
        self._shown.say(text)

    def _fall_back(self, reason: str) -> None:
        npc, plan = self._npc, self._plan
        log.log(logging.INFO if reason.startswith("routed") else logging.WARNING, "%s: %s", npc.id, reason)
        self._account.reason = reason
        if self._shown.text:
            self._account.interrupted = True
        elif line := one_of(self._npc, plan.direction.authored) or self._steer.fallback:
            self._recite(line, "fallback")
        elif plan.direction.closing:
            self._account.source = "fallback"  # the way back to the flow is answer enough
        else:
            self._recite(authored.last_resort(npc, plan), "fallback")

    @property
    def _plan(self) -> Plan:
        return self._account.plan

    @property
    def _timeout(self) -> float:
        return self._plan.timeout or self._npc.persona.generation.timeout
