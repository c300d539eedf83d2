import jsonschema
import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.content import parse_tool


def argument(schema):
    return parse_tool({"name": "t", "parameters": {"properties": {"a": schema}}}).parameters["properties"]["a"]


def test_a_file_and_the_wire_give_the_same_tool(folders):
    persona = folders.persona("""
        name: A
        tools:
          name: sell
          parameters:
            properties:
              word: {type: string, enum: [no, 1.10], default: no, description: 1.10}
              size: {enum: [1, 2.5]}
              count: {type: integer, minimum: 1, maximum: 9}
              gift: {type: boolean, default: no}
              bag: {items: {properties: {tag: {type: string, maxLength: 5}}}, default: [{tag: on}]}
            required: word
    """)
    item = {"type": "object", "properties": {"tag": {"type": "string", "maxLength": 5}}, "required": []}
    expected = {
        "type": "object",
        "properties": {
            "word": {"type": "string", "enum": ["no", "1.10"], "default": "no", "description": "1.10"},
            "size": {"type": "number", "enum": [1, 2.5]},
            "count": {"type": "integer", "minimum": 1, "maximum": 9},
            "gift": {"type": "boolean", "default": False},
            "bag": {"type": "array", "items": item, "default": [{"tag": "on"}]},
        },
        "required": ["word"],
    }
    jsonschema.Draft202012Validator.check_schema(expected)
    assert persona.tools[0].parameters == expected
    assert parse_tool({"name": "sell", "parameters": expected}) == persona.tools[0]


def test_the_bounds_of_an_integer_become_inclusive_integers():
    schema = argument({"type": "integer", "exclusiveMinimum": 0.0, "exclusiveMaximum": 4.5, "title": "n"})
    assert repr(schema) == "{'type': 'integer', 'minimum': 1, 'maximum': 4}"


def test_a_tool_needs_no_parameters():
    assert parse_tool({"name": "t"}) == parse_tool({"name": "t", "parameters": {}})


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"$ref": "other.json"}, "never followed"),
        ({"type": "string", "pattern": "(a+)+"}, "`pattern`"),
        ({"anyOf": []}, "`anyOf`"),
        ({"type": "integer", "multipleOf": 2}, "`multipleOf`"),
        ({"type": "integer", "minimun": 2}, "did you mean `minimum`"),
        ({"type": "strng"}, "did you mean `string`"),
        ({"type": ["string", "integer"]}, "exactly one"),
        ({}, "no `type`"),
        ({"type": "array"}, "no `items`"),
        ({"type": "string", "minimum": 1}, "does not apply"),
        ({"type": "integer", "minimum": 1.2, "maximum": 1.8}, "no value can satisfy"),
        ({"type": "number", "exclusiveMinimum": 1, "maximum": 1}, "no value can satisfy"),
        ({"type": "string", "minLength": 3, "maxLength": 2}, "no value can satisfy"),
        ({"enum": []}, "no value can satisfy"),
        ({"type": "integer", "enum": ["x"]}, "a number"),
        ({"type": "integer", "maximum": 3, "default": 4}, "breaks its own schema"),
        ({"type": "number", "maximum": float("nan")}, "a number"),
        ({"type": "object", "required": ["b"]}, "not among its properties"),
        ({"type": "object", "additionalProperties": {"type": "string"}}, "true or false"),
        ({"minItems": 99, "items": {"minItems": 99, "items": {"type": "boolean"}}}, "smallest call"),
        ({"type": b"string"}, "bytes"),
    ],
)
def test_refused(schema, words):
    with pytest.raises(TownsfolkError) as caught:
        argument(schema)
    assert caught.value.code == "bad_request"
    assert words in caught.value.message
