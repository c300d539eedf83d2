"""What a typed line means: speech, or a slash command, which gives the lines to show or a step to take."""

import difflib
import shlex
from collections.abc import Callable
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.nodes import Node, Tree, parse
from sidecar.content.problems import Invalid, quoted
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.schema import Step
from sidecar.qa.values import plain_value

Answer = list[str] | Step
Command = Callable[[Conversation, str], Answer]

COMMANDS: dict[str, tuple[str, Command]] = {}


class Quit(Exception):
    pass


def interpret(chat: Conversation, line: str) -> Answer:
    """A line that is no command and no slip for one is speech, as the scripted engine's `/tool {...}` is."""
    if not line.startswith("/"):
        return Step(say=line)
    if line.startswith("//"):
        return Step(say=line[1:])
    name, _, rest = line[1:].partition(" ")
    if name.isdecimal() and not rest:
        name, rest = "choose", name
    if name.lower() in COMMANDS:
        try:
            return COMMANDS[name.lower()][1](chat, rest.strip())
        except Invalid as fault:
            raise refusal(fault.in_file("").message) from None
    close = difflib.get_close_matches(name[:30].lower(), COMMANDS, 1, cutoff=0.74)
    if close and not rest.startswith("{"):
        raise refusal(
            f"There is no command {quoted('/' + name)}. Did you mean `/{close[0]}`? To say it, begin with //."
        )
    return Step(say=line)


def refusal(message: str) -> TownsfolkError:
    return TownsfolkError(ErrorCode.BAD_REQUEST, message)


def command(usage: str) -> Callable[[Command], Command]:
    def add(run: Command) -> Command:
        COMMANDS[usage.split()[0]] = (usage, run)
        return run

    return add


def value_of(text: str) -> Any:
    """Text, unless it is a number, a flag, a list or a map."""
    return plain_value(parse(text.encode(), Tree(), is_json=False) if text[:1] in ("[", "{") else Node(text, 1, True))


def pairs_in(settings: str, example: str) -> dict[str, Any]:
    try:
        pairs = [word.partition("=") for word in shlex.split(settings)]
    except ValueError:
        pairs = [(settings, "", "")]
    if not all(sign for _, sign, _ in pairs):
        raise refusal(f"Write values as NAME=VALUE, such as {example}.")
    return {name: value_of(value) for name, _, value in pairs}
