"""Results as plain lines. Nothing in them can drive a terminal or break XML."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from sidecar.content.problems import printable
from sidecar.qa.outcome import Turn
from sidecar.qa.results import Result, Run, Taken
from sidecar.qa.schema import TURNS, Step
from sidecar.qa.wording import as_json, describe_message, describe_reply, explain, one_line

_STEPS_SHOWN = 30  # before the first failure


def words_of(step: Step) -> str | None:
    """The player's."""
    return step.address.text if step.address else step.say


def speaker_of(step: Step) -> str:
    if step.address:
        return f"Player, to {' and '.join(step.address.npcs)}"
    return "Player, in private" if step.private else "Player"


def describe_step(step: Step) -> str:
    """What the game did."""
    value = msgspec.to_builtins(getattr(step, step.action))
    subject = f" ({step.npc})" if step.npc and step.action not in TURNS else ""
    return (
        f"{step.action}{subject}" if value is True or value in ("", {}) else f"{step.action}{subject}: {as_json(value)}"
    )


def headline(result: Result) -> str:
    facts = filter(None, [result.model, result.tally, f"{result.seconds:.1f} s"])
    return printable(f"{result.file.name} ({', '.join(facts)})")


def first_fault(result: Result) -> str:
    failed = (failure for run in result.runs for taken in run.steps for failure in taken.failures)
    return printable(next(iter(result.errors), None) or next(failed, ""))


def details(result: Result, every_run: bool = False) -> list[str]:
    """The first run that needs reading in full, and one line for each other that failed."""
    notable = [run for run in result.runs if any(taken.failures or taken.doubts for taken in run.steps)]
    notable.sort(key=lambda run: run.passed)
    lines = [
        line for run in (result.runs if every_run else notable[:1]) for line in _transcript(result, run, every_run)
    ]
    for run in [] if every_run else notable[1:]:
        taken = next(taken for taken in run.steps if taken.failures or taken.doubts)
        words = " ".join(turn.text for turn in taken.outcome.turns)
        said = f" (said {as_json(words)})" if words else ""
        lines.append(f"With --seed {run.seed}: {[*taken.failures, *taken.doubts][0]}{said}")
    return [printable(line) for line in (*lines, *result.errors)]


def summary(results: Sequence[Result]) -> list[str]:
    lines = [f"Note: {note}" for note in dict.fromkeys(note for result in results for note in result.notes)]
    for model in dict.fromkeys(result.model for result in results):
        own = [result for result in results if result.model == model]
        counts = Counter(result.verdict for result in own)
        parts = [f"{counts['passed']} passed", f"{counts['failed']} failed"]
        parts += [f"{counts['error']} could not run"] * bool(counts["error"])
        if doubted := sum(result.is_doubted for result in own):
            parts.append(f"{doubted} to read")
        if waits := [turn.first_text_ms for result in own for turn in result.turns if turn.first_text_ms is not None]:
            parts.append(f"median first text {statistics.median(waits):.0f} ms")
        lines.append(f"{model}: " * bool(model) + ", ".join(parts))
    return [printable(line) for line in lines]


def _transcript(result: Result, run: Run, whole: bool) -> Iterator[str]:
    first_failure = next((index for index, taken in enumerate(run.steps) if taken.failures), 0)
    start = 0 if whole else max(0, first_failure - _STEPS_SHOWN)
    yield f"With --seed {run.seed}:" + f" ({start} earlier steps are left out)" * bool(start)
    for index, taken in enumerate(run.steps[start:], start):
        yield from _lines_of(taken)
        yield from (f"  FAILED {result.file.place_of(index, failure)}{failure}" for failure in taken.failures)
        yield from (f"  TO READ {doubt}" for doubt in taken.doubts)
        if taken.failures and index == first_failure and (asked := [it for it in taken.outcome.turns if it.trace]):
            yield from (f"    | {line}" for line in explain(asked[-1]))


def _lines_of(taken: Taken) -> Iterator[str]:
    step = taken.step
    yield f"  {speaker_of(step)}: {one_line(said)}" if (said := words_of(step)) else f"  [{describe_step(step)}]"
    for it in taken.outcome.happenings:
        if isinstance(it, Turn):
            yield f"  {it.npc}: {one_line(it.text)}  [{describe_reply(it)}]"
        else:
            yield f"  [{one_line(describe_message(it))}]"
