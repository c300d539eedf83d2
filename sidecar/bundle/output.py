"""Brings the bundle's folder up to date, and touches no file that is already right."""

import filecmp
import os
import shutil
from pathlib import Path

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.bundle import notices
from sidecar.bundle.layers import Files
from sidecar.bundle.recipe import recipe
from sidecar.content.limits import FILE_BYTES
from sidecar.paths import BUNDLE_MANIFEST, BUNDLED_GAME, BUNDLED_MODELS, BUNDLED_RUNTIME

# The manifest has this name until every file is in place, so no game starts half a bundle.
_UNFINISHED = "bundle.unfinished"
_OWN_FOLDERS = (BUNDLED_RUNTIME, BUNDLED_GAME, BUNDLED_MODELS, notices.FOLDER)


class Manifest(msgspec.Struct, frozen=True):
    command: list[str]
    game: str
    platform: str
    townsfolk: str


def require_usable(out: Path) -> None:
    """Building deletes what does not belong, so it goes only where nothing can be lost."""
    if not out.exists() or (out / _UNFINISHED).is_file() or all(path.name.startswith(".") for path in out.iterdir()):
        return
    try:
        msgspec.json.decode((out / BUNDLE_MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        raise TownsfolkError(
            ErrorCode.BUNDLE_FAILED, f"{out} holds other files and is not a bundle. Pass a new or empty `--out` folder."
        ) from None


def write(files: Files, manifest: Manifest, out: Path) -> int:
    """Gives the number of files that changed."""
    for source in {source.parent for source in files.values() if isinstance(source, Path)}:
        if any(source.resolve().is_relative_to((out / folder).resolve()) for folder in _OWN_FOLDERS):
            raise TownsfolkError(
                ErrorCode.BUNDLE_FAILED, f"{source} is inside the bundle that would replace it. Pass another `--out`."
            )
    out.mkdir(parents=True, exist_ok=True)
    finished, unfinished = out / BUNDLE_MANIFEST, out / _UNFINISHED
    if finished.exists():
        finished.replace(unfinished)
    _put(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n", unfinished)
    changed = _remove_stale(files, out) + sum(_put(source, out / name) for name, source in files.items())
    unfinished.replace(finished)
    return changed


def _put(source: Path | bytes, target: Path) -> bool:
    if target.is_file() and _same(source, target):
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    if isinstance(source, bytes):
        partial.write_bytes(source)
    else:
        shutil.copyfile(source, partial)
        status = source.stat()
        # Any player may read it, and a source that version control keeps read-only can be replaced next time.
        partial.chmod(0o755 if status.st_mode & 0o100 else 0o644)
        os.utime(partial, ns=(status.st_atime_ns, status.st_mtime_ns))
    partial.replace(target)
    return True


def _same(source: Path | bytes, target: Path) -> bool:
    if isinstance(source, bytes):
        return target.read_bytes() == source
    # Equal size and date spare reading a model again. Content, which can change and keep both, is always read.
    return filecmp.cmp(source, target, shallow=source.stat().st_size > FILE_BYTES)


def _remove_stale(files: Files, out: Path) -> int:
    paths = [out / platform.launcher for platform in recipe().platforms.values()]
    for folder in (out / name for name in _OWN_FOLDERS):
        # A link is removed and never followed: what it leads to is somebody's source.
        paths += [folder] if folder.is_symlink() else folder.rglob("*")
    removed = 0
    for path in sorted(paths, reverse=True):
        if path.is_symlink() or (path.is_file() and path.relative_to(out).as_posix() not in files):
            path.unlink()
            removed += 1
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
    return removed
