"""Which chat models there are, and where each one lives on this machine."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference import downloads
from sidecar.paths import CONFIGS, models_folder

WEIGHTS = "model.bin"
ENGLISH_DEFAULT = "smollm2-1.7b"
MULTILINGUAL_DEFAULT = "qwen3-1.7b"
SOURCE_FILES = [
    "config.json",
    "generation_config.json",
    "tokenizer*.json",
    "chat_template.jinja",
    "model*.safetensors",
]


class Preset(msgspec.Struct, frozen=True):
    source: str
    licence: str
    languages: tuple[str, ...]
    draft: str = ""


@cache
def presets() -> dict[str, Preset]:
    return msgspec.convert(yaml.safe_load((CONFIGS / "models.yaml").read_bytes()), dict[str, Preset])


def default_model(language: str) -> str:
    return ENGLISH_DEFAULT if language.lower().startswith("en") else MULTILINGUAL_DEFAULT


def speaks(name: str, language: str) -> bool:
    """False only for a preset that is known to have one language, and not this one."""
    languages = presets()[preset].languages if (preset := _preset_name(name)) else ()
    return len(languages) != 1 or language.lower().startswith(languages[0])


def folder_of(name: str) -> Path:
    """Where the converted form of a preset, a Hugging Face id or a local folder is, or would be."""
    if preset := _preset_name(name):
        return models_folder() / preset
    local = Path(name)
    if (local / WEIGHTS).is_file():
        return local
    if local.is_dir():
        # Two checkpoints are often in folders of one name.
        digest = hashlib.sha256(bytes(local.resolve())).hexdigest()[:8]
        return models_folder() / f"{local.resolve().name}-{digest}"
    return models_folder() / re.sub(r"[/\\:]", "--", name)


def is_installed(name: str) -> bool:
    return (folder_of(name) / WEIGHTS).is_file()


def find_model(name: str) -> Path:
    if not is_installed(name):
        raise TownsfolkError(
            ErrorCode.MODEL_MISSING,
            f"The model `{name}` is not installed (no {folder_of(name) / WEIGHTS}). "
            + downloads.remedy(f"Run `townsfolk model add {name}`."),
        )
    return folder_of(name)


def draft_of(name: str) -> str:
    preset = _preset_name(name)
    return presets()[preset].draft if preset else ""


def add_model(name: str) -> Path:
    """Downloads and converts a model and its draft model, unless that is done already."""
    if not is_installed(name):
        preset = _preset_name(name)
        if not preset and not Path(name).is_dir() and not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name):
            raise TownsfolkError(
                ErrorCode.MODEL_MISSING,
                f"`{name}` is not a folder, a Hugging Face id (owner/name) or a preset ({', '.join(presets())}).",
            )
        from sidecar.inference.conversion import convert

        source = downloads.fetch(presets()[preset].source if preset else name, SOURCE_FILES)
        downloads.install(folder_of(name), lambda scratch: convert(source, scratch))
    if draft := draft_of(name):
        add_model(draft)
    return folder_of(name)


def describe_models() -> list[dict[str, Any]]:
    """Every preset, and then every other model that has been added."""
    sizes = {path.parent.name: path.stat().st_size for path in sorted(models_folder().glob(f"[!.]*/{WEIGHTS}"))}
    others = {name: Preset(str(models_folder() / name), "", ()) for name in sizes if name not in presets()}
    return [
        {
            "name": name,
            **msgspec.to_builtins(preset),
            "installed": name in sizes,
            "megabytes": sizes.get(name, 0) // 10**6,
        }
        for name, preset in (presets() | others).items()
    ]


def _preset_name(name: str) -> str:
    return next((key for key, preset in presets().items() if name.lower() in (key, preset.source.lower())), "")
