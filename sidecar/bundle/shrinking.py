"""Turns files into the form that ships: byte code in place of source, and binaries without debugging data."""

import importlib.util
import marshal
import struct
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sidecar.bundle.recipe import matches

_ELF64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"


def write_shrunk(files: Mapping[str, Path], folder: Path, unmodified: Sequence[str] = ()) -> None:
    for name, content in _shrunk(files, unmodified):
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def zip_shrunk(files: Mapping[str, Path], archive: Path) -> None:
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in _shrunk(files):
            # A bare ZipInfo has a fixed date.
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _shrunk(files: Mapping[str, Path], unmodified: Sequence[str] = ()) -> Iterator[tuple[str, bytes]]:
    for name, path in files.items():
        content = path.read_bytes()
        if name.endswith(".py"):
            yield f"{name}c", byte_code(content, name)
        else:
            yield name, content if matches(name, unmodified) else stripped(content)


def byte_code(source: bytes, name: str) -> bytes:
    """A player's folder may be read-only, so nothing can be compiled there. It holds no date and no path of ours."""
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, name, "exec", dont_inherit=True, optimize=0)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def stripped(binary: bytes) -> bytes:
    """Cuts an ELF file after the last byte that the loader reads, on any host. Other files come back as they are."""
    if not binary.startswith(_ELF64_LITTLE_ENDIAN):
        return binary
    (table,) = struct.unpack_from("<Q", binary, 0x20)
    entry_size, entries = struct.unpack_from("<HH", binary, 0x36)
    segments = [struct.unpack_from("<8xQ16xQ", binary, table + index * entry_size) for index in range(entries)]
    kept = bytearray(binary[: max([table + entries * entry_size, *map(sum, segments)])])
    struct.pack_into("<Q", kept, 0x28, 0)  # there is no section table any more
    struct.pack_into("<HH", kept, 0x3C, 0, 0)
    return bytes(kept)
