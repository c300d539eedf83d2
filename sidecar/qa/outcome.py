"""What came of a step, as the game saw it."""

from dataclasses import dataclass, field
from typing import Any

from bridge_protocol.codec import Message


@dataclass
class Turn:
    """One NPC's line, with what only the game can see of it."""

    reply: Message = field(default_factory=dict)
    trace: dict[str, Any] = field(default_factory=dict)  # empty if nobody asked for the line
    npc: str = ""
    affinity_before: int | None = None
    first_text_ms: float | None = None
    total_ms: float | None = None

    @property
    def text(self) -> str:
        return str(self.reply["text"])


Happening = Turn | Message


@dataclass
class Outcome:
    happenings: list[Happening] = field(default_factory=list)
    result: Message = field(default_factory=dict)  # of the step's request
    turn: Turn | None = None  # the reply, if the step was one NPC's turn

    @property
    def turns(self) -> list[Turn]:
        return [it for it in self.happenings if isinstance(it, Turn)]

    @property
    def lines(self) -> list[Turn]:
        """All that was said, but for the reply."""
        return [turn for turn in self.turns if turn.text and turn is not self.turn]

    @property
    def calls(self) -> list[Message]:
        return [call for call in self.messages("tool_call") if not call.get("act")]

    @property
    def acts(self) -> list[Message]:
        return [call for call in self.messages("tool_call") if call.get("act")]

    @property
    def faults(self) -> list[Message]:
        """Such as a skill that raised or hung."""
        return [problem for problem in self.messages("content_error") if problem["severity"] == "error"]

    def messages(self, kind: str) -> list[Message]:
        return [it for it in self.happenings if not isinstance(it, Turn) and it["type"] == kind]
