"""The `townsfolk` command. Each subcommand is a module with a `command`, imported only when it runs."""

import importlib
import io
import sys
from typing import Any

import click

from bridge_protocol.errors import TownsfolkError
from sidecar import __version__
from sidecar.paths import BUNDLE

# The summaries stand here so that `--help` imports no command.
COMMANDS = {
    "bench": "Measure how fast this machine answers.",
    "bundle": "Make the folder that a game ships.",
    "chat": "Talk to an NPC at the terminal.",
    "check": "Validate a game folder and its mods.",
    "doctor": "Report what this machine will run, and why.",
    "flow": "Draw a flow as a Mermaid diagram.",
    "import": "Bring in a character card or a lorebook.",
    "init": "Start a game folder.",
    "memory": "List, search, add, forget and export memories in a save.",
    "model": "Download, convert and list models.",
    "replay": "Play again the conversations in a save, or make a scenario of them.",
    "serve": "Run the sidecar for a game.",
    "skill": "Run one skill once, and show what it does.",
    "test": "Run scripted conversations, or probe an NPC.",
}
if BUNDLE:
    # A shipped game has nothing that downloads.
    del COMMANDS["bundle"], COMMANDS["model"]


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(f"sidecar.cli.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(sorted(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TownsfolkError as error:
            raise click.ClickException(f"{error.message} [{error.code}]") from error


@click.group(cls=LazyGroup)
@click.version_option(__version__, prog_name="townsfolk")
def main() -> None:
    """Offline AI NPCs for single-player games."""
    # A pipe on Windows has the system's code page, which may not hold Chinese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
