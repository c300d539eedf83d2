"""Perplexity of the converted model on both engines, beside float32 in transformers. Needs the `reference` extra.

python -m tests.benchmarks.perplexity [--model smollm2-1.7b]
"""

import argparse
import json
from pathlib import Path

import numpy as np

from sidecar.inference import catalog, downloads
from sidecar.inference.chat_format import ChatFormat
from sidecar.inference.engine import Message

TOKENS = 384
CHAT = [
    "You are Orla, who keeps the lighthouse at Gannet Point. You are dry, observant and short of sleep.",
    "Good evening. Is it safe to sail tonight?",
    "Not unless you are tired of living. The wind has gone round to the north, and the tide turns in an hour.",
    "I have to reach the island by morning. My sister is ill, and I am carrying her medicine.",
    "Then go to the harbour and ask for Old Marrow. "
    "He knows a channel behind the rocks that stays calm in any weather.",
    "Will he take a stranger? I have very little money.",
    "Tell him that I sent you. He still owes me for the night I kept the lamp burning with my own furniture.",
    "That sounds like quite a story. What happened?",
    "The oil ran out in the middle of a storm, and his boat was still at sea. I burned two chairs and a table.",
    "How long have you lived here on your own?",
    "Eleven years this winter. The gulls are poor company, but they never ask me to explain myself.",
    "Do you ever think about moving back to the town?",
    "Every morning, until I have had my tea. Then I remember how noisy the market is, and I go and clean the glass.",
    "Is there anything I can bring you when I come back?",
    "Candles, if they are cheap, and news of your sister. Now go, before the rain starts and the path turns to mud.",
    "Thank you, Orla. I will not forget this.",
    "People always say so. Mind the third step on your way down, because it has been loose since the spring.",
]


def texts(chat_format):
    roles = ["system", *["user", "assistant"] * len(CHAT)]
    manual = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")
    chat = chat_format.render([Message(*pair) for pair in zip(roles, CHAT, strict=False)])
    return {"chat": chat_format.encode(chat)[:TOKENS], "manual": chat_format.encode(manual)[:TOKENS]}


def perplexities(logits, tokens):
    """Of the whole text, and without what the first token predicts, which int8 gets far wrong and no reply uses."""
    logits = np.asarray(logits[: len(tokens) - 1], np.float64)
    losses = np.logaddexp.reduce(logits, axis=1) - logits[np.arange(len(logits)), tokens[1:]]
    return np.exp([losses.mean(), losses[1:].mean()])


def ctranslate2_logits(folder):
    import ctranslate2

    generator = ctranslate2.Generator(str(folder))
    pieces = json.loads((folder / "vocabulary.json").read_bytes())
    return lambda tokens: np.array(generator.forward_batch([[pieces[token] for token in tokens]]))[0]


def onnxruntime_logits(folder):
    from sidecar.inference.decoder import Decoder, Reading

    decoder = Decoder(folder, threads=2)

    def logits(tokens):
        (block,) = decoder.new_cache(0).open([tokens], 0)
        ends = [*range(64, len(tokens), 64), len(tokens)]
        pieces = [decoder.read([Reading(block, tokens[:end], end - len(block.tokens))], lambda: None) for end in ends]
        return np.concatenate([piece for (piece,) in pieces])

    return logits


def float32_logits(source):
    import torch
    from transformers import AutoModelForCausalLM

    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    return torch.no_grad()(lambda tokens: model(torch.tensor([tokens])).logits[0].numpy())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=catalog.ENGLISH_DEFAULT)
    name = parser.parse_args().model
    folder = catalog.add_model(name)
    samples = texts(ChatFormat(folder))
    source = downloads.fetch(catalog.presets()[name].source, catalog.SOURCE_FILES)
    reference = {}
    for load, where in ((float32_logits, source), (ctranslate2_logits, folder), (onnxruntime_logits, folder)):
        logits = load(where)
        for text, tokens in samples.items():
            values = perplexities(logits(tokens), tokens)
            whole, later = values / reference.setdefault(text, values) - 1
            engine = load.__name__.removesuffix("_logits")
            print(f"{engine:<12} {text:<7} {values[0]:7.3f} {whole:+.1%}, after the first {later:+.1%}", flush=True)


if __name__ == "__main__":
    main()
