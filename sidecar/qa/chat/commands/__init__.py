"""Slash commands. Importing a module adds its commands."""

from sidecar.qa.chat.commands import talk, town
from sidecar.qa.chat.commands.registry import COMMANDS, Quit, interpret

__all__ = ["COMMANDS", "Quit", "interpret", "talk", "town"]
