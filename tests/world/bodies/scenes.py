"""A town with bodies in this process, driven as a game would drive it."""

import asyncio

import msgspec

from bridge_protocol import requests
from sidecar.dialogue.plan import Plan
from sidecar.world.town import Town

ACTS = ["move", "walk_to", "follow", "rotate", "jump", "say", "interact"]
THINGS = [
    {"id": "forge", "kind": "place", "position": [60, 40], "state": "on fire"},
    {"id": "d17", "kind": "door", "name": "oak door", "position": [2, 0], "state": "shut", "interactions": ["open"]},
    {"id": "well", "position": [8, 0]},
    {"id": "chest", "position": [30, 0], "interactions": ["open"]},
]


class Scene:
    """`answer` is what the game says to each call at once, or None for nothing."""

    def __init__(self, table):
        self.table, self.stage, self.pushed, self.calls, self.happened, self.met = table, table.stage, [], [], [], []
        self.answer = (True, None)
        self.town = self.do(Town, self.stage, self.pushed.append)
        self.bodies = self.town.bodies
        self.bodies.on_meeting = lambda *pair: self.met.append(pair)
        self.town.bus.subscribe("body.*", self.happened.append)

    def do(self, action, *arguments):
        async def on_the_loop():
            result = action(*arguments)
            result = await result if asyncio.iscoroutine(result) else result
            for _ in range(5):
                await asyncio.sleep(0)
            return result

        return self.table.run(on_the_loop())

    def set_body(self, npc="tobin", **fields):
        self.do(self.bodies.set_body, _request(requests.SetBody, npc=npc, **fields))

    def report(self, **fields):
        return self.do(self.bodies.report, _request(requests.Report, **fields))

    def event(self, text, **fields):
        return self.do(self.bodies.world_event, _request(requests.WorldEvent, text=text, **fields))

    def order(self, name=None, **arguments):
        return self.bodies.act(_request(requests.OrderAct, npc="tobin", name=name, arguments=arguments), 1, self.emit)

    def act(self, name=None, **arguments):
        return self.do(lambda: self.order(name, **arguments))

    def end(self, call, ok=True, reason=""):
        self.do(self.bodies.acts.report_end, call, ok, reason)

    def say(self, line, npc="tobin"):
        self.calls.clear()
        return self.do(self.town.floor.take_turn, npc, Plan("say", line, trace=True), self.emit)

    def called(self, line, npc="tobin"):
        self.say(line, npc)
        return [(call.name, call.arguments) for call in self.calls]

    def planned(self, line="", npc="tobin", **plan):
        return self.stage.planned(self.stage.cast.get(npc), Plan("say", line, **plan))

    def endings(self):
        return [(each.name, each.data["target"], each.data["reason"]) for each in self.happened]

    def memories(self, npc="tobin"):
        return [memory.text for memory in self.stage.store.memories.newest(npc) if memory.turn is None]

    def emit(self, event):
        if hasattr(event, "call"):
            self.calls.append(event)
            if self.answer:
                asyncio.get_running_loop().call_soon(self.stage.calls.answer, event.call, *self.answer)


def _request(kind, **fields):
    return msgspec.convert({"id": 1, "op": kind.__struct_config__.tag, **fields}, kind)
