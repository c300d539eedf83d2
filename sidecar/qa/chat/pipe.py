"""`chat` for scripts: exactly one line out for each line in."""

import json
from collections.abc import Iterable
from typing import Any

import click

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.qa.chat.commands import Quit, interpret
from sidecar.qa.chat.conversation import Conversation, tell
from sidecar.qa.outcome import Outcome, Turn
from sidecar.qa.schema import Step
from sidecar.qa.wording import describe_message, describe_options, one_line

_OF_THE_CONTENT = ("reloaded", "content_error")


def talk(chat: Conversation, lines: Iterable[bytes], as_json: bool) -> bool:
    """Whether every line was accepted."""
    accepted = True
    for line in lines:
        outcome, chat.unshown = Outcome(chat.unshown), []
        chat.show = outcome.happenings.append
        try:
            answer = _answer(chat, line.decode("utf-8-sig", "replace").strip(), outcome)
        except Quit:
            _print({"type": "command", "text": ""}, outcome, as_json)
            break
        except TownsfolkError as error:
            accepted = False
            _print({"type": "error", "code": error.code, "message": error.message}, outcome, as_json)
            if error.code == ErrorCode.SIDECAR_DOWN:
                raise
        else:
            _print(answer, outcome, as_json)
    return accepted


def _answer(chat: Conversation, line: str, outcome: Outcome) -> dict[str, Any]:
    chat.catch_up()
    answer = interpret(chat, line) if line else []
    if not isinstance(answer, Step):
        return {"type": "command", "text": "\n".join(answer)}
    if not (turn := chat.perform(answer).turn):
        return {"type": "command", "text": ""}
    outcome.turn = turn
    return {**turn.reply, "seed": turn.trace["seed"], "tool_calls": []}


def _print(answer: dict[str, Any], outcome: Outcome, as_json: bool) -> None:
    line = _json_line(answer, outcome) if as_json else _plain_line(answer, outcome)
    for it in outcome.happenings:
        if isinstance(it, Turn):
            for note in [] if as_json else _notes_on(it):
                tell(f"[{note}]")
        elif it["type"] in _OF_THE_CONTENT:
            tell(describe_message(it))
        elif it["type"] != "text" and not as_json:
            tell(f"[{one_line(describe_message(it))}]")
    click.echo(f"{line}\n".encode(), nl=False)


def _notes_on(turn: Turn) -> list[str]:
    flow = turn.reply.get("flow")
    return list(filter(None, [turn.reply.get("reason"), flow and ", ".join(describe_options(flow))]))


def _json_line(answer: dict[str, Any], outcome: Outcome) -> str:
    def fields(kind: str, *names: str) -> list[dict[str, Any]]:
        return [{name: it[name] for name in names if it.get(name) is not None} for it in outcome.messages(kind)]

    also = {
        "lines": [turn.reply for turn in outcome.turns if turn is not outcome.turn],
        "tool_calls": [{"name": call["name"], "arguments": call["arguments"]} for call in outcome.calls],
        "acts": [{name: act[name] for name in ("npc", "name", "arguments")} for act in outcome.acts],
        "events": fields("event", "name", "data", "npc"),
        "passed": fields("passed", "text", "teller", "origin", "to"),
    }
    text = json.dumps(answer | {name: found for name, found in also.items() if found}, ensure_ascii=False)
    # JSON lets through characters that a terminal obeys, or that some readers take for the end of a line.
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def _plain_line(answer: dict[str, Any], outcome: Outcome) -> str:
    parts = [it.text if it is outcome.turn else f"{it.npc}: {it.text}" for it in outcome.turns if it.text]
    if answer["type"] == "error":
        parts.insert(0, f"Error: {answer['message']} [{answer['code']}]")
    elif answer["type"] == "command":
        parts[:0] = answer["text"].splitlines()
    return one_line(" | ".join(parts))
