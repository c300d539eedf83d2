"""What `check` finds beyond loading: content that loads, and will not do what its author meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

from sidecar.content import limits
from sidecar.content.binding import APPEND, bare, is_text
from sidecar.content.documents import VERBATIM, Document
from sidecar.content.flows.review import review_flow
from sidecar.content.flows.schema import Flow
from sidecar.content.library import Built, Library, Snapshot
from sidecar.content.problems import Finding, Problem, Suggester, Where, did_you_mean, quoted
from sidecar.content.routes import doubts
from sidecar.content.schema import Lore, Persona, Settings, Text
from sidecar.content.text import PLACEHOLDER, translation

# How many tokens a persona takes in a prompt, in a language.
Measure = Callable[[Persona, Settings, str], int]

# Past this share of the prompt, little is left for history, memories and lore.
CROWDED = 0.8
# Matched against the player's line in any language, so never missing one.
_HEARD = {"means", "also", "words"}
_FLOW_VERBATIM = {"say", "ask", "again"}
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
        texts = [(where, text) for where, text in _texts(settings) if where[0] not in ("model", "models")]
        problems += [document.warning(*finding) for finding in (*_text_findings(texts, languages), *doubts(settings))]
    for document in library.in_use["lore"].values():
        for index, entry in enumerate(msgspec.convert(document.data.get("entries", ()), tuple[Lore, ...])):
            where: Where = ("entries", index)
            findings = [*_text_findings(list(_texts(entry, where)), languages), *_threshold_findings(entry, where)]
            findings += _length_findings(entry, where, settings.generation.lore_tokens, settings, measure)
            problems += [document.warning(*finding) for finding in findings]
            for name in set(entry.known_by) - names - snapshot.aliases.keys():
                hint = suggester.suggest(name, names, "give a persona's id, which is its file's name")
                cause = f"`known_by` names {quoted(name)}, which is not a persona"
                problems.append(document.error((*where, "known_by"), cause, hint))
    for document in library.in_use["personas"].values():
        problems += [document.warning(*finding) for finding in document.doubts]
    for built in library.built.values():
        problems += _review_persona(built, settings, languages, measure)
        problems += _review_offers(built, snapshot, library.skill_shelf.ids_found, suggester)
    for name, document in library.flow_shelf.documents.items():
        problems += _review_flow(document, snapshot.flows[name], snapshot, languages)
    for skill in snapshot.skills.values():
        findings = [*_text_findings(list(_texts(skill.spec)), languages), *_threshold_findings(skill.spec, ())]
        problems += [skill.manifest.warning(*finding) for finding in findings]
    return sorted(set(problems))


def _review_offers(built: Built, snapshot: Snapshot, found: set[str], suggester: Suggester) -> Iterator[Problem]:
    """`found` has the skills that are off or broken too, which have been reported already."""
    tools = {tool.name for tool in built.persona.tools}
    for name in built.persona.skills:
        document, where = _origin(built.recipe, ("skills",))
        if name not in found:
            hint = suggester.suggest(name, found, "give the name of a folder in `skills`")
            yield document.error(where, f"`skills` names {quoted(name)}, which is not a skill", hint)
        elif name in tools:
            yield document.warning(where, f"the tool {quoted(name)} hides the skill of that name", "rename one of them")
        elif (skill := snapshot.skills.get(name)) and not skill.spec.description:
            cause = "the skill has no description, which is how an NPC knows when to use it"
            yield skill.manifest.warning((), cause, "add `description:`")


def _review_flow(document: Document, flow: Flow, snapshot: Snapshot, languages: list[str]) -> Iterator[Problem]:
    texts = [(where, text) for where, text in _texts(flow) if _field_of(where) not in _HEARD]
    findings = [*_text_findings(texts, _with_begun(languages, texts), in_flow=True)]
    findings += _untranslated([each for each in texts if _field_of(each[0]) in _FLOW_VERBATIM], languages)
    for where, transition in flow.transitions():
        findings += _threshold_findings(transition, where)
    yield from (document.warning(*finding) for finding in findings)
    yield from review_flow(document, flow, snapshot)


def _field_of(where: Where) -> str | int:
    return where[-2] if isinstance(where[-1], int) else where[-1]


def _with_begun(languages: list[str], texts: list[tuple[Where, Text]]) -> list[str]:
    """A language that some of a file's texts have is one that its author is translating into."""
    begun = [code for _, text in texts if isinstance(text, dict) for code in text]
    return list(dict.fromkeys([*languages, *begun]))[: limits.LANGUAGES_CHECKED]


def _untranslated(shown: list[tuple[Where, Text]], spoken: list[str]) -> Iterator[Finding]:
    for where, text in shown if len(spoken) > 1 else ():
        if isinstance(text, str):
            cause = f"missing translation: {_label(where)} is shown word for word, and has one text for all languages"
            yield where, cause, f"write it as {{{', '.join(f'{code}: ...' for code in spoken)}}}"


def _review_persona(built: Built, settings: Settings, languages: list[str], measure: Measure) -> Iterator[Problem]:
    persona = built.persona
    texts = list(_texts(persona))
    spoken = [persona.language] if persona.language else languages
    findings = list(_text_findings(texts, spoken if persona.language else _with_begun(spoken, texts)))
    findings += _untranslated([each for each in texts if each[0][0] in VERBATIM], spoken)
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
        held = bare(held.value_type) if isinstance(held, inspect.DictType) else held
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
    elif isinstance(value, dict) and not isinstance(next(iter(value.values())), str):
        for key, child in value.items():
            yield from _texts(child, (*where, key))
    else:
        yield where, value


def _label(where: Where) -> str:
    return quoted(".".join(step for step in where if isinstance(step, str) and step != "entries"))


def _text_findings(texts: list[tuple[Where, Text]], languages: list[str], in_flow: bool = False) -> Iterator[Finding]:
    for where, text in texts:
        if isinstance(text, dict) and (missing := [code for code in languages if not translation(text, code)]):
            cause = f"missing translation: {_label(where)} has no {' or '.join(missing)} text"
            yield where, cause, f"add `{missing[0]}: ...`"
        for string in text.values() if isinstance(text, dict) else (text,):
            if "{" in string and (typo := _mistyped_placeholder(string, in_flow)):
                yield (
                    where,
                    f"{quoted(typo[0])} is not a placeholder, so it stays as typed",
                    _placeholder_hint(typo[1], in_flow),
                )


def _mistyped_placeholder(string: str, in_flow: bool) -> re.Match[str] | None:
    for match in _BRACES.finditer(string):
        placeholder = PLACEHOLDER.fullmatch(match[0])
        if not placeholder or (placeholder["source"] and not in_flow):
            return match
    return None


def _placeholder_hint(name: str, in_flow: bool) -> str:
    meant = {"user": "player", "char": "npc", "name": "npc"}.get(name.lower(), name)
    source = "slots" if in_flow and not name.lower().startswith("fact") else "facts"
    fact = f"{{{source}.{name.partition('.')[2] or name}}}"
    return did_you_mean(f"{{{meant}}}", ["{player}", "{npc}"], f"did you mean {quoted(fact)}?")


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
