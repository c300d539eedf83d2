"""A tool's JSON Schema: the subset for which arguments can be made valid by construction."""

import math
from typing import Any

from sidecar.content import limits
from sidecar.content.nodes import Node
from sidecar.content.problems import Invalid, did_you_mean, one_of, quoted

Schema = dict[str, Any]

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
KEYWORDS = {
    "string": ("enum", "const", "minLength", "maxLength"),
    "integer": ("enum", "const", *_BOUNDS),
    "number": ("enum", "const", *_BOUNDS),
    "boolean": ("enum", "const"),
    "array": ("items", "minItems", "maxItems"),
    "object": ("properties", "required", "additionalProperties"),
}
_COMMON = ("type", "description", "default")
_NOTES = ("title", "examples", "$schema", "$id", "$comment", "deprecated", "readOnly", "writeOnly")
_READERS = {"string": Node.text, "integer": Node.integer, "number": Node.number, "boolean": Node.flag}


def read_parameters(node: Node) -> Schema:
    """Every level of the result has a `type`; an object has `properties` and `required`, and an array `items`."""
    schema = _read(node, "parameters", 0)
    if schema["type"] != "object":
        raise Invalid("`parameters` must have `type: object`", "name each argument under `properties`", node.line)
    if _smallest(schema) > limits.TOOL_SMALLEST_CALL:
        cause = f"the smallest call would hold more than {limits.TOOL_SMALLEST_CALL} values or characters"
        raise Invalid(cause, "lower `minItems` or `minLength`", node.line)
    return schema


def _read(node: Node, name: str, depth: int) -> Schema:
    if depth > limits.TOOL_DEPTH:
        raise Invalid(f"{quoted(name)} is nested more than {limits.TOOL_DEPTH} deep", "flatten it", node.line)
    if not isinstance(node.value, dict):
        raise node.wrong(name, "a JSON Schema", "write one such as {type: string}")
    fields = {key: child for key, child in node.value.items() if not child.is_null}
    _refuse_unsupported(fields, name, depth)
    kind = _type(fields, name, node.line, depth)
    for key, child in fields.items():
        if key not in KEYWORDS[kind] and any(key in keywords for keywords in KEYWORDS.values()):
            hint = "move it under `items`" if kind == "array" else "remove it, or change `type`"
            raise Invalid(f"`{key}` does not apply to {quoted(name)}, of type {kind}", hint, child.line)
    schema: Schema = {"type": kind}
    if "description" in fields:
        schema["description"] = fields["description"].text("description")
    if kind == "object":
        schema |= _properties(fields, name, depth)
    elif kind == "array":
        if "items" not in fields:
            raise Invalid(f"the array {quoted(name)} has no `items`", "add `items: {type: string}`", node.line)
        schema["items"] = _read(fields["items"], f"{name}[]", depth + 1)
    schema |= _limits(fields, kind, name, node.line)
    if "enum" in fields or "const" in fields:
        schema["enum"] = _enum(fields, schema, name)
    if "default" in fields:
        if fields["default"].count() > limits.TOOL_SMALLEST_CALL:
            raise fields["default"].wrong(f"{name}.default", f"at most {limits.TOOL_SMALLEST_CALL} values")
        schema["default"] = _value(fields["default"], schema, f"{name}.default")
    return schema


def _refuse_unsupported(fields: dict[str, Node], name: str, depth: int) -> None:
    known = {*_COMMON, *_NOTES, *(keyword for keywords in KEYWORDS.values() for keyword in keywords)}
    if "$ref" in fields:
        raise Invalid(f"{quoted(name)} uses `$ref`, which is never followed", "write it in place", fields["$ref"].line)
    for key, child in fields.items():
        if key not in known and not key.startswith("x-"):
            misplaced = depth == 0 and isinstance(child.value, dict) and "type" in child.value
            otherwise = "put arguments under `properties`" if misplaced else "remove it, or use an `enum` or bounds"
            cause = f"{quoted(name)} uses {quoted(key)}, which tool schemas do not support"
            raise Invalid(cause, did_you_mean(key, known, otherwise), child.line)


def _type(fields: dict[str, Node], name: str, line: int, depth: int) -> str:
    if "type" in fields:
        kinds = [item.text("type").lower() for item in fields["type"].items()]
        if len(kinds) != 1:
            hint = "for an optional argument, leave it out of `required`"
            raise Invalid(f"{quoted(name)} must have exactly one `type`", hint, fields["type"].line)
        if kinds[0] not in KEYWORDS:
            cause = f"{quoted(name)} has the unknown type {quoted(kinds[0])}"
            raise Invalid(cause, one_of(kinds[0], KEYWORDS), fields["type"].line)
        return kinds[0]
    if depth == 0 or "properties" in fields:
        return "object"
    if "items" in fields:
        return "array"
    listed = fields.get("enum") or fields.get("const")
    if listed is None:
        raise Invalid(f"{quoted(name)} has no `type`", f"add one of {', '.join(KEYWORDS)}", line)
    if all(item.plain and item.value in ("true", "false") for item in listed.items()):
        return "boolean"
    return "number" if all(item.plain and item.is_number for item in listed.items()) else "string"


def _properties(fields: dict[str, Node], name: str, depth: int) -> Schema:
    declared = fields["properties"].fields("properties") if "properties" in fields else {}
    if len(declared) > limits.TOOL_PROPERTIES:
        cause = f"{quoted(name)} has more than {limits.TOOL_PROPERTIES} properties"
        raise Invalid(cause, "split the tool", fields["properties"].line)
    properties = {key: _read(child, key, depth + 1) for key, child in declared.items()}
    required = {item.text("required"): item.line for item in fields.get("required", Node([])).items()}
    for key, line in required.items():
        if key not in properties:
            hint = did_you_mean(key, properties, "`required` lists names from `properties`")
            raise Invalid(f"{quoted(name)} requires {quoted(key)}, which is not among its properties", hint, line)
    if "additionalProperties" in fields:
        # No call has an undeclared argument, so true and false both hold. A schema here would ask for more.
        fields["additionalProperties"].flag("additionalProperties")
    return {"properties": properties, "required": list(required)}


def _limits(fields: dict[str, Node], kind: str, name: str, line: int) -> Schema:
    found: Schema = {key: fields[key].number(key) for key in _BOUNDS if key in fields}
    if kind == "integer":
        low, high = _range(found)
        low, high = (math.ceil(low) if low > -math.inf else low), (math.floor(high) if high < math.inf else high)
        low += low == found.get("exclusiveMinimum")
        high -= high == found.get("exclusiveMaximum")
        found = {key: bound for key, bound in (("minimum", low), ("maximum", high)) if math.isfinite(bound)}
    for key in ("minLength", "maxLength", "minItems", "maxItems"):
        if key in fields:
            found[key] = fields[key].integer(key)
            if found[key] < 0:
                raise fields[key].wrong(key, "0 or more")
    low, high = _range(found)
    if low > high or (low == high and not _within(low, found)):
        raise Invalid(f"no value can satisfy {quoted(name)}: its limits leave nothing", "widen or swap them", line)
    return found


def _range(schema: Schema) -> tuple[float, float]:
    """The limits on a number, or on the length of a string or a list."""
    low = max(schema.get(key, -math.inf) for key in ("minimum", "exclusiveMinimum", "minLength", "minItems"))
    high = min(schema.get(key, math.inf) for key in ("maximum", "exclusiveMaximum", "maxLength", "maxItems"))
    return low, high


def _within(size: float, schema: Schema) -> bool:
    low, high = _range(schema)
    return low <= size <= high and size not in (schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum"))


def _enum(fields: dict[str, Node], schema: Schema, name: str) -> list[Any]:
    listed = fields.get("const") or fields["enum"]
    if "const" in fields and "enum" in fields:
        raise Invalid(f"{quoted(name)} has both `const` and `enum`", "keep one of them", listed.line)
    items = listed.items()
    if not items:
        hint = "list its values, or leave `enum` out and have the game supply them"
        raise Invalid(f"no value can satisfy {quoted(name)}: its `enum` is empty", hint, listed.line)
    if len(items) > limits.TOOL_ENUM_VALUES:
        raise Invalid(f"{quoted(name)} lists more than {limits.TOOL_ENUM_VALUES} values", "list fewer", listed.line)
    return list(dict.fromkeys(_value(item, schema, f"{name}.enum") for item in items))


def _value(node: Node, schema: Schema, name: str) -> Any:
    """A default or a member of an enum, read as its schema's type and held to that schema."""
    value: Any
    if schema["type"] == "object":
        given, properties = node.fields(name), schema["properties"]
        if not set(schema["required"]) <= given.keys() <= properties.keys():
            raise node.wrong(name, "an object with the required properties and no undeclared one")
        return {key: _value(child, properties[key], name) for key, child in given.items()}
    if schema["type"] == "array":
        value = [_value(item, schema["items"], name) for item in node.items()]
    else:
        value = _READERS[schema["type"]](node, name)
    size = len(value) if isinstance(value, str | list) else value
    if not _within(size, schema) or value not in schema.get("enum", [value]):
        raise Invalid(f"{quoted(value)} in {quoted(name)} breaks its own schema", "change one of them", node.line)
    return value


def _smallest(schema: Schema) -> int:
    if schema["type"] == "object":
        return 1 + sum(map(_smallest, schema["properties"].values()))
    if schema["type"] == "array":
        return max(1, int(schema.get("minItems", 1))) * _smallest(schema["items"])
    return max(1, int(schema.get("minLength", 1)))
