"""The shape of a scenario file."""

# ruff: noqa: RUF012  (msgspec copies an empty default)

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from bridge_protocol import requests
from sidecar.content.binding import bind
from sidecar.content.nodes import Node
from sidecar.content.problems import Invalid
from sidecar.content.schema import EventName, Language
from sidecar.qa.expectations.schema import Act, Expect
from sidecar.qa.values import Map, Part, Score, Seconds, Share, Speech, Value, Where, short_for, spelled_out

LONGEST_WAIT = 600
TIMEOUTS = "flow.*.timeout"

Seed = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Temperature = Annotated[float, Meta(ge=0, le=2)]
Timeout = Annotated[float, Meta(gt=0, le=3600)]
RealSeconds = Annotated[float, Meta(ge=0, le=LONGEST_WAIT)]
Distance = Annotated[float, Meta(ge=0, le=1e12)]

ACTS: tuple[requests.Act, ...] = get_args(requests.Act)
TURNS = ("say", "choose", "greet", "bark", "start_flow")
TALK = (*TURNS, "address", "converse")
_OF_A_BODY = ("body", "act", "arrive", "act_result")
NPC_ACTIONS = (*TURNS, *_OF_A_BODY, "end", "prepare", "affinity", "state", "remember", "stop_flow", "time_out")
# These need no value, so `- restart` is a whole step.
BARE = ("greet", "end", "restart", "new_game", "stop_flow", "time_out", "arrive")
# The steps that each setting applies to. The others go with any step.
SETTINGS = {"seed": (*TALK, "act"), "temperature": TALK, "timeout": TALK, "distance": TALK, "private": TURNS[:2]}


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
    secret: bool = False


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


class StartFlow(Part, frozen=True):
    flow: str
    slots: Map = {}


class Publish(Part, frozen=True):
    name: EventName
    data: Map = {}


class Address(Part, frozen=True):
    npcs: Annotated[tuple[str, ...], Meta(min_length=1)]
    text: Speech
    replies: int | None = None


class Converse(Part, frozen=True):
    npcs: tuple[str, ...]
    about: Speech | None = None
    turns: int | None = None


class Body(Part, frozen=True):
    position: Where | None = None
    acts: tuple[requests.Act, ...] = ()
    radius: Distance | None = None
    voice: Distance | None = None
    tier: Literal["eco", "standard", "realtime"] | None = None
    greets: bool | None = None
    chats: bool | None = None


class Placement(Part, frozen=True):
    """What is left out stays as it was."""

    position: Where | None = None
    kind: str | None = None
    name: str | None = None
    state: str | None = None
    interactions: tuple[str, ...] | None = None


def _placements(node: Node, name: str, faults: list[Invalid]) -> dict[str, Any]:
    def read(key: str, child: Node) -> Any:
        if child.is_null and Node(key).is_number:
            raise Invalid("a position inside braces needs brackets", "write one such as [3, 4]", child.line)
        return None if child.is_null else bind(spelled_out(child, "position"), Placement, key, faults)

    return {key: read(key, child) for key, child in node.fields(name).items()}


class WorldEvent(Part, frozen=True):
    text: Speech
    at: Where | None = None
    range: Distance | None = None
    importance: Share | None = None


class ActResult(Part, frozen=True):
    ok: bool = True
    reason: str | None = None


class Step(Part, frozen=True):
    """One thing that happens, which is the one field of ACTIONS that is set."""

    say: Speech | None = None
    choose: str | None = None
    greet: bool = False
    bark: Speech | None = None
    end: bool = False
    prepare: RealSeconds | None = None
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
    start_flow: Annotated[StartFlow, short_for(StartFlow)] | None = None
    stop_flow: bool = False
    time_out: bool = False
    publish: Annotated[Publish, short_for(Publish)] | None = None
    address: Address | None = None
    converse: Annotated[Converse, short_for(Converse)] | None = None
    body: Body | None = None
    place: Annotated[dict[str, Placement | None], Meta(extra={"reader": _placements})] | None = None
    world_event: WorldEvent | None = None
    act: Annotated[Act, short_for(Act)] | None = None
    arrive: bool = False
    act_result: ActResult | None = None
    listen: RealSeconds | None = None
    send: Map | None = None

    npc: str | None = None
    seed: Seed | None = None
    temperature: Temperature | None = None
    timeout: Timeout | None = None
    distance: Distance | None = None
    private: bool = False
    # One for each call in turn. The last answers any more.
    tool_result: tuple[ToolResult, ...] | None = None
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
