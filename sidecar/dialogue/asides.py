"""Short lines beside the conversation: what the NPC thinks, and what the player might say next."""

import asyncio
import contextlib
from dataclasses import replace

from sidecar.dialogue.briefing import Briefing, brief
from sidecar.dialogue.guard.review import SpeechGuard
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import lines
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.prompt import Script, spoken
from sidecar.dialogue.speech import Delivery, Speech, Unspeakable
from sidecar.dialogue.stage import Stage, Unavailable
from sidecar.inference.engine import EngineError, Message
from sidecar.inference.language_model import LanguageModel

_ASIDE_TOKENS = 28
_SUGGESTION_TURNS = 2


async def inner_thought(model: LanguageModel, briefing: Briefing, said: str, delivery: Delivery) -> str:
    wording = briefing.npc.wording
    script = briefing.script().followed_by(said, wording.thoughts)
    return await _aside(model, briefing, script, replace(delivery, start=wording.thoughts_start))


async def suggest_replies(stage: Stage, npc: Npc, count: int, seed: int) -> list[dict[str, str]]:
    """Authored choices first, then lines from the model, and last a way to leave."""
    offered = [{"text": npc.text(choice.text), "choice": choice.id} for choice in npc.choices]
    with contextlib.suppress(Unavailable, EngineError):
        mind, selection = await stage.mind_for(npc, stage.planned(npc, Plan("suggest")))
        briefing = await brief(selection.format, stage.store, stage.meaning, npc, Plan("say"))
        for start in npc.wording.reply_starts if selection.engine.info.has_model else ():
            if len(offered) >= max(1, count - 1):
                break
            delivery = Delivery(_ASIDE_TOKENS, 1, npc.persona.generation.temperature, seed, start=start)
            text = await _aside(mind.model, briefing, _as_the_player(briefing), delivery)
            if text and not text.endswith("…") and {"text": text} not in offered:
                offered.append({"text": text})
    return [*offered, {"text": npc.wording.farewell}][: max(count, len(npc.choices))]


def _as_the_player(briefing: Briefing) -> Script:
    """The conversation with the roles swapped. It holds only what the player has heard, so no secret can show."""
    npc = briefing.npc
    listener = npc.wording.separator.join(filter(None, [npc.name, npc.text(npc.persona.title)]))
    role = npc.wording.as_the_player.format(player=npc.player, listener=listener)
    wording = npc.wording
    messages = [Message("system", lines(npc.text(npc.settings.setting), role))]
    exchanges = [(turn.player, turn.text) for turn in briefing.turns[-_SUGGESTION_TURNS:]] or [("", wording.arrival)]
    for said, heard in exchanges:
        messages.append(Message("assistant", spoken(wording, npc.player_label, said)))
        messages.append(Message("user", spoken(wording, npc.name, heard)))
    return Script(briefing.chat_format, tuple(m for m in messages if m.content), "", npc.player_label, wording)


async def _aside(model: LanguageModel, briefing: Briefing, script: Script, delivery: Delivery) -> str:
    """An aside is never worth failing a turn for, so trouble gives an empty one."""
    delivery = replace(delivery, max_tokens=_ASIDE_TOKENS, max_sentences=1)
    speech = Speech(model, SpeechGuard(briefing, improvised=True, aside=True), delivery, lambda _: None)
    try:
        await asyncio.wait_for(speech.speak(script), briefing.npc.persona.generation.timeout)
    except (Unspeakable, EngineError, TimeoutError):
        return ""
    return speech.text
