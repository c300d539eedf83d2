"""The one object through which the rest of the sidecar reaches memory and saves."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path

from sidecar.memory import runs
from sidecar.memory.database import WorkingDatabase, storage_errors
from sidecar.memory.log import Log
from sidecar.memory.memories import Memories
from sidecar.memory.profile import Profile, read_profile
from sidecar.memory.recall import Recall
from sidecar.memory.saves import Saves
from sidecar.memory.state import PlayState
from sidecar.memory.vectors import Vectors


class Store:
    """Belongs to one event loop. A write is a plain call, and survives a kill once it has returned.

    A `private` store takes no lock and leaves nothing behind but the slots that it saves.
    """

    def __init__(
        self, saves: Path, *, state: Path | None = None, resume: str | None = None, private: bool = False
    ) -> None:
        saves = saves.absolute()
        with ExitStack() as held, storage_errors(f"open the saves in {saves}"):
            if private:
                folder = runs.private_run(held)
            else:
                saves.mkdir(parents=True, exist_ok=True)
                runs.lock_saves(saves, held)
                folder = runs.start_run(saves, state or runs.default_state_folder(saves), resume)
            self._working = working = held.enter_context(closing(WorkingDatabase(folder / runs.WORKING_FILE)))
            worker = held.enter_context(ThreadPoolExecutor(1, "memory"))
            self.run = folder.name
            self.state = PlayState(working)
            self.vectors = Vectors(working, worker)
            self.memories = Memories(working, self.state, self.vectors.wake)
            self.log = Log(working, self.state, self.memories)
            self.recall = Recall(working, self.state, self.memories, self.vectors)
            self.saves = Saves(saves, working, self.state, worker, self.vectors.restart)
            self._held = held.pop_all()

    def transaction(self) -> AbstractContextManager[None]:
        """Makes several writes one. Never await inside it."""
        return self._working.transaction()

    def profile(self, npc: str | None = None) -> Profile:
        return read_profile(self._working, self.log, npc)

    def apply_aliases(self, aliases: Mapping[str, str]) -> None:
        """Hands all that belonged to each old persona id to its new one."""
        spawned, write = self.state.spawned(), self._working.write
        with self.transaction():
            for old, new in aliases.items():
                write("UPDATE spawned SET persona = ? WHERE persona = ?", new, old)
                if old in spawned:
                    continue
                if self.memories.newest(old, 1):
                    self.memories.revision += 1
                for table in ("memories", "claims", "log", "tool_calls"):
                    write(f"UPDATE {table} SET npc = ? WHERE npc = ?", new, old)
                for table in ("npc_states", "flows"):
                    write(f"UPDATE OR IGNORE {table} SET key = ? WHERE key = ?", new, old)
        self._working.read_afresh()

    def close(self) -> None:
        """Waits for a save that is being written."""
        self.vectors.stop()
        self._held.close()
