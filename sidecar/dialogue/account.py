"""What happened in a turn, and the three forms that it takes: a record in the save, a reply, and a trace."""

import time
import zlib
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge_protocol.replies import FlowStatus, Reply, Source
from sidecar.dialogue import feelings
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.gist import gist, gives_away
from sidecar.dialogue.history import echoes_of_persona
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.performance import Performance
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.sentences import speaking_time
from sidecar.dialogue.speech import Speech
from sidecar.dialogue.stage import Stage
from sidecar.dialogue.tools.calls import Outcome
from sidecar.inference.language_model import LanguageModel

_PATIENCE = 3  # offences in one conversation


@dataclass
class Account:
    """Filled in as the turn goes, so that it can be committed wherever the turn stops."""

    npc: Npc
    plan: Plan
    shown: Performance
    source: Source = "model"
    reason: str | None = None
    interrupted: bool = False
    stance: str = "neutral"
    screened: str = ""
    called: bool = False
    outcome: Outcome | None = None
    briefing: Briefing | None = None
    speech: Speech | None = None
    model: LanguageModel | None = None
    flow: FlowStatus | None = None
    heard_by: tuple[str, ...] = ()
    thoughts: str = ""
    began: float = field(default_factory=time.perf_counter)

    @property
    def context_free(self) -> bool:
        return self.plan.kind == "greet" or self.stance == "greeting"

    @property
    def offended(self) -> bool:
        return self.stance in ("insult", "threat")

    @property
    def out_of_patience(self) -> bool:
        return self.offended and self.npc.feelings.offences + 1 >= _PATIENCE

    @property
    def ends_conversation(self) -> bool:
        return self.stance == "farewell" or self.out_of_patience

    def commit(self, stage: Stage) -> Npc:
        """Returns the NPC as the turn leaves it. Feelings are read afresh: the game may have set them meanwhile."""
        with stage.store.transaction():
            if self.plan.director:
                self.flow = self.plan.director.commit()
            if self.plan.line or self.shown.text or self.called:
                return self._record(stage)
        return self.npc

    def _record(self, stage: Stage) -> Npc:
        plan, model = self.plan, self.model or stage.model
        selection = model.selection
        before = replace(self.npc, feelings=stage.cast.feelings_of(self.npc.id))
        after = before if plan.in_passing else replace(before, feelings=self._feelings_after(before))
        tells_a_secret = self._tells_a_secret()
        detail = {
            "turn": before.feelings.turns,
            "seed": plan.seed_in_use,
            "seeded": plan.seed is not None,
            "temperature": plan.temperature,
            "model": model.name,
            "engine": selection and selection.engine.info.engine,
            "content_version": before.version,
            "language": stage.cast.language,
            "source": self.source,
            "reason": self.reason,
            "action": self.shown.cue.action,
            "emotion": self.shown.cue.emotion,
            "affinity": after.affinity.score,
            "about": plan.about,
            "choice": plan.choice,
            "flow": self.flow and self.flow.id,
            "state": self.flow and self.flow.state,
            "ended": self.flow and self.flow.ended,
            "distance": plan.distance,
            "hearers": plan.hearers,
            "private": plan.private,
            "secret": tells_a_secret,
            "company": plan.company,
            **plan.logged,
            "screened": self.screened,
            "called": self.called,
            "context_free": self.context_free,
            "open_secrets": len(self.npc.open_secrets) or None,
            "echoes": ""
            if self.shown.text == plan.direction.authored
            else echoes_of_persona(self.npc, self.shown.text),
        }
        stage.store.log.record_turn(
            before.id,
            plan.kind,
            plan.line,
            self.shown.text,
            interrupted=self.interrupted,
            set_aside=bool(self.screened),
            secret=plan.private or tells_a_secret,
            detail={
                name: value for name, value in detail.items() if value not in ("", None, ()) and value is not False
            },
            state=msgspec.to_builtins(after.feelings),
        )
        if plan.audience and not self.screened:
            self.heard_by = plan.audience.hear(self)
        return after

    def reply(self, after: Npc) -> Reply:
        return Reply(
            text=self.shown.text,
            action=self.shown.cue.action,
            emotion=self.shown.cue.emotion,
            thoughts=self.thoughts,
            duration=speaking_time(self.shown.text),
            affinity=after.affinity,
            mood=after.mood,
            source=self.source,
            interrupted=self.interrupted,
            ends_conversation=self.ends_conversation,
            reason=self.reason,
            flow=self.flow,
            heard_by=self.heard_by,
            trace=self._trace() if self.plan.trace else None,
        )

    def _tells_a_secret(self) -> bool:
        """Kept with the turn, since the persona's secret may be reworded or removed later."""
        asked_about = self.briefing.lore if self.briefing else ()
        return any(each in asked_about or gives_away(gist(each), self.shown.text) for each in self.npc.open_secrets)

    def _feelings_after(self, npc: Npc) -> feelings.Feelings:
        felt = npc.feelings.after_turn()
        dealt = self.outcome and self.outcome.is_deal and not self.offended
        if effect := feelings.EFFECTS.get("deal" if dealt else self.stance):
            digest = zlib.crc32("".join(filter(str.isalnum, self.plan.line.lower())).encode())
            felt, effect = feelings.worn_down(felt, effect, digest, npc.time)
            felt = feelings.moved(felt, npc.score, npc.trust, effect)
            if effect.emotion and effect.affinity:
                felt = felt.stirred_to(self.shown.repertoire.emotion_named(effect.emotion) or effect.emotion)
        return felt.after_parting() if self.ends_conversation else felt

    def _trace(self) -> dict[str, Any]:
        briefing, speech = self.briefing, self.speech
        script = briefing and briefing.script()
        prompt = script and script.prompt()
        return {
            "prompt": prompt.text if prompt else "",
            "prepared": script.prepared if script else "",
            "model": self.model and self.model.name,
            "prompt_tokens": len(prompt.tokens) if prompt else 0,
            "memories": msgspec.to_builtins(list(briefing.memories) if briefing else []),
            "lore": list(briefing.lore) if briefing else [],
            "stance": self.stance,
            "screened": self.screened,
            "faults": speech.faults if speech else [],
            "seed": self.plan.seed_in_use,
            "tokens": speech.tokens if speech else 0,
            "timings": {
                "first_text_ms": 1000 * ((self.shown.first_text_at or self.began) - self.began),
                "total_ms": 1000 * (time.perf_counter() - self.began),
            },
        }
