"""What the C# client's Poll costs a game frame on Mono, against a real sidecar with the scripted engine."""

import tempfile
from pathlib import Path

import numpy as np

from tests.plugins.unity import toolchain

ENGLISH = "I came up the river road past the mill and over the bridge to see if the forge was lit on day"
CHINESE = "婆婆早上好，今天渡口的天气真好，请给我来一碗热热的姜茶"
# A name, the NPC, the line that it repeats, tokens a second (0 is no limit) and turns.
STREAMS = [
    ("English, 30 tokens/s", "chen", ENGLISH, 30, 7),
    ("Chinese, 30 tokens/s", "lin", CHINESE, 30, 6),
    ("English, 200 tokens/s", "chen", ENGLISH, 200, 30),
    ("A whole reply in one frame", "chen", ENGLISH, 0, 300),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure = toolchain.measurer(Path(folder))
        idle = measure("Cost.Idle")
        print(f"Idle: {idle['bytes']} bytes in {idle['polls']} polls, {idle['ms']:.4f} ms each")
        for name, npc, line, pace, turns in STREAMS:
            turn, ms = np.array(measure("Cost.Streaming", npc=npc, line=line, tokens_per_second=pace, turns=turns)).T
            warm = ms[turn > 0]
            print(
                f"{name}: {len(warm)} polls with text, median {np.median(warm):.3f} ms, mean {warm.mean():.3f}, "
                f"99th percentile {np.percentile(warm, 99):.3f}, worst {warm.max():.3f}; "
                f"worst of the first turn, which compiles the code, {ms[turn == 0].max():.1f}"
            )
        for bodies in (100, 1000):
            ms = np.array(measure("Cost.Walking", bodies=bodies, frames=300))
            print(
                f"{bodies} bodies walking: {len(ms)} polls, median {np.median(ms):.3f} ms, mean {ms.mean():.3f}, "
                f"99th percentile {np.percentile(ms, 99):.3f}, worst {ms.max():.3f}"
            )


if __name__ == "__main__":
    main()
