"""Commands for flows, events, groups and bodies."""

import re
from typing import get_args

import msgspec

from sidecar.content.binding import bind
from sidecar.content.nodes import from_value
from sidecar.content.problems import Invalid
from sidecar.qa.chat.commands.registry import Answer, command, pairs_in, refusal
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.chat.stand_ins import Ending, body_for, flows_of, placing
from sidecar.qa.expectations.schema import Act
from sidecar.qa.schema import ACTS, Address, Converse, Publish, StartFlow, Step, WorldEvent
from sidecar.qa.wording import describe_flow, describe_options


@command("flow [ID [SLOT=VALUE ...]]")
def _flow(chat: Conversation, rest: str) -> Answer:
    """Start a flow, or show the running one and list the NPC's."""
    flow_id, _, slots = rest.partition(" ")
    if flow_id:
        chat.set_the_scene()
        return Step(start_flow=StartFlow(flow=flow_id, slots=pairs_in(slots, "/flow tour place=inn")))
    flow, flows = chat.flow(), flows_of(chat.npc["persona"], chat.content)
    running = [f"Running: {describe_flow(flow)}", *describe_options(flow)] if flow else []
    return [*running, f"Flows: {', '.join(flows) or 'none'}."]


@command("stop")
def _stop(chat: Conversation, _: str) -> Answer:
    """Stop the flow."""
    flow = chat.flow()
    chat.perform(Step(stop_flow=True))
    return [f"Stopped {describe_flow(flow)}." if flow else "No flow is running."]


@command("timeout")
def _timeout(chat: Conversation, _: str) -> Answer:
    """Have the flow's state time out now."""
    return Step(time_out=True)


@command("publish NAME [KEY=VALUE ...]")
def _publish(chat: Conversation, rest: str) -> Answer:
    """Publish an event that concerns the NPC."""
    name, _, data = rest.partition(" ")
    event = Publish(name=name, data=pairs_in(data, "/publish shop.till.opened coins=3"))
    return Step(publish=event, npc=chat.npc["id"])


@command("group ID ...: TEXT")
def _group(chat: Conversation, rest: str) -> Answer:
    """Speak to the NPC and these others."""
    npcs, text = _company(chat, rest)
    if len(npcs) < 2 or not text:
        raise refusal("Name the others and then your line, as in /group tobin mabel: Good morning!")
    return Step(address=Address(npcs=npcs, text=text), distance=0)


@command("converse ID ... [: ABOUT]")
def _converse(chat: Conversation, rest: str) -> Answer:
    """Have the NPC talk with these others."""
    npcs, about = _company(chat, rest)
    if len(npcs) < 2:
        raise refusal("Name whom to talk with, as in /converse mabel, or /converse mabel: the weather.")
    return Step(converse=Converse(npcs=npcs, about=about or None), distance=0)


def _company(chat: Conversation, rest: str) -> tuple[tuple[str, ...], str]:
    names, *text = re.split("[:：]", rest, maxsplit=1)
    return tuple(dict.fromkeys([chat.npc["id"], *re.findall(r"[^\s,，、]+", names)])), "".join(text).strip()


@command("body [PLACE ...]")
def _body(chat: Conversation, places: str) -> Answer:
    """Give the NPC a body with every act, and places to go to."""
    scenery = chat.game.scenery
    chat.perform_all(body_for(chat.npc["id"], ACTS, scenery))
    chat.perform_all(placing({name: [] for name in places.split()}, chat.content, scenery))
    chat.set_the_scene()
    return [f"{chat.npc['name']} has a body. Places: {', '.join(scenery.things) or 'none'}."]


@command("act [NAME [KEY=VALUE ...]]")
def _act(chat: Conversation, rest: str) -> Answer:
    """Order an act, or let the NPC choose one."""
    name, _, arguments = rest.partition(" ")
    faults: list[Invalid] = []
    written = {**pairs_in(arguments, "/act walk_to target=inn"), "name": name or None}
    fields = bind(from_value(written), Act, "act", faults)
    if faults:
        raise faults[0]
    return Step(act=msgspec.convert(fields, Act))


@command("acts arrive|fail|wait")
def _acts(chat: Conversation, answer: str) -> Answer:
    """Set how acts end from now on. With wait, they stay under way."""
    endings: dict[str, Ending] = {ending: ending for ending in get_args(Ending)}
    if answer not in endings:
        raise refusal("Write /acts arrive, /acts fail or /acts wait.")
    chat.act_ending = endings[answer]
    chat.end_acts()
    return [f"Acts will {answer}."]


@command("event TEXT")
def _event(chat: Conversation, text: str) -> Answer:
    """Have something happen, for NPCs with bodies to notice."""
    noticed_by = chat.perform(Step(world_event=WorldEvent(text=text))).result["noticed_by"]
    return [f"Noticed by {', '.join(noticed_by)}." if noticed_by else "Nobody noticed. /body gives the NPC a body."]
