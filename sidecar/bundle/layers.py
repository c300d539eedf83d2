"""A bundle's parts as maps of files, and the cache that keeps the slow parts byte for byte the same."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from sidecar import __version__
from sidecar.bundle.recipe import PYTHON, matches
from sidecar.inference.downloads import install
from sidecar.paths import cache_folder

# From a path inside the bundle, with forward slashes, to the file to copy there or the bytes to write.
Files = dict[str, Path | bytes]

_LISTING = "listing.json"


def files_in(folder: Path, leave_out: Iterable[str] = ()) -> dict[str, Path]:
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path for name, path in found.items() if not matches(name, leave_out) and path.is_file()}


def under(folder: str, files: Files | dict[str, Path]) -> Files:
    return {f"{folder}/{name}": source for name, source in files.items()}


def cached(name: str, inputs: object, make: Callable[[Path], None]) -> Files:
    """What `make` writes into a folder. It runs only for inputs that have not been seen on this machine."""
    key = hashlib.sha256(msgspec.json.encode([__version__, PYTHON, inputs], order="deterministic")).hexdigest()
    folder = cache_folder() / "bundle" / f"{name}-{key[:16]}"

    def make_and_list(scratch: Path) -> None:
        make(scratch)
        (scratch / _LISTING).write_bytes(msgspec.json.encode(list(files_in(scratch))))

    files = files_in(install(folder, make_and_list))
    # A disk cleaner may take single files out of a cache, and a bundle without them would fail only for players.
    listing = files.pop(_LISTING, None)
    if not listing or msgspec.json.decode(listing.read_bytes()) != list(files):
        shutil.rmtree(folder)
        return cached(name, inputs, make)
    return {**files}
