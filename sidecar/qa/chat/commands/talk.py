"""Commands for one conversation, and for the state of play."""

from sidecar.content.nodes import Node
from sidecar.qa.chat.commands.registry import COMMANDS, Answer, Quit, command, pairs_in, refusal, value_of
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.schema import Player, Remember, Step, ToolResult
from sidecar.qa.values import seconds
from sidecar.qa.wording import as_json, explain

_USUAL_SLOT = "quick"


@command("help")
def _help(chat: Conversation, _: str) -> Answer:
    """List these commands."""
    return [f"/{usage:<31}{run.__doc__}" for usage, run in COMMANDS.values()]


@command("why")
def _why(chat: Conversation, _: str) -> Answer:
    """Show the prompt, the memories and the lore behind the last reply."""
    return explain(chat.last_turn) if chat.last_turn else ["Nothing has been said yet."]


@command("npc [ID]")
def _npc(chat: Conversation, npc_id: str) -> Answer:
    """List the NPCs, or turn to another."""
    if not npc_id:
        return [f"{npc['id']}: {npc['name']}, {npc['title']}".rstrip(", ") for npc in chat.npcs().values()]
    chat.turn_to(npc_id)
    return [f"You turn to {chat.npc['name']}."]


@command("facts [NAME=VALUE ...]")
def _facts(chat: Conversation, settings: str) -> Answer:
    """Show or set facts. `NAME=` unsets one."""
    if pairs := pairs_in(settings, '/facts mine_cleared=true weather="light rain"'):
        chat.perform(Step(facts=pairs))
    facts = chat.game.client.request("get_facts")["facts"]
    return [f"{name} = {as_json(value)}" for name, value in facts.items()] or ["No facts."]


@command("memories [QUERY]")
def _memories(chat: Conversation, query: str) -> Answer:
    """List the latest memories, or those that a line would recall."""
    client, npc = chat.game.client, chat.npc["id"]
    if query:
        found = client.request("recall", npc=npc, query=query)["memories"]
    else:
        found = client.request("memories", npc=npc, limit=20)["memories"][::-1]
    return [f"[{memory['speaker'] or memory['source']}] {memory['text']}" for memory in found] or ["No memories."]


@command("remember TEXT")
def _remember(chat: Conversation, text: str) -> Answer:
    """Give the NPC a memory."""
    chat.perform(Step(remember=Remember(text=text)))
    return ["Remembered."]


@command("secret TEXT")
def _secret(chat: Conversation, text: str) -> Answer:
    """Give it a memory that it never passes on."""
    chat.perform(Step(remember=Remember(text=text, secret=True)))
    return ["Remembered, as a secret."]


@command("private TEXT")
def _private(chat: Conversation, text: str) -> Answer:
    """Say something that is neither overheard nor passed on."""
    if not text:
        raise refusal("Write your line after it, as in /private I have a secret.")
    return Step(say=text, private=True)


@command("affinity [0-100]")
def _affinity(chat: Conversation, score: str) -> Answer:
    """Show or set the NPC's liking for you."""
    if score:
        chat.perform(Step(affinity=Node(score).number("affinity")))
    state = chat.game.client.request("get_state", npc=chat.npc["id"])
    return ["Affinity {affinity[score]} ({affinity[level]}), trust {trust}, mood {mood}.".format(**state)]


@command("player NAME")
def _player(chat: Conversation, name: str) -> Answer:
    """Name yourself."""
    chat.perform(Step(player=Player(name=name)))
    return [f"You are {name}."]


@command("wait TIME")
def _wait(chat: Conversation, span: str) -> Answer:
    """Pass game time, such as `3 days`."""
    chat.perform(Step(wait=seconds(Node(span), "wait")))
    return ["Time passes."]


@command("greet")
def _greet(chat: Conversation, _: str) -> Answer:
    """Have the NPC open the conversation."""
    return Step(greet=True)


@command("bark [ABOUT]")
def _bark(chat: Conversation, about: str) -> Answer:
    """Have the NPC say something in passing."""
    return Step(bark=about)


@command("choose ID")
def _choose(chat: Conversation, choice: str) -> Answer:
    """Pick an authored choice, or a flow's option. /2 picks the second option."""
    if not choice:
        raise refusal("Name the choice by its id, as in /choose inn.")
    options = (chat.flow() or {}).get("options", ())
    numbered = {str(number): option["choice"] for number, option in enumerate(options, 1)}
    return Step(choose=numbered.get(choice, choice))


@command("end")
def _end(chat: Conversation, _: str) -> Answer:
    """Walk away, so that the next line opens a new conversation."""
    chat.perform(Step(end=True))
    return ["You walk away."]


@command("tool ok|fail [RESULT]")
def _tool(chat: Conversation, answer: str) -> Answer:
    """Set how tool calls are answered from now on."""
    verdict, _, result = answer.partition(" ")
    if verdict not in ("ok", "fail"):
        raise refusal("Write /tool ok or /tool fail, and then the result if there is one.")
    chat.tool_result = ToolResult(ok=verdict == "ok", result=value_of(result.strip()))
    return [f"Tool calls will {'succeed' if verdict == 'ok' else 'fail'}."]


@command("save [SLOT]")
def _save(chat: Conversation, slot: str) -> Answer:
    """Save."""
    slot = slot or chat.options.slot or _USUAL_SLOT
    chat.save(slot)
    return [f"Saved `{slot}`."]


@command("load [SLOT]")
def _load(chat: Conversation, slot: str) -> Answer:
    """Load."""
    slot = slot or chat.options.slot or _USUAL_SLOT
    chat.load(slot)
    return [f"Loaded `{slot}`."]


@command("quit")
def _quit(chat: Conversation, _: str) -> Answer:
    """Leave. So does Ctrl+D."""
    raise Quit


@command("exit")
def _exit(chat: Conversation, rest: str) -> Answer:
    """The same."""
    return _quit(chat, rest)
