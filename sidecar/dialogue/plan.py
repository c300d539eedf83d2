"""What a turn is to do. Talk, greetings, barks, flows and chats between NPCs are the same turn with different plans."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct, field

from bridge_protocol.replies import FlowStatus
from sidecar.content.schema import Task, Tool
from sidecar.dialogue.gossip_words import confides
from sidecar.dialogue.npc import Npc

if TYPE_CHECKING:
    from sidecar.dialogue.account import Account
    from sidecar.dialogue.tools.calls import Outcome

# Takes a tool, its arguments, and whether they hold a secret.
CallTool = Callable[[Tool, dict[str, Any], bool], Awaitable["Outcome"]]


class Direction(Struct, frozen=True):
    """How the reply must go. With none of it given, the NPC answers as it likes."""

    authored: str = ""  # spoken as it is; with an `instruction`, only if no model can speak
    instruction: str = ""  # what the model is to say
    opening: str = ""  # the first words of that
    closing: str = ""  # an authored sentence after a free reply, such as the way back from a digression
    silent: bool = False
    heard: str = ""  # the words of the `choice` that the player picked, if it is the director's own
    action: str = ""
    emotion: str = ""

    @property
    def is_free(self) -> bool:
        return not (self.authored or self.instruction or self.silent)


class Director(Protocol):
    """Takes one turn the designer's way."""

    async def direct(self, npc: Npc, plan: "Plan", call: CallTool) -> Direction:
        """Runs once, before any speech and outside the turn's timeout. Only before a `call` may it write."""

    def commit(self) -> FlowStatus | None:
        """Runs inside the transaction that records the turn, and not at all if the turn left no trace."""


class Audience(Protocol):
    """The other NPCs around a turn."""

    def secret_test(self, npc: Npc) -> Callable[[str], bool]:
        """Whether a text would give away something that the NPC keeps to itself."""

    def hear(self, account: "Account") -> tuple[str, ...]:
        """Runs inside the transaction that records the turn. Returns who heard it."""


class Plan(Struct, frozen=True):
    kind: Task  # `flow` is a step that no line of the player's brought on
    line: str = ""  # the player's words
    choice: str | None = None  # the id of an authored choice, instead of a line
    about: str = ""  # a bark's subject
    distance: float | None = None  # from the player
    direction: Direction = Direction()
    director: Director | None = None  # decides `direction` as the turn begins
    sights: tuple[str, ...] = ()  # what the NPC's body notices, as notes for the prompt
    company: tuple[str, ...] = ()  # the other NPCs in the conversation, before whom no secret is in mind
    company_names: tuple[str, ...] = ()
    exchange: tuple[tuple[str, str], ...] = ()  # who among them has just said what
    hearers: tuple[str, ...] = ()  # other NPCs, who remember what is said
    audience: Audience | None = None
    private: bool = False
    logged: Mapping[str, Any] = field(default_factory=dict)  # kept with the turn, for replay
    seed: int | None = None
    temperature: float | None = None
    timeout: float | None = None
    thoughts: bool = False
    trace: bool = False
    drawn_seed: int = field(default_factory=lambda: secrets.randbits(31))

    @property
    def seed_in_use(self) -> int:
        return self.drawn_seed if self.seed is None else self.seed

    @property
    def in_passing(self) -> bool:
        """Whether the player has no part in it, so that it gives way to any turn in which they do."""
        return self.kind in ("bark", "chat")

    @property
    def is_confidential(self) -> bool:
        return self.private or confides(self.line)

    @property
    def task(self) -> Task:
        return "flow" if self.direction.instruction and self.kind == "say" else self.kind
