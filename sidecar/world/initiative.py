"""What NPCs start by themselves when somebody comes near: a greeting for a friend, or a chat."""

import time
import zlib

from bridge_protocol.codec import Message
from bridge_protocol.requests import PLAYER
from sidecar.dialogue.plan import Plan
from sidecar.world.floor import REST_SECONDS, Floor
from sidecar.world.flows.flows import Flows
from sidecar.world.talk.chat import Chat
from sidecar.world.talk.secrets import Secrets

MAX_CHATS = 4
_CHAT_TURNS = 4
_FOND = ("friendly", "devoted")


class Initiative:
    def __init__(self, floor: Floor, flows: Flows, secrets: Secrets) -> None:
        self._floor, self._flows, self._secrets = floor, flows, secrets
        self._last_met: dict[frozenset[str], float] = {}
        self._chats = 0

    def meet(self, npc_id: str, other: str) -> None:
        floor, pair, now = self._floor, frozenset((npc_id, other)), time.monotonic()
        if floor.stage.model.paused or now - self._last_met.get(pair, -REST_SECONDS) < REST_SECONDS:
            return
        if not all(self._is_free(each) for each in pair - {PLAYER}):
            return
        if other == PLAYER:
            if floor.talking() or floor.talked_lately(npc_id):
                return
            if floor.stage.cast.get(npc_id).affinity.level not in _FOND:
                return
            floor.speak_up(npc_id, Plan("greet", drawn_seed=self._seed(npc_id)), "greeting")
        elif self._chats < MAX_CHATS:
            self._chats += 1
            floor.in_background(self._chat(npc_id, other)).add_done_callback(self._chat_ended)
        else:
            return
        self._last_met = {two: at for two, at in self._last_met.items() if now - at < REST_SECONDS} | {pair: now}

    def halt(self) -> None:
        self._last_met.clear()

    def _seed(self, npc_id: str) -> int:
        """From the state of play, so that a scenario gets the same words each time."""
        return zlib.crc32(f"{npc_id} {self._floor.stage.store.log.last_id()}".encode()) >> 2

    def _is_free(self, npc_id: str) -> bool:
        return not (self._floor.holder_of(npc_id) or npc_id in self._floor.talking() or self._flows.status_of(npc_id))

    async def _chat(self, *npc_ids: str) -> None:
        def push_whole_lines(message: Message) -> None:
            if message["type"] == "speech":
                self._floor.push({**message, "cause": "chat"})

        plan = Plan("chat", logged={"cause": "chat"}, drawn_seed=self._seed(npc_ids[0]))
        await Chat(self._floor, self._secrets, npc_ids, plan, push_whole_lines).run(_CHAT_TURNS)

    def _chat_ended(self, _: object) -> None:
        self._chats -= 1
