"""The game's skills, as flows and NPCs use them."""

from sidecar.world.bus import Bus
from sidecar.world.floor import Floor


class Skills:
    def __init__(self, floor: Floor, bus: Bus) -> None: ...

    def content_changed(self) -> None: ...

    def halt(self) -> None: ...

    def close(self) -> None: ...
