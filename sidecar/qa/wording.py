"""Turns and events in words, the same at a terminal and in a report."""

import json
from collections.abc import Mapping
from typing import Any

from sidecar.content.problems import printable
from sidecar.qa.outcome import Turn


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def describe_call(call: Mapping[str, Any]) -> str:
    who = f"{call['npc']} " if call.get("npc") else ""
    return f"{who}{'acts:' if call.get('act') else 'calls'} {call['name']} {as_json(call['arguments'])}"


def describe_flow(flow: Mapping[str, Any]) -> str:
    slots = f" {as_json(flow['slots'])}" if flow["slots"] else ""
    return f"{flow['id']} {'ended at' if flow['ended'] else 'at'} {flow['state']}{slots}"


def describe_options(flow: Mapping[str, Any]) -> list[str]:
    return [f"/{number} {option['text']}" for number, option in enumerate(flow["options"], 1)]


def describe_reply(turn: Turn) -> str:
    reply = turn.reply
    parts = [reply["action"], reply["emotion"], f"affinity {reply['affinity']['score']}"]
    if reply["source"] != "model":
        parts.append(reply["source"])
    if reply.get("reason"):
        parts.append(reply["reason"])
    if reply["ends_conversation"]:
        parts.append("ends the conversation")
    if reply.get("cause"):
        parts.append(f"unprompted ({reply['cause']})")
    if reply.get("flow"):
        parts.append(f"flow {describe_flow(reply['flow'])}")
    if reply.get("heard_by"):
        parts.append(f"heard by {' and '.join(reply['heard_by'])}")
    if turn.first_text_ms is not None:
        parts.append(f"first text in {turn.first_text_ms:.0f} ms")
    return ", ".join(parts)


def describe_message(message: Mapping[str, Any]) -> str:
    match message["type"]:
        case "tool_call":
            return describe_call(message)
        case "event":
            whom = f" for {message['npc']}" if message.get("npc") else ""
            data = {name: value for name, value in message["data"].items() if value not in ("", None, {})}
            return f"event {message['name']}{whom}" + f" {as_json(data)}" * bool(data)
        case "passed":
            route = f"from {message['teller']} to {' and '.join(message['to']) or 'nobody'}"
            return f"passed {route}, first told by {message['origin']}: {message['text']}"
        case "reloaded":
            return f"Reloaded {', '.join(message['personas']) or 'the game'}."
    return str(message["message"])


def explain(turn: Turn) -> list[str]:
    """What a reply was made from."""
    if not (trace := turn.trace):
        return ["Nobody asked for this line, so the game is not shown its prompt."]
    details = {name: trace.get(name) for name in ("stance", "screened", "faults")}
    sections = {
        f"Prompt ({trace['prompt_tokens']} tokens)": trace["prompt"].splitlines(),
        "Memories": [memory["text"] for memory in trace["memories"]],
        "Lore": trace["lore"],
    }
    lines = []
    for title, entries in sections.items():
        lines += [f"{title}:", *(f"  {entry}" for entry in entries)] if entries else [f"{title}: none"]
    how = [f"Source {turn.reply['source']}", f"seed {trace['seed']}"]
    return [*lines, ", ".join([*how, *(f"{name} {value}" for name, value in details.items() if value)])]
