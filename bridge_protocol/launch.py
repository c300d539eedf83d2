"""Starts a sidecar as a child process, and stops it."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import msgspec

from bridge_protocol.client import Client
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.replies import Connection

# -P keeps the current folder, which may be a stranger's mod, off the module path. -I, as in a bundle, does too.
DEFAULT_COMMAND = (sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "sidecar")
_START_SECONDS = 60
_STOP_SECONDS = 5


class Sidecar:
    """`with Sidecar(game=..., saves=...) as sidecar: sidecar.client.request("say", npc="chen", text="Hello")`

    Each keyword is an option of `townsfolk serve`: True is a flag, a list repeats it, and None leaves it out.
    """

    def __init__(
        self, command: Sequence[str] = DEFAULT_COMMAND, env: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="townsfolk-", ignore_cleanup_errors=True)
        self.connection_file = Path(self._scratch.name, "connection.json")
        self._output = Path(self._scratch.name, "output.txt")
        options = {"connection_file": self.connection_file, "parent_pid": os.getpid(), **options}
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "serve", *_arguments(options)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env={**os.environ, **(env or {})},
                # Ctrl+C at a terminal is for the parent, which may still want to save.
                process_group=None if sys.platform == "win32" else 0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        try:
            self.connection = self._await_connection()
            self.client = self.connect()
        except BaseException:
            self._end_process()
            raise

    def connect(self) -> Client:
        return Client(self.connection, why_down=self._why_down)

    def close(self) -> None:
        """Asks first, then kills."""
        if self.process.poll() is None:
            self.client.post("shutdown")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOP_SECONDS)
        self.client.close()
        self._end_process()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _await_connection(self) -> Connection:
        deadline = time.monotonic() + _START_SECONDS
        while True:
            # On Windows nobody can open a file while it is being renamed into place, or scanned for viruses.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                return msgspec.json.decode(self.connection_file.read_bytes(), type=Connection)
            if cause := self._why_down():
                raise TownsfolkError(ErrorCode.SIDECAR_DOWN, cause)
            if time.monotonic() > deadline:
                raise TownsfolkError(ErrorCode.SIDECAR_DOWN, f"The sidecar did not start within {_START_SECONDS} s.")
            time.sleep(0.005)

    def _why_down(self) -> str | None:
        if self.process.poll() is None:
            return None
        output = self._output.read_text("utf-8", "replace").strip().removeprefix("Error: ")
        return f"The sidecar exited with status {self.process.returncode}. {output[-2000:]}".strip()

    def _end_process(self) -> None:
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()


def _arguments(options: Mapping[str, Any]) -> list[str]:
    arguments = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
    return arguments
