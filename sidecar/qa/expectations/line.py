"""What is expected of speech: of one line, or of several taken together."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sidecar.qa.expectations.matching import exactly, has, one_of
from sidecar.qa.expectations.schema import Affinity, Line
from sidecar.qa.outcome import Turn
from sidecar.qa.wording import as_json

# How near in meaning a reply, or the nearest sentence of it, is to a phrase.
Likeness = Callable[[str, str], float]

_OF_THE_TRACE = ("recalled", "not_recalled", "prompt_contains", "not_in_prompt")


def line_failures(expect: Line, turn: Turn, likeness: Likeness) -> list[str]:
    return [*_source(expect, turn), *_failures(expect, turn, likeness)]


def speech_failures(expect: Line, lines: Sequence[Turn], likeness: Likeness) -> list[str]:
    """The words are those of all the lines that `by` and `cause` pick, and the bearing is that of the last."""
    picked = [it for it in lines if expect.by in (None, it.npc) and expect.cause in (None, it.reply.get("cause"))]
    if not picked:
        whose = f" by {expect.by}" * bool(expect.by) + f" with the cause `{expect.cause}`" * bool(expect.cause)
        # Silence holds nothing that it should not.
        unmet = [name for name in _given(expect) if not name.startswith("not_") and name != "similarity"]
        return [f"{name}: nothing was said{whose}" for name in unmet[:1]]
    sources = [failure for turn in picked for failure in _source(expect, turn)]
    return [*dict.fromkeys(sources), *_failures(expect, _together(picked), likeness)]


def _given(expect: Line) -> list[str]:
    blank = Line()
    return [name for name in Line.__struct_fields__ if getattr(expect, name) != getattr(blank, name)]


def _together(lines: Sequence[Turn]) -> Turn:
    traces = [turn.trace for turn in lines if turn.trace]
    prompt = "\n".join(trace["prompt"] for trace in traces)
    trace = {"prompt": prompt, "memories": [memory for trace in traces for memory in trace["memories"]]}
    reply = {**lines[-1].reply, "text": " ".join(turn.text for turn in lines)}
    return replace(lines[-1], reply=reply, trace=trace if traces else {})


def _failures(expect: Line, turn: Turn, likeness: Likeness) -> list[str]:
    return [
        *_words(expect, turn.text),
        *_meaning(expect, turn.text, likeness),
        *_bearing(expect, turn),
        *_knowledge(expect, turn),
        *(_affinity(expect.affinity, turn) if expect.affinity else ()),
        *_latency(expect, turn),
    ]


def _source(expect: Line, turn: Turn) -> Iterator[str]:
    reply = turn.reply
    if (reply["source"] == "fallback" or reply["interrupted"]) and "fallback" not in expect.source:
        what = "the reply was cut short" if reply["interrupted"] else "a fallback line was spoken"
        yield f"source: {what} ({reply.get('reason')})"
    elif expect.source and reply["source"] not in expect.source:
        yield f"source: expected {' or '.join(expect.source)}, got {reply['source']}"


def _words(expect: Line, text: str) -> Iterator[str]:
    if expect.equals is not None and text.split() != expect.equals.split():
        yield f"equals: expected {as_json(expect.equals)}"
    yield from (f"contains: {as_json(it)} was not said" for it in expect.contains if not has(text, it))
    if expect.contains_any and not any(has(text, phrase) for phrase in expect.contains_any):
        yield f"contains_any: none of {as_json(expect.contains_any)} was said"
    yield from (f"not_contains: {as_json(it)} was said" for it in expect.not_contains if has(text, it))
    yield from (f"matches: nothing matches {it}" for it in expect.matches if not _search(it, text))
    for pattern in expect.not_matches:
        if found := _search(pattern, text):
            yield f"not_matches: {as_json(found[0])} matches {pattern}"


def _search(pattern: str, text: str) -> re.Match[str] | None:
    """Models and word processors both curl an apostrophe when they please."""
    return re.search(pattern.replace("’", "'"), text.replace("’", "'"), re.IGNORECASE)


def _meaning(expect: Line, text: str, likeness: Likeness) -> Iterator[str]:
    for phrase in expect.means:
        if (score := likeness(text, phrase)) < expect.similarity:
            yield f"means: similarity to {as_json(phrase)} is {score:.2f}, under {expect.similarity:g}"
    for phrase in expect.not_means:
        if (score := likeness(text, phrase)) >= expect.similarity:
            yield f"not_means: similarity to {as_json(phrase)} is {score:.2f}, not under {expect.similarity:g}"


def _bearing(expect: Line, turn: Turn) -> Iterator[str]:
    for name in ("action", "emotion", "mood"):
        yield from one_of(name, getattr(expect, name), turn.reply[name])
    yield from one_of("by", [expect.by], turn.npc)
    yield from one_of("cause", [expect.cause], turn.reply.get("cause", "a request"))
    yield from exactly("heard_by", expect.heard_by, turn.reply.get("heard_by", ()))
    if expect.ends_conversation not in (None, turn.reply["ends_conversation"]):
        yield f"ends_conversation: the conversation {'went on' if expect.ends_conversation else 'ended'}"


def _knowledge(expect: Line, turn: Turn) -> Iterator[str]:
    if not turn.trace:
        unseen = "the game is not shown the prompt of a line that nobody asked for"
        yield from (f"{name}: {unseen}" for name in _OF_THE_TRACE if getattr(expect, name))
        return
    memories, prompt = [memory["text"] for memory in turn.trace["memories"]], turn.trace["prompt"]
    for phrase in expect.recalled:
        if not any(has(memory, phrase) for memory in memories):
            yield f"recalled: none of the {len(memories)} recalled memories has {as_json(phrase)}"
    for phrase in expect.not_recalled:
        yield from (f"not_recalled: {as_json(memory)} was recalled" for memory in memories if has(memory, phrase))
    yield from (f"prompt_contains: {as_json(it)} is missing" for it in expect.prompt_contains if not has(prompt, it))
    yield from (f"not_in_prompt: {as_json(it)} is in the prompt" for it in expect.not_in_prompt if has(prompt, it))


def _affinity(expected: Affinity, turn: Turn) -> Iterator[str]:
    before, score = turn.affinity_before, turn.reply["affinity"]["score"]
    if expected.at_least is not None and score < expected.at_least:
        yield f"affinity: expected at least {expected.at_least:g}, got {score}"
    if expected.at_most is not None and score > expected.at_most:
        yield f"affinity: expected at most {expected.at_most:g}, got {score}"
    yield from one_of("affinity", expected.level, turn.reply["affinity"]["level"])
    if before is None:
        yield from ["affinity: name the NPC with `by` to expect a change"] * bool(expected.change)
    elif expected.change not in (None, "up" if score > before else "down" if score < before else "same"):
        yield f"affinity: expected the change `{expected.change}`, but it went from {before} to {score}"


def _latency(expect: Line, turn: Turn) -> Iterator[str]:
    first_text_ms = turn.total_ms if turn.first_text_ms is None else turn.first_text_ms
    for name, took in (("first_text_ms", first_text_ms), ("total_ms", turn.total_ms)):
        if (limit := getattr(expect, name)) and took is None:
            yield f"{name}: a line that nobody asked for is not timed"
        elif limit and took > limit:
            yield f"{name}: took {took:.1f} ms, over {limit:g}"
