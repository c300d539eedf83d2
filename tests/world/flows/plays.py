"""A town in this process, driven as a game drives its flows."""

import asyncio
import textwrap

from sidecar.dialogue.plan import Plan
from sidecar.world.bus import FACTS_CHANGED
from sidecar.world.town import Town


class Play:
    """`answer` is what the game says to each call at once, or None for nothing."""

    def __init__(self, table):
        self.table, self.stage, self.store = table, table.stage, table.stage.store
        self.pushed, self.calls, self.happened, self.answer, self.npc = [], [], [], (True, None), "mabel"
        self.town = self.do(Town, self.stage, self._push)
        self.flows = self.town.flows
        self.town.bus.subscribe("*", self.happened.append)

    def do(self, action, *arguments):
        async def on_the_loop():
            result = action(*arguments)
            result = await result if asyncio.iscoroutine(result) else result
            for _ in range(30):
                await asyncio.sleep(0)
            return result

        return self.table.run(on_the_loop())

    def wait(self, seconds):
        self.do(asyncio.sleep, seconds)

    def until(self, done):
        for _ in range(2000):
            if done():
                return
            self.wait(0.005)
        raise AssertionError("It never happened")

    def write(self, text, name="test"):
        """Saves a flow, as a designer does while the game runs. None deletes it."""
        file = self.table.library.game / "flows" / f"{name}.yaml"
        file.unlink() if text is None else file.write_text(textwrap.dedent(text), "utf-8")
        reload = self.table.library.reload()
        assert not (reload and reload.problems), reload.problems
        self.stage.cast.use(self.table.library.snapshot)
        self.do(self.town.content_changed)

    def turn(self, plan):
        return self.town.floor.take_turn(self.npc, plan, self._emit)

    def start(self, flow="test", seed=1, **slots):
        director = self.flows.starter(self.stage.cast.get(self.npc), flow, slots)
        return self.do(self.turn, Plan("flow", director=director, seed=seed))

    def say(self, line, **plan):
        return self.do(self.turn, Plan("say", line, **plan))

    def choose(self, choice):
        return self.do(self.turn, Plan("say", choice=choice))

    def begin_saying(self, line):
        """Returns the turn's task, still under way."""
        return self.do(lambda: asyncio.ensure_future(self.turn(Plan("say", line))))

    def publish(self, name, npc=None, **data):
        self.do(self.town.bus.publish, name, data, npc)

    def set_facts(self, **facts):
        self.do(self.town.bus.publish, FACTS_CHANGED, self.store.state.set_facts(facts))

    def restart(self):
        """As a load or a resume does: only the save is kept."""
        self.do(self.town.halt)
        self.do(self.town.start_over)

    @property
    def status(self):
        return self.flows.status_of(self.npc)

    @property
    def spoken(self):
        return [each["text"] for each in self.pushed if each["type"] == "speech"]

    def events(self, action):
        return [each.data for each in self.happened if each.name.endswith(f".{action}")]

    def _push(self, message):
        self.pushed.append(message)
        if message["type"] == "tool_call":
            self._called(message["call"], message["name"], message["arguments"])

    def _emit(self, event):
        if hasattr(event, "call"):
            self._called(event.call, event.name, event.arguments)

    def _called(self, call, name, arguments):
        self.calls.append((name, arguments))
        self.last_call = call
        if self.answer:
            asyncio.get_running_loop().call_soon(self.stage.calls.answer, call, *self.answer)
