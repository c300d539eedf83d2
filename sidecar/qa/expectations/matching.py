"""When what happened counts as what was written."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sidecar.content.nodes import Node
from sidecar.memory.words import fold
from sidecar.qa.expectations.schema import NONE
from sidecar.qa.values import plain_value
from sidecar.qa.wording import as_json


def has(text: str, phrase: str) -> bool:
    """Blind to case, accents and spacing. A number must be whole, so that `8 gold` is not in `18 gold`."""
    wanted = re.escape(" ".join(fold(phrase).split()))
    before = r"(?<!\d)(?<!\d[.,])" * wanted[:1].isdigit()
    after = r"(?![.,]?\d)" * wanted[-1:].isdigit()
    return re.search(before + wanted + after, " ".join(fold(text).split())) is not None


def same(wanted: Any, got: Any) -> bool:
    """A map may hold more than is wanted."""
    if isinstance(wanted, list) and isinstance(got, list):
        return len(wanted) == len(got) and all(map(same, wanted, got))
    if isinstance(wanted, dict) and isinstance(got, dict):
        return all(same(value, got.get(name)) for name, value in wanted.items())
    if isinstance(got, str) and not isinstance(wanted, str | None):
        got = plain_value(Node(got, plain=True))  # the author's bare `no` or `12` may stand for that text
    return bool(wanted == got) and isinstance(wanted, bool) == isinstance(got, bool)


def values(field: str, wanted: Mapping[str, Any], got: Mapping[str, Any]) -> Iterator[str]:
    for name, value in wanted.items():
        if not same(value, got.get(name)):
            yield f"{field}: expected {name} to be {as_json(value)}, got {as_json(got.get(name))}"


def one_of(field: str, allowed: Iterable[str | None], got: str) -> Iterator[str]:
    names = list(filter(None, allowed))
    if names and got.casefold() not in map(str.casefold, names):
        yield f"{field}: expected {' or '.join(names)}, got {got}"


def exactly(field: str, wanted: tuple[str, ...], got: Iterable[str]) -> Iterator[str]:
    """These NPCs and no others, in any order."""
    found = list(dict.fromkeys(got))
    if wanted and set(found) != {npc for npc in wanted if npc.lower() != NONE}:
        yield f"{field}: expected {', '.join(wanted)}, got {', '.join(found) or NONE}"
