"""Conversations with more than one NPC in them. Each line is an ordinary turn, from its speaker's memory alone."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Event, Reply
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan
from sidecar.world.floor import Floor

Send = Callable[[Message], None]


class Company:
    def __init__(self, floor: Floor, npc_ids: Sequence[str], plan: Plan, send: Send) -> None:
        self.members = floor.stage.cast.each(npc_ids)
        self.ids = [npc.id for npc in self.members]
        if len(set(self.ids)) < len(self.ids):
            raise TownsfolkError(ErrorCode.BAD_REQUEST, "`npcs` names one NPC twice. Name each once.")
        self.lines: list[Message] = []
        self.exchange: list[tuple[str, str]] = []
        self._floor, self._plan, self._send = floor, plan, send

    def others(self, npc: Npc) -> list[Npc]:
        return [other for other in self.members if other.id != npc.id]

    async def speak(self, npc: Npc, opens: dict[str, Any], **changes: Any) -> Reply:
        """`opens` is the request, which the first line keeps in the log for replay."""
        plan, place = self._plan, len(self.lines)
        others = self.others(npc)
        plan = replace(
            plan,
            company=tuple(other.id for other in others),
            company_names=tuple(npc.wording.introduce(other.name, other.text(other.persona.title)) for other in others),
            exchange=tuple(self.exchange),
            seed=None if plan.seed is None else plan.seed + place,
            drawn_seed=plan.drawn_seed + place,
            logged={**plan.logged, **({"place": place} if place else {"opens": opens})},
            **changes,
        )

        def emit(event: Event) -> None:
            self._send({**msgspec.to_builtins(event), "npc": npc.id})

        reply = await self._floor.run_turn(npc.id, plan, emit)
        self.lines.append({**msgspec.to_builtins(reply), "npc": npc.id})
        self.exchange.append((npc.name, reply.text))
        self._send({**self.lines[-1], "type": "speech"})
        return reply
