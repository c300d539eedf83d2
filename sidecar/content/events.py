"""Event names, `domain.skill.action`, and the patterns that match them."""

import re
import unicodedata
from functools import lru_cache

from sidecar.content.problems import Invalid, quoted

Parts = tuple[str, ...]

ANY = "*"
_PARTS = 3
_UNFIT = re.compile(r"[.*\x00-\x1f\x7f]|^\s|\s$")


@lru_cache(maxsize=256)
def event_name(domain: str, subject: str, action: str) -> str:
    """For a name made from ids, which may hold anything. A dot or a star in one becomes `_`."""
    return ".".join(_UNFIT.sub("_", part) or "_" for part in (domain, subject, action))


@lru_cache(maxsize=4096)
def name_parts(name: str) -> Parts:
    parts = _split(name)
    if len(parts) != _PARTS or any(not part or _UNFIT.search(part) for part in parts):
        hint = "write three parts with dots between them, such as `shop.till.opened`"
        raise Invalid(f"{quoted(name)} is not an event's name", f"{hint}, and no `*`" if ANY in name else hint)
    return parts


@lru_cache(maxsize=4096)
def pattern_parts(pattern: str) -> Parts:
    """Always three, since a last `*` stands for all the rest."""
    parts = _split(pattern)
    if parts[-1] == ANY:
        parts += (ANY,) * (_PARTS - len(parts))
    if len(parts) != _PARTS or any(part != ANY and (not part or _UNFIT.search(part)) for part in parts):
        hint = "write three parts such as `shop.till.opened`; `*` stands for a whole part, or at the end for the rest"
        raise Invalid(f"{quoted(pattern)} is not a pattern of events", hint)
    return parts


def matches(pattern: str, name: str) -> bool:
    return all(wanted in (ANY, part) for wanted, part in zip(pattern_parts(pattern), name_parts(name), strict=True))


def _split(text: str) -> Parts:
    # A file's name is composed, and so must be an id that is typed.
    return tuple(unicodedata.normalize("NFC", text).split("."))
