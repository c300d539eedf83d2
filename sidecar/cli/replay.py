from pathlib import Path

import click

from sidecar.cli.options import FOLDER, game_option, model_options, mods_option
from sidecar.cli.test import NEW_FILE, report_options, timeout_option
from sidecar.paths import chat_saves_folder


@click.command("replay")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--slot", help="A slot in the saves folder, instead of FILE.")
@click.option("--saves", type=FOLDER, help="The saves folder.  [default: where `chat` saves]")
@game_option
@mods_option
@click.option("--npc", help="Only this NPC, and those that were in a group with it.")
@click.option("--record", "--out", type=NEW_FILE, help="Write the scenario to this new file, instead of running it.")
@timeout_option
@report_options
@model_options
def command(
    file: Path | None,
    slot: str | None,
    saves: Path | None,
    game: Path,
    mods: tuple[Path, ...],
    npc: str | None,
    record: Path | None,
    timeout: float | None,
    junit: Path | None,
    html: Path | None,
    verbose: bool,
    model: str | None,
    engine: str | None,
    threads: int | None,
) -> None:
    """Play again the words and acts in the save FILE. Exits with 1 if one differs from what the player saw."""
    from sidecar.content import Library
    from sidecar.content.problems import printable
    from sidecar.qa.game import Target
    from sidecar.qa.installing import model_for
    from sidecar.qa.replay.history import read_history
    from sidecar.qa.replay.steps import as_scenario
    from sidecar.qa.reports.output import Output
    from sidecar.qa.runner import Overrides, Runner
    from sidecar.qa.writing import write_scenario

    if bool(slot) == bool(file):
        raise click.UsageError("Name the save with either FILE or --slot.")
    if record and record.exists():
        raise click.UsageError(f"{record} is already there. Name a new file to record into.")
    history = read_history(saves or chat_saves_folder(game), slot, file, npc)
    content = Library(game, mods).snapshot
    scenario = as_scenario(history, content.skills, f"Replay of {file.name if file else slot}", file or Path("replay"))
    target = Target(game, mods, model or history.model, engine or history.engine, threads)
    for caution in history.cautions(content, model_for(target, content.settings, content.settings.language)):
        click.echo(printable(f"Note: {caution}"), err=True)
    if record:
        written = write_scenario(scenario.scenario, record)
        click.echo(f"Wrote {record}")
        if written.is_broken:
            cause = written.problems[0].cause
            raise click.ClickException(f"`test` cannot run it: {cause}. Trim it, or take one NPC with --npc.")
        return
    with Runner(Overrides(timeout=timeout)) as runner:
        if not Output(junit, html, verbose).report([runner.run(scenario, target)]):
            raise SystemExit(1)
