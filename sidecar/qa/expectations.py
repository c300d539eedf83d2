"""Holds a turn to what a step expects. Each failure is one sentence that says what happened instead."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from sidecar.content.nodes import Node
from sidecar.memory.words import fold
from sidecar.qa.game import Turn
from sidecar.qa.schema import NO_TOOL, Affinity, Expect
from sidecar.qa.values import plain_value
from sidecar.qa.wording import as_json, describe_call

# How near in meaning a reply, or the nearest sentence of it, is to a phrase.
Likeness = Callable[[str, str], float]


def failures(expect: Expect, turn: Turn, likeness: Likeness) -> list[str]:
    return [
        *_source(expect, turn),
        *_words(expect, turn.text),
        *_meaning(expect, turn.text, likeness),
        *_bearing(expect, turn),
        *_tool(expect, turn),
        *_knowledge(expect, turn),
        *(_affinity(expect.affinity, turn) if expect.affinity else ()),
        *_latency(expect, turn),
    ]


def has(text: str, phrase: str) -> bool:
    """Blind to case, accents and spacing. A number must be whole, so that `8 gold` is not in `18 gold`."""
    wanted = re.escape(" ".join(fold(phrase).split()))
    before = r"(?<!\d)(?<!\d[.,])" * wanted[:1].isdigit()
    after = r"(?![.,]?\d)" * wanted[-1:].isdigit()
    return re.search(before + wanted + after, " ".join(fold(text).split())) is not None


def _source(expect: Expect, turn: Turn) -> Iterator[str]:
    reply = turn.reply
    if (reply["source"] == "fallback" or reply["interrupted"]) and "fallback" not in expect.source:
        what = "the reply was cut short" if reply["interrupted"] else "a fallback line was spoken"
        yield f"source: {what} ({reply.get('reason')})"
    elif expect.source and reply["source"] not in expect.source:
        yield f"source: expected {' or '.join(expect.source)}, got {reply['source']}"


def _words(expect: Expect, text: str) -> Iterator[str]:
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


def _meaning(expect: Expect, text: str, likeness: Likeness) -> Iterator[str]:
    for phrase in expect.means:
        if (score := likeness(text, phrase)) < expect.similarity:
            yield f"means: similarity to {as_json(phrase)} is {score:.2f}, under {expect.similarity:g}"
    for phrase in expect.not_means:
        if (score := likeness(text, phrase)) >= expect.similarity:
            yield f"not_means: similarity to {as_json(phrase)} is {score:.2f}, not under {expect.similarity:g}"


def _bearing(expect: Expect, turn: Turn) -> Iterator[str]:
    for name in ("action", "emotion", "mood"):
        yield from _one_of(name, getattr(expect, name), turn.reply[name])
    if expect.ends_conversation not in (None, turn.reply["ends_conversation"]):
        yield f"ends_conversation: the conversation {'went on' if expect.ends_conversation else 'ended'}"


def _one_of(name: str, allowed: tuple[str, ...], got: str) -> Iterator[str]:
    if allowed and got.casefold() not in map(str.casefold, allowed):
        yield f"{name}: expected {' or '.join(allowed)}, got {got}"


def _tool(expect: Expect, turn: Turn) -> Iterator[str]:
    if expect.tool is None:
        return
    matching = [call for call in turn.calls if call["name"] == expect.tool]
    if turn.calls if expect.tool.lower() == NO_TOOL else not matching:
        happened = "; ".join(map(describe_call, turn.calls)) or "calls nothing"
        yield f"tool: expected {expect.tool}, but the NPC {happened}"
    for call in matching[:1]:
        for name, wanted in expect.arguments.items():
            if not _same(wanted, got := call["arguments"].get(name)):
                yield f"arguments: expected {name} to be {as_json(wanted)}, got {as_json(got)}"


def _same(wanted: Any, got: Any) -> bool:
    if isinstance(wanted, list) and isinstance(got, list):
        return len(wanted) == len(got) and all(map(_same, wanted, got))
    if isinstance(wanted, dict) and isinstance(got, dict):
        return all(_same(value, got.get(name)) for name, value in wanted.items())
    if isinstance(got, str) and not isinstance(wanted, str | None):
        got = plain_value(Node(got, plain=True))  # the author's bare `no` or `12` may stand for that text
    return bool(wanted == got) and isinstance(wanted, bool) == isinstance(got, bool)


def _knowledge(expect: Expect, turn: Turn) -> Iterator[str]:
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
    yield from _one_of("affinity", expected.level, turn.reply["affinity"]["level"])
    if expected.change not in (None, "up" if score > before else "down" if score < before else "same"):
        yield f"affinity: expected the change `{expected.change}`, but it went from {before} to {score}"


def _latency(expect: Expect, turn: Turn) -> Iterator[str]:
    first_text_ms = turn.total_ms if turn.first_text_ms is None else turn.first_text_ms
    for name, took in (("first_text_ms", first_text_ms), ("total_ms", turn.total_ms)):
        if (limit := getattr(expect, name)) and took > limit:
            yield f"{name}: took {took:.1f} ms, over {limit:g}"
