"""Soaks one sidecar with mixed requests from several clients, which reload, save, load, cancel, stall and vanish."""

import heapq
import itertools
import random
import re
import shutil
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import click
import psutil

from bridge_protocol.launch import Sidecar
from sidecar.content import Library
from sidecar.paths import SAMPLE_GAME
from tests.benchmarks.flows import FLOW
from tests.benchmarks.soak_ledger import MARK, REWINDS, SLOT_OPS, Ledger
from tests.benchmarks.soak_moves import NPCS, OWN, WEIGHTS, Moves
from tests.benchmarks.wire import Wire

CLIENTS = 4
SILENCE_SECONDS = 90
FLOOD = 3000  # enough to fill the socket's buffers and the outbox of a client that does not read
NEVER = {"internal", "storage", "malformed", "unauthorized", "unknown_op", "save_mismatch", "save_damaged"}


@dataclass
class Request:
    client: int
    op: str
    fields: dict
    epoch: int | None
    marks: set
    expected: set = field(default_factory=set)


class Soak:
    def __init__(self, sidecar, game, seed, window):
        self.sidecar, self.game, self.window, self.dice = sidecar, game, window, random.Random(seed)
        flows = Library(game).snapshot.flows
        starts = [(name, npc) for name, flow in flows.items() for npc in flow.personas or OWN]
        self.table, self.ledger = Moves(self.dice, starts).table(), Ledger()
        self.ops = sorted(set(sidecar.client.hello["capabilities"]) - {"hello", "shutdown"})
        self.wires = [self.connect() for _ in range(CLIENTS)]
        self.open = [{} for _ in range(CLIENTS)]
        self.deaf_until = [0] * CLIENTS
        self.later, self.order = [], itertools.count()
        self.faults, self.succeeded, self.refused, self.mishaps = Counter(), Counter(), Counter(), Counter()
        self.sent, self.last_heard = 0, time.monotonic()

    def connect(self):
        return Wire(self.sidecar.connection, rcvhwm=10, rcvbuf=65536)

    def play(self, requests):
        """Returns once they have all ended."""
        goal = self.sent + requests
        while self.sent < goal or self.later or any(self.open):
            if self.sent < goal and sum(len(self.open[each]) for each in self.listening()) < self.window:
                self.mishap() if self.dice.random() < 0.01 else self.move()
                self.listen(0)
            else:
                self.listen(0.001)

    def move(self):
        dice, ledger = self.dice, self.ledger
        (op,) = dice.choices(self.ops, [WEIGHTS.get(op, 8) for op in self.ops])
        client = 0 if op in (*SLOT_OPS, "forget", "keep_state") else dice.randrange(CLIENTS)
        slot = dice.choice(sorted(ledger.slots) or [None])
        if op in (*SLOT_OPS, "forget") and ledger.busy:
            return
        if op in self.table:
            self.send(client, op, **self.table[op]())
        elif op == "load" and slot and dice.random() < 0.9:
            self.send(client, op, slot=slot, snapshot=ledger.slots[slot].snapshot)
        elif op == "load":
            self.send(client, op, slot="missing")
            self.soon(0.01, client, "keep_state")
        elif op in ("copy_slot", "delete_slot") and slot:
            self.send(client, op, slot=slot, **{"to": "copy"} if op == "copy_slot" else {})
        elif op == "forget" and ledger.forgettable:
            known, memory = ledger.forgettable.pop()
            ledger.must.discard(known)
            self.send(client, op, npc=known[0], memory=memory)
        elif op == "cancel":
            self.send(client, op, target=dice.choice([*self.open[client], -1]))
        elif op in ("tool_result", "act_result"):
            self.send(client, op, call="never made")
        if op in ("pause", "release"):
            self.soon(0.03, client, "resume")
        elif op == "configure":
            self.soon(0.03, client, op, authored_only=False)

    def mishap(self):
        client, kind = self.dice.randrange(1, CLIENTS), self.dice.choice(["vanished", "stalled", "edits", "edits"])
        self.mishaps[kind] += 1
        if kind == "vanished":
            self.mishaps["requests abandoned"] += len(self.open[client])
            self.wires[client].close()
            self.wires[client], self.open[client], self.deaf_until[client] = self.connect(), {}, 0
        elif kind == "stalled":
            self.deaf_until[client] = time.monotonic() + 0.2
        else:
            name = self.dice.choice(["personas/chen.yaml", "personas/lin.yaml", "flows/soak.yaml"])
            text = FLOW if "flows" in name else (SAMPLE_GAME / name).read_text("utf-8")
            renamed = text.replace("confirm", "check").replace("gold", "silver")
            (self.game / name).write_text(self.dice.choice([text, renamed, renamed, f"{text}\n[broken"]), "utf-8")

    def flood(self):
        """These are on top of the count."""
        self.mishaps["floods"] += 1
        self.deaf_until[1] = time.monotonic() + 3
        for _ in range(FLOOD):
            self.send(1, "npcs")
        self.sent -= FLOOD

    def audit(self):
        for npc in NPCS:
            self.send(0, "memories", npc=npc, limit=1000)

    def send(self, client, op, /, **fields):
        request = Request(client, op, fields, self.ledger.epoch, set(MARK.findall(str(fields))))
        self.ledger.sent(request)
        self.open[client][self.wires[client].send(op, **fields)] = request
        self.sent += 1

    def soon(self, seconds, client, op, /, **fields):
        heapq.heappush(self.later, (time.monotonic() + seconds, next(self.order), client, op, fields))

    def listening(self):
        return [client for client in range(CLIENTS) if self.deaf_until[client] < time.monotonic()]

    def listen(self, seconds):
        while self.later and self.later[0][0] < time.monotonic():
            _, _, client, op, fields = heapq.heappop(self.later)
            self.send(client, op, **fields)
        for client in self.listening():
            for message in self.wires[client].read(0 if client else seconds):
                self.hear(client, message)
        assert self.sidecar.process.poll() is None, "The sidecar died."
        assert time.monotonic() < self.last_heard + SILENCE_SECONDS, f"These never ended: {self.open}"

    def hear(self, client, message):
        kind, request = message["type"], self.open[client].get(message.get("id"))
        if kind == "tool_call" and (request or not client):
            self.answer(client, message)
        if "id" not in message:
            self.mishaps["reloads"] += kind == "reloaded" and not client
            if not client and self.ledger.epoch is not None and self.ledger.stale_in(message):
                self.faults[f"a `{kind}` shows what a load undid: {message}"] += 1
        elif not request:
            self.faults[f"a message came after its request's ending: {message}"] += 1
        else:
            self.last_heard = time.monotonic()
            self.check(request, message)
            if kind in ("result", "error"):
                del self.open[client][message["id"]]
                self.ledger.ended(request, message)
                if request.op in REWINDS:
                    self.audit()

    def answer(self, client, call):
        """Mostly at once, sometimes too late, and sometimes never."""
        if (delay := self.dice.choice([0] * 6 + [0.3, None])) is not None:
            self.soon(delay, client, "tool_result", call=call["call"], ok=self.dice.random() < 0.8)
            if call.get("act"):
                self.soon(delay + 0.01, client, "act_result", call=call["call"], ok=self.dice.random() < 0.8)

    def check(self, request, message):
        ledger, op = self.ledger, request.op
        ledger.heard_of(request)
        if ledger.is_calm_since(request) and op not in REWINDS and (stale := ledger.stale_in(message)):
            self.faults[f"`{op}` shows what a load undid, {stale}: {str(message)[:3000]}"] += 1
        if message["type"] == "error":
            self.refused[message["code"]] += 1
            if message["code"] in NEVER:
                self.faults[f"`{op}` failed: {message['message']}"] += 1
        elif message["type"] == "result":
            self.succeeded[op] += 1
            self.mishaps[f"lines from {message.get('source')}"] += "source" in message
            if op == "memories" and (lost := ledger.lost_from(request, message["memories"])):
                self.faults[f"acknowledged and then lost: {sorted(lost)}"] += 1

    def finish(self):
        """Whatever the clients that vanished left behind, each NPC must still answer."""
        for op, fields in (("resume", {}), ("keep_state", {}), ("configure", {"authored_only": False})):
            self.send(0, op, **fields)
        for npc in OWN:
            self.send(0, "say", npc=npc, text="Good evening.")
        self.play(0)
        self.audit()
        self.play(0)
        for wire in self.wires:
            wire.close()
        log = Path(self.sidecar.client.request("status")["log"]).read_text("utf-8")
        self.faults.update(re.findall(r" ERROR ((?s:.*?))(?=\n\d{4}-|\Z)", log))


def soak(folder, requests, seed=0, floods=0, engine="scripted", **options):
    """The finished soak, and the sidecar's resident MB after each tenth of it."""
    game = shutil.copytree(SAMPLE_GAME, folder / "game")
    (game / "flows" / "soak.yaml").write_text(FLOW, "utf-8")
    with (game / "game.yaml").open("a", encoding="utf-8") as settings:
        settings.write("\ngeneration: {tool_timeout: 0.2, max_tokens: 24}\n")
    with Sidecar(game=game, saves=folder / "saves", state=folder / "state", engine=engine, **options) as sidecar:
        sidecar.client.wait_until_ready()
        scripted = engine == "scripted"
        # Slowed, or its turns would be over before anything could interrupt them.
        sidecar.client.request("configure", max_tokens_per_second=4000 if scripted else 0)
        run, megabytes = Soak(sidecar, game, seed, 10 if scripted else 4), []
        for tenth in range(10):
            if tenth in (1, 4, 7)[:floods]:
                run.flood()
            run.play(requests * (tenth + 1) // 10 - run.sent)
            sidecar.client.request("status")  # or what is pushed to this client would pile up unread
            megabytes.append(round(psutil.Process(sidecar.process.pid).memory_info().rss / 1e6))
        run.finish()
    return run, megabytes


@click.command()
@click.option("--requests", default=10_000)
@click.option("--seed", default=0)
@click.option("--engine", default="scripted")
@click.option("--model")
def main(requests, seed, engine, model):
    began, floods = time.monotonic(), 3 if engine == "scripted" else 0
    with tempfile.TemporaryDirectory() as folder:
        run, megabytes = soak(Path(folder), requests, seed, floods, engine, model=model, threads=1)
    print(f"{run.sent:,} requests on {engine} in {time.monotonic() - began:.0f} s. Along the way: {dict(+run.mishaps)}")
    print(f"Refusals: {dict(run.refused.most_common())}")
    print(f"Ops that never succeeded: {sorted(set(run.ops) - set(run.succeeded)) or 'none'}")
    print(f"Resident MB after each tenth: {megabytes}")
    for fault, count in run.faults.items():
        print(f"FAULT, {count} times: {fault}")
    raise SystemExit(bool(run.faults))


if __name__ == "__main__":
    main()
