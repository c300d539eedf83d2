"""YAML and JSON as a tree of text with line numbers.

Nothing is given a type here. The field that a value lands in decides, so `no` and `1.10` stay text in a text field.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from typing import Any

import yaml
from msgspec import Struct

from sidecar.content import limits
from sidecar.content.problems import Invalid, quoted

QUOTE_IT = "put the whole text in quotes"

CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[-+]?\d{1,18}")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[\[\]{}\n]|[^\s,:\[\]{}"]+')


class Node(Struct, gc=False):
    value: str | list[Node] | dict[str, Node]
    line: int = 1
    # Written without quotes.
    plain: bool = False

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in _NULLS

    def wrong(self, name: str, wanted: str, suggestion: str = "") -> Invalid:
        found = {list: "a list", dict: "a map"}.get(type(self.value)) or quoted(self.value)
        return Invalid(f"{quoted(name)} must be {wanted}, not {found}", suggestion, self.line)

    def text(self, name: str) -> str:
        if isinstance(self.value, str):
            if found := CONTROL.search(self.value):
                raise Invalid(f"{quoted(name)} has the control character {quoted(found[0])}", "remove it", self.line)
            return self.value.strip()
        raise self.wrong(name, "text", f"if it has a colon or starts with a bracket, {QUOTE_IT}")

    def flag(self, name: str) -> bool:
        if isinstance(self.value, str) and (word := self.value.strip().lower()) in _FLAGS:
            return _FLAGS[word]
        raise self.wrong(name, "true or false")

    @property
    def is_number(self) -> bool:
        text = self.value
        return isinstance(text, str) and bool(_NUMBER.fullmatch(text.strip())) and math.isfinite(float(text))

    def number(self, name: str) -> int | float:
        if not self.is_number:
            raise self.wrong(name, "a number", "write digits alone, with a point for decimals, such as 0.5")
        text = self.text(name)
        return int(text) if _INTEGER.fullmatch(text) else float(text)

    def integer(self, name: str) -> int:
        number = self.number(name)
        if number != int(number) or abs(number) >= 1 << 63:
            raise self.wrong(name, "a whole number of up to 18 digits")
        return int(number)

    def items(self) -> list[Node]:
        """One value counts as a list of one."""
        return [item for item in (self.value if isinstance(self.value, list) else [self]) if not item.is_null]

    def fields(self, name: str) -> dict[str, Node]:
        if isinstance(self.value, dict):
            return self.value
        raise self.wrong(name, "a map of fields", "write `field: value`, with an ASCII colon and a space after it")

    def count(self) -> int:
        children = self.value.values() if isinstance(self.value, dict) else self.value
        return 1 if isinstance(children, str) else 1 + sum(child.count() for child in children)

    def line_of(self, *path: str | int) -> int:
        """The line of the deepest part of `path` that was written."""
        node = self
        for step in path:
            if isinstance(node.value, dict):
                node = node.value.get(str(step), node)
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
        return node.line


class Tree:
    """Builds nodes from a parser's events without recursion, and stops at the first limit."""

    def __init__(self) -> None:
        self.documents: list[Node] = []
        self.values = 0
        self.characters = 0
        self.condition_characters = 0
        self.open_nodes = [Node(self.documents)]
        self._key: Node | None = None

    def add(self, node: Node) -> None:
        self.values += 1
        if self.values > limits.FILE_VALUES or self.characters > limits.FILE_BYTES:
            cause = f"the file holds more than {limits.FILE_VALUES} values or {limits.FILE_BYTES} characters"
            raise Invalid(f"{cause}, counting each alias in full", "split it, or use fewer aliases", node.line)
        parent, key = self.open_nodes[-1].value, self._key
        if isinstance(parent, list):
            parent.append(node)
        elif key is None:
            self._key = node
            if not isinstance(node.value, str):
                raise Invalid("a bracket stands where a field's name should", QUOTE_IT, node.line)
        else:
            assert isinstance(parent, dict) and isinstance(key.value, str)
            if key.value in parent:
                cause = f"{quoted(key.value)} is given twice, first on line {parent[key.value].line}"
                raise Invalid(cause, "keep one of them", key.line)
            node.line = key.line
            parent[key.value] = node
            if key.value == "when":
                self.condition_characters += len(node.value)
            self._key = None

    def open(self, node: Node) -> None:
        self.add(node)
        self.open_nodes.append(node)
        if len(self.open_nodes) > limits.NESTING + 1:
            raise _too_deep(node.line)

    def copy(self, node: Node, line: int) -> None:
        """An alias is written out in full, so that it counts against every limit."""
        if isinstance(node.value, str):
            self.characters += len(node.value)
            self.add(Node(node.value, line, node.plain))
            return
        self.open(Node(type(node.value)(), line))
        if isinstance(node.value, dict):
            for key, child in node.value.items():
                self.copy(Node(key), line)
                self.copy(child, line)
        else:
            for child in node.value:
                self.copy(child, line)
        self.open_nodes.pop()


def _too_deep(line: int = 1) -> Invalid:
    return Invalid(f"nested more than {limits.NESTING} deep", "flatten it", line)


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Invalid("the file is not UTF-8 text", "save it again with the encoding UTF-8", line) from None


def parse(data: bytes, tree: Tree, *, is_json: bool) -> Node:
    """`tree` counts what the file cost, even if it is refused."""
    text = decode(data)
    if text.strip():
        (_read_json if is_json else _read_yaml)(text, tree)
    documents = Node(tree.documents).items()
    if len(documents) > 1:
        raise Invalid("a second YAML document starts here", "remove the `---`, or split the file", documents[1].line)
    return documents[0] if documents else Node({})


def load_json(text: str) -> object:
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        suggestion = "JSON needs double quotes and commas between items, and allows no comment or trailing comma"
        raise Invalid(f"not valid JSON: {error.msg} (column {error.colno})", suggestion, error.lineno) from None
    except RecursionError:
        raise _too_deep() from None


def _read_json(text: str, tree: Tree) -> None:
    load_json(text)
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token in ("{", "["):
            tree.open(Node({} if token == "{" else [], line))
        elif token in ("}", "]"):
            tree.open_nodes.pop()
        elif token[0] == '"':
            value = json.loads(token, strict=False) if "\\" in token else token[1:-1]
            tree.add(Node(value.encode(errors="replace").decode(), line))
        elif token != "\n":
            tree.add(Node(token, line, True))
        line += token.count("\n")


def _read_yaml(text: str, tree: Tree) -> None:
    anchors: dict[str, Node] = {}
    event: Any
    try:
        for event in iter(yaml.CBaseLoader(text).get_event, None):
            kind = type(event)
            line = event.start_mark.line + 1
            if kind is yaml.ScalarEvent:
                node = Node(event.value, line, not event.style and not event.tag)
                tree.add(node)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                node = Node({} if kind is yaml.MappingStartEvent else [], line)
                tree.open(node)
            else:
                if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                    _merge_keys(tree.open_nodes.pop())
                elif kind is yaml.AliasEvent:
                    target = anchors.get(event.anchor)
                    if target is None or any(target is outer for outer in tree.open_nodes):
                        cause = f"the alias {quoted('*' + event.anchor)} names nothing that is complete above it"
                        raise Invalid(cause, f"if it is text, {QUOTE_IT}", line)
                    tree.copy(target, line)
                continue
            if event.tag and event.tag != "tag:yaml.org,2002:str":
                raise Invalid(f"the YAML tag {quoted(event.tag)} is not allowed", f"if it is text, {QUOTE_IT}", line)
            if event.anchor:
                anchors[event.anchor] = node
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise Invalid("the file has a control character", "remove it, and save as plain UTF-8 text", line) from None


def _merge_keys(node: Node) -> None:
    if isinstance(node.value, dict) and "<<" in node.value:
        for source in node.value.pop("<<").items():
            for key, child in source.fields("<<").items():
                node.value.setdefault(key, child)


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> Invalid:
    # An unclosed quote or bracket, or a missing colon, is noticed later than where it is.
    starts_earlier = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
    mark = error.context_mark if starts_earlier else error.problem_mark
    lines = text.splitlines()
    number = min(mark.line + 1, len(lines)) if mark else 1
    line = lines[number - 1]
    if "nesting" in (error.problem or ""):
        return _too_deep(number)
    if "\t" in line[: len(line) - len(line.lstrip())]:
        suggestion = "indent with spaces, not tabs"
    elif line.startswith("```"):
        suggestion = "remove the Markdown fence"
    elif any(re.search(r"^ *[\xa0\u3000]|:[\xa0\u3000]", near) for near in lines[max(0, number - 2) : number]):
        suggestion = "this line or the one above has a no-break or full-width space; type an ordinary one"
    elif "：" in line and ": " not in line:
        suggestion = "write an ASCII colon and a space after the field's name, not `：`"
    elif "simple key" in (error.context or ""):
        suggestion = "write `field: value`, with a space after the colon, or indent a line that continues text"
    elif starts_earlier:
        suggestion = f"close the quote or bracket that opens here; if the bracket is part of the text, {QUOTE_IT}"
    else:
        suggestion = f"check the indentation; if the text has `: ` or starts with a bracket or a quote, {QUOTE_IT}"
    return Invalid(f"not valid YAML: {error.problem}", suggestion, number)


def from_value(value: object, depth: int = 0) -> Node:
    """A value from the wire, as if it had been read from JSON."""
    if depth > limits.NESTING:
        raise _too_deep()
    if isinstance(value, Mapping):
        return Node({str(key): from_value(child, depth + 1) for key, child in value.items()})
    if isinstance(value, list | tuple):
        return Node([from_value(child, depth + 1) for child in value])
    if isinstance(value, str):
        return Node(value)
    if value is None or isinstance(value, int | float):
        return Node(json.dumps(value), plain=True)
    raise Invalid(f"a value of type {type(value).__name__} has no place in JSON", "send text as a string")
