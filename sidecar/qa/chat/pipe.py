"""`chat` for scripts: exactly one line out for each line in."""

import json
from collections.abc import Iterable
from typing import Any

import click

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.qa.chat.commands import Quit, interpret
from sidecar.qa.chat.conversation import Conversation, tell
from sidecar.qa.schema import Step
from sidecar.qa.wording import describe_call, describe_push, one_line


def talk(chat: Conversation, lines: Iterable[bytes], as_json: bool) -> bool:
    """Whether every line was accepted."""
    accepted = True
    for line in lines:
        try:
            _print(_answer(chat, line.decode("utf-8-sig", "replace").strip()), as_json)
        except Quit:
            _print({"type": "command", "text": ""}, as_json)
            break
        except TownsfolkError as error:
            accepted = False
            _print({"type": "error", "code": error.code, "message": error.message}, as_json)
            if error.code == ErrorCode.SIDECAR_DOWN:
                raise
        while chat.game.client.pushes:
            if news := describe_push(chat.game.client.pushes.popleft()):
                tell(news)
    return accepted


def _answer(chat: Conversation, line: str) -> dict[str, Any]:
    outcome = interpret(chat, line) if line else []
    if not isinstance(outcome, Step):
        return {"type": "command", "text": "\n".join(outcome)}
    turn = chat.perform(outcome)
    assert turn
    reply = {name: value for name, value in turn.reply.items() if name != "id"}
    return {**reply, "npc": chat.npc["id"], "seed": turn.trace["seed"], "tool_calls": turn.calls}


def _print(answer: dict[str, Any], as_json: bool) -> None:
    if as_json:
        # JSON lets through characters that a terminal obeys, or that some readers take for the end of a line.
        line = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in json.dumps(answer, ensure_ascii=False))
    elif answer["type"] == "error":
        line = one_line(f"Error: {answer['message']} [{answer['code']}]")
    else:
        line = one_line(answer["text"].replace("\n", " | ") if answer["type"] == "command" else answer["text"])
        for note in [*map(describe_call, answer.get("tool_calls", [])), *filter(None, [answer.get("reason")])]:
            tell(f"[{note}]")
    click.echo(f"{line}\n".encode(), nl=False)
