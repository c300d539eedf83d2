"""One turn, top to bottom."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event, Reply, Source
from sidecar.content.schema import Tool
from sidecar.dialogue.account import Account
from sidecar.dialogue.asides import inner_thought
from sidecar.dialogue.briefing import Briefing, brief
from sidecar.dialogue.cues import Repertoire
from sidecar.dialogue.feelings import EFFECTS, Effect
from sidecar.dialogue.guard.offence import decent
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.performance import Performance
from sidecar.dialogue.plan import Direction, Plan
from sidecar.dialogue.sentences import joined
from sidecar.dialogue.speech import Delivery, Speech, Unspeakable
from sidecar.dialogue.stage import Mind, Stage, Unavailable
from sidecar.dialogue.stance import asks_for_detail, stance_by_words, stance_of
from sidecar.dialogue.tools.calls import Outcome
from sidecar.dialogue.tools.telling import Steer
from sidecar.inference.engine import EngineError

log = logging.getLogger(__name__)

_BARK_TOKENS = 28
_BRIEF_SENTENCES = 2
_NO_MODEL = (ErrorCode.MODEL_MISSING, ErrorCode.MODEL_FAILED)


class Turn:
    def __init__(self, stage: Stage, npc: Npc, plan: Plan, emit: Callable[[Event], None]) -> None:
        self._stage, self._npc, self._emit = stage, npc, emit
        self._shown = Performance(Repertoire(npc, stage.meaning), emit)
        self._account = Account(npc, plan, self._shown)
        self._steer = Steer()
        self._chosen_reply = ""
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
            plan, self._chosen_reply = _with_choice_resolved(self._npc, plan)
        self._account.plan = plan
        self._shown.repertoire.direct(plan.direction.action, plan.direction.emotion)

    def _recite_as_directed(self) -> None:
        """Needs neither model nor embedder, so a whole town can go through its flows at once."""
        self.was_recited = True
        self._react(stance_by_words(self._plan.line) or "neutral")
        self._account.source = "script"
        if line := self._one_of([self._plan.direction.authored]):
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
        stage, plan, account = self._stage, self._plan, self._account
        await self._take_in_line()
        if authored := self._one_of([self._chosen_reply]) or self._authored_greeting():
            return self._recite(authored, "script")
        mind, selection = await stage.mind_for(self._npc, plan)
        account.model, has_model = mind.model, selection.engine.info.has_model
        if plan.direction.authored and not has_model:
            return self._recite(self._one_of([plan.direction.authored]), "script")
        briefing = await brief(selection.format, stage.store, stage.meaning, self._npc, plan, account.context_free)
        if not plan.in_passing:
            mind.model.focus_on(briefing.script().prompt())
        deflection = await mind.screen.check(briefing, plan.seed_in_use) if plan.line and not plan.choice else None
        if not plan.direction.is_free:
            self._steer = Steer(plan.direction.instruction, plan.direction.opening)
        elif plan.line and (not deflection or deflection.yields_to_tools):
            await self._call_tool_if_asked(mind, briefing)
            if account.outcome and (line := self._one_of([account.outcome.line])):
                return self._recite(line, "script")
        if deflection and not account.called:
            account.screened, briefing = deflection.kind, deflection.briefing
            if not account.offended:
                # The NPC never hears this line, so it earns nothing, though an offensive one costs.
                self._react("insult" if deflection.kind in ("slur", "sexual") else "neutral")
            self._steer = Steer(opening=deflection.opening)
            if authored := self._one_of([plan.direction.authored]) or deflection.authored:
                return self._recite(authored, "script")
        return await self._improvise(mind, self._directed(briefing), has_model)

    async def _take_in_line(self) -> None:
        await self._stage.embedder_settled.wait()
        await self._shown.repertoire.learn_labels()
        if self._plan.line:
            self._react(await stance_of(self._stage.meaning, self._plan.line))

    def _add_closing(self) -> None:
        if not self._account.out_of_patience and (closing := self._one_of([self._plan.direction.closing])):
            self._shown.say(joined(self._shown.text, closing).removeprefix(self._shown.text))

    async def _think(self) -> None:
        account = self._account
        improvised = account.source == "model" and not account.interrupted
        if self._plan.thoughts and improvised and account.model and account.briefing:
            account.thoughts = await inner_thought(account.model, account.briefing, self._shown.text, self._delivery())

    def _react(self, stance: str) -> None:
        self._account.stance = stance
        self._shown.repertoire.reaction = EFFECTS.get(stance, Effect(0)).emotion

    async def _call(self, tool: Tool, arguments: dict[str, Any]) -> Outcome:
        self._account.called = True
        self._account.outcome = await self._stage.calls.make(self._npc, tool, arguments, self._emit)
        return self._account.outcome

    async def _call_tool_if_asked(self, mind: Mind, briefing: Briefing) -> None:
        stage, account = self._stage, self._account
        if account.called:
            return  # a retry never calls again
        decision = await mind.router.decide(briefing, stage.toolbox.available(self._npc))
        self._steer = decision.steer
        if decision.tool:
            self._deadline.reschedule(None)  # the game has a timeout of its own
            outcome = await self._call(decision.tool, decision.arguments)
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._timeout)
            self._steer = outcome.steer(self._npc)

    def _directed(self, briefing: Briefing) -> Briefing:
        wording = self._npc.wording
        if self._account.out_of_patience:
            return briefing.directed(self._steer.direction, wording.send_away.format(player=self._npc.player))
        return briefing.directed(self._steer.direction, wording.in_detail if self._wants_detail else "")

    async def _improvise(self, mind: Mind, briefing: Briefing, has_model: bool) -> None:
        stage, plan, account = self._stage, self._plan, self._account
        account.briefing, script = briefing, briefing.script()
        cacheable = has_model and account.context_free and not (briefing.memories or plan.company)
        key = (self._npc.id, self._npc.version, mind.model.options, script.messages, plan.seed, plan.temperature)
        if cacheable and (cached := stage.replies.get(key)):
            return self._recite(cached, "cache")
        account.source = "model" if has_model else "script"
        delivery = self._delivery() if has_model else self._stand_in()
        account.speech = Speech(mind.model, SpeechGuard(briefing, has_model), delivery, self._shown.say)
        await account.speech.speak(script)
        return stage.replies.put(key, self._shown.text) if cacheable else None

    def _delivery(self) -> Delivery:
        plan, limits = self._plan, self._npc.persona.generation
        in_passing = plan.in_passing
        sentences = limits.max_sentences * (2 if self._wants_detail else 1)
        # Left to run on after a deal or a refusal, the model makes up prices and reasons.
        opening = self._steer.opening or (briefing.opening if (briefing := self._account.briefing) else "")
        is_brief = in_passing or self._account.screened or opening or plan.direction.closing
        return Delivery(
            max_tokens=min(limits.max_tokens, _BARK_TOKENS) if plan.kind == "bark" else limits.max_tokens,
            max_sentences=min(sentences, _BRIEF_SENTENCES) if is_brief else sentences,
            temperature=limits.temperature if plan.temperature is None else plan.temperature,
            seed=plan.seed_in_use,
            start=opening,
            background=in_passing,
            distance=plan.distance or 0,
        )

    def _stand_in(self) -> Delivery:
        npc, heard, outcome = self._npc, self._plan.line or self._plan.about, self._account.outcome
        echo = npc.wording.stand_in if heard and not self._account.screened else npc.wording.stand_in_unprompted
        text = outcome.stand_in() if outcome else echo.format(name=npc.name, line=heard)
        return replace(self._delivery(), start="", stand_in=text)

    def _authored_greeting(self) -> str:
        """An NPC with something to bring up does that instead, if there is a model to say it."""
        npc, stage = self._npc, self._stage
        greeting = self._one_of(npc.texts(npc.persona.greetings)) if self._plan.kind == "greet" else ""
        remembers = greeting and stage.can_improvise and stage.store.recall.for_greeting(npc.id, language=npc.language)
        return "" if remembers else greeting

    def _recite(self, text: str, source: Source) -> None:
        self._account.source = source
        self._shown.say(text)

    def _fall_back(self, reason: str) -> None:
        npc, plan = self._npc, self._plan
        log.log(logging.INFO if reason.startswith("routed") else logging.WARNING, "%s: %s", npc.id, reason)
        self._account.reason = reason
        if self._shown.text:
            self._account.interrupted = True
        elif line := self._one_of([plan.direction.authored]) or self._steer.fallback:
            self._recite(line, "fallback")
        elif plan.direction.closing:
            self._account.source = "fallback"  # the way back to the flow is answer enough
        else:
            fitting = npc.persona.barks if plan.in_passing else npc.persona.greetings if plan.kind == "greet" else ()
            line = self._one_of(npc.texts(fitting), plan.seed_in_use if plan.in_passing else 0)
            self._recite(line or self._one_of(npc.fallback_lines) or npc.wording.fallback_lines[0], "fallback")

    def _one_of(self, lines: list[str], shift: int = 0) -> str:
        """Authored lines take turns. They may be a mod's, so the guard's word lists apply to them too."""
        lines = decent(self._npc, [line for line in lines if line])
        return lines[(self._npc.feelings.turns + shift) % len(lines)] if lines else ""

    @property
    def _plan(self) -> Plan:
        return self._account.plan

    @property
    def _timeout(self) -> float:
        return self._plan.timeout or self._npc.persona.generation.timeout

    @property
    def _wants_detail(self) -> bool:
        return not self._account.screened and asks_for_detail(self._plan.line)


def _with_choice_resolved(npc: Npc, plan: Plan) -> tuple[Plan, str]:
    """The plan with the chosen line in it, and the authored reply to that line if there is one."""
    offered = {choice.id: choice for choice in npc.choices}
    if plan.choice not in offered:
        raise TownsfolkError(
            ErrorCode.BAD_REQUEST,
            f"`{npc.id}` offers no choice `{plan.choice}` now. Offered: {', '.join(offered) or 'none'}.",
        )
    return replace(plan, line=npc.text(offered[plan.choice].text)), npc.text(offered[plan.choice].reply)
