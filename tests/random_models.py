"""Checkpoints with random weights, for where a real one cannot be had: tiny ones, and the default model's shape."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from sidecar.paths import CONFIGS

CHAT_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n"
    "{% if enable_thinking is false and thinks %}<think>\n\n</think>\n\n{% endif %}"
)


def write_tokenizer(folder, size, thinks=False):
    """Trained on the project's own text, so that its prompts take about as many tokens as with a real one."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.post_processor = processors.BertProcessing(("<|im_end|>", 1), ("<|im_start|>", 0))
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=["<|im_start|>", "<|im_end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    sources = [CONFIGS / "bench.yaml", CONFIGS / "languages" / "en.yaml", *(CONFIGS / "sample_game").rglob("*.yaml")]
    tokenizer.train_from_iterator((path.read_text("utf-8") for path in sorted(sources)), trainer)
    described = json.loads(tokenizer.to_str())
    vocabulary = described["model"]["vocab"]
    vocabulary |= {f"Ġ{_letters(token)}": token for token in range(len(vocabulary), size)}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tokenizer.json").write_text(json.dumps(described), "utf-8")
    template = CHAT_TEMPLATE.replace("thinks", str(thinks).lower())
    settings = {**dict.fromkeys(["bos_token", "eos_token", "unk_token"], "<|im_end|>"), "chat_template": template}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))


def write_llama(folder, hidden=2048, inner=8192, layers=24, heads=32, vocabulary=49152):
    """By default the shape of SmolLM2-1.7B."""
    write_tokenizer(folder, vocabulary)
    shapes = {"model.embed_tokens": (vocabulary, hidden), "lm_head": (vocabulary, hidden), "model.norm": (hidden,)}
    for layer in (f"model.layers.{number}" for number in range(layers)):
        shapes |= {f"{layer}.self_attn.{name}_proj": (hidden, hidden) for name in "qkvo"}
        shapes |= {f"{layer}.mlp.{name}_proj": (inner, hidden) for name in ("gate", "up")}
        shapes |= {f"{layer}.mlp.down_proj": (hidden, inner)}
        shapes |= {f"{layer}.{name}_layernorm": (hidden,) for name in ("input", "post_attention")}
    sizes = {"num_hidden_layers": layers, "num_attention_heads": heads, "vocab_size": vocabulary}
    _write(folder, shapes, {"model_type": "llama", "hidden_size": hidden, "intermediate_size": inner, **sizes})
    return folder


def write_embedder(folder, hidden=384, layers=6, vocabulary=8000):
    """The shape of MiniLM-L6."""
    write_tokenizer(folder, vocabulary)
    tables = {"word": vocabulary, "position": 512, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings": (rows, hidden) for name, rows in tables.items()}
    shapes["embeddings.LayerNorm"] = (hidden,)
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        square = ("self.query", "self.key", "self.value", "output.dense")
        shapes |= {f"{layer}.attention.{name}": (hidden, hidden) for name in square}
        shapes |= {f"{layer}.intermediate.dense": (4 * hidden, hidden), f"{layer}.output.dense": (hidden, 4 * hidden)}
        shapes |= {f"{layer}.{name}.LayerNorm": (hidden,) for name in ("attention.output", "output")}
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": hidden, "layer_norm_eps": 1e-12}
    _write(folder, shapes, config | {"num_hidden_layers": layers, "num_attention_heads": 12}, biases=True)
    return folder


def _write(folder, shapes, config, biases=False):
    random = np.random.default_rng(0)
    tensors = {}
    for name, shape in shapes.items():
        weight = np.ones(shape) if len(shape) == 1 else 0.02 * random.standard_normal(shape, np.float32)
        tensors[f"{name}.weight"] = weight.astype(np.float16)
        if biases:
            tensors[f"{name}.bias"] = np.zeros(shape[0], np.float16)
    save_file(tensors, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))


def _letters(number):
    return "zq" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
