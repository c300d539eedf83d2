"""The events that a flow or a skill has yet to act on. They are in the save, so no load or kill loses one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from sidecar.content.events import name_parts
from sidecar.content.problems import Invalid
from sidecar.memory.store import Store


class Reaction(msgspec.Struct, frozen=True, omit_defaults=True):
    number: int  # the event's place in the order of publishing
    owner: str
    name: str
    data: Mapping[str, Any] = {}
    npc: str | None = None
    secret: bool = False

    @property
    def key(self) -> str:
        return f"{self.number} {self.owner} {self.npc or ''}"


class Backlog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last = 0

    def add(self, owner: str, name: str, data: Mapping[str, Any], npc: str | None, secret: bool) -> Reaction:
        self._last += 1
        reaction = Reaction(self._last, owner, name, data, npc, secret)
        self._store.state.set_reactions({reaction.key: reaction})
        return reaction

    def share_out(self, reaction: Reaction, npc_ids: Iterable[str]) -> list[Reaction]:
        """Puts one for each NPC in its place, since each acts in its own time."""
        shares = [msgspec.structs.replace(reaction, npc=npc_id) for npc_id in npc_ids]
        if shares != [reaction]:
            self._store.state.set_reactions({reaction.key: None, **{each.key: each for each in shares}})
        return shares

    def settle(self, reaction: Reaction | None) -> None:
        """Belongs in the transaction that records what came of it, so that it is acted on exactly once."""
        if reaction:
            self._store.state.set_reactions({reaction.key: None})

    def take_up(self) -> list[Reaction]:
        """Reads the save afresh. The oldest first."""
        found = []
        for saved in self._store.state.reactions().values():
            with suppress(msgspec.ValidationError, Invalid):  # a save may come from a stranger
                name_parts((reaction := msgspec.convert(saved, Reaction)).name)
                found.append(reaction)
        self._last = max([self._last, *(each.number for each in found)])
        return sorted(found, key=lambda each: each.number)
