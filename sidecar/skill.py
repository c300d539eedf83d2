"""What a skill.py is written against. It is imported in the skill's own process, so it imports nothing heavy."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Npc(NamedTuple):
    id: str
    persona: str
    name: str
    language: str
    affinity: float
    trust: float
    mood: str
    goal: str


class Player(NamedTuple):
    name: str
    description: str


class Event(NamedTuple):
    name: str
    data: dict[str, Any]


class Refusal(Exception):
    """Raise it to fail on purpose. The effects made so far still hold, and the message is the result."""


class Context:
    """What a skill sees, and what it asks for. Its effects take place together, once it has returned."""

    def __init__(self, seen: Mapping[str, Any]) -> None:
        self.slots: dict[str, Any] = seen["slots"]
        self.facts: dict[str, Any] = seen["facts"]
        self.time: float = seen["time"]
        self.npc = Npc(**seen["npc"]) if seen["npc"] else None  # None for an event that concerns nobody
        self.player = Player(**seen["player"])
        # The skill's own, kept in the save. Change it in place.
        self.state: dict[str, Any] = seen["state"]
        self.effects: dict[str, Any] = {"lines": [], "facts": {}, "events": [], "memories": []}

    def say(self, text: str | Mapping[str, str], npc: str | None = None) -> None:
        """A line, or a map from language to line. By default it is for `self.npc`, as in the methods below."""
        self.effects["lines"].append({"text": text, "npc": npc})

    def remember(self, text: str | Mapping[str, str], npc: str | None = None, importance: float | None = None) -> None:
        self.effects["memories"].append({"text": text, "npc": npc, "importance": importance})

    def publish(self, name: str, data: Mapping[str, Any] | None = None, npc: str | None = None) -> None:
        self.effects["events"].append({"name": name, "data": data or {}, "npc": npc})

    def set_fact(self, name: str, value: object) -> None:
        """None unsets it."""
        self.effects["facts"][name] = value
        if value is None:
            self.facts.pop(name, None)
        else:
            self.facts[name] = value


class Skill:
    """Each run gets a new instance, so keep what must last in `context.state`."""

    # Without these `execute` is not called. They add to `required` in skill.yaml.
    required_slots: Sequence[str] = ()
    # Every file in the skill's folder, by its path there, as it was when the skill was loaded.
    files: Mapping[str, bytes] = {}

    def execute(self, context: Context) -> object:
        """Runs when a flow or an NPC uses the skill. Returns a result that JSON can hold."""
        raise NotImplementedError("the skill has no `execute`")

    def on_event(self, event: Event, context: Context) -> None:
        """Runs for each event that matches `events` in skill.yaml."""
