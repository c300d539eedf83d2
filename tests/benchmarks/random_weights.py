"""Times a model of the default one's shape with random weights, for a machine that can download nothing.

python -m tests.benchmarks.random_weights [--engine auto] [--layers 24]
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from sidecar.bench.doctor import trial_sidecar
from sidecar.bench.player import Player, bench_lines
from sidecar.inference.catalog import add_model
from sidecar.inference.embedder import add_embedder
from sidecar.paths import SAMPLE_GAME
from tests import random_models

REPLY_TOKENS = 40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--layers", type=int, default=24, help="fewer, to try the benchmark itself")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["TOWNSFOLK_MODELS"] = str(folder / "models")
        model = add_model(str(random_models.write_llama(folder / "llama", layers=options.layers)))
        embedder = add_embedder(str(random_models.write_embedder(folder / "bert")))
        game = shutil.copytree(SAMPLE_GAME, folder / "game")
        # Random words never end a sentence, so each reply runs to the limit. The guard would refuse them all.
        with (game / "game.yaml").open("a", encoding="utf-8") as settings:
            print(f"embedder: '{embedder}'\nguard: {{enabled: false}}", file=settings)
            print(f"generation: {{max_tokens: {REPLY_TOKENS}}}", file=settings)
        with trial_sidecar(game=game, model=model, engine=options.engine, threads=options.threads) as sidecar:
            status = sidecar.client.wait_until_ready()
            player = Player(sidecar)
            player.meet("tobin")
            replies = []
            for seed, line in enumerate(bench_lines().lines):
                player.rest()
                replies.append(player.say("tobin", line, seed))
    replies = [each for each in replies if each.reply["source"] == "model"]
    print(f"{status['engine']} on {status['device']} ({status['compute_type']}): {status['reason']}")
    print(
        f"first text {1000 * median(each.first_text for each in replies):.0f} ms, "
        f"a reply of {median(each.reply['trace']['tokens'] for each in replies):.0f} tokens "
        f"{1000 * median(each.last_text for each in replies):.0f} ms ({len(replies)} replies)"
    )


if __name__ == "__main__":
    main()
