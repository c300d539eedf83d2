"""What a slot can hold."""

import math
from collections.abc import Sequence
from itertools import islice

from sidecar.content.flows.schema import Slot, wordings
from sidecar.content.nodes import Node
from sidecar.content.text import show_fact

SlotValue = str | int | float | bool

TEXT_CHARACTERS = 200
_LARGEST = 2**53
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def fitted(slot: Slot, given: object) -> SlotValue | None:
    """The value as the slot keeps it, or None if it does not fit. A choice may be given by any of its names."""
    if isinstance(given, str) and given in slot.by_key:
        return given
    if slot.type == "number" and type(given) is int and abs(given) <= _LARGEST:
        return _number(slot, float(given))
    if given is None or isinstance(given, list | dict):
        return None
    text = show_fact(given).strip()
    if slot.type == "number":
        return _number(slot, float(text)) if Node(text).is_number else None
    if slot.type == "yes_no":
        return _FLAGS.get(text.lower())
    if slot.type == "text":
        return text if 0 < len(text) <= TEXT_CHARACTERS else None
    if text in slot.by_key:
        return text
    named = (each for each in slot.values if text.casefold() in map(str.casefold, wordings([each.text, *each.also])))
    return next((value.key for value in named), None)


def wanted(slot: Slot) -> str:
    """What would fit, for an error."""
    if slot.type == "choice":
        return f"one of {', '.join(value.key for value in slot.values[:20])}"
    if slot.type == "number":
        bounds = [
            f"{words} {bound:g}" for words, bound in (("from", slot.min), ("up to", slot.max)) if bound is not None
        ]
        return " ".join(["a number" if slot.decimals else "a whole number", *bounds])
    return "true or false" if slot.type == "yes_no" else f"text of up to {TEXT_CHARACTERS} characters"


def candidates(slot: Slot, most: int) -> Sequence[SlotValue]:
    """The first values to offer or to pick from."""
    if slot.type == "yes_no":
        return (True, False)
    if slot.type != "number":
        return list(islice(slot.by_key, most))
    low = math.ceil(slot.min) if slot.min is not None else min(1, math.floor(1 if slot.max is None else slot.max))
    return range(low, low + most if slot.max is None else min(low + most, math.floor(slot.max) + 1))


def _number(slot: Slot, number: float) -> int | float | None:
    low, high = -_LARGEST if slot.min is None else slot.min, _LARGEST if slot.max is None else slot.max
    if not low <= number <= high:
        return None
    return int(number) if number.is_integer() and abs(number) <= _LARGEST else number if slot.decimals else None
