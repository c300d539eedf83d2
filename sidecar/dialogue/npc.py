"""An NPC at one moment: its persona in the current language, with the state of play filled in."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct, field

from bridge_protocol.replies import Affinity
from sidecar.content import Scope, fill, holds, pick
from sidecar.content.schema import Choice, Lore, Persona, Settings, Text
from sidecar.dialogue.feelings import Feelings, level_of
from sidecar.dialogue.wording import Wording, wording_for


class Npc(Struct, frozen=True, dict=True):
    """A turn keeps the Npc that it began with, whatever is reloaded meanwhile."""

    id: str
    persona_id: str
    persona: Persona
    settings: Settings
    language: str
    version: str = ""
    given_name: str = ""
    game_lore: tuple[Lore, ...] = ()
    feelings: Feelings = field(default_factory=Feelings)
    facts: Mapping[str, object] = field(default_factory=dict)
    time: float = 0
    player_name: str = ""
    player_description: str = ""

    @cached_property
    def name(self) -> str:
        return self.given_name or fill(self._pick(self.persona.name), self.player, self.facts)

    @property
    def player(self) -> str:
        return self.player_name or self.wording.stranger

    @property
    def player_label(self) -> str:
        return self.player_name or self.wording.stranger_label

    @property
    def player_in_text(self) -> str:
        """What `{player}` stands for."""
        return self.player_name or self.wording.stranger_label.lower()

    @property
    def wording(self) -> Wording:
        return wording_for(self.language)

    @property
    def score(self) -> float:
        return self.persona.state.affinity if self.feelings.affinity is None else self.feelings.affinity

    @property
    def affinity(self) -> Affinity:
        return level_of(self.score)

    @property
    def trust(self) -> float:
        return self.persona.state.trust if self.feelings.trust is None else self.feelings.trust

    @property
    def mood(self) -> str:
        return self.feelings.stirred if self.feelings.stirred_turns else self.feelings.mood or self.persona.state.mood

    @property
    def goal(self) -> str:
        return self.text(self.persona.state.goal) if self.feelings.goal is None else self.feelings.goal

    @property
    def fallback_lines(self) -> list[str]:
        return self.texts(self.persona.fallback_lines) or list(self.wording.fallback_lines)

    @property
    def choices(self) -> list[Choice]:
        return [choice for choice in self.persona.choices if self.allows(choice.when)]

    @property
    def open_secrets(self) -> list[str]:
        return self.texts(secret.text for secret in self.persona.secrets if self.allows(secret.when))

    def text(self, text: Text) -> str:
        return fill(self._pick(text), self.player_in_text, self.facts, self.name).strip()

    def texts(self, texts: Iterable[Text]) -> list[str]:
        return [filled for text in texts if (filled := self.text(text))]

    def allows(self, when: str) -> bool:
        return not when or holds(when, self.scope)

    @cached_property
    def scope(self) -> Scope:
        return Scope(
            facts=self.facts,
            affinity=self.affinity.score,
            trust=self.trust,
            level=self.affinity.level,
            mood=self.mood,
            goal=self.goal,
            time=self.time,
            language=self.language,
            npc=self.id,
            player_name=self.player_name,
            player_description=self.player_description,
        )

    def _pick(self, text: Text) -> str:
        return pick(text, self.language, self.settings.language)
