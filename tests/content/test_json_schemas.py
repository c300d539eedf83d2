import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from sidecar.content.json_schemas import json_schemas
from sidecar.paths import SAMPLE_GAME

ROOT = Path(__file__).parents[2]


def validator(kind):
    schema = json_schemas()[f"{kind}.schema.json"]
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [("game", "game"), ("persona", "personas/*"), ("lore", "lore/*"), ("flow", "flows/*"), ("skill", "skill")],
)
def test_the_shipped_content_passes(kind, pattern):
    paths = [path for root in (SAMPLE_GAME, ROOT / "sidecar/content") for path in root.rglob(f"{pattern}.yaml")]
    assert paths
    for path in paths:
        # Editors read YAML 1.2, in which `on` is a word.
        validator(kind).validate(yaml.load(re.sub(r"\bon:", '"on":', path.read_text("utf-8")), yaml.CSafeLoader))


@pytest.mark.parametrize(
    ("content", "valid"),
    [
        ("{title: no, traits+: gruff, secrets: Iron., greetings: {en: [a, b]}}", True),
        ("trates: [x]", False),
        ("state: {trust: 2}", False),
        ("tools: [{name: t, parameters: {properties: {a: {type: strng}}}}]", False),
    ],
)
def test_an_editor_agrees_with_loading(content, valid):
    assert validator("persona").is_valid(yaml.safe_load(content)) is valid


def field_names(schema):
    if isinstance(schema, dict):
        yield from schema["properties"] if schema.get("additionalProperties") is False else ()
        schema = list(schema.values())
    for child in schema if isinstance(schema, list) else ():
        yield from field_names(child)


@pytest.mark.parametrize("file", json_schemas())
def test_every_field_is_documented(file):
    page = {"flow.schema.json": "flows", "skill.schema.json": "skills"}.get(file, "content")
    reference = "".join((ROOT / f"docs/{name}.md").read_text("utf-8") for name in {page, "content"})
    names = {name.removesuffix("+") for name in field_names(json_schemas()[file])}
    assert {name for name in names if f"`{name}`" not in reference and f".{name}`" not in reference} == set()
