"""Kills a sidecar at random moments, resumes it, and checks what was acknowledged and every slot."""

import itertools
import random
import tempfile
import threading
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.launch import Sidecar
from sidecar.memory.snapshots import read_snapshot

# Enough that a save takes long enough to be hit.
BALLAST = ["The carts were slow all day. " * 270] * 60


class Trial:
    """What the game has been told, and the one request that it was waiting on at the kill."""

    def __init__(self, folder, seed):
        self.saves, self.state = folder / "saves", folder / "state"
        self.dice = random.Random(seed)
        self.marks = (f"mark{number}" for number in itertools.count())
        self.known = set()
        self.slots = {}  # name -> (snapshot, marks)
        self.pending = ("none", None)
        self.run = None
        self.hit = Counter()

    def play(self, kills):
        for kill in range(kills + 1):
            with Sidecar(saves=self.saves, state=self.state, engine="scripted", resume=self.run) as sidecar:
                client = sidecar.client
                client.wait_until_ready()
                if self.run is None:
                    for text in BALLAST:
                        client.request("remember", npc="tobin", text=text)
                self.run = client.hello["run"]
                self.check_play(client)
                self.check_slots()
                if kill < kills:
                    self.play_until_killed(sidecar)
        return self.hit

    def play_until_killed(self, sidecar):
        threading.Timer(self.dice.uniform(0, 0.15), sidecar.process.kill).start()
        try:
            while True:
                self.step(sidecar.client)
        except TownsfolkError as error:
            if error.code != ErrorCode.SIDECAR_DOWN:
                raise
        self.hit[self.pending[0]] += 1

    def step(self, client):
        (op,) = self.dice.choices(["remember", "say", "save", "load"], [8, 4, 2, 1 if self.slots else 0])
        if op in ("remember", "say"):
            self.pending = op, (mark := next(self.marks))
            client.request(op, npc="chen", text=mark)
            self.known.add(mark)
        elif op == "save":
            self.pending = op, (slot := self.dice.choice("abc"))
            self.slots[slot] = client.request(op, slot=slot)["snapshot"], set(self.known)
        else:
            self.pending = op, (slot := self.dice.choice(sorted(self.slots)))
            client.request(op, slot=slot, snapshot=self.slots[slot][0])
            self.known = set(self.slots[slot][1])

    def check_play(self, client):
        op, subject = self.pending
        found, before = set(), None
        while page := client.request("memories", npc="chen", limit=1000, before=before)["memories"]:
            found |= {memory["text"] for memory in page if memory["source"] != "npc"}
            before = page[-1]["memory"]
        if_applied = self.slots[subject][1] if op == "load" else self.known | ({subject} if op != "save" else set())
        assert found in (self.known, if_applied), f"killed in {self.pending}: {found ^ self.known} differ"
        self.known = found

    def check_slots(self):
        for slot, (snapshot, marks) in self.slots.items():
            assert _read(self.saves / f"{slot}.sqlite", snapshot) == (snapshot, marks)
        for path in self.saves.iterdir():
            newest, marks = _read(path, None)
            if newest != self.slots.get(path.stem, [None])[0]:
                assert (self.pending, marks) == (("save", path.stem), self.known)
                self.slots[path.stem] = newest, marks


def _read(path, snapshot):
    db, found = read_snapshot(path, snapshot)
    with closing(db):
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = db.execute("SELECT text FROM memories WHERE npc = 'chen' AND source != 'npc'")
        return found.id, {text for (text,) in rows}


@click.command()
@click.option("--kills", default=200)
@click.option("--seed", default=0)
def main(kills, seed):
    with tempfile.TemporaryDirectory() as folder:
        hit = Trial(Path(folder), seed).play(kills)
    print(f"{kills} kills, nothing lost, every slot whole. Open at the kill: {dict(hit)}")


if __name__ == "__main__":
    main()
