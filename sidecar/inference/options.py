"""What to load, and how."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ServerOptions:
    base_url: str
    key_variable: str  # the key itself is never held here, since options reach logs and saves
    timeout: float
    retries: int


@dataclass(frozen=True)
class ModelOptions:
    model: str  # on a server, empty means the only one that it has
    engine: str = "auto"
    device: str = "auto"
    threads: int = 0
    cache_mb: int = 800
    memory_mb: int = 0  # for the whole process; 0 is no cap
    conversation_tokens: int = 900  # the longest prompt with its reply
    server: ServerOptions | None = None

    @property
    def needs_files(self) -> bool:
        return self.engine != "scripted" and not self.server
