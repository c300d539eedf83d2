"""What the player can pick instead of typing."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge_protocol.replies import FlowOption, FlowStatus
from sidecar.content.flows.schema import BUILT_IN, Transition
from sidecar.content.flows.values import SlotValue, fitted
from sidecar.content.text import show_fact
from sidecar.world.flows.standing import Standing
from sidecar.world.flows.tables import wording

VALUES_OFFERED, _NUMBERS_OFFERED = 100, 10


class Option(NamedTuple):
    choice: str
    text: str
    transition: Transition | None = None
    values: dict[str, SlotValue] | None = None


def status(at: Standing, ended: bool = False) -> FlowStatus:
    progress = at.progress
    listed = [] if ended or progress.calling else [FlowOption(each.choice, each.text) for each in offered(at)]
    return FlowStatus(progress.flow, progress.state, dict(progress.slots), listed, ended)


def offered(at: Standing) -> Iterator[Option]:
    for name in _slots_offered(at):
        most = _NUMBERS_OFFERED if at.flow.slots[name].type == "number" else VALUES_OFFERED
        yield from (_of_value(at, name, value) for value in at.allowed(name, most))
    yield from _of_transitions(at)


def chosen(at: Standing, choice: str) -> Option | None:
    """A value need not be on offer: it may have been refused since it was shown, and then the NPC says why."""
    name, _, written = choice.partition("=")
    if name in at.open_slots and (value := fitted(at.flow.slots[name], written)) is not None:
        slot = at.flow.slots[name]
        # Other text must come as a line, which the guard reads.
        if slot.type != "text" or value in slot.by_key:
            return _of_value(at, name, value)
    return next((each for each in _of_transitions(at) if each.choice == choice), None)


def _slots_offered(at: Standing) -> list[str]:
    return [at.missing] if at.missing else list(dict.fromkeys(name for each in at.state.on for name in each.gives))


def _of_value(at: Standing, name: str, value: SlotValue) -> Option:
    text = at.called(name, value)
    return Option(f"{name}={show_fact(value)}", text[:1].upper() + text[1:], values={name: value})


def _of_transitions(at: Standing) -> Iterator[Option]:
    taken: set[str] = set()
    for each in at.listeners:
        if not at.permits(each):
            continue
        built_in = each.built_in[0] if each.built_in else ""
        text = at.text(each.option or each.means[0])
        if not each.option and text.lower() in BUILT_IN:
            text = wording(at.npc.language, text.lower())
        # A later transition with the same words is for when the earlier one's condition fails.
        if built_in in taken or text in taken or (each.built_in == ["goodbye"] and not each.option):
            continue
        choice = built_in or (
            f"to:{each.to}" if each.to and f"to:{each.to}" not in taken else f"on:{at.ways_out.index(each) + 1}"
        )
        taken |= {choice, text}
        yield Option(choice, text, each)
