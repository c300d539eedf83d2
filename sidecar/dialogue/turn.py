"""One turn, top to bottom."""

import asyncio
import logging
import time
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event, Reply
from sidecar.dialogue import feelings, sentences
from sidecar.dialogue.asides import inner_thought
from sidecar.dialogue.briefing import Briefing, brief
from sidecar.dialogue.cues import Repertoire
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.performance import Performance
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.speech import Delivery, Speech, Unspeakable
from sidecar.dialogue.stage import Stage, Unavailable
from sidecar.dialogue.stance import asks_for_detail, stance_of
from sidecar.dialogue.tools.calls import Outcome
from sidecar.dialogue.tools.telling import Steer
from sidecar.inference.worker import EngineError

log = logging.getLogger(__name__)

_PATIENCE = 3  # offences in one conversation
_DETAIL_FACTOR = 2


class Turn:
    def __init__(self, stage: Stage, npc: Npc, plan: Plan, emit: Callable[[Event], None]) -> None:
        self._stage, self._npc, self._emit = stage, npc, emit
        self._plan, self._authored = _with_choice_resolved(npc, plan)
        self._repertoire = Repertoire(npc, stage.meaning)
        self._shown = Performance(self._repertoire, emit)
        self._source: Literal["model", "cache", "script", "fallback"] = "model"
        self._stance = "neutral"
        self._reason: str | None = None
        self._interrupted = self._called = False
        self._screened = ""
        self._outcome: Outcome | None = None
        self._steer = Steer()
        self._briefing: Briefing | None = None
        self._speech: Speech | None = None
        self._began = time.perf_counter()

    async def run(self) -> Reply:
        self._shown.think()
        try:
            await self._answer_or_fall_back()
            deed = self._outcome.tool.name.replace("_", " ") if self._outcome and self._outcome.ok else ""
            await self._repertoire.sense(self._shown.text, deed)
            self._shown.close()
            thoughts = await self._thoughts()
        except BaseException:
            # What the player saw happened. A turn that showed and did nothing leaves no trace.
            if self._shown.text or self._called:
                self._interrupted = True
                self._commit()
            raise
        return self._reply(self._commit(), thoughts)

    async def _answer_or_fall_back(self) -> None:
        try:
            async with asyncio.timeout(self._timeout) as self._deadline:
                try:
                    await self._answer()
                except EngineError:
                    if self._shown.text:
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

    async def _answer(self) -> None:
        await self._take_in_line()
        if authored := self._authored or self._authored_greeting():
            return self._recite(authored, "script")
        stage, plan = self._stage, self._plan
        selection = await stage.usable_model()
        briefing = await brief(selection.format, stage.store, stage.meaning, self._npc, plan, self._context_free)
        if plan.kind != "bark":
            stage.model.focus_on(briefing.script().prompt())
        if plan.kind == "say":
            if not plan.choice and (deflection := await stage.screen.check(briefing, plan.seed_in_use)):
                self._screened, briefing = deflection.kind, deflection.briefing
                if deflection.authored:
                    return self._recite(deflection.authored, "script")
            else:
                briefing = await self._act(briefing)
        return await self._improvise(self._directed(briefing), selection.engine.info.has_model)

    async def _take_in_line(self) -> None:
        await self._stage.embedder_settled.wait()
        await self._repertoire.learn_labels()
        if self._plan.kind == "say":
            self._stance = await stance_of(self._stage.meaning, self._plan.line)
            self._repertoire.reaction = feelings.EFFECTS.get(self._stance, feelings.Effect(0)).emotion

    async def _act(self, briefing: Briefing) -> Briefing:
        """Calls the tool that the line asks for, if any, and never a second time on a retry."""
        stage = self._stage
        if not self._outcome:
            decision = await stage.router.decide(briefing, stage.toolbox.available(self._npc))
            if not decision.tool:
                self._steer = decision.steer
                return briefing.directed(self._steer.direction)
            self._called = True
            self._deadline.reschedule(None)  # the game has a timeout of its own
            self._outcome = await stage.calls.make(self._npc, decision.tool, decision.arguments, self._emit)
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._timeout)
        self._steer = self._outcome.steer(self._npc)
        return briefing.directed(self._steer.direction)

    def _directed(self, briefing: Briefing) -> Briefing:
        if self._out_of_patience:
            return briefing.directed(self._npc.wording.send_away.format(player=self._npc.player))
        return briefing.directed(self._npc.wording.in_detail if self._wants_detail else "")

    async def _improvise(self, briefing: Briefing, has_model: bool) -> None:
        stage, plan = self._stage, self._plan
        self._briefing = briefing
        script = briefing.script()
        cacheable = has_model and self._context_free and not briefing.memories
        key = (self._npc.id, self._npc.version, stage.model.options, script.messages, plan.seed, plan.temperature)
        if cacheable and (cached := stage.replies.get(key)):
            return self._recite(cached, "cache")
        self._source = "model" if has_model else "script"
        delivery = self._delivery() if has_model else self._stand_in()
        self._speech = Speech(stage.model, SpeechGuard(briefing, has_model), delivery, self._shown.say)
        await self._speech.speak(script)
        return stage.replies.put(key, self._shown.text) if cacheable else None

    def _delivery(self) -> Delivery:
        plan, limits = self._plan, self._npc.persona.generation
        in_passing = plan.kind == "bark"
        return Delivery(
            max_tokens=min(limits.max_tokens, 32) if in_passing else limits.max_tokens,
            max_sentences=2 if in_passing else limits.max_sentences * (_DETAIL_FACTOR if self._wants_detail else 1),
            temperature=limits.temperature if plan.temperature is None else plan.temperature,
            seed=plan.seed_in_use,
            start=self._steer.opening,
            background=in_passing,
            distance=plan.distance,
        )

    def _stand_in(self) -> Delivery:
        npc, heard = self._npc, self._plan.line or self._plan.about
        text = (npc.wording.stand_in if heard else npc.wording.stand_in_unprompted).format(name=npc.name, line=heard)
        return replace(self._delivery(), start="", stand_in=self._outcome.stand_in() if self._outcome else text)

    def _authored_greeting(self) -> str:
        greetings = self._npc.texts(self._npc.persona.greetings) if self._plan.kind == "greet" else []
        remembers = greetings and self._stage.store.recall.for_greeting(self._npc.id, language=self._npc.language)
        return self._one_of(greetings) if greetings and not (remembers and self._stage.can_improvise) else ""

    def _recite(self, text: str, source: Literal["cache", "script", "fallback"]) -> None:
        self._source = source
        self._shown.say(text)

    def _fall_back(self, reason: str) -> None:
        log.warning("%s: %s", self._npc.id, reason)
        self._reason = reason
        if self._shown.text:
            self._interrupted = True
        else:
            self._recite(self._steer.fallback or self._one_of(self._npc.fallback_lines), "fallback")

    def _one_of(self, lines: list[str]) -> str:
        return lines[((self._plan.seed or 0) + self._npc.feelings.turns) % len(lines)]

    async def _thoughts(self) -> str:
        if not (self._plan.thoughts and self._briefing and self._source == "model" and not self._interrupted):
            return ""
        return await inner_thought(self._stage.model, self._briefing, self._shown.text, self._delivery())

    def _commit(self) -> Npc:
        """Feelings are read afresh, since the game may have set them while the NPC spoke."""
        stage, plan = self._stage, self._plan
        now = replace(self._npc, feelings=stage.cast.feelings_of(self._npc.id))
        after = now if plan.kind == "bark" else self._moved(now)
        detail = {
            "turn": now.feelings.turns,
            "seed": plan.seed_in_use,
            "temperature": plan.temperature,
            "model": stage.model.options and stage.model.options.model,
            "content_version": now.version,
            "source": self._source,
            "action": self._shown.cue.action,
            "emotion": self._shown.cue.emotion,
            "about": plan.about,
            "choice": plan.choice,
            "screened": self._screened,
            "called": self._called,
            "context_free": self._context_free,
        }
        stage.store.log.record_turn(
            now.id,
            plan.kind,
            plan.line,
            self._shown.text,
            interrupted=self._interrupted,
            detail={name: value for name, value in detail.items() if value not in ("", None) and value is not False},
            state=msgspec.to_builtins(after.feelings),
        )
        return after

    def _moved(self, npc: Npc) -> Npc:
        felt = npc.feelings.after_turn()
        dealt = self._outcome and self._outcome.ok and self._stance not in ("insult", "threat")
        if effect := feelings.EFFECTS.get("deal" if dealt else self._stance):
            digest = zlib.crc32("".join(filter(str.isalnum, self._plan.line.lower())).encode())
            felt, effect = feelings.worn_down(felt, effect, digest, npc.time)
            felt = feelings.moved(felt, npc.score, npc.trust, effect)
            if effect.emotion and effect.affinity:
                mood = self._repertoire.emotion_named(effect.emotion) or effect.emotion
                felt = msgspec.structs.replace(felt, stirred=mood, stirred_turns=feelings.MOOD_TURNS)
        return replace(npc, feelings=felt.after_parting() if self._ends_conversation else felt)

    def _reply(self, npc: Npc, thoughts: str) -> Reply:
        return Reply(
            text=self._shown.text,
            action=self._shown.cue.action,
            emotion=self._shown.cue.emotion,
            thoughts=thoughts,
            duration=sentences.speaking_time(self._shown.text),
            affinity=npc.affinity,
            mood=npc.mood,
            source=self._source,
            interrupted=self._interrupted,
            ends_conversation=self._ends_conversation,
            reason=self._reason,
            trace=self._trace() if self._plan.trace else None,
        )

    def _trace(self) -> dict[str, Any]:
        briefing, speech = self._briefing, self._speech
        script = briefing and briefing.script()
        prompt = script and script.prompt()
        return {
            "prompt": prompt.text if prompt else "",
            "prepared": script.prepared if script else "",
            "prompt_tokens": len(prompt.tokens) if prompt else 0,
            "memories": msgspec.to_builtins(list(briefing.memories) if briefing else []),
            "lore": list(briefing.lore) if briefing else [],
            "stance": self._stance,
            "screened": self._screened,
            "faults": speech.faults if speech else [],
            "seed": self._plan.seed_in_use,
            "tokens": speech.tokens if speech else 0,
            "timings": {
                "first_text_ms": 1000 * ((self._shown.first_text_at or self._began) - self._began),
                "total_ms": 1000 * (time.perf_counter() - self._began),
            },
        }

    @property
    def _timeout(self) -> float:
        return self._plan.timeout or self._npc.persona.generation.timeout

    @property
    def _context_free(self) -> bool:
        return self._plan.kind == "greet" or self._stance == "greeting"

    @property
    def _wants_detail(self) -> bool:
        return not self._screened and asks_for_detail(self._plan.line)

    @property
    def _out_of_patience(self) -> bool:
        return self._stance in ("insult", "threat") and self._npc.feelings.offences + 1 >= _PATIENCE

    @property
    def _ends_conversation(self) -> bool:
        return self._stance == "farewell" or self._out_of_patience


def _with_choice_resolved(npc: Npc, plan: Plan) -> tuple[Plan, str]:
    """The plan with the chosen line in it, and the authored reply to that line if there is one."""
    if plan.choice is None:
        return plan, ""
    offered = {choice.id: choice for choice in npc.persona.choices if npc.allows(choice.when)}
    if plan.choice not in offered:
        raise TownsfolkError(
            ErrorCode.BAD_REQUEST,
            f"`{npc.id}` offers no choice `{plan.choice}` now. Offered: {', '.join(offered) or 'none'}.",
        )
    return replace(plan, line=npc.text(offered[plan.choice].text)), npc.text(offered[plan.choice].reply)
