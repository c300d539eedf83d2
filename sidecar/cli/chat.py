import sys
from pathlib import Path

import click

from sidecar.cli.options import FOLDER, game_option, json_option, model_options, mods_option
from sidecar.paths import chat_saves_folder


@click.command("chat")
@click.argument("npc", required=False)
@game_option
@mods_option
@click.option("--saves", type=FOLDER, help="The folder of save slots.  [default: a local data folder]")
@click.option("--slot", help="Load this slot if it exists, and save it on leaving.")
@click.option(
    "--record", type=click.Path(dir_okay=False, path_type=Path), help="Write the talk to a new scenario file."
)
@click.option("--seed", type=click.IntRange(0, 2**62), help="The first turn's seed.  [default: random]")
@click.option("--temperature", type=click.FloatRange(0, 2), help="Instead of the persona's.")
@json_option
@model_options
def command(
    npc: str | None,
    game: Path,
    mods: tuple[Path, ...],
    saves: Path | None,
    slot: str | None,
    record: Path | None,
    seed: int | None,
    temperature: float | None,
    as_json: bool,
    model: str | None,
    engine: str | None,
    threads: int | None,
) -> None:
    """Talk to NPC, or to the game's first one. Piped input gets one line of output for each line."""
    from sidecar.qa.chat.conversation import Options, conversation
    from sidecar.qa.game import Target

    if record and record.exists():
        raise click.UsageError(f"{record} is already there. Name a new file to record into.")
    options = Options(npc, saves or chat_saves_folder(game), saves is None, slot, record, seed, temperature)
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    if at_terminal:
        click.secho("Starting. A model that is not installed yet is downloaded and converted first.", dim=True)
    with conversation(Target(game, mods, model, engine, threads), options) as chat:
        if at_terminal:
            from sidecar.qa.chat.terminal import Terminal

            Terminal(chat).talk()
        else:
            from sidecar.qa.chat.pipe import talk

            if not talk(chat, sys.stdin.buffer, as_json):
                raise SystemExit(1)
