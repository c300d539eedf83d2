"""Decides which file is each flow, and holds the flows of mods to what the game allows."""

from collections.abc import Iterator, Mapping

import msgspec

from sidecar.content.documents import Document
from sidecar.content.flows.schema import Flow
from sidecar.content.lineage import key_of
from sidecar.content.merging import ALLOW_TOOLS
from sidecar.content.problems import Problem, Where, quoted
from sidecar.content.schema import Settings
from sidecar.content.skills import SkillCode

_REACHES = {"call": "call a tool", "skill": "run this skill", "facts": "set facts", "publish": "publish events"}


class FlowShelf:
    def __init__(self) -> None:
        self.flows: dict[str, Flow] = {}
        self.documents: dict[str, Document] = {}
        self._converted: dict[Document, Flow] = {}

    def load(
        self, layers: list[list[Document]], settings: Settings, skills: Mapping[str, SkillCode], problems: list[Problem]
    ) -> None:
        """Each layer's documents are free of errors. The first is the game's."""
        self._converted = {
            document: self._converted.get(document) or msgspec.convert(document.data, Flow)
            for documents in layers
            for document in documents
        }
        of_game = _by_id(layers[0], problems)
        chosen = dict(of_game)
        for documents in layers[1:]:
            for key, document in _by_id(documents, problems).items():
                refusal = None if settings.mods.allow_tools else self._refusal(document, of_game.get(key), skills)
                if refusal:
                    problems.append(refusal)
                else:
                    chosen[key] = document
        self.documents = {of_game.get(key, document).id: document for key, document in chosen.items()}
        self.flows = {name: self._converted[document] for name, document in self.documents.items()}

    def _refusal(
        self, document: Document, original: Document | None, skills: Mapping[str, SkillCode]
    ) -> Problem | None:
        for where, field, value in _reaches(self._converted[document]):
            # The game has vouched for a mod's skill that is loaded.
            if not (field == "skill" and value in skills and skills[value].from_mod):
                cause = f"a mod's flow cannot {_REACHES[field]}, so it is not loaded"
                return document.error((*where, field), cause, ALLOW_TOOLS)
        if original and any(_reaches(self._converted[original])):
            cause = f"the game's flow {quoted(original.id)} does more than talk, so a mod cannot replace it"
            return document.error((), cause, ALLOW_TOOLS)
        return None


def _by_id(documents: list[Document], problems: list[Problem]) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for document in documents:
        if (first := found.setdefault(key_of(document.id), document)) is not document:
            problems.append(document.taken_by(first))
    return found


def _reaches(flow: Flow) -> Iterator[tuple[Where, str, str]]:
    """Where it does more than talk. A fact or an event counts, since either can set off a flow that calls a tool."""
    for where, step in flow.steps():
        yield from ((where, field, value) for field in _REACHES if (value := getattr(step, field, None)))
