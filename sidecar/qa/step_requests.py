"""The requests that a game would send for each step."""

from collections.abc import Iterator

import msgspec

from bridge_protocol.client import Client
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import PLAYER
from sidecar.content.events import event_name
from sidecar.content.problems import quoted
from sidecar.qa.scenery import Request, Scenery
from sidecar.qa.schema import SETTINGS, TALK, Step


def requests_for(step: Step, client: Client, scenery: Scenery) -> Iterator[Request]:
    action, npc = step.action, step.npc
    value = msgspec.to_builtins(getattr(step, action))
    if action in TALK:
        yield _talk(step)
        return
    match action:
        case "facts" | "time":
            yield "set_facts", {action: value}
        case "wait":
            yield "set_facts", {"time": client.request("get_facts")["time"] + value}
        case "affinity":
            yield "set_state", {"npc": npc, "affinity": value}
        case "state":
            yield "set_state", {"npc": npc, **value}
        case "language":
            yield "configure", {"language": value}
        case "player":
            yield "set_player", value
        case "save" | "load":
            yield action, {"slot": value}
        case "send":
            yield value.pop("op"), value
        case "time_out":
            yield "publish", {"npc": npc, "name": event_name("flow", _flow_of(npc, client), "timeout")}
        case "body":
            position = value.pop("position", None)
            yield "set_body", {"npc": npc, **value}
            if position:
                yield "report", {"positions": {npc: scenery.position_of(position)}}
        case "place":
            placements = step.place or {}
            is_known = placements.keys() <= {PLAYER, *scenery.bodies, *scenery.things}
            npcs = scenery.bodies if is_known else [it["id"] for it in client.request("npcs")["npcs"]]
            yield scenery.placing(placements, npcs)
        case "act":
            yield "act", {"npc": npc, "seed": step.seed, "name": value.pop("name", None), "arguments": value}
        case "arrive":
            act = scenery.act_of(npc)
            if act["name"] in ("walk_to", "follow"):
                yield "report", {"positions": {npc: scenery.position_of(act["arguments"]["target"])}}
            yield "act_result", {"call": act["call"]}
        case "act_result":
            yield "act_result", {"call": scenery.act_of(npc)["call"], **value}
        case "restart" | "listen":
            pass
        case _:
            yield action, {"npc": npc, **(value if isinstance(value, dict) else {})}


def _talk(step: Step) -> Request:
    fields = {"npc": step.npc, "trace": True, **{name: getattr(step, name) for name in SETTINGS}}
    fields |= {"text": step.say, "choice": step.choose, "about": step.bark}
    fields |= msgspec.to_builtins(step.start_flow or step.address or step.converse or {})
    return "say" if step.choose else step.action, fields


def _flow_of(npc: str | None, client: Client) -> str:
    flow = client.request("get_flow", npc=npc).get("flow")
    if not flow or flow["ended"]:
        raise TownsfolkError(ErrorCode.BAD_REQUEST, f"{quoted(npc)} is in no flow, so nothing can time out.")
    return str(flow["id"])
