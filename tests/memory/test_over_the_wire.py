"""Memory and saves as a game sees them: through a real sidecar, with the scripted engine."""

import itertools
import random
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar
from tests.benchmarks.kills import Trial

NPCS = ("chen", "mabel", "tobin")
MARK = re.compile(r"mark\d+")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("wire")


@pytest.fixture(scope="module")
def sidecar(folder, english):
    with Sidecar(saves=folder / "saves", state=folder / "state", engine="scripted") as running:
        running.client.wait_until_ready()
        yield running


@pytest.fixture
def client(sidecar):
    sidecar.client.request("configure", max_tokens_per_second=0)
    sidecar.client.request("new_game")
    return sidecar.client


def code_of(client, op, **fields):
    with pytest.raises(TownsfolkError) as raised:
        client.request(op, **fields)
    return raised.value.code


def marks_known(client, npc):
    listed = client.request("memories", npc=npc, limit=1000)["memories"]
    return {(npc, mark) for memory in listed for mark in MARK.findall(memory["text"])}


class Game:
    """Plays at random, beside a model in which what is known is a set of (NPC, mark) and a slot is a copy of it."""

    def __init__(self, client, seed):
        self.client, self.seed, self.dice = client, seed, random.Random(seed)
        self.marks = (f"mark{number}" for number in itertools.count())
        self.known = set()
        self.open = {}  # request id -> what that turn will add
        self.slots = {}  # name -> (snapshot, what it must hold, what it may hold)
        self.endings = Counter()

    def line(self):
        npc, mark = self.dice.choice(NPCS), next(self.marks)
        return (npc, mark), {"npc": npc, "text": f"My friend is called {mark}. We met on the long road last winter."}

    def say(self):
        self.finish_turns()
        fact, fields = self.line()
        prompt = self.client.request("say", trace=True, **fields)["trace"]["prompt"]
        self.known.add(fact)
        assert {(fact[0], mark) for mark in MARK.findall(prompt)} <= self.known

    def start_saying(self):
        fact, fields = self.line()
        request = self.client.send("say", **fields)
        shown = self.dice.random() < 0.5 and any(event["type"] == "text" for event in self.client.events(request))
        self.open[request] = fact, shown

    def remember(self):
        fact, fields = self.line()
        self.client.request("remember", **fields)
        self.known.add(fact)

    def witness(self):
        npcs, mark = self.dice.sample(NPCS, 2), next(self.marks)
        self.client.request("witness", npcs=npcs, text=f"A friend called {mark} came by.")
        self.known |= {(npc, mark) for npc in npcs}

    def save(self):
        slot = f"{self.seed}{self.dice.choice('aAb')}"
        snapshot = self.client.request("save", slot=slot)["snapshot"]
        self.slots[slot] = snapshot, set(self.known), self.known | {fact for fact, _ in self.open.values()}

    def load(self):
        if self.slots:
            slot = self.dice.choice(sorted(self.slots))
            snapshot, least, most = self.slots[slot]
            self.client.request("load", slot=slot, snapshot=snapshot)
            self.finish_turns()
            self.known = self.everything_known()
            assert least <= self.known <= most
            self.slots[slot] = snapshot, set(self.known), set(self.known)

    def fail_to_load(self):
        assert code_of(self.client, "load", slot="missing") == "unknown_slot"
        self.finish_turns()
        assert code_of(self.client, "say", npc="chen", text="mark999999") == "load_required"
        self.client.request("keep_state")

    def new_game(self):
        self.client.request("new_game")
        self.finish_turns()
        self.known = set()

    def check(self):
        self.finish_turns()
        assert self.everything_known() == self.known
        npc = self.dice.choice(NPCS)
        recalled = self.client.request("recall", npc=npc, query="friend", k=1000)["memories"]
        assert {(npc, mark) for memory in recalled for mark in MARK.findall(memory["text"])} == marks_known(
            self.client, npc
        )

    def finish_turns(self):
        """What the player saw happened, and a turn that showed nothing leaves no trace."""
        for request, (fact, shown) in self.open.items():
            try:
                for event in self.client.events(request):
                    shown |= event["type"] == "text"
            except TownsfolkError as error:
                self.endings[error.code, shown] += 1
            if shown:
                self.known.add(fact)
        self.open.clear()

    def everything_known(self):
        return set().union(*(marks_known(self.client, npc) for npc in NPCS))


def test_random_play_matches_a_model_of_who_knows_what(client):
    client.request("configure", max_tokens_per_second=1500)
    moves = {"say": 2, "start_saying": 5, "remember": 2, "witness": 1, "save": 3, "load": 3}
    moves |= {"fail_to_load": 1, "new_game": 1, "check": 2}
    endings = Counter()
    for seed in range(6):
        game = Game(client, seed)
        for move in ["new_game", *game.dice.choices(list(moves), list(moves.values()), k=70), "check"]:
            getattr(game, move)()
        endings += game.endings
    assert set(endings) == {("superseded", True), ("superseded", False)}


def test_kills_lose_nothing_that_was_acknowledged(tmp_path):
    assert Trial(tmp_path, seed=1).play(kills=3).total() == 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the file size of a running process")
def test_a_full_disk_gives_an_error_and_keeps_the_old_slot(sidecar, client, folder):
    client.request("remember", npc="chen", text="mark1")
    slot = Path(client.request("save", slot="full")["path"])
    files, saved = set(slot.parent.iterdir()), slot.read_bytes()
    client.request("remember", npc="chen", text="mark2")
    process = psutil.Process(sidecar.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))
    try:
        assert code_of(client, "save", slot="full") == "storage"
        assert code_of(client, "remember", npc="chen", text="mark3") == "storage"
        assert code_of(client, "say", npc="chen", text="mark4") == "storage"
        assert code_of(client, "load", slot="full") == "storage"
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert (set(slot.parent.iterdir()), slot.read_bytes()) == (files, saved)
    assert marks_known(client, "chen") == {("chen", "mark1"), ("chen", "mark2")}
    client.request("load", slot="full")
    assert marks_known(client, "chen") == {("chen", "mark1")}


def test_a_second_sidecar_is_refused(sidecar, folder):
    with pytest.raises(TownsfolkError, match="saves_locked"):
        Sidecar(saves=folder / "saves", state=folder / "other", engine="scripted")


@pytest.mark.parametrize("fields", [{}, {"slot": "a", "path": "a"}, {"path": "a\0b"}])
def test_a_load_that_names_no_one_file_changes_nothing(client, fields):
    assert code_of(client, "load", **fields) == code_of(client, "save", **fields) == "bad_request"
    assert client.request("say", npc="chen", text="Hello.")["text"]


def test_what_replay_cannot_tell_from_memories_is_logged(client):
    plain = client.request("witness", npcs=["chen"], text="A cart went by.")["memories"]["chen"]
    client.request("witness", npcs=["chen"], text="The stranger put out the fire.", affinity=5)
    client.request("forget", npc="chen", memory=plain)
    with closing(sqlite3.connect(client.request("save", slot="logged")["path"])) as saved:
        assert saved.execute("SELECT kind FROM log").fetchall() == [("told",), ("told",), ("forget",)]


def test_a_return_visit_after_a_reload_brings_up_what_was_said(client):
    client.request("say", npc="mabel", text="I love lemon tarts.")
    for number in range(14):
        client.request("say", npc="mabel", text=f"Is it {number} o'clock?")
    client.request("set_facts", time=2.5 * 86400)
    client.request("save", slot="visit")
    client.request("new_game")
    client.request("load", slot="visit")
    prompt = client.request("greet", npc="mabel", trace=True)["trace"]["prompt"]
    assert re.search("two days ago.*I love lemon tarts", prompt)
    assert client.request("profile")["likes"] == ["lemon tarts"]
