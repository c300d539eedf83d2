"""Which flows and states listen for what, worked out once for each version of the content."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from sidecar.content import Scope, holds
from sidecar.content.events import matches
from sidecar.content.flows.schema import Flow, Trigger

Place = tuple[str, str]  # a flow and one of its states

_TIME = re.compile(r"(?<![\w.])time\b")
_OWN_NAMES = {name.partition("_")[0] for name in Scope.__struct_fields__} - {"facts", "time"}
_PERSONAL = re.compile(rf"(?<![\w.])(?:{'|'.join(_OWN_NAMES)})\b")


class Watches:
    def __init__(self, flows: Mapping[str, Flow]) -> None:
        self._flows = flows
        self._triggers = [(name, flow, each) for name, flow in flows.items() for each in flow.triggers if each.event]
        self._events: defaultdict[str, set[Place]] = defaultdict(set)
        self.conditional: defaultdict[str, set[Place]] = defaultdict(set)
        for flow_id, flow in flows.items():
            for where, transition in flow.transitions():
                states = flow.states if where[0] == "on" else [str(where[1])]
                if transition.event:
                    self._events[transition.event].update((flow_id, state) for state in states)
                elif transition.is_automatic and transition.when:
                    self.conditional[transition.when].update((flow_id, state) for state in states)
        self.patterns = {*self._events, *(trigger.event for _, _, trigger in self._triggers)}
        self.spoken_starts = cache(self._spoken_starts)
        self.starts_on = lru_cache(256)(self._starts_on)
        self.listening_to = lru_cache(256)(self._listening_to)

    def affected_by(self, facts: Iterable[str] | None, world: Scope) -> set[Place]:
        """By a change in these facts, which may come with one in the time. None is a change in an NPC's feelings."""
        return {
            place
            for when, places in self.conditional.items()
            if facts is None or any(name in when for name in facts) or _TIME.search(when)
            # One that is the same for every NPC is tested once.
            if _PERSONAL.search(when) or holds(when, world)
            for place in places
        }

    def _spoken_starts(self, persona_id: str) -> list[tuple[str, Flow]]:
        suited = ((name, flow) for name, flow in self._flows.items() if flow.suits(persona_id))
        return [(name, flow) for name, flow in suited if any(trigger.means for trigger in flow.triggers)]

    def _starts_on(self, name: str) -> list[tuple[str, Flow, Trigger]]:
        return [each for each in self._triggers if matches(each[2].event, name)]

    def _listening_to(self, name: str) -> set[Place]:
        return {place for pattern, places in self._events.items() if matches(pattern, name) for place in places}
