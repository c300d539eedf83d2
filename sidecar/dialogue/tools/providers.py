"""How a part of the town, such as bodies or skills, gives NPCs tools of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import asdict

from sidecar.content.schema import Tool
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.tools.telling import Steer
from sidecar.dialogue.tools.wishes import Exchange
from sidecar.memory.log import ToolCall

if TYPE_CHECKING:
    from sidecar.dialogue.tools.calls import Call, Outcome


@dataclass(frozen=True)
class Decision:
    tool: Tool | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    steer: Steer = field(default_factory=Steer)  # for the reply when nothing is called, such as to ask which item


class Provider:
    """Goes in `Toolbox.providers`. A tool of the game's own hides a provider's of the same name."""

    def tools_for(self, npc: Npc) -> Iterable[Tool]:
        """Runs on every draft and turn. The toolbox applies `when` and live values afterwards."""
        raise NotImplementedError

    async def carry_out(self, call: "Call") -> "Outcome":
        """The call is on record already. Ends with `call.finish` or `call.ask_game`."""
        raise NotImplementedError

    def declared(self) -> Iterable[Tool]:
        """The tools for which the game may `set_enum`."""
        return ()

    def take_answer(self, record: ToolCall) -> bool:
        """Sees each call's first outcome, however late. True claims it, and then no memory of a deal is made."""
        return False


class Interpreter(Provider):
    """A provider that reads the player's line itself, so the router passes its tools by."""

    def interpret(self, npc: Npc, line: str, tools: list[Tool], earlier: list[Exchange]) -> Decision | None:
        """None if the line asks for none of `tools`, which are its own. `earlier` has the latest talk first."""
        raise NotImplementedError


class Provided(Tool, frozen=True, kw_only=True):
    provider: Provider

    @classmethod
    def by(cls, provider: Provider, tool: Tool) -> Self:
        return cls(**asdict(tool), provider=provider)
