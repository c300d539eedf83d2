"""What the NPCs around a turn take away from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bridge_protocol.requests import PLAYER
from sidecar.dialogue.account import Account
from sidecar.dialogue.npc import Npc
from sidecar.memory.memories import ORDINARY, Memories
from sidecar.world.talk.news import News
from sidecar.world.talk.secrets import Secrets

SMALL_TALK = 0.1  # too slight to be passed on, or brought up in a greeting
PASSED_ON = 0.5
_LATELY = 200


@dataclass
class Earshot:
    memories: Memories
    secrets: Secrets
    news: News | None = None  # what the line passes on
    knowing: Sequence[str] = ()  # who has the player's line already, or will record it in a turn of its own
    turn: Account | None = None  # once it has been heard

    def secret_test(self, npc: Npc) -> Callable[[str], bool]:
        return self.secrets.of(npc)

    def hear(self, account: Account) -> tuple[str, ...]:
        npc, plan, said = account.npc, account.plan, account.shown.text
        self.turn = account
        around = plan.company if plan.private else (*plan.company, *plan.hearers)
        hearers = tuple(each for each in dict.fromkeys(around) if each != npc.id)
        if plan.line and (listening := [each for each in hearers if each not in self.knowing]):
            self.memories.remember(listening, plan.line, speaker=PLAYER, secret=plan.private)
        if not hearers or not said or (not self.news and self._lowers_its_voice(account)):
            return hearers if plan.line else ()
        if news := self.news:
            text, origin, importance = news.text, news.origin or npc.name, max(news.importance, PASSED_ON)
        else:
            text, origin, importance = said, npc.name, SMALL_TALK if plan.in_passing else ORDINARY
        # A line that somebody says all day is remembered once.
        if fresh := _lacking(self.memories, hearers, text):
            self.memories.remember(
                fresh, text, speaker=npc.name, origin=origin, importance=importance, secret=plan.private
            )
        return hearers

    def _lowers_its_voice(self, account: Account) -> bool:
        """A secret may be put in other words, so it is enough that this line or the last brought one to mind."""
        npc, plan, briefing = account.npc, account.plan, account.briefing
        if plan.company or plan.in_passing:
            return not plan.private and self.secrets.of(npc)(account.shown.text)  # none was in its prompt
        in_mind = [plan.line]
        if briefing:
            last = [text for turn in briefing.turns[-1:] for text in (turn.player, turn.text)]
            in_mind += [*briefing.lore, *(memory.text for memory in briefing.memories), *last]
        return self.secrets.hinted_at(npc)(account.shown.text) or any(map(self.secrets.of(npc), in_mind))


def _lacking(memories: Memories, npc_ids: Sequence[str], text: str) -> list[str]:
    """Those who have not heard these very words lately."""
    lately = f"id IN (SELECT id FROM memories WHERE npc = ? ORDER BY id DESC LIMIT {_LATELY}) AND text = ? LIMIT 1"
    return [npc_id for npc_id in npc_ids if not memories.where(lately, npc_id, text)]
