"""The shape of a file in flows/."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from sidecar.content.nodes import Node
from sidecar.content.problems import Where
from sidecar.content.schema import EventName, EventPattern, FlowCondition, Section, Text, Tool, about
from sidecar.content.text import PLACEHOLDER

Verdict = Literal["ok", "failed", "unknown"]
# As phrases of `means`, these stand for every way of saying them.
BUILT_IN = ("yes", "no", "cancel", "goodbye")


def wordings(texts: Iterable[Text]) -> list[str]:
    """In every language."""
    return [each for text in texts for each in ((text,) if isinstance(text, str) else text.values())]


def _datum(node: Node, name: str) -> Any:
    if isinstance(node.value, dict):
        return {key: _datum(child, key) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_datum(item, name) for item in node.items()]
    if node.is_null:
        return None
    if node.plain and node.value.lower() in ("true", "false"):
        return node.flag(name)
    return node.number(name) if node.plain and node.is_number else node.text(name)


Datum = Annotated[Any, Meta(extra={"reader": lambda node, name, _: _datum(node, name)})]


class Step(Section, frozen=True, kw_only=True):
    """What the NPC does on entering a state, taking a transition or refusing a value."""

    clear: Annotated[tuple[str, ...], about("Slots to empty.")] = ()
    set: Annotated[dict[str, Datum], about("Values for slots.")] = field(default_factory=dict)
    pick: Annotated[tuple[str, ...], about("Slots that the NPC fills itself, from the values allowed.")] = ()
    say: Annotated[tuple[Text, ...], about("The line. Several take turns.")] = ()
    improvise: Annotated[Text, about("What the model is to say. `say` is then for when no model speaks.")] = ""
    action: Annotated[str, about("One of the persona's actions.")] = ""
    emotion: Annotated[str, about("One of the persona's emotions.")] = ""
    facts: Annotated[dict[str, Datum], about("Facts to set; null unsets one.")] = field(default_factory=dict)
    remember: Annotated[Text, about("Something for the NPC to remember.")] = ""
    affinity: Annotated[float, about("A change in the NPC's liking for the player.", ge=-10, le=10)] = 0
    publish: Annotated[tuple[EventName, ...], about("Events to publish, with the slots as their data.")] = ()


class Refusal(Step, frozen=True, kw_only=True):
    when: FlowCondition


class Value(Section, frozen=True):
    text: Annotated[Text, about("What the value is called.")]
    id: Annotated[str, about("What conditions, tools and the game see. By default, the text.")] = ""
    also: Annotated[tuple[Text, ...], about("Other words for it.")] = ()

    @property
    def key(self) -> str:
        return self.id or (self.text if isinstance(self.text, str) else next(iter(self.text.values())))


class Slot(Section, frozen=True, dict=True):
    type: Annotated[Literal["choice", "number", "yes_no", "text"], about("A choice is one of `values`.")] = "choice"
    values: Annotated[tuple[Value, ...], about("What a choice can be, or options for a text.")] = ()
    min: Annotated[float | None, about("The least that a number can be.")] = None
    max: Annotated[float | None, about("The most that a number can be.")] = None
    decimals: Annotated[bool, about("A number need not be whole.")] = False
    words: Annotated[tuple[Text, ...], about("What a number counts, or what a yes_no is about.")] = ()
    default: Annotated[Datum, about("The value until the player gives one.")] = None
    ask: Annotated[tuple[Text, ...], about("Said when a state needs the slot and it is empty.")] = ()
    refuse: Annotated[tuple[Refusal, ...], about("A value for which `when` holds is never taken.")] = ()

    @cached_property
    def by_key(self) -> dict[str, Value]:
        return {value.key: value for value in self.values}


class Trigger(Section, frozen=True):
    means: Annotated[tuple[Text, ...], about("Examples of what the player says to start the flow.")] = ()
    event: EventPattern = ""
    when: FlowCondition = ""


class Transition(Step, frozen=True, kw_only=True, dict=True):
    """With nothing to wait for, it is taken as soon as the state has what it `needs` and `when` holds."""

    means: Annotated[tuple[Text, ...], about("Examples of what the player says, or yes, no, cancel, goodbye.")] = ()
    gives: Annotated[tuple[str, ...], about("The player's line gives one of these slots a value.")] = ()
    event: EventPattern = ""
    outcome: Annotated[tuple[Verdict, ...], about("How the state's call or skill ended.")] = ()
    timeout: Annotated[float, about("Real seconds in the state without a word from the player.", ge=0, le=86400)] = 0
    when: FlowCondition = ""
    option: Annotated[Text, about("Its text among the options. By default, the first of `means`.")] = ""
    to: Annotated[str, about("The next state. Without it, the flow stays where it is.")] = ""

    @cached_property
    def built_in(self) -> list[str]:
        return [word for phrase in wordings(self.means) if (word := phrase.lower()) in BUILT_IN]

    @cached_property
    def is_automatic(self) -> bool:
        return not (self.means or self.gives or self.event or self.outcome or self.timeout)


class State(Step, frozen=True, kw_only=True, dict=True):
    call: Annotated[str, about("A tool or a body's act to call.")] = ""
    skill: Annotated[str, about("A skill to run.")] = ""
    arguments: Annotated[dict[str, Datum], about("For the call or skill. By default, the slots that it names.")] = (
        field(default_factory=dict)
    )
    needs: Annotated[tuple[str, ...], about("Slots to ask for before going on.")] = ()
    on: Annotated[tuple[Transition, ...], about("The transitions. The first that fits is taken.")] = ()
    next: Annotated[str, about("Where to go once nothing is needed, and any call has succeeded.")] = ""
    again: Annotated[tuple[Text, ...], about("Leads back after a digression. By default, the last question.")] = ()
    end: Annotated[bool, about("The flow ends here.")] = False

    @property
    def callee(self) -> str:
        return self.call or self.skill

    @cached_property
    def edges(self) -> list[Transition]:
        """Its own transitions, with `next` as the last of them."""
        return [*self.on, *([Transition(to=self.next)] if self.next else [])]

    @cached_property
    def slots_shown(self) -> set[str]:
        """Those that its lines name."""
        lines = wordings([*self.say, *self.again, self.improvise])
        return {found["path"] for line in lines for found in PLACEHOLDER.finditer(line) if found["source"] == "slots"}


class Flow(Section, frozen=True, kw_only=True):
    """One file in flows/. Its id is the file's name."""

    personas: Annotated[tuple[str, ...], about("The personas that run it; empty is all.")] = ()
    triggers: Annotated[tuple[Trigger, ...], about("What starts it, besides `start_flow`.")] = ()
    slots: Annotated[dict[str, Slot], about("What the flow finds out.")] = field(default_factory=dict)
    tools: Annotated[tuple[Tool, ...], about("Tools that only this flow can call.")] = ()
    on: Annotated[tuple[Transition, ...], about("Transitions for every state, after the state's own.")] = ()
    states: Annotated[dict[str, State], about("The flow begins in the first.")]

    @property
    def start(self) -> str:
        return next(iter(self.states))

    def suits(self, persona_id: str) -> bool:
        return not self.personas or persona_id in self.personas

    def ways_out(self, state: str) -> tuple[Transition, ...]:
        """In the order that they are tried."""
        return () if self.states[state].end else self.states[state].on + self.on

    def transitions(self) -> Iterator[tuple[Where, Transition]]:
        yield from ((("on", at), each) for at, each in enumerate(self.on))
        for name, state in self.states.items():
            yield from ((("states", name, "on", at), each) for at, each in enumerate(state.on))

    def steps(self) -> Iterator[tuple[Where, Step]]:
        yield from ((("states", name), state) for name, state in self.states.items())
        yield from self.transitions()
        for name, slot in self.slots.items():
            yield from ((("slots", name, "refuse", at), each) for at, each in enumerate(slot.refuse))
