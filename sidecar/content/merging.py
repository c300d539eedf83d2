"""Folds a persona's files into one persona, and holds mods to what the game allows."""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec import inspect

from sidecar.content.binding import APPEND, Data, bare, is_text
from sidecar.content.documents import ENTRY_KEYS, Document
from sidecar.content.lineage import key_of
from sidecar.content.problems import Problem
from sidecar.content.schema import Persona, PersonaFile, Settings

_PERSONA = inspect.type_info(Persona)
_FILE_ONLY = set(PersonaFile.__struct_fields__) - set(Persona.__struct_fields__)
# They set how long a player can be kept waiting.
_CAPPED_FOR_MODS = ("prompt_tokens", "timeout", "tool_timeout")
ALLOW_TOOLS = "the game can allow it with `mods: {allow_tools: true}` in game.yaml"


def merge(recipe: tuple[Document, ...], own: Container[Document], settings: Settings) -> Data:
    """`recipe` runs from the furthest template to the last mod; `own` are the files that bear the persona's id."""
    data: Data = msgspec.to_builtins({"generation": settings.generation, "memory": settings.memory})
    previous = None
    for document in recipe:
        changes = {key: value for key, value in document.data.items() if key not in _FILE_ONLY}
        if document not in own:
            changes.pop("aliases", None)
            changes.pop("aliases" + APPEND, None)
        # A mod that gives one language adds a translation. A child that does so has a text of its own.
        is_patch = previous is not None and key_of(previous.id) == key_of(document.id)
        data = _overlay(data, changes, _PERSONA, (data.get("language") or settings.language) if is_patch else None)
        previous = document
    return data


def _overlay(base: Data, changes: Data, info: inspect.Type, base_language: str | None) -> Data:
    assert isinstance(info, inspect.StructType)
    merged = base | changes
    for field in info.fields:
        name = field.encode_name
        if name in base and isinstance(changes.get(name), dict):
            if not is_text(field.type):
                if isinstance(kind := bare(field.type), inspect.StructType):
                    merged[name] = _overlay(base[name], changes[name], kind, base_language)
            elif base_language and base[name]:
                texts = base[name] if isinstance(base[name], dict) else {base_language: base[name]}
                merged[name] = texts | changes[name]
        if name + APPEND in changes:
            merged[name] = extend(merged.get(name, field.default), merged.pop(name + APPEND), ENTRY_KEYS.get(name))
    return merged


def extend(entries: Any, more: Any, key: str | None) -> list[Any]:
    """Both lists without repeats. An entry with the `key` of an earlier one takes its place."""

    def identity(entry: Any) -> object:
        return (key and entry.get(key)) or msgspec.json.encode(entry, order="deterministic")

    return list({identity(entry): entry for entry in (*entries, *more)}.values())


def restrain(
    data: Data, unmodded: Data, modded: list[Document], settings: Settings, game_skills: Container[str]
) -> list[Problem]:
    """Undo in `data` what mods may not do. `unmodded` is the persona as the game alone has it, if it has it."""
    problems = [] if settings.mods.allow_tools else _restrain_skills(data, unmodded, modded, game_skills)
    data["taboo_topics"] = extend(unmodded.get("taboo_topics", ()), data.get("taboo_topics", ()), None)
    if not settings.mods.allow_tools and data.get("tools", []) != unmodded.get("tools", []):
        data["tools"] = unmodded.get("tools", [])
        written = [(document, key) for document in modded for key in ("tools", "tools+") if key in document.data]
        for document, key in written:
            problems.append(
                document.error((key,), "a mod cannot add or change tools, so these are ignored", ALLOW_TOOLS)
            )
        if not written:
            cause = "a mod cannot gain tools by `extends`, so the persona has only those that the game gave it"
            problems.append(modded[-1].warning(("extends",), cause, ALLOW_TOOLS))
    for name in _CAPPED_FOR_MODS:
        cap = max(getattr(settings.generation, name), unmodded.get("generation", {}).get(name, 0))
        if data["generation"][name] > cap:
            data["generation"] = data["generation"] | {name: cap}
            for document in modded:
                if document.data.get("generation", {}).get(name, 0) > cap:
                    cause = f"a mod cannot raise `{name}` above the game's {cap:g}, so that is used"
                    problems.append(document.warning(("generation", name), cause, "lower it, or leave it out"))
    return problems


def _restrain_skills(data: Data, unmodded: Data, modded: list[Document], game_skills: Container[str]) -> list[Problem]:
    """The game's skills are as its tools are. A mod's runs only if the game allows it, so any NPC may list it."""
    given, listed = unmodded.get("skills", []), data.get("skills", [])
    data["skills"] = extend(given, [name for name in listed if key_of(name) not in game_skills], None)
    if set(listed) == set(data["skills"]):
        return []
    cause = "a mod can give an NPC only the skills of mods, and take none away, so it keeps those that the game gave it"
    written = [(document, key) for document in modded for key in ("skills", "skills+") if key in document.data]
    errors = [document.error((key,), cause, ALLOW_TOOLS) for document, key in written]
    return errors or [modded[-1].warning(("extends",), cause, ALLOW_TOOLS)]
