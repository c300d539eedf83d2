"""Reads a tree of text as one of the schema's structs. The structs drive it, so a new field needs no code here."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import zip_longest
from typing import Any

from msgspec import Struct, inspect

from sidecar.content import limits
from sidecar.content.conditions import parse_condition
from sidecar.content.events import name_parts, pattern_parts
from sidecar.content.nodes import QUOTE_IT, Node
from sidecar.content.parameters import read_parameters
from sidecar.content.problems import Invalid, did_you_mean, one_of, quoted
from sidecar.content.schema import PersonaFile, Text
from sidecar.content.text import language_code

Data = dict[str, Any]
# Takes a node, its field's name, and a list for the faults that it can read on after.
Reader = Callable[[Node, str, list[Invalid]], Any]

APPEND = "+"
_TEXT = inspect.type_info(Text)
_COMMAS = re.compile("[,，、]")
_CHINESE_COMMAS = re.compile("[，、]")


def bind(node: Node, kind: type[Struct], name: str, faults: list[Invalid]) -> Data:
    """The fields that were written, ready for `msgspec.convert` if nothing was added to `faults`."""
    try:
        data: Data = _reader_of(kind)(node, name, faults)
    except Invalid as fault:
        faults.append(fault)
        return {}
    return data


@cache
def _reader_of(kind: type[Struct]) -> Reader:
    return _reader(inspect.type_info(kind))


def bare(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info


def is_text(info: inspect.Type) -> bool:
    return bare(info) == _TEXT


def _reader(info: inspect.Type) -> Reader:
    if isinstance(info, inspect.Metadata) and info.extra:
        # Another package's structs, such as a scenario's, bring readers of their own.
        return info.extra.get("reader") or _FORMATS[info.extra["format"]]
    if is_text(info):
        return _text
    match info := bare(info):
        case inspect.StructType():
            return _struct(info)
        case inspect.VarTupleType():
            return _list(info)
        case inspect.DictType(value_type=value_type):
            return _map(_reader(value_type))
        case inspect.UnionType(types=(only, inspect.NoneType())):
            return _reader(only)
        case inspect.IntType() | inspect.FloatType():
            return _number(info)
        case inspect.LiteralType():
            return _choice([str(value) for value in info.values])
        case inspect.BoolType():
            return lambda node, name, _: node.flag(name)
        case inspect.StrType():
            return lambda node, name, _: node.text(name)
    raise TypeError(f"Content cannot hold {info}")


def _struct(info: inspect.StructType) -> Reader:
    readers = {field.encode_name: _reader(field.type) for field in info.fields}
    known = list(readers)
    required = [field.encode_name for field in info.fields if field.required]
    if info.cls is PersonaFile:
        # A persona's file may be one layer of several: it can add to a list, and leave the name to another.
        lists = [field.encode_name for field in info.fields if isinstance(bare(field.type), inspect.VarTupleType)]
        readers |= {key + APPEND: readers[key] for key in lists}
        required = []
    shorthand = required == ["text"]

    def read(node: Node, name: str, faults: list[Invalid]) -> Data:
        fields = {"text": node} if shorthand and isinstance(node.value, str) else node.fields(name)
        data = {}
        before = len(faults)
        for key, child in fields.items():
            if len(faults) >= limits.PROBLEMS_PER_FILE:
                break
            try:
                if key not in readers:
                    if key != "$schema":
                        raise _unknown_field(key, child, known)
                elif key == "when" and child.is_null:
                    # Most likely unfinished, and reading it as "always" would give a secret away.
                    raise Invalid("`when` is empty", "write the condition, or remove the line", child.line)
                elif not child.is_null:
                    data[key] = readers[key](child, key, faults)
            except Invalid as fault:
                faults.append(fault)
        for key in required:
            if len(faults) == before and data.get(key, "") in ("", {}):
                whole = name if " " in name else f"an entry of `{name}`"
                raise Invalid(f"{whole} has no `{key}`", f"add `{key}:` to it", node.line)
        return data

    return read


def _unknown_field(key: str, node: Node, known: list[str]) -> Invalid:
    if node.is_null and key not in known:
        otherwise = f"if it is the rest of a text with a comma, {QUOTE_IT}"
    else:
        otherwise = f"the fields here are {', '.join(known)}"
    return Invalid(f"unknown field {quoted(key)}", did_you_mean(key, known, otherwise), node.line)


def _list(info: inspect.VarTupleType) -> Reader:
    read_item = _reader(info.item_type)
    of_texts = is_text(info.item_type)
    of_names = isinstance(bare(info.item_type), inspect.StrType)

    def read(node: Node, name: str, faults: list[Invalid]) -> list[Any]:
        items = _names(node) if of_names else _zip_languages(node) if of_texts else node.items()
        values = []
        for item in items:
            if len(faults) >= limits.PROBLEMS_PER_FILE:
                break
            try:
                if (value := read_item(item, name, faults)) != "":
                    values.append(value)
            except Invalid as fault:
                faults.append(fault)
        if info.min_length and not values and not faults:
            raise Invalid(f"`{name}` is empty", "list at least one, or leave the field out", node.line)
        return values

    return read


def _map(read_value: Reader) -> Reader:
    def read(node: Node, name: str, faults: list[Invalid]) -> Data:
        data = {}
        for key, child in node.fields(name).items():
            if len(faults) >= limits.PROBLEMS_PER_FILE:
                break
            try:
                data[key] = read_value(child, key, faults)
            except Invalid as fault:
                faults.append(fault)
        return data

    return read


def _names(node: Node) -> list[Node]:
    """`idle, nod` and `[idle，nod]` are lists of two, as their authors meant."""
    commas = _CHINESE_COMMAS if isinstance(node.value, list) else _COMMAS
    names = []
    for item in node.items():
        if isinstance(item.value, str) and (item.plain or item is node):
            names += [Node(part, item.line) for part in commas.split(item.value) if part.strip()]
        else:
            names.append(item)
    return names


def _zip_languages(node: Node) -> list[Node]:
    """`{en: [a, b], zh: [c, d]}` is `[{en: a, zh: c}, {en: b, zh: d}]`."""
    if not isinstance(node.value, dict) or not any(isinstance(child.value, list) for child in node.value.values()):
        return node.items()
    rows = zip_longest(*(column.items() for column in node.value.values()))
    return [Node({key: cell for key, cell in zip(node.value, row, strict=True) if cell}, node.line) for row in rows]


def _text(node: Node, name: str, faults: list[Invalid]) -> Text:
    if not isinstance(node.value, dict):
        return node.text(name)
    texts = {}
    for key, child in node.value.items():
        code = language_code(key)
        if code is None or (child.is_null and (len(node.value) == 1 or len(key) == 3)):
            hint = f"write a code such as en or zh-CN; if this is text with a colon, comma or brace, {QUOTE_IT}"
            raise Invalid(f"{quoted(key)} in `{name}` is read as a language, and is not one", hint, child.line)
        if not child.is_null and (text := child.text(name)):
            texts[code] = text
    return texts or ""


def _number(info: inspect.IntType | inspect.FloatType) -> Reader:
    wording = {"at least": info.ge, "above": info.gt, "at most": info.le, "below": info.lt}
    wanted = " and ".join(f"{words} {bound:g}" for words, bound in wording.items() if bound is not None)

    def read(node: Node, name: str, faults: list[Invalid]) -> float:
        value = node.integer(name) if isinstance(info, inspect.IntType) else float(node.number(name))
        too_low = (info.ge is not None and value < info.ge) or (info.gt is not None and value <= info.gt)
        too_high = (info.le is not None and value > info.le) or (info.lt is not None and value >= info.lt)
        if too_low or too_high:
            raise node.wrong(name, wanted)
        return value

    return read


def _choice(options: list[str]) -> Reader:
    def read(node: Node, name: str, faults: list[Invalid]) -> str:
        word = node.text(name).lower()
        if word not in options:
            raise Invalid(f"`{name}` cannot be {quoted(node.value)}", one_of(word, options), node.line)
        return word

    return read


def _condition(node: Node, name: str, faults: list[Invalid], in_flow: bool = False) -> str:
    when = node.text(name)
    try:
        if when:
            parse_condition(when, in_flow)
    except Invalid as fault:
        raise Invalid(f"the condition {quoted(when)} is broken: {fault.cause}", fault.suggestion, node.line) from None
    return when


def _language(node: Node, name: str, faults: list[Invalid]) -> str:
    if code := language_code(node.text(name)):
        return code
    raise node.wrong(name, "a language code", "write one such as en, zh or zh-CN")


def _tool_name(node: Node, name: str, faults: list[Invalid]) -> str:
    if re.fullmatch(r"[\w.\-]{1,100}", text := node.text(name)):
        return text
    raise node.wrong(name, "up to 100 letters, digits, `_`, `.` or `-`", "name a tool like `repair_weapon`")


def _event(split: Callable[[str], object], node: Node, name: str, faults: list[Invalid]) -> str:
    text = node.text(name)
    try:
        split(text)
    except Invalid as fault:
        raise Invalid(fault.cause, fault.suggestion, node.line) from None
    return text


def _digest(node: Node, name: str, faults: list[Invalid]) -> str:
    if re.fullmatch(r"[0-9a-f]{64}", text := node.text(name).lower()):
        return text
    raise node.wrong(name, "a digest of 64 digits and letters", "copy it from what `townsfolk check --mods` prints")


_FORMATS: dict[str, Reader] = {
    "condition": _condition,
    "flow_condition": partial(_condition, in_flow=True),
    "event_name": partial(_event, name_parts),
    "event_pattern": partial(_event, pattern_parts),
    "digest": _digest,
    "language": _language,
    "tool_name": _tool_name,
    "parameters": lambda node, _name, _faults: read_parameters(node),
}
