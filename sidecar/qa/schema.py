"""The shape of a scenario file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sidecar.content.schema import Language
from sidecar.qa.values import Map, Patterns, Phrases, Seconds, Speech, Value

Score = Annotated[float, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
Seed = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Temperature = Annotated[float, Meta(ge=0, le=2)]
Timeout = Annotated[float, Meta(gt=0, le=3600)]
Positive = Annotated[float, Meta(gt=0)]

NO_TOOL = "none"
TURNS = ("say", "choose", "greet", "bark")
NPC_ACTIONS = (*TURNS, "end", "prepare", "affinity", "state", "remember")
# These need no value, so `- restart` is a whole step.
BARE = ("greet", "end", "restart", "new_game")
# What a turn may have beside its line.
TURN_SETTINGS = ("seed", "temperature", "timeout", "tool_result", "expect")


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Affinity(Part, frozen=True):
    at_least: Score | None = None
    at_most: Score | None = None
    level: tuple[str, ...] = ()
    change: Literal["up", "down", "same"] | None = None


class Expect(Part, frozen=True):
    equals: Speech | None = None
    contains: Phrases = ()
    contains_any: Phrases = ()
    not_contains: Phrases = ()
    matches: Patterns = ()
    not_matches: Patterns = ()
    means: Phrases = ()
    not_means: Phrases = ()
    similarity: Share = 0.5
    action: tuple[str, ...] = ()
    emotion: tuple[str, ...] = ()
    mood: tuple[str, ...] = ()
    tool: str | None = None
    arguments: Map = {}
    recalled: Phrases = ()
    not_recalled: Phrases = ()
    prompt_contains: Phrases = ()
    not_in_prompt: Phrases = ()
    affinity: Affinity | None = None
    source: tuple[Literal["model", "cache", "script", "fallback"], ...] = ()
    ends_conversation: bool | None = None
    first_text_ms: Positive | None = None
    total_ms: Positive | None = None


class ToolResult(Part, frozen=True):
    """The game's answer to a tool call."""

    ok: bool = True
    result: Value = None
    unanswered: bool = False


class Remember(Part, frozen=True):
    text: Speech
    speaker: str | None = None
    time: Seconds | None = None
    when: str | None = None
    importance: Share | None = None
    pinned: bool = False


class State(Part, frozen=True):
    affinity: Score | None = None
    trust: Share | None = None
    mood: str | None = None
    goal: str | None = None


class Player(Part, frozen=True):
    name: str | None = None
    description: str | None = None


class Spawn(Part, frozen=True):
    npc: str
    persona: str
    name: str | None = None


class Step(Part, frozen=True):
    """One thing that happens, which is the one field of ACTIONS that is set."""

    say: Speech | None = None
    choose: str | None = None
    greet: bool = False
    bark: Speech | None = None
    end: bool = False
    prepare: Annotated[float, Meta(ge=0, le=600)] | None = None
    facts: Map | None = None
    time: Seconds | None = None
    wait: Seconds | None = None
    affinity: Score | None = None
    state: State | None = None
    language: Language | None = None
    player: Player | None = None
    remember: Remember | None = None
    spawn: Spawn | None = None
    save: str | None = None
    load: str | None = None
    new_game: bool = False
    restart: bool = False
    send: Map | None = None

    npc: str | None = None
    seed: Seed | None = None
    temperature: Temperature | None = None
    timeout: Timeout | None = None
    tool_result: ToolResult | None = None
    expect: Expect | None = None

    @property
    def given(self) -> list[str]:
        values = {name: getattr(self, name) for name in self.__struct_fields__}
        return [name for name, value in values.items() if value is not None and value is not False]

    @property
    def action(self) -> str:
        return self.given[0]


ACTIONS = Step.__struct_fields__[: Step.__struct_fields__.index("npc")]


class Scenario(Part, frozen=True):
    name: str = ""
    npc: str | None = None
    from_save: str | None = None
    language: Language | None = None
    seed: Seed = 1
    temperature: Temperature | None = None
    timeout: Timeout | None = None
    repeat: Annotated[int, Meta(ge=1, le=10_000)] = 1
    pass_rate: Annotated[float, Meta(gt=0, le=1)] = 1
    steps: tuple[Step, ...] = ()
