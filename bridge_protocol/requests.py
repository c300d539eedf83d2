"""Every request that a client can send, with its limits."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MAX_LINE_CHARACTERS = 2000
PLAYER = "player"  # as a speaker, and among bodies

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Line = Annotated[str, Meta(max_length=MAX_LINE_CHARACTERS)]
Passage = Annotated[str, Meta(min_length=1, max_length=8000)]
FilePath = Annotated[str, Meta(min_length=1, max_length=4096)]
GameTime = Annotated[float, Meta(ge=0, le=1e15)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Scalar = bool | int | float | Line
Fact = Scalar | list[Scalar]
Distance = Annotated[float, Meta(ge=0, le=1e12)]
Position = Annotated[list[Annotated[float, Meta(ge=-1e12, le=1e12)]], Meta(min_length=2, max_length=3)]
Act = Literal["move", "walk_to", "follow", "rotate", "jump", "say", "interact"]


class Request(Struct, tag_field="op", kw_only=True, frozen=True):
    id: int


# The connection and the process


class Hello(Request, tag="hello", frozen=True):
    token: str
    protocol: int = 1


class Status(Request, tag="status", frozen=True):
    pass


class Configure(Request, tag="configure", frozen=True):
    language: Name | None = None
    device: Literal["auto", "cpu", "cuda"] | None = None
    model: FilePath | None = None
    threads: Annotated[int, Meta(ge=0, le=256)] | None = None
    memory_mb: Annotated[int, Meta(ge=0)] | None = None
    max_tokens_per_second: Annotated[float, Meta(ge=0)] | None = None
    authored_only: bool | None = None


class Pause(Request, tag="pause", frozen=True):
    pass


class Release(Request, tag="release", frozen=True):
    pass


class Resume(Request, tag="resume", frozen=True):
    pass


class Cancel(Request, tag="cancel", frozen=True):
    target: int


class Shutdown(Request, tag="shutdown", frozen=True):
    pass


# The state of play


class Npcs(Request, tag="npcs", frozen=True):
    pass


class Spawn(Request, tag="spawn", frozen=True):
    npc: Name
    persona: Name
    name: Name | None = None


class Despawn(Request, tag="despawn", frozen=True):
    npc: Name


class SetPlayer(Request, tag="set_player", frozen=True):
    name: Name | None = None
    description: Line | None = None


class SetFacts(Request, tag="set_facts", frozen=True):
    facts: dict[Name, Fact | None] = {}
    time: GameTime | None = None


class GetFacts(Request, tag="get_facts", frozen=True):
    pass


class GetState(Request, tag="get_state", frozen=True):
    npc: Name


class SetState(Request, tag="set_state", frozen=True):
    npc: Name
    affinity: Annotated[float, Meta(ge=0, le=100)] | None = None
    trust: Share | None = None
    mood: Name | None = None
    goal: Line | None = None


# Talk


class Prepare(Request, tag="prepare", frozen=True):
    npc: Name
    draft: Line = ""


class Talk(Request, kw_only=True, frozen=True):
    """What all requests for speech share."""

    distance: Annotated[float, Meta(ge=0)] | None = None
    seed: int | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    timeout: Annotated[float, Meta(gt=0, le=3600)] | None = None
    thoughts: bool = False
    trace: bool = False


class Speak(Talk, kw_only=True, frozen=True):
    """One NPC's turn."""

    npc: Name


class Say(Speak, tag="say", frozen=True):
    text: Line = ""
    choice: Name | None = None
    private: bool = False


class Greet(Speak, tag="greet", frozen=True):
    pass


class Bark(Speak, tag="bark", frozen=True):
    about: Line = ""


class End(Request, tag="end", frozen=True):
    npc: Name


class Suggest(Request, tag="suggest", frozen=True):
    npc: Name
    count: Annotated[int, Meta(ge=1, le=6)] = 3
    seed: int | None = None


class Address(Talk, tag="address", frozen=True):
    npcs: Annotated[list[Name], Meta(min_length=1, max_length=16)]
    text: Line
    replies: Annotated[int, Meta(ge=1, le=16)] = 2
    private: bool = False


class Converse(Talk, tag="converse", frozen=True):
    npcs: Annotated[list[Name], Meta(min_length=2, max_length=16)]
    about: Line = ""
    turns: Annotated[int, Meta(ge=1, le=32)] = 4


class Activities(Request, tag="activities", frozen=True):
    npcs: Annotated[list[Name], Meta(max_length=10_000)] | None = None


# Flows and events


class StartFlow(Speak, tag="start_flow", frozen=True):
    flow: Name
    slots: Annotated[dict[Name, Fact], Meta(max_length=64)] = {}


class GetFlow(Request, tag="get_flow", frozen=True):
    npc: Name


class StopFlow(Request, tag="stop_flow", frozen=True):
    npc: Name


class Publish(Request, tag="publish", frozen=True):
    name: Name
    data: dict[Name, Any] = {}
    npc: Name | None = None


class Subscribe(Request, tag="subscribe", frozen=True):
    pattern: Name


class Unsubscribe(Request, tag="unsubscribe", frozen=True):
    pattern: Name


# Bodies


class SetBody(Request, tag="set_body", frozen=True):
    npc: Name
    acts: Annotated[list[Act], Meta(max_length=16)] = []
    radius: Distance = 10
    voice: Distance = 5
    tier: Literal["eco", "standard", "realtime"] = "standard"
    greets: bool = True
    chats: bool = False


class RemoveBody(Request, tag="remove_body", frozen=True):
    npc: Name


class Thing(Struct, frozen=True):
    id: Name
    position: Position
    kind: Name = "object"
    name: Name | None = None
    state: Annotated[str, Meta(max_length=200)] = ""
    interactions: Annotated[list[Name], Meta(max_length=16)] = []


class Report(Request, tag="report", frozen=True):
    things: Annotated[list[Thing], Meta(max_length=10_000)] = []
    positions: Annotated[dict[Name, Position], Meta(max_length=10_000)] = {}
    gone: Annotated[list[Name], Meta(max_length=10_000)] = []


class WorldEvent(Request, tag="world_event", frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]
    at: Name | Position | None = None
    range: Distance | None = None
    importance: Share | None = None


class Observe(Request, tag="observe", frozen=True):
    npc: Name


class OrderAct(Request, tag="act", frozen=True):
    npc: Name
    name: Act | None = None
    arguments: dict[Name, Scalar] = {}
    seed: int | None = None


class ActResult(Request, tag="act_result", frozen=True):
    call: Name
    ok: bool = True
    reason: Annotated[str, Meta(max_length=200)] = ""


# Tools


class RegisterTools(Request, tag="register_tools", frozen=True):
    tools: Annotated[list[dict[str, Any]], Meta(max_length=64)]
    npc: Name | None = None


class SetEnum(Request, tag="set_enum", frozen=True):
    tool: Name
    parameter: Name
    values: Annotated[list[Scalar], Meta(max_length=1000)] | None = None
    npc: Name | None = None


class ToolResult(Request, tag="tool_result", frozen=True):
    call: Name
    ok: bool = True
    result: Any = None


# Memory


class Remember(Request, tag="remember", frozen=True):
    npc: Name
    text: Passage
    speaker: Name | None = None
    time: GameTime | None = None
    when: Name | None = None
    importance: Share | None = None
    pinned: bool = False
    secret: bool = False


class Witness(Request, tag="witness", frozen=True):
    npcs: Annotated[list[Name], Meta(min_length=1, max_length=1000)]
    text: Passage
    speaker: Name | None = None
    time: GameTime | None = None
    when: Name | None = None
    importance: Share | None = None
    pinned: bool = False
    secret: bool = False
    affinity: Annotated[float, Meta(ge=-100, le=100)] = 0


class Recall(Request, tag="recall", frozen=True):
    npc: Name
    query: Passage
    k: Count = 5


class Memories(Request, tag="memories", frozen=True):
    npc: Name
    limit: Count = 50
    before: int | None = None


class Forget(Request, tag="forget", frozen=True):
    npc: Name
    memory: int


class Profile(Request, tag="profile", frozen=True):
    npc: Name | None = None


# Saves


class Save(Request, tag="save", frozen=True):
    slot: Name | None = None
    path: FilePath | None = None

    def __post_init__(self) -> None:
        _check_names_one_file(self.slot, self.path)


class Load(Request, tag="load", frozen=True):
    slot: Name | None = None
    path: FilePath | None = None
    snapshot: Name | None = None

    def __post_init__(self) -> None:
        _check_names_one_file(self.slot, self.path)


def _check_names_one_file(slot: str | None, path: str | None) -> None:
    if (slot is None) == (path is None):
        raise ValueError("Give either `slot` or `path`")
    if path and "\0" in path:
        raise ValueError("`path` holds a NUL character, which no file's name can")


class NewGame(Request, tag="new_game", frozen=True):
    pass


class KeepState(Request, tag="keep_state", frozen=True):
    pass


class Slots(Request, tag="slots", frozen=True):
    pass


class CopySlot(Request, tag="copy_slot", frozen=True):
    slot: Name
    to: Name


class DeleteSlot(Request, tag="delete_slot", frozen=True):
    slot: Name


REQUEST_TYPES: dict[str, type[Request]] = {
    str(kind.__struct_config__.tag): kind
    for base in (Request, Talk, Speak)
    for kind in base.__subclasses__()
    if kind not in (Talk, Speak)
}
