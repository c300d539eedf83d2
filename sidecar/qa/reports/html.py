"""One page that needs nothing else, and runs no script."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from sidecar.content.problems import printable
from sidecar.qa import wording
from sidecar.qa.reports import text
from sidecar.qa.results import Result

_TEMPLATE = Path(__file__).with_name("report.html")
_MOST_DOTS = 400


@dataclass(frozen=True)
class Row:
    """One measure of one model. Places are percentages of the axis."""

    model: str
    measure: str
    median: float
    slowest: float
    count: int
    median_at: float
    dots: list[tuple[float, str]]


def html_report(results: Sequence[Result]) -> str:
    models = list(dict.fromkeys(result.model for result in results))
    scenarios: dict[tuple[Path, str], dict[str, tuple[int, Result]]] = {}
    for number, result in enumerate(results):
        scenarios.setdefault((result.file.path, result.file.name), {})[result.model] = number, result
    ticks = _ticks(max((turn.total_ms for result in results for turn in result.turns if turn.total_ms), default=1))
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, finalize=_without_controls)
    return environment.from_string(_TEMPLATE.read_text("utf-8")).render(
        results=results,
        models=models,
        scenarios=scenarios,
        notes=dict.fromkeys(note for result in results for note in result.notes),
        ticks=[(100 * tick / ticks[-1], f"{tick:,g}") for tick in ticks],
        rows=[row for model in models for row in _rows(results, model, ticks[-1])],
        text=text,
        wording=wording,
    )


def _without_controls(value: object) -> object:
    """Such as the marks that turn text around."""
    return "\n".join(map(printable, value.split("\n"))) if isinstance(value, str) else value


def _ticks(longest: float) -> list[float]:
    magnitude = 10 ** math.floor(math.log10(longest / 6))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor * 6 >= longest)
    return [step * index for index in range(math.ceil(longest / step) + 1)]


def _rows(results: Sequence[Result], model: str, axis: float) -> list[Row]:
    turns = [(result.file.name, turn) for result in results if result.model == model for turn in result.turns]
    rows = []
    for measure, field in (("first text", "first_text_ms"), ("whole reply", "total_ms")):
        if timed := sorted(((ms, name) for name, turn in turns if (ms := getattr(turn, field))), reverse=True):
            median = statistics.median(ms for ms, _ in timed)
            shown = timed[:: math.ceil(len(timed) / _MOST_DOTS)]
            dots = [(100 * ms / axis, f"{ms:.0f} ms: {name}") for ms, name in shown]
            rows.append(Row(model, measure, median, timed[0][0], len(timed), 100 * median / axis, dots))
    return rows
