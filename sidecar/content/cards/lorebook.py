"""Lorebook entries, under the card specification's field names or SillyTavern's."""

import re
from typing import Any

from sidecar.content import limits
from sidecar.content.binding import Data
from sidecar.content.cards.prose import Prose, is_script, string, strings
from sidecar.content.conditions import parse_condition
from sidecar.content.nodes import Node
from sidecar.content.problems import Invalid, quoted

_PATTERN = re.compile(r"/(.+)/[a-z]{0,6}")
_PLAIN_ALTERNATIVES = re.compile(r"(?:\\b)?(?:\((?:\?:)?)?([\w '|-]+)\)?(?:\\b)?")
_DECORATOR = re.compile(r"^@@+(\w+)[ \t]*(.*)\n?", re.MULTILINE)
_VARIABLE = re.compile(r"""("[^"]*"|'[^']*'|\b(?:and|or|not|in|true|false)\b)|\b[^\W\d][\w.]*""")
_TIMING = ("sticky", "cooldown", "delay", "group")


def read_lorebook(book: Any, prose: Prose) -> list[Data]:
    """The most important entries come first."""
    listed = book.get("entries") if isinstance(book, dict) else None
    entries = listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else []
    # SillyTavern keeps its own fields beside the others in a world-info file, and under `extensions` in a card.
    flat = [
        (entry["extensions"] if isinstance(entry.get("extensions"), dict) else {}) | entry
        for entry in entries
        if isinstance(entry, dict)
    ]
    flat.sort(key=lambda entry: (-_number(entry, "priority"), -_number(entry, "insertion_order", "order")))
    return [lore for entry in flat if (lore := _read_entry(entry, prose))]


def _number(entry: Data, *names: str, default: float = 0) -> float:
    written = (Node(string(entry.get(name))) for name in names)
    return next((node.number("") for node in written if node.is_number), default)


def _flag(entry: Data, *names: str, default: bool = False) -> bool:
    words = (string(entry.get(name)).lower() for name in names)
    return next((word in ("yes", "true", "1") for word in words if word), default)


def _read_entry(entry: Data, prose: Prose) -> Data | None:
    title = string(entry.get("comment")) or string(entry.get("name"))
    content = string(entry.get("content"))
    label = f"the lore entry {quoted(title or content)}"
    decorators = dict(_DECORATOR.findall(content))
    chance = _number(entry, "probability", default=100) if _flag(entry, "useProbability", default=True) else 100
    when = _condition(decorators["if"]) if "if" in decorators else ""
    reasons = {
        "is disabled": not _flag(entry, "enabled", default=True)
        or _flag(entry, "disable")
        or "dont_activate" in decorators,
        "has a probability of 0": chance <= 0,
        "is a script or its variables": is_script(content) or is_script(title),
        "has an `@@if` that is not a condition here": when is None,
    }
    if reason := next((reason for reason, applies in reasons.items() if applies), None):
        prose.leave_out(f"{label}, which {reason}")
        return None
    if not (text := prose.written(_DECORATOR.sub("", content))):
        prose.leave_out("an empty lore entry")
        return None

    secondary = entry.get("secondary_keys") or entry.get("keysecondary") if _flag(entry, "selective") else None
    if secondary and _number(entry, "selectiveLogic"):
        prose.leave_out(f"the secondary keys of {label}, whose logic is not AND ANY")
        secondary = None
    if chance < 100 or any(entry.get(name) for name in _TIMING):
        prose.leave_out("a lore entry's probability, group or timing: it is used whenever it matches")
    if isinstance(limited := entry.get("characterFilter"), dict) and (limited.get("names") or limited.get("tags")):
        prose.leave_out(f"the character filter of {label}: give it `known_by`")
    for name in sorted(decorators.keys() - {"if", "activate"}):
        prose.leave_out(f"the decorator {quoted('@@' + name)}")
    lore = {
        "text": text,
        "keywords": _keywords(entry.get("keys") or entry.get("key"), prose),
        "also_keywords": _keywords(secondary, prose),
        "case_sensitive": _flag(entry, "case_sensitive", "caseSensitive"),
        "always": _flag(entry, "constant") or "activate" in decorators,
        "when": when,
    }
    return {key: value for key, value in lore.items() if value}


def _condition(expression: str) -> str | None:
    """The card's variables become facts."""
    when = _VARIABLE.sub(lambda match: match[1] or f"facts.{match[0]}", expression.strip()[:2000])
    try:
        parse_condition(when)
    except Invalid:
        return None
    return when


def _keywords(keys: Any, prose: Prose) -> list[str]:
    """Exports say `use_regex` of plain keys too, so only slashes mark a pattern. No pattern is ever run."""
    keywords = []
    for key in strings(keys.split(",") if isinstance(keys, str) else keys):
        if not (pattern := _PATTERN.fullmatch(key)):
            keywords.append(prose.written(key))
        elif alternatives := _PLAIN_ALTERNATIVES.fullmatch(pattern[1]):
            keywords += strings(alternatives[1].split("|"))
        else:
            prose.leave_out(f"the regular expression {quoted(key)}: its entry is found by meaning and by other keys")
    distinct = [keyword for keyword in dict.fromkeys(keywords) if keyword]
    kept = [keyword for keyword in distinct if len(keyword) <= limits.CARD_KEYWORD_CHARACTERS][: limits.CARD_KEYWORDS]
    if kept != distinct:
        prose.leave_out("keys of a lore entry that are too long or too many")
    return kept
