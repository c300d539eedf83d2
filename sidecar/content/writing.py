"""Puts new files into a game or a mod, for `init` and `import`."""

import json
from collections.abc import Mapping
from pathlib import Path

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.json_schemas import json_schemas

_STARTERS = Path(__file__).parent / "starter"
_EDITOR_SETTINGS = {
    "yaml.schemas": {
        "./schemas/game.schema.json": "game.yaml",
        "./schemas/persona.schema.json": "personas/**/*.yaml",
        "./schemas/lore.schema.json": "lore/**/*.yaml",
        "./schemas/flow.schema.json": "flows/**/*.yaml",
        "./schemas/skill.schema.json": "skills/*/skill.yaml",
    },
    "json.schemas": [
        {"url": "./schemas/persona.schema.json", "fileMatch": ["personas/**/*.json"]},
        {"url": "./schemas/lore.schema.json", "fileMatch": ["lore/**/*.json"]},
        {"url": "./schemas/flow.schema.json", "fileMatch": ["flows/**/*.json"]},
    ],
}


def write_files(files: Mapping[Path, str]) -> list[Path]:
    """Each appears whole, since a running game may be watching."""
    for path, text in files.items():
        draft = path.with_name(f".{path.name}.part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            draft.write_text(text, encoding="utf-8", newline="\n")
            draft.replace(path)
        except OSError as error:
            raise TownsfolkError(ErrorCode.STORAGE, f"Cannot write {path}: {error.strerror}.") from error
    return list(files)


def write_schemas(folder: Path) -> list[Path]:
    files = {folder / "schemas" / name: schema for name, schema in json_schemas().items()}
    if not (editor := folder / ".vscode" / "settings.json").exists():
        files[editor] = _EDITOR_SETTINGS
    return write_files({path: json.dumps(content, indent=2) + "\n" for path, content in files.items()})


def write_starter(folder: Path, *, is_mod: bool) -> list[Path]:
    starter = _STARTERS / ("mod" if is_mod else "game")
    files = {folder / path.relative_to(starter): path.read_text("utf-8") for path in sorted(starter.rglob("*.yaml"))}
    if taken := [path for path in files if path.exists()]:
        message = f"{taken[0]} is already there, so nothing was written. Name a new folder, or pass --schemas-only."
        raise TownsfolkError(ErrorCode.BAD_CONTENT, message)
    return write_files(files) + write_schemas(folder)
