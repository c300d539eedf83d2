"""The connection file, and what a turn sends back."""

from typing import Any, Literal

from msgspec import Struct

Source = Literal["model", "cache", "script", "fallback"]


class Connection(Struct, frozen=True):
    endpoint: str
    token: str
    pid: int
    protocol: int


class Event(Struct, tag_field="type", frozen=True, omit_defaults=True):
    pass


class Text(Event, tag="text", frozen=True):
    text: str


class Sentence(Event, tag="sentence", frozen=True):
    text: str


class Cue(Event, tag="cue", frozen=True):
    action: str
    emotion: str
    phase: Literal["thinking", "speaking", "closing"]


class ToolCall(Event, tag="tool_call", frozen=True):
    call: str
    name: str
    arguments: dict[str, Any]
    act: bool = False  # a body's act, which `act_result` ends


class Affinity(Struct, frozen=True):
    score: int
    level: str


class FlowOption(Struct, frozen=True):
    """Something that the player can pick. `choice` is for `say`."""

    choice: str
    text: str


class FlowStatus(Struct, frozen=True):
    id: str
    state: str
    slots: dict[str, Any]
    options: list[FlowOption]
    ended: bool


class Reply(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One NPC's line: the result of `say`, `greet`, `bark` and `start_flow`."""

    text: str
    action: str
    emotion: str
    thoughts: str
    duration: float
    affinity: Affinity
    mood: str
    source: Source
    interrupted: bool
    ends_conversation: bool
    reason: str | None = None
    flow: FlowStatus | None = None
    heard_by: tuple[str, ...] = ()
    trace: dict[str, Any] | None = None
