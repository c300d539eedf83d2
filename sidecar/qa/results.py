"""What running a scenario gave."""

from dataclasses import dataclass, field
from typing import Literal

from sidecar.qa.outcome import Outcome, Turn
from sidecar.qa.reading import ScenarioFile
from sidecar.qa.schema import Step

Verdict = Literal["passed", "failed", "error"]


@dataclass
class Taken:
    step: Step
    engine: str = ""
    outcome: Outcome = field(default_factory=Outcome)
    failures: list[str] = field(default_factory=list)
    # What the probe's judge could not decide. It fails nothing, and asks to be read.
    doubts: list[str] = field(default_factory=list)


@dataclass
class Run:
    seed: int
    steps: list[Taken] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not any(taken.failures for taken in self.steps)


@dataclass
class Result:
    """One scenario on one model."""

    file: ScenarioFile
    model: str
    required_rate: float = 1
    runs: list[Run] = field(default_factory=list)
    # The scenario could not be run to its end, which no pass rate excuses.
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seconds: float = 0

    @property
    def passes(self) -> int:
        return sum(run.passed for run in self.runs)

    @property
    def verdict(self) -> Verdict:
        if self.errors:
            return "error"
        return "passed" if self.passes / len(self.runs) >= self.required_rate else "failed"

    @property
    def is_doubted(self) -> bool:
        return any(taken.doubts for run in self.runs for taken in run.steps)

    @property
    def turns(self) -> list[Turn]:
        return [turn for run in self.runs for taken in run.steps for turn in taken.outcome.turns]

    @property
    def tally(self) -> str:
        if len(self.runs) < 2:
            return ""
        return f"{self.passes} of {len(self.runs)} runs passed, {self.required_rate:.0%} required"
