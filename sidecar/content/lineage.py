"""Decides which files make up each persona: the mods that change it, and the templates that it extends.

Layers are admitted one at a time, so whatever a mod breaks is blamed on that mod's file, and only that file goes.
"""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from sidecar.content import limits
from sidecar.content.documents import Document
from sidecar.content.problems import Problem, Suggester, quoted


def key_of(persona_id: str) -> str:
    """Windows does not tell `Chen` from `chen`, so no system does."""
    return unicodedata.normalize("NFC", persona_id).casefold()


class Lineage:
    def __init__(self) -> None:
        # Each persona's own files, the game's first.
        self.files: dict[str, tuple[Document, ...]] = {}
        self.problems: list[Problem] = []
        self._parents: dict[str, str] = {}
        self._broken: set[str] = set()
        self._suggester = Suggester()

    def ancestry(self, key: str) -> list[str]:
        """The persona, then what it extends, cut short at a cycle's second lap or just past the limit."""
        line = [key]
        while line[-1] in self._parents and line[-1] not in line[:-1] and len(line) <= limits.EXTENDS_DEPTH + 1:
            line.append(self._parents[line[-1]])
        return line

    def recipe(self, key: str) -> tuple[Document, ...]:
        return tuple(document for ancestor in reversed(self.ancestry(key)) for document in self.files[ancestor])

    def is_npc(self, key: str) -> bool:
        """The first file decides, so that a mod cannot take away an NPC that the game talks to."""
        return not self.files[key][0].data.get("template") and any(
            document.data.get("name") for document in self.recipe(key)
        )

    def admit(self, documents: list[Document], last_good: Mapping[str, Document], is_mod: bool) -> None:
        """Add one layer. A file with an error gives way to its last good version, or else to nothing."""
        candidates: dict[str, Document] = {}
        for document in documents:
            usable = last_good.get(document.path) if document.problems else document
            key = key_of(document.id)
            if usable is None:
                self._broken.add(key)
            elif candidates.setdefault(key, usable) is not usable:
                self.problems.append(document.taken_by(candidates[key]))
        files, parents = self.files, self._parents
        while candidates:
            self.files = files | {key: (*files.get(key, ()), document) for key, document in candidates.items()}
            self._parents = parents | {
                key: key_of(document.data["extends"])
                for key, document in candidates.items()
                if document.data.get("extends")
            }
            faults = self._broken_links(candidates) or self._unfit(candidates, is_mod)
            if not faults:
                return
            for key, problem in faults.items():
                rejected = candidates.pop(key)
                self.problems.append(problem)
                self._broken.add(key)
                if (earlier := last_good.get(rejected.path, rejected)) is not rejected:
                    candidates[key] = earlier
        self.files, self._parents = files, parents

    def _suggest(self, name: str, exclude: str, otherwise: str) -> str:
        others = (files[0].id for key, files in self.files.items() if key != exclude)
        return self._suggester.suggest(name, others, otherwise)

    def _broken_links(self, candidates: dict[str, Document]) -> dict[str, Problem]:
        linking = {key: document for key, document in candidates.items() if document.data.get("extends")}
        faults: dict[str, Problem] = {}
        for key in self._parents if linking else ():
            line = self.ancestry(key)
            if line[-1] not in self.files:
                if len(line) > 2:
                    continue
                suspects, parent = [key], linking[key].data["extends"]
                if line[-1] in self._broken:
                    cause, hint = f"it extends {quoted(parent)}, which has errors", "fix that file first"
                else:
                    cause = f"it extends {quoted(parent)}, which is not a persona"
                    hint = self._suggest(parent, key, "give the id of one in the game, this mod or an earlier mod")
            elif line[-1] in line[:-1]:
                suspects = line[line.index(line[-1]) :]
                cause = f"`extends` runs in a cycle: {' -> '.join(suspects)}"
                hint = "remove one `extends`; a mod changes a persona just by having a file of the same name"
            elif len(line) > limits.EXTENDS_DEPTH + 1:
                suspects = [next(ancestor for ancestor in line[:-1] if ancestor in linking)]
                cause, hint = f"`extends` runs more than {limits.EXTENDS_DEPTH} deep", "use fewer templates"
            else:
                continue
            faults |= {name: linking[name].error(("extends",), cause, hint) for name in suspects if name in linking}
        return faults

    def _unfit(self, candidates: dict[str, Document], is_mod: bool) -> dict[str, Problem]:
        faults = {}
        heirs = Counter(ancestor for key in self._parents for ancestor in self.ancestry(key)[1:])
        total = 0
        for key, document in candidates.items():
            recipe = self.recipe(key)
            size = sum(part.size for part in recipe)
            total += size + document.size * heirs[key]
            is_template = key in heirs or self.files[key][0].data.get("template")
            if size > limits.PERSONA_BYTES:
                cause = f"the persona holds more than {limits.PERSONA_BYTES >> 10} KB, with what it inherits"
                faults[key] = document.error((), cause, "move the bulk into files in `lore`")
            elif is_mod and total > limits.MOD_PERSONA_BYTES:
                cause = f"the mod's personas hold more than {limits.MOD_PERSONA_BYTES >> 20} MB, with what they inherit"
                total -= size + document.size * heirs[key]
                faults[key] = document.error((), cause, "move the bulk of the templates into files in `lore`")
            elif document.data.get("name") == "" or not (is_template or any(part.data.get("name") for part in recipe)):
                hint = "add `name: ...`, or `template: true` if it is only to be extended"
                if is_mod and len(self.files[key]) == 1:
                    near = self._suggest(document.id, key, "")
                    hint = f"add `name: ...`, or name the file after the persona that it changes{near and ': '}{near}"
                faults[key] = document.error(("name",), "the persona has no `name`", hint)
        return faults
