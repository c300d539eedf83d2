"""A game's content with its mods applied, as immutable snapshots."""

import gc
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import get_args

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import limits
from sidecar.content.binding import APPEND
from sidecar.content.documents import Document, DocumentCache, digest
from sidecar.content.flow_shelf import FlowShelf
from sidecar.content.flows.schema import Flow
from sidecar.content.folders import Kind, Layer, Survey
from sidecar.content.lineage import Lineage, key_of
from sidecar.content.merging import extend, merge, restrain
from sidecar.content.problems import Problem, quoted
from sidecar.content.renames import Renames
from sidecar.content.routes import unknown_personas
from sidecar.content.schema import Lore, Persona, Settings
from sidecar.content.skills import SkillCode, SkillShelf


@dataclass(frozen=True)
class Snapshot:
    settings: Settings
    personas: Mapping[str, Persona]
    lore: tuple[Lore, ...]
    # One that a reload leaves unchanged stays the same object.
    flows: Mapping[str, Flow]
    skills: Mapping[str, SkillCode]
    # From an id that a persona used to have, to its id now.
    aliases: Mapping[str, str]
    version: str
    persona_versions: Mapping[str, str]
    # In load order.
    mods: tuple[str, ...]
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Reload:
    snapshot: Snapshot
    # Personas that were edited, added or removed.
    changed: tuple[str, ...]
    # Those that the snapshot before did not have, and those of a file that was saved again still broken.
    problems: tuple[Problem, ...]
    content_changed: bool


@dataclass(frozen=True)
class Built:
    """A persona with what it was made from."""

    persona: Persona
    version: str
    files: tuple[Document, ...]
    recipe: tuple[Document, ...]
    inputs: object
    problems: list[Problem]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading makes many objects and no cycles, and collecting them over and over would double its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


class Library:
    def __init__(self, game: Path, mods: Sequence[Path] = (), *, strict: bool = True) -> None:
        """Without `strict`, a broken game.yaml is one more of the snapshot's problems."""
        self.game = game.resolve()
        self.mods = tuple(dict.fromkeys(folder.resolve() for folder in mods))
        self.folders: list[Path] = []
        self.built: dict[str, Built] = {}
        # The version of each file that is in use, which is its last good one.
        self.in_use: dict[Kind, dict[str, Document]] = {"settings": {}, "personas": {}, "lore": {}, "flows": {}}
        self.flow_shelf, self.skill_shelf = FlowShelf(), SkillShelf()
        self._cache = DocumentCache()
        self._read: list[Document] = []
        self._lore: tuple[list[Document], tuple[Lore, ...], str] = ([], (), digest(()))
        self._lock = threading.Lock()
        survey = Survey(self.game, self.mods)
        if (
            not any(source.kind in ("settings", "personas") for source in survey.layers[0].sources)
            and not survey.problems
        ):
            message = f"{game} has no game.yaml and no personas. Name a game folder, or make one with `townsfolk init`."
            raise TownsfolkError(ErrorCode.BAD_CONTENT, message)
        self.snapshot = self._load(survey)
        if strict and not self.in_use["settings"]:
            for problem in self.snapshot.problems:
                file = Path(problem.file)
                if file.parent == self.game and file.name.lower().startswith("game."):
                    raise TownsfolkError(ErrorCode.BAD_CONTENT, str(problem))

    def reload(self) -> Reload | None:
        """Read what has changed on disk. None if that makes no difference."""
        with self._lock:
            before, read_before = self.snapshot, set(self._read)
            survey = Survey(self.game, self.mods)
            if self.game in survey.folders:
                self.snapshot = self._load(survey)
            else:
                self.folders = survey.folders
                gone = Problem(str(self.game), 1, "the game folder is gone or unreadable", "put it back")
                self.snapshot = replace(before, problems=(gone,))
            after = self.snapshot
            saved = {document.path for document in self._read if document.content and document not in read_before}
            known = {problem for problem in before.problems if problem.file not in saved}
            problems = tuple(problem for problem in after.problems if problem not in known)
            if not problems and (before.version, before.problems) == (after.version, after.problems):
                return None
            changed = {name for name, _ in before.persona_versions.items() ^ after.persona_versions.items()}
            return Reload(after, tuple(sorted(changed)), problems, before.version != after.version)

    @_without_collecting()
    def _load(self, survey: Survey) -> Snapshot:
        problems = list(survey.problems)
        layers = [(layer, self._read_layer(layer, problems)) for layer in survey.layers]
        self._read = [document for _, kinds in layers for documents in kinds.values() for document in documents]
        self._cache.keep_only({source.path for layer in survey.layers for source in layer.sources})
        problems += [problem for document in self._read for problem in (*document.problems, *document.warnings)]
        self.folders = survey.folders

        settings = self._load_settings(layers[0][1]["settings"], problems)
        self.skill_shelf.load([kinds["skills"] + kinds["skill_files"] for _, kinds in layers], settings, problems)
        skills = self.skill_shelf.skills
        self._load_flows([kinds["flows"] for _, kinds in layers], settings, problems)
        self._load_personas([kinds["personas"] for _, kinds in layers], settings, problems)
        aliases = self._aliases(problems)
        renames = Renames(aliases)
        settings = renames.in_settings(settings)
        for document in self.in_use["settings"].values():
            problems += [document.error(*finding) for finding in unknown_personas(settings, self.built)]
        lore, lore_version = self._load_lore([document for _, kinds in layers for document in kinds["lore"]])
        versions = {name: built.version for name, built in self.built.items()}
        flow_versions = {name: document.version for name, document in self.flow_shelf.documents.items()}
        skill_versions = {name: skill.digest for name, skill in skills.items()}
        return Snapshot(
            settings=settings,
            personas=MappingProxyType({name: renames.in_persona(built.persona) for name, built in self.built.items()}),
            lore=renames.in_lore(lore),
            flows=MappingProxyType({name: renames.in_flow(flow) for name, flow in self.flow_shelf.flows.items()}),
            skills=MappingProxyType(skills),
            aliases=MappingProxyType(aliases),
            version=digest([settings, versions, lore_version, flow_versions, skill_versions]),
            persona_versions=MappingProxyType(versions),
            mods=tuple(layer.root.name for layer in survey.layers[1:]),
            problems=tuple(sorted(set(problems))),
        )

    def _read_layer(self, layer: Layer, problems: list[Problem]) -> dict[Kind, list[Document]]:
        kinds: dict[Kind, list[Document]] = {kind: [] for kind in get_args(Kind)}
        values = size = errors = 0
        for source in layer.sources:
            document = self._cache.read(source)
            values, size, errors = values + document.values, size + document.size, errors + len(document.problems)
            if layer.is_mod and (values > limits.MOD_VALUES or size > limits.MOD_BYTES or errors > limits.MOD_ERRORS):
                most = f"{limits.MOD_VALUES} values, {limits.MOD_BYTES >> 20} MB of text or {limits.MOD_ERRORS} errors"
                cause = f"the mod holds more than {most}, so it is not loaded"
                problems.append(Problem(str(layer.root), 1, cause, "fix its errors, or split it into several mods"))
                problems += [problem for read in kinds.values() for document in read for problem in document.problems]
                return {kind: [] for kind in kinds}
            kinds[source.kind].append(document)
        return kinds

    def _usable(self, kind: Kind, documents: list[Document]) -> list[Document]:
        versions = (self.in_use[kind].get(document.path) if document.problems else document for document in documents)
        self.in_use[kind] = {document.path: document for document in versions if document}
        return list(self.in_use[kind].values())

    def _load_settings(self, documents: list[Document], problems: list[Problem]) -> Settings:
        documents = sorted(documents, key=lambda document: not document.path.lower().endswith(".yaml"))
        for extra in documents[1:]:
            problems.append(extra.error((), f"the settings are already in {documents[0].path}", "keep one of the two"))
        # An editor empties a file just before it writes it, and no setting should fall back meanwhile.
        last = self.in_use["settings"].get(documents[0].path) if documents else None
        if last and last.data and not (documents[0].values or documents[0].problems):
            problems.append(documents[0].error((), "the file is empty", "write at least `title: ...`"))
            documents = [last]
        usable = self._usable("settings", documents[:1])
        return msgspec.convert(usable[0].data if usable else {}, Settings)

    def _load_lore(self, documents: list[Document]) -> tuple[tuple[Lore, ...], str]:
        usable = self._usable("lore", documents)
        if usable != self._lore[0]:
            entries = extend((), [entry for document in usable for entry in document.data.get("entries", ())], "id")
            lore = msgspec.convert(entries, tuple[Lore, ...])
            self._lore = (usable, lore, digest(lore))
        return self._lore[1:]

    def _load_flows(self, layers: list[list[Document]], settings: Settings, problems: list[Problem]) -> None:
        self._usable("flows", [document for documents in layers for document in documents])
        good = self.in_use["flows"]
        usable = [[good[document.path] for document in documents if document.path in good] for documents in layers]
        self.flow_shelf.load(usable, settings, self.skill_shelf.skills, problems)

    def _load_personas(self, layers: list[list[Document]], settings: Settings, problems: list[Problem]) -> None:
        lineage = Lineage()
        lineage.admit(layers[0], self.in_use["personas"], is_mod=False)
        unmodded = {key: (lineage.recipe(key), files) for key, files in lineage.files.items()}
        of_game = {files[0] for files in lineage.files.values()}
        for documents in layers[1:]:
            lineage.admit(documents, self.in_use["personas"], is_mod=True)
        problems += lineage.problems

        game_skills = self.skill_shelf.ids_of_game
        built = {}
        for key, files in lineage.files.items():
            if not lineage.is_npc(key):
                continue
            name, recipe, original = files[0].id, lineage.recipe(key), unmodded.get(key, ((), ()))
            inputs = (recipe, original, settings, game_skills)
            if name in self.built and self.built[name].inputs == inputs:
                built[name] = self.built[name]
            else:
                data = merge(recipe, files, settings)
                modded = [document for document in recipe if document not in of_game]
                refusals = restrain(data, merge(*original, settings), modded, settings, game_skills) if modded else []
                persona = msgspec.convert(data, Persona)
                built[name] = Built(persona, digest(persona), files, recipe, inputs, refusals)
            problems += built[name].problems
        # A persona whose template has just gone stays as it was, like any other broken edit.
        present = {document.path for documents in layers for document in documents}
        for name, earlier in self.built.items():
            if key_of(name) not in lineage.files and earlier.files[0].path in present:
                built[name] = earlier
        self.built = built
        self.in_use["personas"] = {document.path: document for files in lineage.files.values() for document in files}

    def _aliases(self, problems: list[Problem]) -> dict[str, str]:
        """An alias carries memories, so it can never take the id of a persona that is there."""
        aliases: dict[str, str] = {}
        claims = [(alias, name, built) for name, built in self.built.items() for alias in built.persona.aliases]
        # The game's own claims come before any mod's.
        first = {
            (alias, name)
            for name, built in self.built.items()
            if built.persona.aliases and Path(built.files[0].path).is_relative_to(self.game)
            for alias in built.files[0].data.get("aliases", ())
        }
        claims.sort(key=lambda claim: claim[:2] not in first)
        for alias, name, built in claims:
            owner = alias if alias in self.built else aliases.setdefault(alias, name)
            if owner != name:
                document = next(
                    file for file in reversed(built.files) if {"aliases", "aliases" + APPEND} & {*file.data}
                )
                cause = f"the alias {quoted(alias)} already belongs to {quoted(owner)}, so it is ignored"
                problems.append(document.error(("aliases",), cause, "list only ids that this persona used to have"))
        return aliases
