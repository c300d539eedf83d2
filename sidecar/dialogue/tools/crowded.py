"""For a tool with many open arguments, the model says which words go where. What was not said is thrown away."""

from typing import Any

from sidecar.content.parameters import Schema
from sidecar.dialogue.tools.judge import Judge
from sidecar.dialogue.tools.signatures import Signature, fields, is_number, is_text
from sidecar.dialogue.tools.terms import places, stems
from sidecar.numerals import amounts, plain

_MAX_LISTED = 8
_DESCRIPTION = 60  # characters


def is_crowded(signature: Signature) -> bool:
    """Whether units and word order are too little to go by: three open arguments, two texts, or a list of numbers."""
    schemas = list(_open(signature).values())
    texts = sum(is_text(schema.get("items", schema)) for schema in schemas)
    return len(schemas) > 2 or texts > 1 or any(is_number(each["items"]) for each in schemas if "items" in each)


async def sorted_by_model(line: str, signature: Signature, judge: Judge) -> dict[str, Any]:
    wanted, required = _open(signature), signature.tool.parameters["required"]
    listed = [
        f"{name} ({schema['type']}{'' if name in required else ', optional'}): "
        + schema.get("description", "")[:_DESCRIPTION]
        for name, schema in list(wanted.items())[:_MAX_LISTED]
    ]
    written = await judge.fill_in(line, signature.purpose, "; ".join(listed))
    said = {name: _if_said(written.get(name), schema, line) for name, schema in wanted.items()}
    # A required value that the model missed may still be found by rule. An optional one is left out.
    return {name: value for name, value in said.items() if value is not None or name not in required}


def _open(signature: Signature) -> dict[str, Schema]:
    return {
        name: schema
        for name, schema in signature.tool.parameters["properties"].items()
        if all(is_text(each) or is_number(each) for _, each in fields(schema))
    }


def _if_said(value: Any, schema: Schema, line: str) -> Any:
    """The value as the line has it, or None if any part of it is the model's own."""
    if schema["type"] == "object" and isinstance(value, dict):
        said = {name: _if_said(value.get(name), each, line) for name, each in schema["properties"].items()}
        return {name: each for name, each in said.items() if each is not None} or None
    if schema["type"] == "array" and isinstance(value, list):
        items = [_if_said(item, schema["items"], line) for item in value]
        return items if items and None not in items else None
    if is_number(schema) and type(value) in (int, float):
        spoken = [plain(amount.value) for amount in amounts(line.lower()) if not amount.implied]
        return next((number for number in spoken if number == value), None)
    if is_text(schema) and isinstance(value, str):
        return next((line[start:end] for start, end in places([stems(value)], line)), None)
    return None
