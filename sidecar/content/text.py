"""Authored text: choosing its language and filling its placeholders."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct, structs

from sidecar.content.schema import Text

# What only a flow can name, in its conditions and texts.
FLOW_NAMES = ("slots", "event", "result")
PLACEHOLDER = re.compile(
    r"\{(?:(?P<name>player|player\.name|npc)|facts\.(?P<fact>[^{}\n]{1,200})"
    rf"|(?P<source>{'|'.join(FLOW_NAMES)})(?:\.(?P<path>[^{{}}\n]{{1,200}})|(?<=result)))\}}"
)
_NOTHING: Mapping[str, object] = {}
_LANGUAGE = re.compile(r"([a-zA-Z]{2}|[a-z]{3})([-_][a-zA-Z0-9]{2,8}){0,3}")


@lru_cache(maxsize=256)
def language_code(written: str) -> str | None:
    """`zh_cn` as `zh-CN`, or None for what is no language code."""
    if not _LANGUAGE.fullmatch(written):
        return None
    first, *rest = written.replace("_", "-").split("-")
    return "-".join([first.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def translation(text: Mapping[str, str], language: str) -> str | None:
    """The text in this language, or else in its closest relative: zh-CN, then zh, then zh-TW."""
    code = language_code(language) or language
    while code not in text and "-" in code:
        code = code.rpartition("-")[0]
    if code in text:
        return text[code]
    return next((value for key, value in text.items() if key.startswith(f"{code}-")), None)


def pick(text: Text, language: str, game_language: str = "en") -> str:
    if isinstance(text, str):
        return text
    return translation(text, language) or translation(text, game_language) or next(iter(text.values()), "")


def show_fact(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(show_fact, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {show_fact(each)}" for key, each in value.items())
    # GDScript and JSON send whole numbers as floats.
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def value_at(value: object, path: str) -> object:
    """What a path such as `order.items.0` leads to, or None."""
    if isinstance(value, Mapping) and path in value:
        return value[path]
    for step in path.split(".") if path else ():
        if isinstance(value, list) and step.isdecimal():
            value = value[int(step)] if int(step) < len(value) else None
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
    return value


def fill(
    text: str, player: str, facts: Mapping[str, object], npc: str = "", more: Mapping[str, object] = _NOTHING
) -> str:
    """One pass, so a value that looks like a placeholder stays as it is. What is unset is empty.

    `more` holds a flow's values under FLOW_NAMES. Without it their placeholders stay as typed.
    """
    return PLACEHOLDER.sub(lambda match: show_fact(_value(match, player, facts, npc, more)), text)


def placeholder_value(
    text: str, player: str, facts: Mapping[str, object], npc: str, more: Mapping[str, object]
) -> object:
    """As `fill`, but a text that is one placeholder gives the value itself, so that a number stays a number."""
    if match := PLACEHOLDER.fullmatch(text):
        return _value(match, player, facts, npc, more)
    return fill(text, player, facts, npc, more)


def _value(
    match: re.Match[str], player: str, facts: Mapping[str, object], npc: str, more: Mapping[str, object]
) -> object:
    if match["fact"]:
        return facts.get(match["fact"])
    if match["source"]:
        return value_at(more.get(match["source"]), match["path"] or "") if more else match[0]
    return npc if match["name"] == "npc" else player


def facts_used(content: object) -> set[str]:
    """The facts that placeholders name, in a text or anywhere inside a persona or a lore entry."""
    return {match["fact"] for text in strings_in(content) for match in PLACEHOLDER.finditer(text) if match["fact"]}


def strings_in(content: object) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, Struct):
        yield from strings_in(structs.astuple(content))
    elif isinstance(content, dict | tuple | list):
        for child in content.values() if isinstance(content, dict) else content:
            yield from strings_in(child)
