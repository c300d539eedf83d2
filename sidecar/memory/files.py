"""Replaces and removes save files whole or not at all."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

PARTIAL = ".townsfolk-partial"
PATIENCE_SECONDS = 3.0


def patiently(action: Callable[[], Result]) -> Result:
    """On Windows an antivirus or a sync client holds a file for a moment, and nobody can replace it meanwhile."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def replace_file(path: Path, data: bytes, scratch: Path) -> None:
    """Writes in `scratch` where it is on the same disk, so that a sync client never sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if scratch.stat().st_dev != path.parent.stat().st_dev:
        scratch = path.parent
    try:
        _write_and_move(path, data, scratch)
    except OSError as error:
        if error.errno != errno.EXDEV:  # two mounts of one disk
            raise
        _write_and_move(path, data, path.parent)
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):  # some file systems cannot, and the slot is in place by now
            os.fsync(folder)
        os.close(folder)


def _write_and_move(path: Path, data: bytes, scratch: Path) -> None:
    partial = scratch / f"{secrets.token_hex(8)}{PARTIAL}"
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: partial.replace(path))
    finally:
        partial.unlink(missing_ok=True)
