"""Turns and events in words, the same at a terminal and in a report."""

import json
from collections.abc import Mapping
from typing import Any

from sidecar.content.problems import printable
from sidecar.qa.game import Turn


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def describe_call(call: Mapping[str, Any]) -> str:
    return f"calls {call['name']} {as_json(call['arguments'])}"


def describe_reply(turn: Turn) -> str:
    reply = turn.reply
    parts = [reply["action"], reply["emotion"], f"affinity {reply['affinity']['score']}"]
    if reply["source"] != "model":
        parts.append(reply["source"])
    if reply.get("reason"):
        parts.append(reply["reason"])
    if reply["ends_conversation"]:
        parts.append("ends the conversation")
    if turn.first_text_ms is not None:
        parts.append(f"first text in {turn.first_text_ms:.0f} ms")
    return ", ".join(parts)


def describe_push(push: Mapping[str, Any]) -> str:
    """Empty for what a person need not be told."""
    if push["type"] == "reloaded":
        return f"Reloaded {', '.join(push['personas']) or 'the game'}."
    if push["type"] == "content_error":
        return str(push["message"])
    return ""


def explain(turn: Turn) -> list[str]:
    """What a reply was made from."""
    trace = turn.trace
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
