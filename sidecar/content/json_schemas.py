"""JSON Schemas with which an editor completes and validates content. They accept the shorthands that loading does."""

from typing import Any

import msgspec
from msgspec import inspect

from sidecar.content.binding import APPEND, bare, is_text
from sidecar.content.flows.schema import Flow
from sidecar.content.parameters import KEYWORDS
from sidecar.content.schema import Lore, LoreFile, PersonaFile, Settings, SkillFile

Schema = dict[str, Any]

# An editor reads `no` and `1.10` as a boolean and a number before it validates them.
_SCALAR = ["string", "number", "boolean"]
_TEXT = {"type": [*_SCALAR, "object"], "additionalProperties": {"type": _SCALAR}}
_PARAMETER = {"$ref": "#/definitions/parameter"}
_PARAMETER_DEFINITION = {
    "type": "object",
    "properties": {
        **{keyword: {} for keywords in KEYWORDS.values() for keyword in keywords},
        "type": {"enum": list(KEYWORDS)},
        "description": {"type": _SCALAR},
        "default": {},
        "items": _PARAMETER,
        "properties": {"type": "object", "additionalProperties": _PARAMETER},
    },
}


def json_schemas() -> dict[str, Schema]:
    """By the name of the file that each is kept in."""
    lore_file, entries = inspect.type_info(LoreFile), inspect.type_info(tuple[Lore, ...])
    definitions = {"definitions": {"parameter": _PARAMETER_DEFINITION}}
    schemas = {
        "game": _schema(inspect.type_info(Settings)),
        "persona": _schema(inspect.type_info(PersonaFile)) | definitions,
        "lore": {"anyOf": [_schema(entries), _schema(lore_file)]},
        "flow": _schema(inspect.type_info(Flow)) | definitions,
        "skill": _schema(inspect.type_info(SkillFile)) | definitions,
    }
    dialect = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return {f"{name}.schema.json": dialect | {"title": f"Townsfolk {name}"} | body for name, body in schemas.items()}


def _schema(info: inspect.Type) -> Schema:
    if isinstance(info, inspect.Metadata):
        body = {"allOf": [_PARAMETER]} if info.extra == {"format": "parameters"} else _schema(info.type)
        return (info.extra_json_schema or {}) | body
    if is_text(info):
        return _TEXT
    match info:
        case inspect.StructType():
            return _object(info)
        case inspect.VarTupleType():
            item = _schema(info.item_type)
            many = {"type": "array", "items": item, "minItems": info.min_length or 0}
            by_language = [{"type": "object", "additionalProperties": many}] if is_text(info.item_type) else []
            return {"anyOf": [many, item, *by_language]}
        case inspect.DictType():
            return {"type": "object", "additionalProperties": _schema(info.value_type)}
        case inspect.UnionType():
            return _schema(info.types[0])
        case inspect.IntType() | inspect.FloatType():
            bounds = {"minimum": info.ge, "exclusiveMinimum": info.gt, "maximum": info.le, "exclusiveMaximum": info.lt}
            kind = "integer" if isinstance(info, inspect.IntType) else "number"
            return {"type": kind} | {key: bound for key, bound in bounds.items() if bound is not None}
        case inspect.LiteralType():
            return {"enum": list(info.values)}
        case inspect.AnyType():
            return {}
        case inspect.BoolType():
            return {"type": "boolean"}
    return {"type": _SCALAR}


def _object(info: inspect.StructType) -> Schema:
    is_persona = info.cls is PersonaFile
    properties: Schema = {}
    for field in info.fields:
        properties[field.encode_name] = schema = dict(_schema(field.type))
        if isinstance(field.default, bool | int | float | str) and field.default != "":
            schema["default"] = msgspec.to_builtins(field.default)
        if is_persona and isinstance(bare(field.type), inspect.VarTupleType):
            description = f"Adds to `{field.encode_name}` instead of replacing it."
            properties[field.encode_name + APPEND] = schema | {"description": description}
    # A mod's file, or one that extends another, needs no name.
    required = [] if is_persona else [field.encode_name for field in info.fields if field.required]
    return {
        "type": ["object", "string"] if required == ["text"] else "object",
        "properties": properties,
        "patternProperties": {"^\\$schema$": {}},
        "required": required,
        "additionalProperties": False,
    }
