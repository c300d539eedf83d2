"""What `check` finds beyond loading: content that loads, and will not do what its author meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct, inspect

from sidecar.content import limits
from sidecar.content.binding import APPEND, bare, is_text
from sidecar.content.documents import Document
from sidecar.content.library import Built, Library
from sidecar.content.nodes import QUOTE_IT
from sidecar.content.problems import Problem, Suggester, did_you_mean, quoted
from sidecar.content.schema import Lore, Persona, Settings, Text
from sidecar.content.text import PLACEHOLDER, translation

# How many tokens a persona takes in a prompt, in a language.
Measure = Callable[[Persona, Settings, str], int]
Where = tuple[str | int, ...]
Finding = tuple[Where, str, str]

# Past this share of the prompt, little is left for history, memories and lore.
CROWDED = 0.8
# The player sees these word for word, so one string does not serve every language.
_VERBATIM = {"greetings", "fallback_lines", "deflections", "choices"}
_BRACES = re.compile(r"\{\{? ?([\w.]{1,100}) ?\}\}?")
_THRESHOLD = re.compile(r"(?<![\w.])(trust|affinity) *[<>=]=? *(\d+(?:\.\d+)?)")
_HIGHEST = {"trust": 1, "affinity": 100}


def text_tokens(text: str, settings: Settings, language: str, measure: Measure) -> int:
    """What a text adds to a prompt."""
    with_text, without = (measure(Persona(name="", background=body), settings, language) for body in (text, "."))
    return with_text - without + 1


def review(library: Library, measure: Measure) -> list[Problem]:
    """Every problem of the library, those of loading included, in order of file and line."""
    snapshot = library.snapshot
    settings = snapshot.settings
    problems = list(snapshot.problems)
    problems += [
        Problem(str(folder), 1, "the mods folder does not exist", "check the path", "warning")
        for folder in library.mods
        if not folder.is_dir()
    ]
    languages = list(dict.fromkeys([settings.language, *settings.languages]))
    names, suggester = set(snapshot.personas), Suggester()
    for document in library.in_use["settings"].values():
        texts = [(where, text) for where, text in _texts(settings) if where != ("model",)]
        problems += [document.warning(*finding) for finding in _text_findings(texts, languages)]
    for document in library.in_use["lore"].values():
        for index, entry in enumerate(msgspec.convert(document.data.get("entries", ()), tuple[Lore, ...])):
            where: Where = ("entries", index)
            findings = [*_text_findings(list(_texts(entry, where)), languages), *_threshold_findings(entry, where)]
            findings += _length_findings(entry, where, settings.generation.lore_tokens, settings, measure)
            problems += [document.warning(*finding) for finding in findings]
            for name in set(entry.known_by) - names:
                hint = suggester.suggest(name, names, "give a persona's id, which is its file's name")
                cause = f"`known_by` names {quoted(name)}, which is not a persona"
                problems.append(document.error((*where, "known_by"), cause, hint))
    for document in library.in_use["personas"].values():
        problems += [document.warning(*finding) for finding in _comma_findings(document)]
    for built in library.built.values():
        problems += _review_persona(built, settings, languages, measure)
    return sorted(set(problems))


def _review_persona(built: Built, settings: Settings, languages: list[str], measure: Measure) -> Iterator[Problem]:
    persona = built.persona
    texts = list(_texts(persona))
    spoken = [persona.language] if persona.language else languages
    # A language that some of its texts have is one that its author is translating into.
    begun = [] if persona.language else [code for _, text in texts if isinstance(text, dict) for code in text]
    findings = list(_text_findings(texts, list(dict.fromkeys([*spoken, *begun]))[: limits.LANGUAGES_CHECKED]))
    for where, text in texts if len(spoken) > 1 else ():
        if where[0] in _VERBATIM and isinstance(text, str):
            cause = f"missing translation: {_label(where)} is shown word for word, and has one text for all languages"
            findings.append((where, cause, f"write it as {{{', '.join(f'{code}: ...' for code in spoken)}}}"))
    for name in ("secrets", "lore", "tools", "choices"):
        for index, entry in enumerate(getattr(persona, name)):
            findings += _threshold_findings(entry, (name, index))
    for index, entry in enumerate(persona.lore):
        findings += _length_findings(entry, ("lore", index), persona.generation.lore_tokens, settings, measure)
    for index, tool in enumerate(persona.tools):
        if not tool.description:
            cause = f"the tool {quoted(tool.name)} has no description, which is how the NPC knows when to call it"
            findings.append((("tools", index), cause, "add `description:`"))
    for where, cause, suggestion in findings:
        document, written = _origin(built.recipe, where)
        yield document.warning(written, cause, suggestion)

    tokens, language = max((measure(persona, settings, code), code) for code in spoken)
    budget = persona.generation.prompt_tokens
    if tokens > CROWDED * budget:
        document, written = _origin(built.recipe, max(texts, key=lambda found: len(str(found[1])))[0])
        size = f"about {tokens} of {budget} tokens in {language}"
        hint = "move detail into `lore` entries, which are used only when they matter, or raise `prompt_tokens`"
        if tokens > budget:
            yield document.error(written, f"the persona is too long for the prompt budget: {size}", hint)
        else:
            yield document.warning(written, f"the persona leaves little of the prompt budget for memory: {size}", hint)


def _origin(recipe: Sequence[Document], where: Where) -> tuple[Document, Where]:
    """The last file to write the field that `where` leads into."""
    name = str(where[0])
    for document in reversed(recipe):
        written = document.data.get(name)
        if written is not None and not (isinstance(where[-1], int) and where[-1] >= len(written)):
            return document, where
    appending = [document for document in recipe if name + APPEND in document.data]
    return (appending or recipe)[-1], (name + APPEND,)


@cache
def _text_fields(kind: type[Struct]) -> list[str]:
    """The fields that hold texts, at any depth."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    names = []
    for field in info.fields:
        held = bare(field.type)
        held = bare(held.item_type) if isinstance(held, inspect.VarTupleType) else held
        if is_text(held) or (isinstance(held, inspect.StructType) and _text_fields(held.cls)):
            names.append(field.name)
    return names


def _texts(value: Any, where: Where = ()) -> Iterator[tuple[Where, Text]]:
    if isinstance(value, Struct):
        for name in _text_fields(type(value)):
            if child := getattr(value, name):
                yield from _texts(child, (*where, name))
    elif isinstance(value, tuple):
        for index, child in enumerate(value):
            yield from _texts(child, (*where, index))
    else:
        yield where, value


def _label(where: Where) -> str:
    return quoted(".".join(step for step in where if isinstance(step, str) and step != "entries"))


def _text_findings(texts: list[tuple[Where, Text]], languages: list[str]) -> Iterator[Finding]:
    for where, text in texts:
        if isinstance(text, dict) and (missing := [code for code in languages if not translation(text, code)]):
            cause = f"missing translation: {_label(where)} has no {' or '.join(missing)} text"
            yield where, cause, f"add `{missing[0]}: ...`"
        for string in text.values() if isinstance(text, dict) else (text,):
            if "{" in string and (typo := _mistyped_placeholder(string)):
                yield where, f"{quoted(typo[0])} is not a placeholder, so it stays as typed", _placeholder_hint(typo[1])


def _mistyped_placeholder(string: str) -> re.Match[str] | None:
    return next((match for match in _BRACES.finditer(string) if not PLACEHOLDER.fullmatch(match[0])), None)


def _placeholder_hint(name: str) -> str:
    meant = {"user": "player", "char": "npc", "name": "npc"}.get(name.lower(), name)
    fact = f"{{facts.{name.partition('.')[2] or name}}}"
    return did_you_mean(f"{{{meant}}}", ["{player}", "{npc}"], f"did you mean {quoted(fact)}?")


def _comma_findings(document: Document) -> Iterator[Finding]:
    """`[Sorry, what was that?]` is two lines to YAML."""
    for name, node in document.root.fields("").items():
        for before, after in pairwise(node.items() if name.removesuffix(APPEND) in {*_VERBATIM, "rules"} else ()):
            if before.plain and after.plain and before.line == after.line:
                first, second = str(before.value), str(after.value)
                if first[:1].isupper() and first[-1:].isalnum() and second[:1].islower():
                    yield (name,), f"the comma after {quoted(first)} starts a new entry of `{name}`", QUOTE_IT
                    break


def _length_findings(entry: Lore, where: Where, budget: int, settings: Settings, measure: Measure) -> Iterator[Finding]:
    for language, text in (entry.text if isinstance(entry.text, dict) else {settings.language: entry.text}).items():
        # No token is shorter than a byte, which spares measuring most entries.
        if 0 < budget < len(text.encode()) and (tokens := text_tokens(text, settings, language, measure)) > budget:
            yield where, f"the entry is about {tokens} tokens, and `lore_tokens` is {budget}", "split it into several"


def _threshold_findings(entry: Any, where: Where) -> Iterator[Finding]:
    for name, number in _THRESHOLD.findall(entry.when):
        if float(number) > _HIGHEST[name]:
            cause = f"the condition compares `{name}` with {number}, which it never reaches"
            yield (*where, "when"), cause, f"`{name}` runs from 0 to {_HIGHEST[name]}"
