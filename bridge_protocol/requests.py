"""Every request that a client can send, with its limits."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

MAX_LINE_CHARACTERS = 2000

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Line = Annotated[str, Meta(max_length=MAX_LINE_CHARACTERS)]
Passage = Annotated[str, Meta(min_length=1, max_length=8000)]
FilePath = Annotated[str, Meta(min_length=1, max_length=4096)]
GameTime = Annotated[float, Meta(ge=0, le=1e15)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Scalar = bool | int | float | Line
Fact = Scalar | list[Scalar]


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


class Speak(Request, kw_only=True, frozen=True):
    """What `say`, `greet` and `bark` share."""

    npc: Name
    seed: int | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    timeout: Annotated[float, Meta(gt=0, le=3600)] | None = None
    thoughts: bool = False
    trace: bool = False


class Say(Speak, tag="say", frozen=True):
    text: Line = ""
    choice: Name | None = None


class Greet(Speak, tag="greet", frozen=True):
    pass


class Bark(Speak, tag="bark", frozen=True):
    about: Line = ""
    distance: Annotated[float, Meta(ge=0)] = 0


class End(Request, tag="end", frozen=True):
    npc: Name


class Suggest(Request, tag="suggest", frozen=True):
    npc: Name
    count: Annotated[int, Meta(ge=1, le=6)] = 3
    seed: int | None = None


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


class Witness(Request, tag="witness", frozen=True):
    npcs: Annotated[list[Name], Meta(min_length=1, max_length=1000)]
    text: Passage
    speaker: Name | None = None
    time: GameTime | None = None
    when: Name | None = None
    importance: Share | None = None
    pinned: bool = False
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
    for kind in (*Request.__subclasses__(), *Speak.__subclasses__())
    if kind is not Speak
}
