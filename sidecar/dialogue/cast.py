"""Who exists: every persona, and the NPCs that the game has spawned from them."""

import difflib
from collections.abc import Iterable

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Snapshot
from sidecar.dialogue.feelings import Feelings
from sidecar.dialogue.npc import Npc
from sidecar.memory.store import Store


class Cast:
    def __init__(self, content: Snapshot, store: Store) -> None:
        self.chosen_language = ""
        self._store = store
        self.use(content)

    @property
    def language(self) -> str:
        return self.chosen_language or self.content.settings.language

    def use(self, content: Snapshot) -> None:
        """Called again after a load, since a save may be from before a persona was renamed."""
        self.content = content
        self._store.apply_aliases({old: new for old, new in content.aliases.items() if old not in content.personas})

    def ids(self) -> list[str]:
        """An NPC whose persona is gone, with its mod say, is left out, and its memories wait for it."""
        personas = self.content.personas
        spawned = [npc for npc, entry in self._store.state.spawned().items() if entry.persona in personas]
        return list(dict.fromkeys([*personas, *spawned]))

    def get(self, npc_id: str) -> Npc:
        content, state = self.content, self._store.state
        npc_id, persona_id, name = self._identity(npc_id)
        persona, player = content.personas[persona_id], state.player()
        return Npc(
            id=npc_id,
            persona_id=persona_id,
            persona=persona,
            settings=content.settings,
            language=persona.language or self.language,
            version=content.version,
            given_name=name,
            game_lore=content.lore,
            feelings=self.feelings_of(npc_id),
            facts=state.facts(),
            time=state.time(),
            # A typed name must not start a line in a prompt.
            player_name=" ".join(player.name.split()),
            player_description=player.description or "",
        )

    def find(self, npc_id: str) -> Npc | None:
        """None if it was despawned, or is gone with its mod."""
        return self.get(npc_id) if self._find_identity(npc_id) else None

    def id_of(self, npc_id: str) -> str:
        """As `get(npc_id).id`, without reading how the NPC feels."""
        return self._identity(npc_id)[0]

    def each(self, npc_ids: Iterable[str]) -> list[Npc]:
        return [self.get(npc_id) for npc_id in npc_ids]

    def feelings_of(self, npc_id: str) -> Feelings:
        return msgspec.convert(self._store.state.npc_state(npc_id) or {}, Feelings)

    def set_feelings(self, npc_id: str, feelings: Feelings) -> None:
        self._store.state.set_npc_state(npc_id, msgspec.to_builtins(feelings))

    def spawn(self, npc_id: str, persona_id: str, name: str | None) -> Npc:
        personas = self.content.personas
        if persona_id not in personas:
            persona_id = self.content.aliases.get(persona_id, persona_id)
        if persona_id not in personas:
            raise self._unknown("persona", persona_id, personas)
        existing = self._store.state.spawned_as(npc_id)
        if (existing.persona != persona_id) if existing else (npc_id in personas or npc_id in self.content.aliases):
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"There is already an NPC `{npc_id}`. Pick another id.")
        self._store.state.spawn(npc_id, persona_id, name)
        return self.get(npc_id)

    def despawn(self, npc_id: str) -> None:
        if not self._store.state.spawned_as(npc_id):
            raise TownsfolkError(
                ErrorCode.BAD_REQUEST, f"`{self.id_of(npc_id)}` is a persona's own NPC. Only spawned NPCs despawn."
            )
        self._store.state.despawn(npc_id)

    def _identity(self, npc_id: str) -> tuple[str, str, str]:
        if identity := self._find_identity(npc_id):
            return identity
        raise self._unknown("NPC", npc_id, self.ids())

    def _find_identity(self, npc_id: str) -> tuple[str, str, str] | None:
        """The NPC's present id, its persona's id, and the name that it was spawned with."""
        personas, spawned = self.content.personas, self._store.state.spawned_as(npc_id)
        if not spawned and npc_id not in personas:
            npc_id = self.content.aliases.get(npc_id, npc_id)
        persona_id = spawned.persona if spawned else npc_id
        return (npc_id, persona_id, (spawned and spawned.name) or "") if persona_id in personas else None

    def _unknown(self, noun: str, name: str, known: Iterable[str]) -> TownsfolkError:
        known = list(known)
        broken = [problem for problem in self.content.problems if f"/{name}." in problem.file.replace("\\", "/")]
        if broken:
            advice = f"Its file has an error: {broken[0]}"
        elif close := difflib.get_close_matches(name.lower(), known, 1):
            advice = f"Did you mean `{close[0]}`?"
        else:
            advice = f"Known: {', '.join(known[:20]) or 'none'}. Add personas/{name}.yaml, or `spawn` it."
        return TownsfolkError(ErrorCode.UNKNOWN_NPC, f"There is no {noun} `{name}`. {advice}")
