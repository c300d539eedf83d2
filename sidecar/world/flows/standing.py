"""An NPC at one point of a flow: what holds there, how its texts read, and what it is waiting to hear."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from sidecar.content import Scope, fill, holds, pick, placeholder_value
from sidecar.content.flows.schema import Flow, Refusal, State, Transition
from sidecar.content.flows.values import SlotValue, candidates, fitted
from sidecar.content.schema import Text
from sidecar.content.text import show_fact
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.sentences import sentence_ends
from sidecar.dialogue.tools.terms import spaced
from sidecar.world.flows.progress import Progress
from sidecar.world.flows.tables import wording

_MOST_PICKED_FROM = 1000
_UNQUOTED = str.maketrans(dict.fromkeys('"“”', "'"))


class Standing:
    def __init__(self, npc: Npc, flow: Flow, progress: Progress) -> None:
        self.npc, self.flow, self.progress = npc, flow, progress
        self.ruled_out: Collection[tuple[str, SlotValue]] = ()  # by the player's line: "anything but the tart"

    @property
    def state(self) -> State:
        return self.flow.states[self.progress.state]

    @property
    def ways_out(self) -> tuple[Transition, ...]:
        return self.flow.ways_out(self.progress.state)

    @property
    def missing(self) -> str:
        """The slot that is being asked for, if any."""
        for name in self.state.needs:
            if name not in self.progress.slots:
                return name
        return ""

    @property
    def listeners(self) -> list[Transition]:
        """The transitions on what the player means. There is nothing to say yes to while a slot is missing."""
        missing = self.missing
        return [each for each in self.ways_out if each.means and not (missing and "yes" in each.built_in)]

    @property
    def open_slots(self) -> tuple[str, ...]:
        """Those that the player's line can fill here, the likeliest first. A state that asks takes corrections too."""
        state, filled, missing = self.state, self.progress.slots, self.missing
        if state.needs or any("yes" in each.built_in for each in state.on):
            return tuple(sorted(self.flow.slots, key=lambda name: (name != missing, name in filled)))
        return tuple(dict.fromkeys(name for each in self.ways_out for name in each.gives))

    def holds(self, when: str, slots: Mapping[str, SlotValue] | None = None) -> bool:
        return not when or holds(when, self._scope(slots or self.progress.slots))

    def permits(self, transition: Transition) -> bool:
        """Its `when` holds, and there is something for it to `pick`."""
        return self.holds(transition.when) and all(
            next(self.pickable(name), None) is not None for name in transition.pick
        )

    def pickable(self, name: str) -> Iterator[SlotValue]:
        return (value for value in self.allowed(name, _MOST_PICKED_FROM) if (name, value) not in self.ruled_out)

    def answers_to(self, meaning: str) -> Transition | None:
        """The transition for one of the built-in meanings."""
        return next((each for each in self.ways_out if meaning in each.built_in and self.permits(each)), None)

    def refusal(self, name: str, value: SlotValue) -> Refusal | None:
        if not (refusals := self.flow.slots[name].refuse):
            return None
        scope = self._scope(self.progress.slots | {name: value})
        return next((each for each in refusals if holds(each.when, scope)), None)

    def allowed(self, name: str, most: int) -> Iterator[SlotValue]:
        return (value for value in candidates(self.flow.slots[name], most) if not self.refusal(name, value))

    def text(self, text: Text, for_model: bool = False) -> str:
        """With slots under the names that people call them. For a model, a player's own words are in quotes."""
        npc = self.npc
        written = pick(text, npc.language, npc.settings.language)
        if "{" not in written:
            return written
        slots = {name: self.called(name, value, for_model) for name, value in self.progress.slots.items()}
        return fill(written, npc.player_in_text, npc.facts, npc.name, self._more(slots)).strip()

    def line(self, variants: Sequence[Text]) -> str:
        return self.text(variants[self.npc.feelings.turns % len(variants)]) if variants else ""

    def datum(self, written: Any) -> Any:
        """With slots as the game knows them."""
        if isinstance(written, dict):
            return {key: self.datum(each) for key, each in written.items()}
        if isinstance(written, list):
            return [self.datum(each) for each in written]
        if not isinstance(written, str):
            return written
        npc = self.npc
        return placeholder_value(written, npc.player_in_text, npc.facts, npc.name, self._more(self.progress.slots))

    def called(self, name: str, value: SlotValue, for_model: bool = False) -> str:
        slot, npc = self.flow.slots[name], self.npc
        if slot.type == "yes_no":
            return wording(npc.language, "yes" if value else "no").rstrip(".。").lower()
        if listed := slot.by_key.get(str(value)):
            return pick(listed.text, npc.language, npc.settings.language)
        if for_model and slot.type == "text":
            return wording(npc.language, "quoted").format(text=" ".join(str(value).translate(_UNQUOTED).split()))
        return show_fact(value)

    def shows(self, *names: str) -> bool:
        """Whether the state's own lines name one of these slots."""
        return not self.state.slots_shown.isdisjoint(names)

    def question(self, whole: bool = False) -> str:
        """What brings the player back to the point. Empty in a state that is not waiting for them."""
        state, missing = self.state, self.missing
        is_own = not missing or (missing == state.needs[0] and not state.callee and not self.shows(missing))
        if is_own and state.again:
            return self.line(state.again)
        if missing and (self.flow.slots[missing].ask or not (is_own and state.say)):
            return self.asking_for(missing)
        if not (missing or any(each.means for each in state.on) or is_question(self.line(state.say))):
            return ""
        line = self.line(state.say)
        return line if whole else split_last(line)[1]

    def asking_for(self, name: str) -> str:
        return self.line(self.flow.slots[name].ask) or wording(self.npc.language, "ask").format(slot=spaced(name))

    def emptied(self, name: str) -> None:
        """Leaves the slot its default, if it has one."""
        slot, slots = self.flow.slots[name], self.progress.slots
        slots.pop(name, None)
        if (default := fitted(slot, slot.default)) is not None and not self.refusal(name, default):
            slots[name] = default

    def _scope(self, slots: Mapping[str, SlotValue]) -> Scope:
        return replace(self.npc.scope, slots=slots, event=self.progress.event, result=self.progress.result)

    def _more(self, slots: Mapping[str, object]) -> dict[str, object]:
        return {"slots": slots, "event": self.progress.event, "result": self.progress.result}


def is_question(line: str) -> bool:
    return line.rstrip("\"'”」").endswith(("?", "？"))


def split_last(line: str) -> tuple[str, str]:
    """All but the last sentence, and the last."""
    cut = max((end for end in sentence_ends(line) if line[end:].strip()), default=0)
    return line[:cut], line[cut:].strip()
