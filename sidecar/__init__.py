"""The process that a game starts to give its NPCs speech and memory."""

__version__ = "0.1.0"
