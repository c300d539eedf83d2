"""The inside of a skill's process: one line of JSON in, one line out. The first line is the skill itself."""

import faulthandler
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, BinaryIO

from sidecar.skill import Context, Event, Refusal, Skill

Message = dict[str, Any]


class Unfit(Exception):
    """The skill breaks a rule. The message is for its author."""


class _Importer:
    """Imports the skill's modules from the bytes that were sent, and never from its folder."""

    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self._folder, self._files = folder, files

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        file = next((file for file in (f"{stem}/__init__.py", f"{stem}.py") if file in self._files), "")
        is_package = any(each.startswith(f"{stem}/") and each.endswith(".py") for each in self._files)
        loader: Any = self
        return ModuleSpec(name, loader, loader_state=file, is_package=is_package) if file or is_package else None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if file := module.__spec__ and module.__spec__.loader_state:
            module.__file__ = os.path.join(self._folder, *file.split("/"))  # noqa: PTH118  (pathlib is slow to import)
            exec(compile(self._files[file], module.__file__, "exec", dont_inherit=True), module.__dict__)


class _Host:
    def __init__(self) -> None:
        self._folder = ""
        self._skill = Skill

    def load(self, request: Message) -> Message:
        self._folder = request["folder"]
        Skill.files = {name: content.encode("latin-1") for name, content in request["files"].items()}
        importer: Any = _Importer(self._folder, Skill.files)
        sys.meta_path.insert(0, importer)
        classes = {each for each in vars(import_module("skill")).values() if isinstance(each, type)}
        found = [
            each for each in classes if issubclass(each, Skill) and each is not Skill and not each.__subclasses__()
        ]
        if len(found) != 1:
            raise Unfit(f"skill.py must have one class that extends `sidecar.skill.Skill`, and has {len(found)}")
        self._skill = found[0]
        methods = [name for name in ("execute", "on_event") if getattr(self._skill, name) is not getattr(Skill, name)]
        return {"methods": methods, "required_slots": self._required_slots()}

    def run(self, request: Message) -> Message:
        context, ok, result = Context(request), True, None
        try:
            if request["event"]:
                self._skill().on_event(Event(**request["event"]), context)
            elif missing := [name for name in self._required_slots() if name not in context.slots]:
                raise Unfit(f"the slot `{missing[0]}` is required")
            else:
                result = self._skill().execute(context)
        except Refusal as refusal:
            ok, result = False, str(refusal) or None
        return {"ok": ok, "result": result, "state": context.state, **context.effects}

    def answer(self, work: Callable[[Message], Message], request: Message) -> bytes:
        # This watchdog needs no GIL, so it ends even a hang that the sidecar is no longer there to end.
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        try:
            return _encoded(work(request))
        except BaseException as error:
            return _encoded({"fault": self._describe(error)})
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _required_slots(self) -> list[str]:
        slots = self._skill.required_slots
        return [slots] if isinstance(slots, str) else list(map(str, slots))

    def _describe(self, error: BaseException) -> Message:
        import traceback

        if isinstance(error, Unfit):
            return {"cause": str(error)}
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(self._folder)]
        print("Traceback:\n", *traceback.format_list(frames[-10:]), sep="", end="", file=sys.stderr)
        cause = "it called exit()" if isinstance(error, SystemExit) else traceback.format_exception_only(error)[-1]
        place = {"file": frames[-1].filename, "line": frames[-1].lineno or 1} if frames else {}
        return {"cause": cause.strip()[:500].encode(errors="replace").decode(), **place}


def _encoded(reply: Message) -> bytes:
    try:
        return json.dumps(reply, allow_nan=False, ensure_ascii=False).encode() + b"\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise Unfit(f"its result, state and effects must be what JSON can hold ({error})") from None


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Afterwards the skill reads nothing on standard input, and what it prints goes to the sidecar's log."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _until_closed(pipe: BinaryIO) -> Iterator[Message]:
    """Reads on a thread, so that the process ends with the sidecar even while the skill is busy."""
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        for line in pipe:
            lines.put(line)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    while True:
        yield json.loads(lines.get())


def main() -> None:
    requests, replies = _take_pipes()
    faulthandler.enable()
    host = _Host()
    for number, request in enumerate(_until_closed(requests)):
        replies.write(host.answer(host.run if number else host.load, request))
        replies.flush()
