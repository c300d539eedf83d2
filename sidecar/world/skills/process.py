"""One skill's process, as the sidecar sees it: started, asked one thing at a time, and killed."""

import asyncio
import contextlib
import logging
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
import psutil

from sidecar.content.problems import Problem, printable, quoted
from sidecar.content.schema import Settings
from sidecar.content.skills import MAIN_FILE, SkillCode

log = logging.getLogger(__name__)

LOAD_SECONDS = 10
STARTS_AT_ONCE = 4
MAX_REPLY_BYTES = 256 << 10
MAX_MEMORY_BYTES = 512 << 20
_PRINTED_BYTES_LOGGED = 16 << 10  # for each run
_PRINTED_BYTES_KEPT = 16 << 10
_FRAME = re.compile(rb'File "(.*)", line (\d+) in ')
_CHECK_SECONDS = 0.05
# The process has a watchdog of its own, which goes first because it says where the skill hung.
_GRACE_SECONDS = 0.5
# The sidecar's own search path, however it was installed, and nothing from the environment or the current folder.
_START = "import sys; sys.path[:] = sys.argv[1:]; from sidecar.world.skills.host import main; main()"


class Fault(Exception):
    """A skill did not do its work. Nothing that it asked for takes place."""

    def __init__(self, skill: SkillCode, cause: str, file: str = "", line: int = 1) -> None:
        super().__init__(cause)
        cause = f"the skill {quoted(skill.id)} failed: {cause}"
        self.problem = Problem(file or str(skill.folder / MAIN_FILE), line, cause)


class Loaded(msgspec.Struct, frozen=True):
    methods: tuple[str, ...] = ()
    required_slots: tuple[str, ...] = ()


class _Raised(msgspec.Struct, frozen=True):
    cause: str
    file: str = ""
    line: int = 1


class _Reply(msgspec.Struct, frozen=True):
    fault: _Raised | None = None


class SkillProcess:
    """Each skill has its own, so one cannot hold up, crash or tamper with another."""

    def __init__(self, skill: SkillCode, settings: Settings) -> None:
        self.skill = skill
        self.loaded = Loaded()
        self.alive = True
        self._log_budget = 0
        self._last_printed = b""
        try:
            self._process = _spawn(withheld=settings.openai.key_variable)
        except OSError as error:
            raise Fault(skill, f"its process cannot start: {error.strerror}") from error
        # Windows' selector loop cannot watch a pipe.
        self._pipes = ThreadPoolExecutor(1, "skill")
        self._printing = threading.Thread(target=self._log_prints, name="skill-prints", daemon=True)
        self._printing.start()

    @classmethod
    async def start(cls, skill: SkillCode, settings: Settings) -> "SkillProcess":
        process = cls(skill, settings)
        files = {name: content.decode("latin-1") for name, content in skill.files.items()}
        try:
            reply = await process.ask({"folder": str(skill.folder), "files": files}, LOAD_SECONDS)
        except Fault:
            process.kill()
            raise
        process.loaded = msgspec.json.decode(reply, type=Loaded)
        return process

    async def ask(self, request: dict[str, Any], seconds: float) -> bytes:
        """The reply, as JSON. Only a skill that answers, if only with an exception, keeps its process."""
        self._log_budget = _PRINTED_BYTES_LOGGED
        try:
            reply = await self._watch(msgspec.json.encode(request | {"seconds": seconds}), seconds)
            raised = msgspec.json.decode(reply, type=_Reply).fault
        except BaseException as error:
            self.kill()
            if isinstance(error, msgspec.DecodeError | RecursionError):
                raise Fault(self.skill, f"its answer cannot be read ({error})") from None
            raise
        if raised:
            raise Fault(self.skill, raised.cause, raised.file, raised.line)
        return reply

    def kill(self) -> None:
        if not self.alive:
            return
        self.alive = False
        if sys.platform == "win32":
            for process in self._family():
                with contextlib.suppress(psutil.Error):
                    process.kill()
        else:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._pipes.submit(self._reap)
        self._pipes.shutdown(wait=False)

    def has_ended(self) -> bool:
        if self.alive and self._process.poll() is not None:
            self.kill()
        return not self.alive

    async def _watch(self, request: bytes, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        answer = asyncio.wrap_future(self._pipes.submit(self._exchange, request))
        while not (await asyncio.wait([answer], timeout=_CHECK_SECONDS))[0]:
            if time.monotonic() > deadline + _GRACE_SECONDS:
                break
            if self._memory() > MAX_MEMORY_BYTES:
                raise Fault(self.skill, f"it took more than {MAX_MEMORY_BYTES >> 20} MB of memory")
        reply = answer.result() if answer.done() else b""
        if len(reply) > MAX_REPLY_BYTES:
            raise Fault(self.skill, f"its result, state and effects come to more than {MAX_REPLY_BYTES >> 10} KB")
        if reply.endswith(b"\n"):
            return reply
        if time.monotonic() >= deadline:
            raise Fault(self.skill, f"it took longer than {seconds:g} s, and was stopped", *self._last_place())
        raise Fault(self.skill, f"its process ended with the status {self._process.returncode}", *self._last_place())

    def _last_place(self) -> tuple[str, int]:
        """The skill's innermost line in the stack that `faulthandler` prints as the process ends."""
        paths = (str(self.skill.folder / name) for name in self.skill.files)
        as_printed = {path.encode("ascii", "backslashreplace"): path for path in paths}
        frames = _FRAME.findall(self._last_printed)
        return next(((as_printed[file], int(line)) for file, line in frames if file in as_printed), ("", 1))

    def _exchange(self, request: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        reply = b""
        with contextlib.suppress(OSError):
            self._process.stdin.write(request + b"\n")
            self._process.stdin.flush()
            reply = self._process.stdout.readline(MAX_REPLY_BYTES + 1)
        if not reply:
            self._process.wait()
            self._printing.join(_GRACE_SECONDS)
        return reply

    def _reap(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()
        self._printing.join(_GRACE_SECONDS)

    def _log_prints(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            # Past the budget it reads in bulk, so that a flood costs the sidecar little.
            while printed := pipe.readline(1000) if self._log_budget >= 0 else os.read(pipe.fileno(), 1 << 20):
                self._last_printed = (self._last_printed + printed)[-_PRINTED_BYTES_KEPT:]
                if self._log_budget >= 0:
                    log.info("%s: %s", self.skill.id, printable(printed.decode(errors="replace").rstrip()))
                    self._log_budget -= max(len(printed), 80)

    def _family(self) -> list[psutil.Process]:
        """On Windows, the Python of a virtual environment is a launcher, and the real one its child."""
        try:
            process = psutil.Process(self._process.pid)
            return [*process.children(recursive=True), process] if sys.platform == "win32" else [process]
        except psutil.Error:
            return []

    def _memory(self) -> int:
        try:
            return sum(process.memory_info().rss for process in self._family())
        except psutil.Error:
            return 0


def _spawn(withheld: str) -> subprocess.Popen[bytes]:
    options: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    else:
        options["process_group"] = 0
    options["env"] = {name: value for name, value in os.environ.items() if name.upper() != withheld.upper()}
    search_path = [os.path.realpath(entry) for entry in sys.path]
    return subprocess.Popen([sys.executable, "-I", "-B", "-X", "utf8", "-c", _START, *search_path], **options)
