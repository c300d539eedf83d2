"""How often a flow understands the player's line, and what its part of a turn costs.

python -m tests.benchmarks.flow_lines [kept|tuning] [--misses]
"""

import asyncio
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import yaml

from sidecar import paths
from sidecar.content import Library
from sidecar.content.text import show_fact
from sidecar.dialogue.stage import Stage
from sidecar.inference.embedder import Embedder, add_embedder, default_embedder
from sidecar.inference.language_model import LanguageModel
from sidecar.memory.store import Store
from sidecar.memory.words import is_unspaced
from sidecar.world.flows import answers
from sidecar.world.flows.hearing import Hearing
from sidecar.world.flows.progress import Progress
from sidecar.world.flows.standing import Standing

DATA = Path(__file__).parent / "data" / "flow_lines"


def cases(name):
    """Each is a flow, where it stands (no state if it has not begun), a line and a label."""
    flows = {**Library(paths.SAMPLE_GAME).snapshot.flows, **Library(DATA / "game").snapshot.flows}
    hearings = {flow_id: Hearing(flow) for flow_id, flow in flows.items()}
    for group in yaml.safe_load((DATA / f"{name}.yaml").read_bytes()):
        for line, label in group["lines"].items():
            progress = Progress(group["flow"], group.get("state", ""), dict(group.get("slots", {})))
            yield hearings[group["flow"]], progress, line, label


async def understood(npc, hearing, progress, line, meaning):
    at = Standing(npc, hearing.flow, progress)
    if not progress.state:
        fit = await answers.triggering(at, hearing, line, None)
        fit = fit or (meaning and await answers.triggering(at, hearing, line, meaning))
        return {"start", *_values(fit[1], {})} if fit else {"-"}
    answer = answers.by_words(at, hearing, line)
    if meaning and not (answer or answer.leaves):
        answer = await answers.by_meaning(at, hearing, line, meaning)
    values = _values(answer.values, {})
    if answer.unclear:
        return {"?"}
    # A state that takes a value itself does so before any other transition.
    for meant in [] if values and any(each.gives for each in at.ways_out) else answer.meant[:1]:
        return {
            *_values(answer.values, progress.slots),
            *(meant.built_in[:1] or [at.text(meant.option or meant.means[0])]),
        }
    return _values(answer.values, progress.slots) or {"-"}


def expected(label):
    return set(label.split()) if "=" in label else {label}


def _values(values, before):
    shown = {
        name: str(value).lower() if isinstance(value, bool) else show_fact(value) for name, value in values.items()
    }
    return {f"{name}={text.replace(' ', '_')}" for name, text in shown.items() if before.get(name) != values[name]}


async def measure(name, stage, languages):
    if languages:
        embedder = Embedder(add_embedder(default_embedder(languages)))
        stage.store.vectors.use(embedder.embed, embedder.id)
    npc, tally, misses = stage.cast.get("hilda"), Counter(), []
    for hearing, progress, line, label in cases(name):
        got = await understood(npc, hearing, progress, line, stage.meaning if languages else None)
        language = "zh" if is_unspaced(line[0]) else "en"
        verdict = "right" if got == expected(label) else "passed over" if got <= {"-", "?"} else "wrong"
        tally.update([language, (language, verdict)])
        misses += [f"  {line!r}: {sorted(got)}, not {label}"] * (verdict != "right")
    print(f"{name}, {default_embedder(languages) if languages else 'words alone'}")
    for language in ("en", "zh"):
        counts = ", ".join(f"{each} {tally[language, each]}" for each in ("right", "passed over", "wrong"))
        print(f"  {language}: {tally[language]} lines: {counts}")
    print(*misses if "--misses" in sys.argv else (), sep="\n")


def time_words(name, npc):
    """The first pass also builds each flow's tables, so the lines that are timed as new are another set's."""
    warm, timed = list(cases("tuning" if name == "kept" else "kept")), list(cases(name))
    hearings = {progress.flow: hearing for hearing, progress, _, _ in warm}
    for label, batch in (("", warm), ("new", timed), ("repeated", timed)):
        standing = [(Standing(npc, hearings[at.flow].flow, at), line) for _, at, line, _ in batch if at.state]
        began = time.process_time()
        for at, line in standing:
            answers.by_words(at, hearings[at.progress.flow], line)
        if label:
            print(f"A {label} line takes {1000 * (time.process_time() - began) / len(standing):.3f} ms")


async def main(name):
    with tempfile.TemporaryDirectory() as folder:
        stage = Stage(Library(DATA / "game").snapshot, Store(Path(folder), private=True), LanguageModel())
        time_words(name, stage.cast.get("hilda"))
        for languages in ([], ["en"], ["en", "zh"]):
            await measure(name, stage, languages)
        stage.store.close()


if __name__ == "__main__":
    asyncio.run(main("tuning" if "tuning" in sys.argv else "kept"))
