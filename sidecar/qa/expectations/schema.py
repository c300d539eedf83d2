"""The shape of a step's `expect`."""

# ruff: noqa: RUF012  (msgspec copies an empty default)

from typing import Annotated, Literal

from msgspec import Meta

from sidecar.content.schema import EventPattern
from sidecar.qa.values import Map, Part, Patterns, Phrases, Score, Share, Speech, short_for

Positive = Annotated[float, Meta(gt=0)]
ActName = Literal["move", "walk_to", "follow", "rotate", "jump", "say", "interact", "none"]

NONE = "none"  # no tool, act, flow or NPC


class Affinity(Part, frozen=True):
    at_least: Score | None = None
    at_most: Score | None = None
    level: tuple[str, ...] = ()
    change: Literal["up", "down", "same"] | None = None


class Line(Part, frozen=True):
    """What can be expected of speech."""

    by: str | None = None
    cause: Literal["flow", "skill", "act", "greeting", "chat"] | None = None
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
    recalled: Phrases = ()
    not_recalled: Phrases = ()
    prompt_contains: Phrases = ()
    not_in_prompt: Phrases = ()
    affinity: Affinity | None = None
    source: tuple[Literal["model", "cache", "script", "fallback"], ...] = ()
    ends_conversation: bool | None = None
    heard_by: tuple[str, ...] = ()
    first_text_ms: Positive | None = None
    total_ms: Positive | None = None


class Act(Part, frozen=True):
    """An act with its arguments beside it, as it is ordered or expected."""

    name: ActName | None = None
    target: str | None = None
    interaction: str | None = None
    direction: str | None = None
    distance: float | None = None
    degrees: float | None = None
    text: Speech | None = None


class Flow(Part, frozen=True):
    id: str | None = None
    state: tuple[str, ...] = ()
    slots: Map = {}
    not_slots: Map = {}
    options: Phrases = ()
    ended: bool | None = None


class Event(Part, frozen=True):
    name: EventPattern
    data: Map = {}
    npc: str | None = None


class News(Part, frozen=True):
    text: Speech | None = None
    teller: str | None = None
    origin: str | None = None
    to: str | None = None


Events = tuple[Annotated[Event, short_for(Event)], ...]
Tidings = tuple[Annotated[News, short_for(News)], ...]


class Expect(Line, frozen=True):
    tool: str | None = None
    arguments: Map = {}
    act: Annotated[Act, short_for(Act)] | None = None
    speakers: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    flow: Annotated[Flow, short_for(Flow)] | None = None
    events: Events = ()
    not_events: Events = ()
    passed: Tidings = ()
    not_passed: Tidings = ()
    noticed_by: tuple[str, ...] = ()
    knows: dict[str, Phrases] = {}
    not_knows: dict[str, Phrases] = {}
    facts: Map = {}
    faults: Phrases = ()
    doing: tuple[Literal["talking", "acting", "flow", "idle"], ...] = ()
