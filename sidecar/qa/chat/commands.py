"""Slash commands. Each gives the lines to show, or a step for the NPC to answer."""

import difflib
import json
import shlex
from collections.abc import Callable
from typing import Any

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.content.nodes import Node, Tree, parse
from sidecar.content.problems import Invalid, quoted
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.schema import Player, Remember, Step, ToolResult
from sidecar.qa.values import plain_value, seconds
from sidecar.qa.wording import explain

Outcome = list[str] | Step
Command = Callable[[Conversation, str], Outcome]

COMMANDS: dict[str, tuple[str, Command]] = {}
_USUAL_SLOT = "quick"


class Quit(Exception):
    pass


def interpret(chat: Conversation, line: str) -> Outcome:
    """A line that is no command and no slip for one is speech, as the scripted engine's `/tool {...}` is."""
    if not line.startswith("/"):
        return Step(say=line)
    if line.startswith("//"):
        return Step(say=line[1:])
    name, _, rest = line[1:].partition(" ")
    if name.lower() in COMMANDS:
        try:
            return COMMANDS[name.lower()][1](chat, rest.strip())
        except Invalid as fault:
            raise _refusal(fault.in_file("").message) from None
    close = difflib.get_close_matches(name[:30].lower(), COMMANDS, 1, cutoff=0.74)
    if close and not rest.startswith("{"):
        raise _refusal(
            f"There is no command {quoted('/' + name)}. Did you mean `/{close[0]}`? To say it, begin with //."
        )
    return Step(say=line)


def _refusal(message: str) -> TownsfolkError:
    return TownsfolkError(ErrorCode.BAD_REQUEST, message)


def _command(usage: str) -> Callable[[Command], Command]:
    def add(run: Command) -> Command:
        COMMANDS[usage.split()[0]] = (usage, run)
        return run

    return add


def _value(text: str) -> Any:
    """Text, unless it is a number, a flag, a list or a map."""
    return plain_value(parse(text.encode(), Tree(), is_json=False) if text[:1] in ("[", "{") else Node(text, 1, True))


@_command("help")
def _help(chat: Conversation, _: str) -> Outcome:
    """List these commands."""
    return [f"/{usage:<27}{run.__doc__}" for usage, run in COMMANDS.values()]


@_command("why")
def _why(chat: Conversation, _: str) -> Outcome:
    """Show the prompt, the memories and the lore behind the last reply."""
    return explain(chat.last_turn) if chat.last_turn else ["Nothing has been said yet."]


@_command("npc [ID]")
def _npc(chat: Conversation, npc_id: str) -> Outcome:
    """List the NPCs, or turn to another."""
    if not npc_id:
        return [f"{npc['id']}: {npc['name']}, {npc['title']}".rstrip(", ") for npc in chat.npcs().values()]
    chat.turn_to(npc_id)
    return [f"You turn to {chat.npc['name']}."]


@_command("facts [NAME=VALUE ...]")
def _facts(chat: Conversation, settings: str) -> Outcome:
    """Show or set facts. `NAME=` unsets one."""
    try:
        pairs = [word.partition("=") for word in shlex.split(settings)]
    except ValueError:
        pairs = [(settings, "", "")]
    if not all(sign for _, sign, _ in pairs):
        raise _refusal('Write facts as NAME=VALUE, such as /facts mine_cleared=true weather="light rain".')
    if pairs:
        chat.perform(Step(facts={name: _value(value) for name, _, value in pairs}))
    facts = chat.game.client.request("get_facts")["facts"]
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in facts.items()] or ["No facts."]


@_command("memories [QUERY]")
def _memories(chat: Conversation, query: str) -> Outcome:
    """List the latest memories, or those that a line would recall."""
    client, npc = chat.game.client, chat.npc["id"]
    if query:
        found = client.request("recall", npc=npc, query=query)["memories"]
    else:
        found = client.request("memories", npc=npc, limit=20)["memories"][::-1]
    return [f"[{memory['speaker'] or memory['source']}] {memory['text']}" for memory in found] or ["No memories."]


@_command("remember TEXT")
def _remember(chat: Conversation, text: str) -> Outcome:
    """Give the NPC a memory."""
    chat.perform(Step(remember=Remember(text=text)))
    return ["Remembered."]


@_command("affinity [0-100]")
def _affinity(chat: Conversation, score: str) -> Outcome:
    """Show or set the NPC's liking for you."""
    if score:
        chat.perform(Step(affinity=Node(score).number("affinity")))
    state = chat.game.client.request("get_state", npc=chat.npc["id"])
    return ["Affinity {affinity[score]} ({affinity[level]}), trust {trust}, mood {mood}.".format(**state)]


@_command("player NAME")
def _player(chat: Conversation, name: str) -> Outcome:
    """Name yourself."""
    chat.perform(Step(player=Player(name=name)))
    return [f"You are {name}."]


@_command("wait TIME")
def _wait(chat: Conversation, span: str) -> Outcome:
    """Pass game time, such as `3 days`."""
    chat.perform(Step(wait=seconds(Node(span), "wait")))
    return ["Time passes."]


@_command("greet")
def _greet(chat: Conversation, _: str) -> Outcome:
    """Have the NPC open the conversation."""
    return Step(greet=True)


@_command("bark [ABOUT]")
def _bark(chat: Conversation, about: str) -> Outcome:
    """Have the NPC say something in passing."""
    return Step(bark=about)


@_command("choose ID")
def _choose(chat: Conversation, choice: str) -> Outcome:
    """Pick an authored choice."""
    if not choice:
        raise _refusal("Name the choice by its id, as in /choose inn.")
    return Step(choose=choice)


@_command("end")
def _end(chat: Conversation, _: str) -> Outcome:
    """Walk away, so that the next line opens a new conversation."""
    chat.perform(Step(end=True))
    return ["You walk away."]


@_command("tool ok|fail [RESULT]")
def _tool(chat: Conversation, answer: str) -> Outcome:
    """Set how tool calls are answered from now on."""
    verdict, _, result = answer.partition(" ")
    if verdict not in ("ok", "fail"):
        raise _refusal("Write /tool ok or /tool fail, and then the result if there is one.")
    chat.tool_result = ToolResult(ok=verdict == "ok", result=_value(result.strip()))
    return [f"Tool calls will {'succeed' if verdict == 'ok' else 'fail'}."]


@_command("save [SLOT]")
def _save(chat: Conversation, slot: str) -> Outcome:
    """Save."""
    slot = slot or chat.options.slot or _USUAL_SLOT
    chat.perform(Step(save=slot))
    return [f"Saved `{slot}`."]


@_command("load [SLOT]")
def _load(chat: Conversation, slot: str) -> Outcome:
    """Load."""
    slot = slot or chat.options.slot or _USUAL_SLOT
    chat.load(slot)
    return [f"Loaded `{slot}`."]


@_command("quit")
def _quit(chat: Conversation, _: str) -> Outcome:
    """Leave. So does Ctrl+D."""
    raise Quit


@_command("exit")
def _exit(chat: Conversation, rest: str) -> Outcome:
    """The same."""
    return _quit(chat, rest)
