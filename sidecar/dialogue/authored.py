"""Picks among the lines that an author wrote. They may be a mod's, so the guard's word lists apply to them too."""

from msgspec.structs import replace

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.dialogue.guard.offence import decent
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.dialogue.stage import Stage


def one_of(npc: Npc, *lines: str, shift: int = 0) -> str:
    """They take turns. Empty if none may be spoken."""
    fit = decent(npc, filter(None, lines))
    return fit[(npc.feelings.turns + shift) % len(fit)] if fit else ""


def greeting(stage: Stage, npc: Npc) -> str:
    """An NPC with something to bring up does that instead, if there is a model to say it."""
    line = one_of(npc, *npc.texts(npc.persona.greetings))
    remembers = line and stage.can_improvise and stage.store.recall.for_greeting(npc.id, language=npc.language)
    return "" if remembers else line


def last_resort(npc: Npc, plan: Plan) -> str:
    fitting = npc.persona.barks if plan.in_passing else npc.persona.greetings if plan.kind == "greet" else ()
    line = one_of(npc, *npc.texts(fitting), shift=plan.seed_in_use if plan.in_passing else 0)
    return line or one_of(npc, *npc.fallback_lines) or npc.wording.fallback_lines[0]


def with_choice_resolved(npc: Npc, plan: Plan) -> tuple[Plan, str]:
    """The plan with the chosen line in it, and the authored reply to that line if there is one."""
    offered = {choice.id: choice for choice in npc.choices}
    if plan.choice not in offered:
        raise TownsfolkError(
            ErrorCode.BAD_REQUEST,
            f"`{npc.id}` offers no choice `{plan.choice}` now. Offered: {', '.join(offered) or 'none'}.",
        )
    return replace(plan, line=npc.text(offered[plan.choice].text)), npc.text(offered[plan.choice].reply)
