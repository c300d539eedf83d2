"""Gathers each skill's files, and decides which skills may run. Nothing here runs one."""

import hashlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from sidecar.content.documents import Document
from sidecar.content.lineage import key_of
from sidecar.content.problems import Problem, quoted
from sidecar.content.schema import Ability, Settings, SkillFile, Tool

MAIN_FILE = "skill.py"


@dataclass(frozen=True, eq=False)
class SkillCode:
    """A skill as it was read. These bytes are what runs, whatever has happened to the folder since."""

    id: str
    manifest: Document
    files: Mapping[str, bytes]
    from_mod: bool

    @property
    def folder(self) -> Path:
        return Path(self.manifest.path).parent

    @cached_property
    def spec(self) -> SkillFile:
        return msgspec.convert(self.manifest.data, SkillFile)

    @cached_property
    def tool(self) -> Tool:
        return Tool(name=self.id, **{name: getattr(self.spec, name) for name in Ability.__struct_fields__})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode([self.id, sorted(self.files.items())])).hexdigest()

    @cached_property
    def syntax_errors(self) -> list[Problem]:
        found = (
            _syntax_error(self.folder / name, source) for name, source in self.files.items() if name.endswith(".py")
        )
        return [problem for problem in found if problem]


class SkillShelf:
    def __init__(self) -> None:
        self.skills: dict[str, SkillCode] = {}
        # As `key_of` gives them, and with those that have errors.
        self.ids_of_game: set[str] = set()
        # Of the game and its mods, whether or not they may run.
        self.ids_found: set[str] = set()
        self._gathered: dict[tuple[Document, ...], SkillCode] = {}

    def load(self, layers: list[list[Document]], settings: Settings, problems: list[Problem]) -> None:
        """Each layer is the files of all its skills. The first is the game's."""
        earlier, self._gathered = self._gathered, {}
        chosen: dict[str, SkillCode] = {}
        self.ids_of_game = {key_of(document.id) for document in layers[0]}
        self.ids_found = {document.id for documents in layers for document in documents}
        for index, documents in enumerate(layers):
            for key, files in _by_skill(documents).items():
                if index and key in self.ids_of_game:
                    cause = f"the game has a skill {quoted(files[0].id)}, which a mod cannot replace or change"
                    problems.append(files[0].error((), cause, "rename the folder"))
                    continue
                skill = earlier.get(files) or _gather(files, bool(index), problems)
                if skill:
                    self._gathered[files] = skill
                if skill and self._may_run(skill, settings, problems):
                    chosen[key] = skill
                elif not index and (last_good := self.skills.get(files[0].id)) and not last_good.from_mod:
                    chosen[key] = last_good
        self.skills = {skill.id: skill for skill in chosen.values()}

    def _may_run(self, skill: SkillCode, settings: Settings, problems: list[Problem]) -> bool:
        if skill.from_mod and skill.digest not in settings.mods.allow_skills:
            cause = f"the skill {quoted(skill.id)} is code from a mod, so it is off"
            hint = f"if you have read it and trust it, add {skill.digest} to `mods.allow_skills` in game.yaml"
            problems.append(skill.manifest.warning((), cause, hint))
            return False
        problems += skill.syntax_errors
        return not skill.syntax_errors


def _by_skill(documents: list[Document]) -> dict[str, tuple[Document, ...]]:
    """Each skill's files, with its skill.yaml first."""
    groups: dict[str, list[Document]] = {}
    for document in sorted(documents, key=lambda document: document.kind != "skills"):
        groups.setdefault(key_of(document.id), []).append(document)
    return {key: tuple(group) for key, group in groups.items()}


def _gather(documents: tuple[Document, ...], from_mod: bool, problems: list[Problem]) -> SkillCode | None:
    manifest, *others = documents
    folder = Path(manifest.path).parent
    if manifest.kind != "skills":
        cause = f"the skill {quoted(manifest.id)} has no skill.yaml"
        problems.append(manifest.error((), cause, "add one at the top of its folder, with a `description`"))
        return None
    for other in others:
        if other.kind == "skills" or not Path(other.path).is_relative_to(folder):
            cause = f"the skill {quoted(other.id)} is already described by {manifest.path}"
            problems.append(other.error((), cause, "keep one of the two"))
            return None
    if any(document.problems for document in documents):
        return None
    files = {_name_in(folder, document): document.content for document in documents}
    if MAIN_FILE not in files:
        problems.append(manifest.error((), f"the skill {quoted(manifest.id)} has no {MAIN_FILE}", "add it beside this"))
        return None
    return SkillCode(manifest.id, manifest, files, from_mod)


def _name_in(folder: Path, document: Document) -> str:
    """The same on every system, since it is part of the digest."""
    name = unicodedata.normalize("NFC", Path(document.path).relative_to(folder).as_posix())
    return MAIN_FILE if name.lower() == MAIN_FILE else name


def _syntax_error(path: Path, source: bytes) -> Problem | None:
    try:
        compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if b"\0" in source or "unicode error" in str(error) or "UTF-8" in str(error):
            return Problem(str(path), 1, "the file is not UTF-8 text", "save it again with the encoding UTF-8")
        cause = getattr(error, "msg", None) or "it is nested too deeply"
        return Problem(str(path), getattr(error, "lineno", None) or 1, f"not valid Python: {cause}")
    return None
