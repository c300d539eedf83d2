"""What authors write: settings, personas, lore, flows and skills, layered with mods and reloaded as they change."""

from sidecar.content.conditions import Scope, holds
from sidecar.content.library import Library, Reload, Snapshot
from sidecar.content.lore import mentions
from sidecar.content.problems import Problem
from sidecar.content.text import facts_used, fill, pick, placeholder_value, show_fact
from sidecar.content.tools import parse_tool
from sidecar.content.watcher import Watcher

__all__ = [
    "Library",
    "Problem",
    "Reload",
    "Scope",
    "Snapshot",
    "Watcher",
    "facts_used",
    "fill",
    "holds",
    "mentions",
    "parse_tool",
    "pick",
    "placeholder_value",
    "show_fact",
]
