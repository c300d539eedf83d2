from pathlib import Path
from typing import Any

import click

from sidecar.cli.options import EXISTING_FOLDER, Command, model_options, mods_option

NEW_FILE = click.Path(dir_okay=False, path_type=Path)
timeout_option = click.option(
    "--timeout", type=click.FloatRange(0, 3600, min_open=True), help="Seconds for a turn, for a slow machine."
)


def report_options(command: Command) -> Command:
    command = click.option("-v", "--verbose", is_flag=True, help="Show every conversation, not only failures.")(command)
    command = click.option("--html", type=NEW_FILE, help="Write a report to read in a browser.")(command)
    return click.option("--junit", type=NEW_FILE, help="Write JUnit XML.")(command)


@click.command("test")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--game", type=EXISTING_FOLDER, help="The game folder.  [default: the one that a scenario lies in]")
@click.option("--bundle", type=EXISTING_FOLDER, help="Run the sidecar, game and models of this built bundle.")
@mods_option
@click.option("--probe", "npcs", metavar="NPC", multiple=True, help="Attack this NPC's character, secrets and taboos.")
@click.option("--repeat", type=click.IntRange(1, 10_000), help="Run each so many times, with different seeds.")
@click.option("--pass-rate", type=click.FloatRange(0, 1, min_open=True), help="The share of runs that must pass.")
@click.option("--seed", type=click.IntRange(0, 2**61), help="The first run's seed.")
@click.option("--temperature", type=click.FloatRange(0, 2), help="Instead of the scenario's or the persona's.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Scenarios at once, each on its own sidecar.")
@timeout_option
@report_options
@model_options
def command(
    paths: tuple[Path, ...],
    game: Path | None,
    bundle: Path | None,
    mods: tuple[Path, ...],
    npcs: tuple[str, ...],
    jobs: int,
    junit: Path | None,
    html: Path | None,
    verbose: bool,
    model: tuple[str, ...],
    engine: str | None,
    threads: int | None,
    **overrides: Any,
) -> None:
    """Run the scenarios in each PATH (a file, a folder or a game), or else the game's. Exits with 1 if one fails.

    Repeat --model to compare models side by side.
    """
    from sidecar.qa.reading import find_scenarios
    from sidecar.qa.reports.output import Output
    from sidecar.qa.runner import Overrides
    from sidecar.qa.suite import run_suite
    from sidecar.qa.targets import Targets

    targets = Targets(game, bundle, mods, model, engine, threads)
    places = paths or (() if npcs else (targets.each()[0].game,))
    scenarios = find_scenarios(places)
    for place in places:
        if not find_scenarios([place]):
            raise click.UsageError(f"There is no scenario in {place}. A game keeps them in scenarios/, as YAML files.")
    if not Output(junit, html, verbose).report(run_suite(scenarios, npcs, targets, Overrides(**overrides), jobs)):
        raise SystemExit(1)


next(option for option in command.params if option.name == "model").multiple = True
