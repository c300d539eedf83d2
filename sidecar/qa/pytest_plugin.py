"""Collects scenario files as pytest tests. Every pytest run imports this, so all else is imported on first use."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from sidecar.qa.places import is_scenario

if TYPE_CHECKING:
    from sidecar.qa.game import Target
    from sidecar.qa.runner import Runner

_RUNNER: "pytest.StashKey[Runner]" = pytest.StashKey()
_OVERRIDES = {"seed": int, "temperature": float, "timeout": float, "repeat": int, "pass_rate": float}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("townsfolk", "Townsfolk scenarios")
    once = {"game": Path, "bundle": Path, "engine": str, "threads": int, **_OVERRIDES}
    for name, kind in {**once, "mods": Path, "model": str}.items():
        flag = name.replace("_", "-")
        action = "store" if name in once else "append"
        group.addoption(f"--townsfolk-{flag}", type=kind, action=action, help=f"As `townsfolk test --{flag}`.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "townsfolk: a scripted conversation")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ScenarioCollector.from_parent(parent, path=file_path) if is_scenario(file_path) else None


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Scenarios for one model run together, since each change of model loads one. Other tests keep their places."""
    ours = {index: item for index, item in enumerate(items) if isinstance(item, ScenarioItem)}
    for index, item in zip(ours, sorted(ours.values(), key=lambda item: item.target.model or ""), strict=True):
        items[index] = item


class ScenarioCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from bridge_protocol.errors import TownsfolkError
        from sidecar.qa.targets import Targets

        game, bundle, mods, models, engine, threads = (
            self.config.getoption(f"townsfolk_{name}")
            for name in ("game", "bundle", "mods", "model", "engine", "threads")
        )
        try:
            targets = Targets(game, bundle, mods or (), models or (), engine, threads).each(self.path)
        except TownsfolkError as error:
            raise self.CollectError(error.message) from None
        for target in targets:
            name = f"{self.path.stem}[{target.model}]" if target.model else self.path.stem
            yield ScenarioItem.from_parent(self, name=name, target=target)


class ScenarioItem(pytest.Item):
    def __init__(self, *, target: "Target", **arguments: Any) -> None:
        super().__init__(**arguments)
        self.target = target
        self.add_marker("townsfolk")

    def runtest(self) -> None:
        from sidecar.qa.reading import read_scenario
        from sidecar.qa.reports.text import details, first_fault

        result = self._runner().run(read_scenario(self.path), self.target)
        self.add_report_section("call", "notes", "\n".join(result.notes))
        if result.verdict != "passed":
            pytest.fail("\n".join(filter(None, [first_fault(result), result.tally, *details(result)])), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scenario {self.name}"

    def _runner(self) -> "Runner":
        from sidecar.qa.runner import Overrides, Runner

        config = self.config
        if _RUNNER not in config.stash:
            overrides = Overrides(**{name: config.getoption(f"townsfolk_{name}") for name in _OVERRIDES})
            config.stash[_RUNNER] = Runner(overrides)
            config.add_cleanup(config.stash[_RUNNER].close)
        return config.stash[_RUNNER]
