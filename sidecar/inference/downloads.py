"""Fetches a model's source files and installs the converted folder whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.paths import BUNDLE


def remedy(for_developers: str) -> str:
    """What to do about a missing or damaged model. A player's copy cannot download one."""
    return "Verify the game's files, or install it again." if BUNDLE else for_developers


def fetch(source: str, patterns: list[str]) -> Path:
    """The folder that holds `source`, a local folder or a Hugging Face id. Finished files are not fetched again."""
    if Path(source).is_dir():
        return Path(source)
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(source, allow_patterns=patterns))
    except Exception as error:
        raise TownsfolkError(
            ErrorCode.MODEL_MISSING,
            f"Could not download `{source}` from Hugging Face: {str(error).strip().splitlines()[0]} "
            "Check the name and the connection, or pass a folder that holds the model.",
        ) from error


def install(folder: Path, write: Callable[[Path], None]) -> Path:
    """Has `write` fill a scratch folder that then becomes `folder`, so an interrupted run leaves no half model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        if not folder.exists():
            scratch = folder.with_name(f".{folder.name}.partial")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            write(scratch)
            scratch.rename(folder)
    return folder
