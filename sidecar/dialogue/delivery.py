"""How long a reply may be, how it begins, and the last directions that it is given."""

from dataclasses import replace

from sidecar.dialogue.account import Account
from sidecar.dialogue.briefing import Briefing
from sidecar.dialogue.sentences import sentence_ends
from sidecar.dialogue.speech import Delivery
from sidecar.dialogue.stance import asks_for_detail
from sidecar.dialogue.tools.telling import Steer

_BARK_TOKENS = 28
_BRIEF_SENTENCES = 2


def directed(briefing: Briefing, account: Account, steer: Steer) -> Briefing:
    npc = account.npc
    if briefing.stranger and (account.called or not account.plan.direction.is_free):
        briefing = replace(briefing, opening="", stranger="")  # the game's answer may be about them
    briefing = replace(briefing, opening=steer.opening or briefing.opening)
    if account.out_of_patience:
        return briefing.directed(steer.direction, npc.wording.send_away.format(player=npc.player))
    return briefing.directed(steer.direction, npc.wording.in_detail if _wants_detail(account) else "")


def delivery_for(account: Account) -> Delivery:
    plan, limits, briefing = account.plan, account.npc.persona.generation, account.briefing
    sentences = limits.max_sentences * (2 if _wants_detail(account) else 1)
    opening = briefing.opening if briefing else ""
    # Left to run on after a deal or a refusal, the model makes up prices and reasons.
    is_brief = plan.in_passing or account.screened or opening or plan.direction.closing
    authored_sentences = len(sentence_ends(f"{plan.direction.opening} A"))
    return Delivery(
        max_tokens=min(limits.max_tokens, _BARK_TOKENS) if plan.kind == "bark" else limits.max_tokens,
        max_sentences=(min(sentences, _BRIEF_SENTENCES) if is_brief else sentences) + authored_sentences,
        temperature=limits.temperature if plan.temperature is None else plan.temperature,
        seed=plan.seed_in_use,
        start=opening,
        background=plan.in_passing,
        distance=plan.distance or 0,
    )


def stand_in_for(account: Account) -> Delivery:
    """What an engine without a model says."""
    npc, heard = account.npc, account.plan.line or account.plan.about
    echo = npc.wording.stand_in if heard and not account.screened else npc.wording.stand_in_unprompted
    text = account.outcome.stand_in() if account.outcome else echo.format(name=npc.name, line=heard)
    return replace(delivery_for(account), start="", stand_in=text)


def _wants_detail(account: Account) -> bool:
    return not account.screened and asks_for_detail(account.plan.line)
