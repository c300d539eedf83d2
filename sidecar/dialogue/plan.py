"""What a turn is to do. Talk, greetings and barks are the same turn with different plans."""

import secrets
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Plan:
    kind: Literal["say", "greet", "bark"]
    line: str = ""  # the player's words
    choice: str | None = None  # the id of an authored choice, instead of a line
    about: str = ""  # a bark's subject
    distance: float = 0
    seed: int | None = None
    temperature: float | None = None
    timeout: float | None = None
    thoughts: bool = False
    trace: bool = False
    drawn_seed: int = field(default_factory=lambda: secrets.randbits(31))

    @property
    def seed_in_use(self) -> int:
        return self.drawn_seed if self.seed is None else self.seed
