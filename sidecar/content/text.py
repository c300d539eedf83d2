"""Authored text: choosing its language and filling its placeholders."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct, structs

from sidecar.content.schema import Text

PLACEHOLDER = re.compile(r"\{(?:(player|player\.name|npc)|facts\.([^{}\n]{1,200}))\}")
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
    # GDScript and JSON send whole numbers as floats.
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def fill(text: str, player: str, facts: Mapping[str, object], npc: str = "") -> str:
    """One pass, so a value that looks like a placeholder stays as it is. An unset fact is empty."""

    def value(match: re.Match[str]) -> str:
        if match[2]:
            return show_fact(facts.get(match[2]))
        return npc if match[1] == "npc" else player

    return PLACEHOLDER.sub(value, text)


def facts_used(content: object) -> set[str]:
    """The facts that placeholders name, in a text or anywhere inside a persona or a lore entry."""
    return {match[2] for text in _strings(content) for match in PLACEHOLDER.finditer(text) if match[2]}


def _strings(content: object) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, Struct):
        yield from _strings(structs.astuple(content))
    elif isinstance(content, dict | tuple | list):
        for child in content.values() if isinstance(content, dict) else content:
            yield from _strings(child)
