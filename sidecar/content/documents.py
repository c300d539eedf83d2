"""One file, read and checked on its own."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path

import msgspec

from sidecar.content import limits
from sidecar.content.binding import APPEND, Data, bind
from sidecar.content.flows.faults import faults as flow_faults
from sidecar.content.flows.schema import Flow
from sidecar.content.folders import Kind, Source
from sidecar.content.nodes import QUOTE_IT, Node, Tree, parse
from sidecar.content.problems import Finding, Invalid, Problem, Where, quoted
from sidecar.content.routes import unknown_models
from sidecar.content.schema import LoreFile, PersonaFile, Settings, SkillFile

# The field that tells a list's entries apart.
ENTRY_KEYS = {"tools": "name", "choices": "id", "lore": "id", "entries": "id"}
# FAT keeps times to two seconds, so a file this fresh can change again and look the same.
_SETTLING_NS = 2_000_000_000
_NUMBER_SIGN = re.compile(rb" #\d+")
# The player sees these word for word, so one string does not serve every language.
VERBATIM = {"greetings", "fallback_lines", "deflections", "choices", "barks"}
_LEAST = {"personas": "name", "lore": "text", "flows": "states", "skills": "description"}
_SHAPES: dict[Kind, tuple[type[msgspec.Struct], str]] = {
    "settings": (Settings, "game.yaml"),
    "personas": (PersonaFile, "a persona"),
    "lore": (LoreFile, "lore"),
    "flows": (Flow, "the flow"),
    "skills": (SkillFile, "the skill"),
}
_CARD_FIELDS = {"spec", "first_mes", "mes_example", "char_name"}


def digest(content: object) -> str:
    return hashlib.sha256(msgspec.json.encode(content, order="deterministic")).hexdigest()[:16]


@dataclass(eq=False)
class Document:
    path: str
    id: str
    kind: Kind
    content: bytes = b""
    data: Data = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # For `check` alone.
    doubts: tuple[Finding, ...] = ()
    values: int = 0
    size: int = 0

    @cached_property
    def version(self) -> str:
        # As one string, since `digest` sorts keys and the order of a flow's states matters.
        return digest(msgspec.json.encode(self.data))

    @cached_property
    def _root(self) -> Node:
        """Parsed again for the line of a fault, since a tree takes ten times the memory of its file."""
        try:
            return _parse(self, Tree()) if self.kind != "skill_files" else Node({})
        except Invalid:
            return Node({})

    def error(self, where: Where, cause: str, suggestion: str) -> Problem:
        return Problem(self.path, self._root.line_of(*where), cause, suggestion)

    def warning(self, where: Where, cause: str, suggestion: str) -> Problem:
        return Problem(self.path, self._root.line_of(*where), cause, suggestion, "warning")

    def taken_by(self, other: "Document") -> Problem:
        return self.error(
            (), f"the id {quoted(self.id)} is already taken by {other.path}", "rename one of the two files"
        )


def read_document(path: str, kind: Kind, name: str, content: bytes) -> Document:
    document = Document(path, name, kind, content)
    if kind == "skill_files":
        document.size = len(content)
        return document
    faults: list[Invalid] = []
    tree = Tree()
    try:
        root = _parse(document, tree)
        document.data = bind(root, *_SHAPES[kind], faults)
        document.doubts = tuple(_comma_findings(root)) if kind == "personas" and not faults else ()
    except Invalid as fault:
        faults.append(fault)
    document.problems = [fault.in_file(path) for fault in faults] or _repeated_entries(document)
    if not document.problems:
        found = islice(_unknown_names(document), limits.PROBLEMS_PER_FILE)
        document.problems = [document.error(*finding) for finding in found]
    kept = msgspec.json.encode(document.data)
    document.values, document.size = tree.values + tree.condition_characters, len(kept)
    if not document.problems and _NUMBER_SIGN.search(content):
        document.warnings = lost_to_comments(path, content, kept)
    return document


def lost_to_comments(path: str, content: bytes, kept: bytes) -> list[Problem]:
    """YAML reads `the #1 smith` as `the`."""
    signs = set(_NUMBER_SIGN.findall(kept))
    for number, line in enumerate(content.splitlines(), 1):
        if (sign := _NUMBER_SIGN.search(line)) and line.index(b"#") == sign.start() + 1 and sign[0] not in signs:
            return [Problem(path, number, "the text after ` #` is read as a comment", QUOTE_IT, "warning")]
    return []


def _parse(document: Document, tree: Tree) -> Node:
    root = parse(document.content, tree, is_json=document.path.lower().endswith(".json"))
    if root.value == {} and document.kind in _LEAST:
        raise Invalid("the file is empty", f"write at least `{_LEAST[document.kind]}: ...`")
    if document.kind not in ("personas", "lore"):
        return root
    fields = root.value if isinstance(root.value, dict) else {}
    entries = fields.get("entries", Node([])).value
    if _CARD_FIELDS & fields.keys() or (isinstance(entries, dict) and "0" in entries):
        raise Invalid("this is a character card or a lorebook", "bring it in with `townsfolk import`")
    return Node({"entries": root}, root.line) if document.kind == "lore" and "entries" not in fields else root


def _comma_findings(root: Node) -> Iterator[Finding]:
    """`[Sorry, what was that?]` is two lines to YAML."""
    for name, node in root.fields("").items():
        for before, after in pairwise(node.items() if name.removesuffix(APPEND) in {*VERBATIM, "rules"} else ()):
            if before.plain and after.plain and before.line == after.line:
                first, second = str(before.value), str(after.value)
                if first[:1].isupper() and first[-1:].isalnum() and second[:1].islower():
                    yield (name,), f"the comma after {quoted(first)} starts a new entry of `{name}`", QUOTE_IT
                    break


def _unknown_names(document: Document) -> Iterable[Finding]:
    """Where one part of a file names another that is not there."""
    if document.kind == "settings":
        return unknown_models(msgspec.convert(document.data, Settings))
    return flow_faults(msgspec.convert(document.data, Flow)) if document.kind == "flows" else ()


def _repeated_entries(document: Document) -> list[Problem]:
    for name, entries in document.data.items():
        if key := ENTRY_KEYS.get(name.removesuffix(APPEND)):
            seen = set()
            for index, entry in enumerate(entries):
                if entry.get(key) in seen:
                    cause = f"two entries of `{name}` have the {key} {quoted(entry[key])}"
                    return [document.error((name, index), cause, "rename one of them")]
                seen.add(entry.get(key) or object())
    return []


def _unread(source: Source, cause: str, suggestion: str) -> Document:
    return Document(source.path, source.id, source.kind, problems=[Problem(source.path, 1, cause, suggestion)])


@dataclass
class _Reading:
    source: Source
    fingerprint: bytes
    document: Document
    settled: bool


class DocumentCache:
    """Parses a file again only when its bytes have changed."""

    def __init__(self) -> None:
        self._readings: dict[str, _Reading] = {}

    def read(self, source: Source) -> Document:
        if source.size > limits.FILE_BYTES:
            return _unread(source, f"the file is larger than {limits.FILE_BYTES >> 20} MB", "split it, or shorten it")
        last = self._readings.get(source.path)
        if last and last.settled and last.source == source:
            return last.document
        settled = time.time_ns() - max(source.modified_ns, source.changed_ns) > _SETTLING_NS
        try:
            with Path(source.path).open("rb") as file:
                content = file.read(limits.FILE_BYTES)
        except OSError as error:
            cause = f"the file cannot be read: {error.strerror}"
            return _unread(source, cause, "close what holds it, check its permissions, and save it again")
        fingerprint = hashlib.sha256(content).digest()
        if last and last.fingerprint == fingerprint:
            document = last.document
        else:
            document = read_document(source.path, source.kind, source.id, content)
        self._readings[source.path] = _Reading(source, fingerprint, document, settled)
        return document

    def keep_only(self, paths: set[str]) -> None:
        self._readings = {path: reading for path, reading in self._readings.items() if path in paths}
