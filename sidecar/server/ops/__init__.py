"""The ops, by subject. Each checks its request and calls into the package that has the rule."""

from sidecar.server.ops import bodies, events, flows, memory, play, process, saves, talk, tools

__all__ = ["bodies", "events", "flows", "memory", "play", "process", "saves", "talk", "tools"]
