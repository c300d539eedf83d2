"""The lines that a turn's steps have gathered, made into one reply."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from sidecar.dialogue.plan import Direction
from sidecar.dialogue.sentences import joined
from sidecar.world.flows.standing import is_question
from sidecar.writing import HAN

_FIRST_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W{HAN}]+")


@dataclass
class Script:
    # Each an authored line, with the instruction that a model follows in its place, if any.
    parts: list[tuple[str, str]] = field(default_factory=list)
    action: str = ""
    emotion: str = ""

    @property
    def asks(self) -> bool:
        return bool(self.parts) and is_question(self.parts[-1][0])

    @property
    def authored(self) -> str:
        return joined(*(line for line, _ in self.parts))

    def add(self, line: str, instruction: str = "") -> None:
        if line or instruction:
            self.parts.append((line, instruction))

    def direction(self, heard: str = "") -> Direction:
        """The model speaks once. Authored lines before its part open the reply, and those after it close the reply."""
        directed = [at for at, (_, instruction) in enumerate(self.parts) if instruction]
        cues = Direction(self.authored, silent=not self.parts, heard=heard, action=self.action, emotion=self.emotion)
        if not directed:
            return cues
        before, after = self.parts[: directed[0]], self.parts[directed[0] :]
        opening = joined(*(line for line, _ in before))
        return replace(
            cues,
            authored=joined(opening, *(line for line, instruction in after if instruction)),
            instruction=joined(*(instruction for _, instruction in after)),
            # After a finished sentence a small model adds nothing, so its own part is begun for it.
            opening=opening and joined(opening, *_FIRST_WORD.findall(after[0][0])[:1]),
            closing=joined(*(line for line, instruction in after if not instruction)),
        )
