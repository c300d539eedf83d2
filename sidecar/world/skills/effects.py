"""Carries out what a skill asked for: all of it, or none."""

from bridge_protocol.errors import TownsfolkError
from sidecar.content import pick
from sidecar.content.skills import SkillCode
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Direction, Plan
from sidecar.dialogue.sentences import joined
from sidecar.world.bus import FACTS_CHANGED, Bus
from sidecar.world.floor import Floor
from sidecar.world.skills.process import Fault
from sidecar.world.skills.reports import Remembered, Report, Spoken


class Effects:
    """Making one checks them against the town as it now is."""

    def __init__(
        self, floor: Floor, bus: Bus, skill: SkillCode, report: Report, npc_id: str | None, secret: bool
    ) -> None:
        self._floor, self._bus, self._skill, self._npc_id = floor, bus, skill, npc_id
        self.report, self._secret = report, secret
        self._lines: dict[str, list[str]] = {}
        for npc, text in map(self._in_words, report.lines):
            self._lines.setdefault(npc, []).append(text)
        self._memories = [(*self._in_words(memory), memory.importance) for memory in report.memories]
        self._events = [(each, self._npc(each.npc).id if each.npc else npc_id) for each in report.events]

    def take_line(self, npc_id: str) -> str:
        """For a caller that will have the NPC say it."""
        return joined(*self._lines.pop(npc_id, ()))

    def record(self) -> None:
        """Runs inside a transaction. None of it is logged as the game's doing, since a replay runs the skill again."""
        store = self._floor.stage.store
        store.state.set_skill_state(self._skill.id, self.report.state or None)
        for npc_id, text, importance in self._memories:
            store.memories.remember([npc_id], text, importance=importance, secret=self._secret)
        if changed := store.state.set_facts(self.report.facts):
            self._bus.publish(FACTS_CHANGED, changed, secret=self._secret)
        for event, concerned in self._events:
            self._bus.publish(event.name, event.data, concerned, self._secret)

    def speak(self) -> None:
        """Runs once the rest is on record."""
        for npc_id in list(self._lines):
            self._floor.speak_up(npc_id, Plan("flow", direction=Direction(authored=self.take_line(npc_id))), "skill")

    def _in_words(self, effect: Spoken | Remembered) -> tuple[str, str]:
        npc = self._npc(effect.npc or self._npc_id)
        if text := pick(effect.text, npc.language, npc.settings.language).strip():
            return npc.id, text
        raise Fault(self._skill, "it gave a blank text to say or remember")

    def _npc(self, npc_id: str | None) -> Npc:
        if not npc_id:
            raise Fault(self._skill, "this event concerns no NPC, so `say` and `remember` need `npc=`")
        try:
            return self._floor.stage.cast.get(npc_id)
        except TownsfolkError as error:
            raise Fault(self._skill, error.message) from None
