"""Townsfolk beside llama.cpp, turn by turn in one run, with the same model, threads and prompts.

python -m tests.benchmarks.speed --llama DIR/usr/bin [talk] [barks] [prepare] [process] [soak]
"""

import argparse
import contextlib
import itertools
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from bridge_protocol.launch import Sidecar
from sidecar.bench.player import Player, bench_lines
from sidecar.inference import catalog
from sidecar.inference.chat_format import ChatFormat
from sidecar.paths import SAMPLE_GAME, data_folder
from tests.benchmarks.peer import Peer, Timing, gguf_files

NPCS = ["chen", "mabel", "tobin"]
PEER_FLAGS = (("-fa", "off"), ("-fa", "on"))

ACTS = ["move", "walk_to", "follow", "rotate", "jump", "say", "interact"]
THINGS = [
    {"id": "well", "position": [3, 1], "interactions": ["use"]},
    {"id": "cart", "position": [-2, 4], "state": "overturned"},
    {"id": "gate", "position": [6, -3], "state": "shut", "interactions": ["open", "close"]},
    *({"id": place, "kind": "place", "position": [40, 9]} for place in ("forge", "honeycomb", "inn")),
]


def write_game(folder):
    """The sample game, where Mabel and Tobin have flows with triggers, with a skill for Chen beside his tool."""
    game = shutil.copytree(SAMPLE_GAME, folder / "game")
    chen = game / "personas" / "chen.yaml"
    if b"haggle" not in (persona := chen.read_bytes()):
        chen.write_bytes(persona + b"\nskills: [haggle]\n")
    return game


def embody(client, npc):
    client.request("set_body", npc=npc, acts=ACTS, greets=False)
    positions = dict.fromkeys(NPCS, (90, 90)) | {npc: (0, 0), "player": (1, 0)}
    client.request("report", things=THINGS, positions=positions)


class Bench:
    def __init__(self, options):
        self.options = options
        self.encode = ChatFormat(catalog.find_model(options.model)).encode

    @contextlib.contextmanager
    def player(self, **overrides):
        options = {"model": self.options.model, "threads": self.options.threads, "private": True, **overrides}
        with (
            tempfile.TemporaryDirectory() as folder,
            Sidecar(game=write_game(Path(folder)), saves=Path(folder, "saves"), **options) as sidecar,
        ):
            sidecar.client.wait_until_ready()
            yield Player(sidecar)

    def peer(self, quantization, flags, slots=1):
        files = gguf_files(self.options.llama, self.options.model, self.options.gguf / self.options.model)
        return Peer(self.options.llama, files[quantization], self.options.threads, flags, slots)

    def timing(self, timed):
        tokens = len(self.encode(" " + timed.reply["text"]))
        later = tokens - len(self.encode(" " + timed.first_piece))
        return Timing(timed.first_text, timed.first_sentence, timed.last_text, tokens, later)

    def conversations(self, player, typed):
        """Each NPC starts at another line, and `typed` says which turns are typed."""
        for number, npc in enumerate(NPCS):
            embody(player.client, npc)
            player.meet(npc)
            lines = itertools.islice(itertools.cycle(bench_lines().lines), 3 * number, 3 * number + self.options.turns)
            for turn, line in enumerate(lines):
                player.rest()
                if typed(turn + number):
                    player.type_out(npc, line)
                timed = player.say(npc, line, seed=self.options.seed + turn)
                player.rest()
                if timed.reply["source"] == "model":
                    yield typed(turn + number), timed

    def best_peers(self, trace):
        """The settings with the soonest first token, the fastest 4-bit decoding and the fastest 8-bit decoding."""
        trials = {}
        for settings in itertools.product(("Q4_0", "Q4_K_M", "Q8_0"), PEER_FLAGS):
            with self.peer(*settings) as peer:
                trials[settings] = []
                for _ in range(2):
                    peer.warm(trace["prepared"])
                    trials[settings].append(peer.complete(trace["prompt"], 16))
                print(f"  peer {peer.name}: {summary(trials[settings])}", flush=True)
        return (
            min(trials, key=lambda each: first_text(trials[each])),
            max((each for each in trials if each[0] != "Q8_0"), key=lambda each: rate(trials[each])),
            max((each for each in trials if each[0] == "Q8_0"), key=lambda each: rate(trials[each])),
        )

    def talk(self):
        with contextlib.ExitStack() as running:
            player = running.enter_context(self.player())
            ours, theirs, peers = {False: [], True: []}, {}, {}
            for typed, timed in self.conversations(player, lambda turn: turn % 2 == 1):
                trace, timing = timed.reply["trace"], self.timing(timed)
                ours[typed].append(timing)
                if self.options.llama and not peers:
                    _, four_bit, eight_bit = best = self.best_peers(trace)
                    peers = {settings: running.enter_context(self.peer(*settings)) for settings in set(best)}
                for settings, peer in peers.items():
                    peer.warm(trace["prepared"])
                    theirs.setdefault((settings, typed), []).append(peer.complete(trace["prompt"], timing.tokens))
                if self.options.verbose:
                    live = trace["prompt_tokens"] - len(self.encode(trace["prepared"]))
                    print(f"  {typed=} {live=} {summary([timing])} {timed.reply['text']}", flush=True)
        for typed, label in ((False, "line arriving whole"), (True, "line typed with drafts")):
            print(f"{label} ({len(ours[typed])} turns): {summary(ours[typed])}")
            if peers:
                soonest = min(peers, key=lambda settings: first_text(theirs[settings, typed]))
                peer = theirs[soonest, typed]
                print(f"  {peers[soonest].name}: {summary(peer)}")
                print(f"  first text {first_text(peer) / first_text(ours[typed]):.1f}x sooner")
        our_rate = rate(ours[False] + ours[True])
        print(f"tokens a second: {our_rate:.1f}")
        for settings in (eight_bit, four_bit) if peers else ():
            peer_rate = rate(theirs[settings, False] + theirs[settings, True])
            print(f"  {peers[settings].name}: {peer_rate:.1f}, so ours is {our_rate / peer_rate:.2f}x")

    def barks(self):
        with contextlib.ExitStack() as running, ThreadPoolExecutor(8) as slots:
            player = running.enter_context(self.player())
            crowd = player.spawn_crowd(NPCS)
            candidates = itertools.product(("Q4_0", "Q4_K_M"), PEER_FLAGS) if self.options.llama else ()
            peers = [running.enter_context(self.peer(*settings, slots=8)) for settings in candidates]
            rates = {name: [] for name in ["ours", *(peer.name for peer in peers)]}
            for number in range(4):
                began = time.perf_counter()
                replies = [player.client.result(request) for request in player.start_barks(crowd, number)]
                seconds = time.perf_counter() - began
                spoken = [(r["trace"], len(self.encode(" " + r["text"]))) for r in replies if r["source"] == "model"]
                rates["ours"].append(sum(tokens for _, tokens in spoken) / seconds)
                for peer in peers if number else ():
                    for slot, (trace, _) in enumerate(spoken):
                        peer.warm(trace["prepared"], slot)
                    began = time.perf_counter()
                    asked = [slots.submit(peer.complete, t["prompt"], n, slot) for slot, (t, n) in enumerate(spoken)]
                    rates[peer.name].append(sum(each.result().tokens for each in asked) / (time.perf_counter() - began))
                if self.options.verbose:
                    print(*(f"  {reply['text']}" for reply in replies), sep="\n")
            cold, *warm = rates.pop("ours")
            print(f"8 barks at once: {median(warm):.1f} tokens a second ({cold:.1f} with nothing cached)")
            for name, measured in rates.items():
                print(f"  {name}: {median(measured):.1f}, so ours is {median(warm) / median(measured):.2f}x")

    def prepare(self):
        times = {}
        for prepared in (False, True):
            times[prepared] = []
            with self.player(engine="ctranslate2") as player:
                player.client.request("pause")  # the history is answered with fallback lines
                for npc in NPCS:
                    player.meet(npc, prepare=False)
                    for earlier in bench_lines().lines[-self.options.history :]:
                        player.client.request("say", npc=npc, text=earlier)
                player.client.request("resume")
                for npc, line in zip(NPCS, bench_lines().lines, strict=False):
                    if prepared:
                        player.client.request("prepare", npc=npc)
                    player.rest()
                    times[prepared].append(player.say(npc, line, 0).first_text)
                    player.client.request("end", npc=npc)
        without, ahead = median(times[False]), median(times[True])
        print(f"CTranslate2: first text {without:.2f} s, and {ahead:.2f} s after `prepare`: {without / ahead:.1f}x")

    def process(self):
        hello, ready = [], []
        for _ in range(3):
            began = time.perf_counter()
            with (
                tempfile.TemporaryDirectory() as saves,
                Sidecar(saves=saves, model=self.options.model, threads=self.options.threads, private=True) as sidecar,
            ):
                hello.append(time.perf_counter() - began)
                sidecar.client.wait_until_ready()
                ready.append(time.perf_counter() - began)
        print(f"hello after {median(hello):.2f} s, model ready after {median(ready):.2f} s")
        with self.player() as player:
            player.say(NPCS[0], bench_lines().lines[0], 0)
            player.rest()
            trips = []
            for _ in range(1000):
                began = time.perf_counter()
                player.client.request("status")
                trips.append(time.perf_counter() - began)
            print(
                f"status round trip {1000 * median(trips):.2f} ms, idle {player.process.cpu_percent(8):.2f}% of a core"
            )

    def soak(self):
        with self.player(engine=self.options.engine) as player:
            npcs = [*player.spawn_crowd(NPCS), *NPCS[:2]]
            peaks = []
            for turn in range(self.options.soak_turns):
                player.say(npcs[turn // 5 % len(npcs)], bench_lines().lines[turn * 7 // 3 % 10], turn)
                peaks.append(player.process.memory_info().rss / 1e9)
            quarters = [max(peaks[len(peaks) * part // 4 : len(peaks) * (part + 1) // 4]) for part in range(4)]
            print(f"most memory in each quarter of {len(peaks)} turns, GB: {' '.join(f'{gb:.2f}' for gb in quarters)}")


def first_text(timings):
    return median(timing.first_text for timing in timings)


def rate(timings):
    timed = [each for each in timings if each.last_text > each.first_text]
    return median([each.tokens_after_first_text / (each.last_text - each.first_text) for each in timed] or [0])


def summary(timings):
    sentence = median(timing.first_sentence for timing in timings)
    return (
        f"first text {1000 * first_text(timings):.0f} ms, sentence {1000 * sentence:.0f} ms, {rate(timings):.1f} tok/s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["talk", "barks", "prepare", "process", "soak"])
    parser.add_argument("--llama", type=Path, help="the folder of llama-server; without it, no peer is run")
    parser.add_argument("--gguf", type=Path, default=data_folder() / "gguf", help="where the peer's models are kept")
    parser.add_argument("--model", default=catalog.ENGLISH_DEFAULT)
    parser.add_argument("--engine", default="auto", help="for `soak`")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--turns", type=int, default=6, help="with each of three NPCs")
    parser.add_argument("--history", type=int, default=8, help="turns before the line that `prepare` times")
    parser.add_argument("--soak-turns", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each reply")
    options = parser.parse_args()
    bench = Bench(options)
    for part in options.parts:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
