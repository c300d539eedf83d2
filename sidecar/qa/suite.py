"""Many scenarios or probes on many models, in the order that loads each model once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from sidecar.qa.game import Target
from sidecar.qa.probe.attacks import Probe, probes
from sidecar.qa.reading import read_scenario
from sidecar.qa.results import Result
from sidecar.qa.runner import Overrides, Runner
from sidecar.qa.targets import Targets

Case = Callable[[Runner], Result]


def run_suite(
    paths: Sequence[Path], npcs: Sequence[str], targets: Targets, overrides: Overrides, jobs: int = 1
) -> Iterator[Result]:
    cases: dict[Target, list[Case]] = {}
    for file in map(read_scenario, paths):
        for target in targets.each(file.path):
            cases.setdefault(target, []).append(partial(Runner.run, file=file, target=target))
    with ExitStack() as stack:
        runners = [stack.enter_context(Runner(overrides)) for _ in range(jobs)]
        # Made first, so that a mistyped NPC is refused before anything has run.
        for target in targets.each(paths[0] if paths else None) if npcs else ():
            attacks = [probe for npc in npcs for probe in probes(runners[0].content(target), npc)]
            cases.setdefault(target, []).extend(partial(_attack, probe, target) for probe in attacks)
        for own in cases.values():
            yield from _side_by_side(own, runners) if jobs > 1 else (case(runners[0]) for case in own)


def _attack(probe: Probe, target: Target, runner: Runner) -> Result:
    result = runner.run(probe.file, target, probe.case.judge)
    if any(taken.engine == "scripted" for run in result.runs for taken in run.steps):
        result.notes.append("The scripted engine has no model to attack, so only the prompts were probed.")
    return result


def _side_by_side(cases: Sequence[Case], runners: Sequence[Runner]) -> Iterator[Result]:
    """Results come in the order of the cases."""
    free = SimpleQueue[Runner]()
    for runner in runners:
        free.put(runner)

    def run(case: Case) -> Result:
        runner = free.get()
        try:
            return case(runner)
        finally:
            free.put(runner)

    with ThreadPoolExecutor(len(runners)) as pool:
        yield from pool.map(run, cases)
