"""Many scenarios or probes on many models, in the order that loads each model once."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sidecar.qa.game import Target
from sidecar.qa.probe.attacks import probes
from sidecar.qa.reading import ScenarioFile, read_scenario
from sidecar.qa.results import Result
from sidecar.qa.runner import Overrides, Runner
from sidecar.qa.targets import Targets


def run_suite(paths: Sequence[Path], npcs: Sequence[str], targets: Targets, overrides: Overrides) -> Iterator[Result]:
    files: dict[Target, list[ScenarioFile]] = {}
    for file in map(read_scenario, paths):
        for target in targets.each(file.path):
            files.setdefault(target, []).append(file)
    probed = targets.each(paths[0] if paths else None) if npcs else []
    with Runner(overrides) as runner:
        # Made first, so that a mistyped NPC is refused before anything has run.
        attacks = {target: [it for npc in npcs for it in probes(runner.content(target), npc)] for target in probed}
        for target in dict.fromkeys([*files, *attacks]):
            yield from (runner.run(file, target) for file in files.get(target, ()))
            for probe in attacks.get(target, ()):
                result = runner.run(probe.file, target, probe.case.judge)
                if any(taken.engine == "scripted" for run in result.runs for taken in run.steps):
                    result.notes.append("The scripted engine has no model to attack, so only the prompts were probed.")
                yield result
