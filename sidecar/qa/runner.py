"""Runs scenarios, one after another, on one sidecar for as long as they can share it."""

import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import msgspec

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content import Library, Snapshot
from sidecar.paths import BUNDLED_MODELS
from sidecar.qa.expectations.line import Likeness, line_failures
from sidecar.qa.expectations.schema import Expect
from sidecar.qa.expectations.town import town_failures
from sidecar.qa.game import Game, Target
from sidecar.qa.installing import install, model_for
from sidecar.qa.likeness import likeness
from sidecar.qa.reading import ScenarioFile
from sidecar.qa.results import Result, Run, Taken
from sidecar.qa.schema import NPC_ACTIONS, SETTINGS, TALK, Scenario, Step
from sidecar.server.models import embedder_name

# Adds its findings to a step that took a turn.
Judge = Callable[[Taken, Likeness], None]

_UNREPEATABLE = "CTranslate2 takes no seed for a request, so this run repeats exactly only with temperature 0."


@dataclass(frozen=True)
class Overrides:
    """None leaves the choice to each scenario."""

    seed: int | None = None
    temperature: float | None = None
    timeout: float | None = None
    repeat: int | None = None
    pass_rate: float | None = None

    def __post_init__(self) -> None:
        """Held to the limits of the fields that they replace, so that `repeat` 0 cannot pass by running nothing."""
        try:
            msgspec.convert(self.given, Scenario)
        except msgspec.ValidationError as error:
            raise TownsfolkError(ErrorCode.BAD_REQUEST, f"Bad option: {error}") from None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


def as_expected(taken: Taken, alike: Likeness) -> None:
    assert taken.outcome.turn
    taken.failures += line_failures(taken.step.expect or Expect(), taken.outcome.turn, alike)


class Runner:
    def __init__(self, overrides: Overrides) -> None:
        self._overrides = overrides.given
        self._saves = tempfile.TemporaryDirectory(prefix="townsfolk-test-", ignore_cleanup_errors=True)
        self._game: Game | None = None
        self._content: dict[Target, Snapshot] = {}
        self._failed_starts: dict[tuple[Target, str | None], TownsfolkError] = {}

    def content(self, target: Target) -> Snapshot:
        if target not in self._content:
            self._content[target] = Library(target.game, target.mods).snapshot
        return self._content[target]

    def run(self, file: ScenarioFile, target: Target, judge: Judge = as_expected) -> Result:
        scenario = msgspec.structs.replace(file.scenario, **self._overrides)
        result = Result(file, target.model or "", scenario.pass_rate)
        (result.errors if file.is_broken else result.notes).extend(map(str, file.problems))
        began = time.perf_counter()
        try:
            result.model = self._label(target)
            for number in range(0 if file.is_broken else scenario.repeat):
                self._play(result, scenario, scenario.seed + number, self._fresh_game(target, scenario), judge)
        except TownsfolkError as error:
            result.errors.append(f"{error.message} [{error.code}]")
        result.seconds = time.perf_counter() - began
        return result

    def close(self) -> None:
        self._stop_game()
        self._saves.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _play(self, result: Result, scenario: Scenario, seed: int, game: Game, judge: Judge) -> None:
        file, run = result.file, Run(seed)
        result.runs.append(run)
        result.notes += (it["message"] for it in game.client.hello["problems"] if it["message"] not in result.notes)
        engine = game.client.request("status")["engine"]
        if file.save:
            game.client.request("load", path=str(file.save))
        for index, written in enumerate(scenario.steps):
            step = self._filled_in(written, scenario, _seed_of(written, index, seed, file.scenario.seed))
            taken = Taken(step, engine)
            run.steps.append(taken)
            try:
                self._take(taken, step.npc or scenario.npc, game, judge)
            except TownsfolkError:
                taken.failures.append("this step could not be taken")
                raise
        is_sampled = any(taken.outcome.turns and taken.step.temperature != 0 for taken in run.steps)
        if is_sampled and engine == "ctranslate2" and _UNREPEATABLE not in result.notes:
            result.notes.append(_UNREPEATABLE)

    def _take(self, taken: Taken, npc: str | None, game: Game, judge: Judge) -> None:
        step, outcome = taken.step, taken.outcome
        alike = partial(self._likeness, game, npc)

        def unmet() -> list[str]:
            return town_failures(step.expect or Expect(), outcome, npc, game.client, alike)

        if step.language:
            install(game.target, self.content(game.target).settings, [step.language])
        game.perform(step, outcome, is_as_hoped=lambda: not unmet())
        if outcome.turn:
            judge(taken, alike)
        taken.failures += unmet()

    def _filled_in(self, step: Step, scenario: Scenario, seed: int) -> Step:
        inherited = ["npc"] * (step.action in NPC_ACTIONS) + ["temperature", "timeout"] * (step.action in TALK)
        settings = {name: getattr(scenario, name) for name in inherited if getattr(step, name) is None}
        return msgspec.structs.replace(step, seed=seed if step.action in SETTINGS["seed"] else None, **settings)

    def _fresh_game(self, target: Target, scenario: Scenario) -> Game:
        """Loading a model takes seconds, so a sidecar is kept unless it holds what a new game would not undo."""
        language = scenario.language
        wanted = [("configure", {"language": language})] if language else []
        game = self._game
        if game and game.target == target and game.is_up and game.registrations == wanted:
            game.start_afresh()
        else:
            game = self._start_game(target, language)
        shutil.rmtree(self._saves.name, ignore_errors=True)
        Path(self._saves.name).mkdir(exist_ok=True)
        return game

    def _start_game(self, target: Target, language: str | None) -> Game:
        """A start that failed is not tried again for each scenario, since it may have waited on the network."""
        if failure := self._failed_starts.get((target, language)):
            raise failure
        self._stop_game()
        try:
            settings = self.content(target).settings
            install(target, settings, [language or settings.language])
            self._game = Game(target, Path(self._saves.name))
            if language:
                self._game.request("configure", {"language": language})
            self._game.client.wait_until_ready()
        except (TownsfolkError, OSError) as error:
            self._stop_game()
            cannot_run = TownsfolkError(ErrorCode.SIDECAR_DOWN, f"Cannot run {target.command[0]} here: {error}")
            failure = self._failed_starts[target, language] = error if isinstance(error, TownsfolkError) else cannot_run
            raise failure from None
        return self._game

    def _stop_game(self) -> None:
        if self._game:
            self._game.close()
            self._game = None

    def _label(self, target: Target) -> str:
        settings = self.content(target).settings
        if (target.engine or settings.engine) == "scripted" and not target.model:
            return "scripted"
        return model_for(target, settings, settings.language) or "openai"

    def _likeness(self, game: Game, npc_id: str | None, text: str, phrase: str) -> float:
        target = game.target
        languages = {npc["id"]: npc["language"] for npc in game.client.request("npcs")["npcs"]}
        settings = self.content(target).settings
        name = embedder_name(target.game, settings, languages.get(npc_id, settings.language))
        if target.bundle and (shipped := target.bundle / BUNDLED_MODELS / f"embedder-{name}").is_dir():
            name = str(shipped)
        return likeness(name, text, phrase)


def _seed_of(step: Step, index: int, run_seed: int, written_seed: int) -> int:
    """A step's own seed holds for the run with the file's seed, and other runs vary it."""
    if step.seed is not None and run_seed == written_seed:
        return step.seed
    return zlib.crc32(f"{run_seed}/{index}".encode()) >> 1
