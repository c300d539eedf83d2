"""Finds the files of a game and its mods, in load order, without leaving any folder by a link."""

import os
import stat
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec import Struct

from sidecar.content import limits
from sidecar.content.problems import Problem, did_you_mean, quoted

# `skills` is a skill.yaml, and `skill_files` all else in its folder.
Kind = Literal["settings", "personas", "lore", "flows", "skills", "skill_files"]

SUFFIXES = (".yaml", ".yml", ".json")
_KINDS: dict[str, Kind] = {"personas": "personas", "lore": "lore", "flows": "flows", "skills": "skill_files"}
_GAME_FOLDERS = (*_KINDS, "scenarios", "schemas")
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


class Source(Struct, frozen=True):
    path: str
    kind: Kind
    id: str
    size: int
    modified_ns: int
    changed_ns: int


@dataclass
class Layer:
    """The game, or one mod."""

    root: Path
    is_mod: bool
    sources: list[Source] = field(default_factory=list)


def _hidden(name: str) -> bool:
    """Also what editors, archivers and file managers leave behind."""
    return name.startswith((".", "~", "#")) or name.lower() in _LITTER


class Survey:
    def __init__(self, game: Path, mods: Sequence[Path]) -> None:
        self.layers: list[Layer] = []
        self.problems: list[Problem] = []
        # Every folder that was listed: a change in one of these is all that can change the content.
        self.folders: list[Path] = []
        self._entries_seen = 0
        self._add_layer(Layer(game, is_mod=False))
        for folder in mods:
            self._add_mods(folder)

    def _add_mods(self, folder: Path) -> None:
        children = []
        for entry in self._list(folder):
            if os.path.isdir(entry):  # noqa: PTH112
                children.append(entry)
            elif entry.name.lower().endswith((".zip", ".7z", ".rar")):
                self._report(entry.path, "an archive is not read", "unpack it into a folder of its own", "warning")
        if any(entry.name.lower() in _KINDS for entry in children):
            # The folder is itself a mod.
            self._add_layer(Layer(folder, is_mod=True))
        for entry in children:
            if entry.name.lower() not in _GAME_FOLDERS:
                self._add_layer(Layer(Path(entry.path), is_mod=True))

    def _list(self, folder: Path) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not _hidden(entry.name)]
        except FileNotFoundError:
            return []
        except OSError as error:
            self._report(folder, f"the folder cannot be read: {error.strerror}", "check its permissions")
            return []
        self.folders.append(folder)
        return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))

    def _report(self, path: object, cause: str, hint: str, severity: Literal["error", "warning"] = "error") -> None:
        self.problems.append(Problem(str(path).encode(errors="replace").decode(), 1, cause, hint, severity))

    def _add_layer(self, layer: Layer) -> None:
        self._entries_seen = 0
        entries = self._list(layer.root)
        for entry in entries:
            name = entry.name.lower()
            if name in _KINDS:
                self._visit(entry, layer, _KINDS[name], 0)
            elif name in (f"game{suffix}" for suffix in SUFFIXES):
                if layer.is_mod:
                    self._report(entry.path, "a mod cannot change the game's settings", "it is ignored", "warning")
                else:
                    self._visit(entry, layer, "settings", 0)
            elif name.startswith("game.yaml.txt"):
                self._report(entry.path, "the file's name ends in .txt, so it is not read", "rename it to game.yaml")
            elif "." not in name and (hint := did_you_mean(name, _KINDS)) and name not in _GAME_FOLDERS:
                self._report(entry.path, f"the folder {quoted(entry.name)} is not read", hint, "warning")
        if layer.is_mod and self._too_large(layer):
            cause = f"the mod has more than {limits.MOD_ENTRIES} files or {limits.MOD_BYTES >> 20} MB of content"
            self._report(layer.root, f"{cause}, so it is not loaded", "split it into several mods")
            return
        if layer.is_mod and entries and not any(entry.name.lower() in _GAME_FOLDERS for entry in entries):
            hint = "put `personas` directly inside the mod's folder; was it unpacked into a second folder?"
            self._report(layer.root, "the mod has no `personas`, `lore`, `flows` or `skills` folder", hint, "warning")
        self.layers.append(layer)

    def _too_large(self, layer: Layer) -> bool:
        size = sum(source.size for source in layer.sources if source.size <= limits.FILE_BYTES)
        return self._entries_seen > limits.MOD_ENTRIES or size > limits.MOD_BYTES

    def _visit(self, entry: os.DirEntry[str], layer: Layer, kind: Kind, depth: int) -> None:
        self._entries_seen += 1
        if layer.is_mod and self._entries_seen > limits.MOD_ENTRIES:
            return
        try:
            # A Windows junction is a folder that does not call itself a link.
            if entry.is_symlink() or entry.is_dir():
                target = Path(os.path.realpath(entry.path))
                if not target.is_relative_to(os.path.realpath(layer.root)):
                    self._report(entry.path, "this link leads outside its game or mod", "copy the file in instead")
                    return
                if entry.is_dir() and target != Path(os.path.realpath(Path(entry.path).parent), entry.name):
                    self._report(entry.path, "a link to a folder is not followed", "move the folder here instead")
                    return
            status = entry.stat()
        except FileNotFoundError:
            return
        except OSError as error:
            self._report(entry.path, f"it cannot be read: {error.strerror}", "check its permissions")
            return
        if not stat.S_ISDIR(status.st_mode):
            self._add_file(entry, status, layer, kind)
        elif depth > limits.FOLDER_DEPTH:
            self._report(entry.path, f"folders nest more than {limits.FOLDER_DEPTH} deep", "move the files up")
        else:
            for child in self._list(Path(entry.path)):
                self._visit(child, layer, kind, depth + 1)

    def _add_file(self, entry: os.DirEntry[str], status: os.stat_result, layer: Layer, kind: Kind) -> None:
        stem, dot, suffix = entry.name.rpartition(".")
        is_data = (dot + suffix).lower() in SUFFIXES
        if kind == "skill_files":
            inside = Path(entry.path).relative_to(layer.root).parts[1:]
            if len(inside) < 2:
                if is_data or suffix.lower() == "py":
                    hint = f"move it to skills/{'NAME' if stem == 'skill' else stem}/skill.{suffix}"
                    self._report(entry.path, "a skill is a folder, so this file is not read", hint, "warning")
                return
            is_manifest = is_data and len(inside) == 2 and stem.lower() == "skill"
            stem, kind = inside[0], "skills" if is_manifest else kind
        if not is_data and kind != "skill_files":
            if suffix.lower() == "txt" and stem.lower().endswith(SUFFIXES):
                self._report(entry.path, "the name ends in .txt, so it is not read", f"rename it to {stem}", "warning")
            elif suffix.lower() == "png" and kind == "personas":
                self._report(entry.path, "a picture is not read", "if it is a card, use `townsfolk import`", "warning")
        elif not stat.S_ISREG(status.st_mode):
            self._report(entry.path, "this is not an ordinary file", "replace it with one")
        elif len(stem) > limits.ID_CHARACTERS or entry.path.encode(errors="replace").decode() != entry.path:
            cause = f"the name is not valid Unicode, or is longer than {limits.ID_CHARACTERS} characters"
            self._report(entry.path, cause, "rename the file")
        else:
            name = unicodedata.normalize("NFC", stem.strip())
            layer.sources.append(Source(entry.path, kind, name, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
