"""Claims a saves folder, and finds the working database of a run."""

import hashlib
import os
import re
import secrets
import shutil
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.files import PARTIAL
from sidecar.memory.snapshots import check_working_file
from sidecar.paths import data_folder

KEPT_RUNS = 2
WORKING_FILE = "working.sqlite"


def default_state_folder(saves: Path) -> Path:
    return data_folder() / "state" / _key(saves)


def lock_saves(saves: Path, held: ExitStack) -> None:
    """The system drops the lock when the process dies. It does not depend on `--state`."""
    try:
        if sys.platform == "win32":
            from filelock import FileLock

            default_state_folder(saves).mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(default_state_folder(saves) / "lock", timeout=0))
        else:
            import fcntl

            folder = os.open(saves, os.O_RDONLY)
            held.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, TimeoutError) as error:
        raise TownsfolkError(
            ErrorCode.SAVES_LOCKED,
            f"Another sidecar is already using the saves folder {saves}. Close it, or pass another `--saves`.",
        ) from error


def private_run(held: ExitStack) -> Path:
    folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="townsfolk-", ignore_cleanup_errors=True)))
    (run := folder / secrets.token_hex(8)).mkdir()
    return run


def start_run(saves: Path, state: Path, resume: str | None) -> Path:
    """The folder of a run, which has the run's id as its name. Call it with the saves locked."""
    runs = state / f"runs-{_key(saves)}"
    runs.mkdir(parents=True, exist_ok=True)
    for partial in (*saves.glob(f"*{PARTIAL}"), *runs.glob(f"*/*{PARTIAL}")):
        with suppress(OSError):
            partial.unlink()
    if resume is not None:
        if not (re.fullmatch("[0-9a-f]+", resume) and (runs / resume / WORKING_FILE).is_file()):
            raise TownsfolkError(
                ErrorCode.BAD_REQUEST,
                f"There is no run `{resume}` to resume in {state}. Pass the `run` from `hello`, with the same "
                "`--saves` and `--state`, or start without `--resume` and load a save.",
            )
        check_working_file(runs / resume / WORKING_FILE)
        return runs / resume
    for old in sorted(runs.iterdir(), key=lambda run: run.stat().st_mtime)[:-KEPT_RUNS]:
        shutil.rmtree(old, ignore_errors=True)
    (run := runs / secrets.token_hex(8)).mkdir()
    return run


def _key(saves: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(saves.resolve()))).hexdigest()[:12]
