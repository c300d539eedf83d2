"""Whether a value satisfies a tool's schema, in the normal form that `sidecar.content` gives it."""

import math
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.parameters import Schema
from sidecar.content.schema import Tool

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}
_WIRE_INTEGERS = range(-(2**63), 2**63)
_VALUES_SHOWN = 20


def breach(value: Any, schema: Schema, name: str = "") -> str:
    """The first way in which the value breaks the schema, for a person to read. Empty if there is none."""
    label = f"`{name}`" if name else "the arguments"
    if type(value) not in _TYPES[schema["type"]]:
        return f"{label} must be of type {schema['type']}, not {value!r:.40}"
    if "enum" in schema and value not in schema["enum"]:
        return f"{label} must be one of {', '.join(map(str, schema['enum'][:_VALUES_SHOWN]))}, not {value!r:.40}"
    if isinstance(value, dict):
        return _breach_in_object(value, schema, f"{name}." if name else "")
    if isinstance(value, str | list):
        low, high = ("minLength", "maxLength") if isinstance(value, str) else ("minItems", "maxItems")
        if not schema.get(low, 0) <= len(value) <= schema.get(high, math.inf):
            return f"{label} has a length of {len(value)}, which breaks {_limits(schema, low, high)}"
        items = value if isinstance(value, list) else []
        return next(filter(None, (breach(item, schema["items"], f"{name}[]") for item in items)), "")
    if value not in _WIRE_INTEGERS if isinstance(value, int) else not math.isfinite(value):
        return f"{label} is too large a number"
    if not (
        schema.get("minimum", value) <= value <= schema.get("maximum", value)
        and schema.get("exclusiveMinimum", -math.inf) < value < schema.get("exclusiveMaximum", math.inf)
    ):
        limits = _limits(schema, "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
        return f"{label} is {value}, which breaks {limits}"
    return ""


def conformed(tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """Arguments that a caller gave, with the tool's defaults. Refuses those that break its schema."""
    properties = tool.parameters["properties"]
    defaults = {key: each["default"] for key, each in properties.items() if "default" in each}
    arguments = {key: value for key, value in defaults.items() if not breach(value, properties[key])} | arguments
    if cause := breach(arguments, tool.parameters):
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"`{tool.name}` is refused: {cause}.")
    return arguments


def _breach_in_object(value: dict[str, Any], schema: Schema, prefix: str) -> str:
    properties = schema["properties"]
    for key in value:
        if key not in properties:
            return f"there is no argument `{prefix}{key:.40}` (known: {', '.join(properties) or 'none'})"
    for key in schema["required"]:
        if key not in value:
            return f"`{prefix}{key}` is required"
    return next(filter(None, (breach(item, properties[key], prefix + key) for key, item in value.items())), "")


def _limits(schema: Schema, *keys: str) -> str:
    return ", ".join(f"{key} {schema[key]}" for key in keys if key in schema)
