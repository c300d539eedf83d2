"""What is expected of all that a step brought about, and of the town afterwards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from bridge_protocol.client import Client
from bridge_protocol.codec import Message
from sidecar.content.events import matches
from sidecar.qa.expectations.line import Likeness, line_failures, speech_failures
from sidecar.qa.expectations.matching import exactly, has, one_of, same, values
from sidecar.qa.expectations.schema import NONE, Event, Expect, Flow, News
from sidecar.qa.outcome import Outcome
from sidecar.qa.wording import as_json, describe_call, describe_flow

_PAGE = 1000


def town_failures(expect: Expect, outcome: Outcome, npc: str | None, client: Client, alike: Likeness) -> list[str]:
    """All but what is expected of a turn's own reply."""
    return [
        *_speech(expect, outcome, alike),
        *_calls(expect, outcome),
        *_faults(expect, outcome),
        *(_flow(expect.flow, _flow_of(npc, outcome, client)) if expect.flow else ()),
        *_among("events", expect.events, expect.not_events, outcome.messages("event"), _is_event),
        *_among("passed", expect.passed, expect.not_passed, outcome.messages("passed"), _is_news),
        *exactly("noticed_by", expect.noticed_by, outcome.result.get("noticed_by", ())),
        *_knowledge(expect, client),
        *(values("facts", expect.facts, client.request("get_facts")["facts"]) if expect.facts else ()),
        *(one_of("doing", expect.doing, _doing(npc, client)) if expect.doing else ()),
    ]


def _speech(expect: Expect, outcome: Outcome, alike: Likeness) -> Iterator[str]:
    lines = outcome.lines
    if not outcome.turn:
        yield from speech_failures(expect, lines, alike)
    yield from exactly("speakers", expect.speakers, (turn.npc for turn in outcome.turns if turn.text))
    if expect.lines and len(lines) != len(expect.lines):
        yield f"lines: expected {len(expect.lines)}, got {len(lines)}"
    for number, (wanted, line) in enumerate(zip(expect.lines, lines, strict=False), 1):
        yield from (f"lines: number {number}: {failure}" for failure in line_failures(wanted, line, alike))


def _calls(expect: Expect, outcome: Outcome) -> Iterator[str]:
    if expect.tool:
        yield from _call("tool", expect.tool, "arguments", expect.arguments, outcome.calls)
    if expect.act:
        arguments = msgspec.to_builtins(expect.act)
        yield from _call("act", arguments.pop("name", None), "act", arguments, outcome.acts)


def _call(
    field: str, name: str | None, arguments_field: str, arguments: dict[str, Any], calls: list[Message]
) -> Iterator[str]:
    matching = [call for call in calls if name in (None, call["name"])]
    if calls if name and name.lower() == NONE else not matching:
        happened = "; ".join(map(describe_call, calls)) or f"there was no {field.replace('tool', 'call')}"
        yield f"{field}: expected {name or 'one'}, but {happened}"
    elif matching and not any(same(arguments, call["arguments"]) for call in matching):
        yield from values(arguments_field, arguments, matching[0]["arguments"])


def _faults(expect: Expect, outcome: Outcome) -> Iterator[str]:
    """The player is never told of a fault, so it must not pass for want of an expectation."""
    found = [fault["message"] for fault in outcome.faults]
    yield from (f"faults: {it}" for it in found if not any(has(it, phrase) for phrase in expect.faults))
    for phrase in expect.faults:
        if not any(has(it, phrase) for it in found):
            yield f"faults: there was none with {as_json(phrase)}"


def _flow_of(npc: str | None, outcome: Outcome, client: Client) -> Message | None:
    """One that ended in this step is known only from its last line."""
    shown = [turn.reply["flow"] for turn in outcome.turns if turn.npc == npc and turn.reply.get("flow")]
    return client.request("get_flow", npc=npc).get("flow") or next((it for it in shown[-1:] if it["ended"]), None)


def _flow(wanted: Flow, flow: Message | None) -> Iterator[str]:
    if wanted.id and wanted.id.lower() == NONE:
        if flow and not flow["ended"]:
            yield f"flow: expected none, got {describe_flow(flow)}"
        return
    if not flow:
        yield "flow: the NPC is in none"
        return
    yield from one_of("flow", [wanted.id], flow["id"])
    yield from one_of("flow: state", wanted.state, flow["state"])
    yield from values("flow: slots", wanted.slots, flow["slots"])
    for name, value in wanted.not_slots.items():
        if same(value, flow["slots"].get(name)):
            yield f"flow: not_slots: {name} is {as_json(value)}"
    offered = [option["text"] for option in flow["options"]]
    for phrase in wanted.options:
        if not any(phrase == option["choice"] or has(option["text"], phrase) for option in flow["options"]):
            yield f"flow: options: {as_json(phrase)} is not among {as_json(offered)}"
    if wanted.ended not in (None, flow["ended"]):
        yield f"flow: ended: it {'goes on' if wanted.ended else 'ended'}, at {flow['state']}"


def _among(
    field: str,
    wanted: Sequence[Any],
    unwanted: Sequence[Any],
    found: list[Message],
    fits: Callable[[Any, Mapping[str, Any]], bool],
) -> Iterator[str]:
    names = [str(it.get("name") or it["text"]) for it in found]
    for each in wanted:
        if not any(fits(each, it) for it in found):
            yield f"{field}: nothing fits {as_json(msgspec.to_builtins(each))} among {as_json(names)}"
    for it, name in zip(found, names, strict=True):
        if any(fits(each, it) for each in unwanted):
            yield f"not_{field}: there was {as_json(name)}"


def _is_event(wanted: Event, event: Mapping[str, Any]) -> bool:
    is_named = matches(wanted.name, event["name"])
    return is_named and same(wanted.data, event["data"]) and wanted.npc in (None, event.get("npc"))


def _is_news(wanted: News, news: Mapping[str, Any]) -> bool:
    return (
        has(news["text"], wanted.text or "")
        and wanted.teller in (None, news["teller"])
        and has(news["origin"], wanted.origin or "")
        and wanted.to in (None, *news["to"])
    )


def _knowledge(expect: Expect, client: Client) -> Iterator[str]:
    for npc, phrases in expect.knows.items():
        memories = list(_memories_of(npc, client))
        for phrase in phrases:
            if not any(has(memory, phrase) for memory in memories):
                yield f"knows: none of {npc}'s {len(memories)} memories has {as_json(phrase)}"
    for npc, phrases in expect.not_knows.items():
        for memory in _memories_of(npc, client):
            if any(has(memory, phrase) for phrase in phrases):
                yield f"not_knows: {npc} remembers {as_json(memory)}"


def _memories_of(npc: str, client: Client) -> Iterator[str]:
    before = None
    while page := client.request("memories", npc=npc, limit=_PAGE, before=before)["memories"]:
        yield from (memory["text"] for memory in page)
        before = page[-1]["memory"]


def _doing(npc: str | None, client: Client) -> str:
    return str(client.request("activities", npcs=[npc])["activities"][0]["doing"])
