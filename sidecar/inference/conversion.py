"""Turns a checkpoint into a CTranslate2 int8 folder.

Both engines quantize activations as well as weights, and a few huge channels would swamp the rest. So the residual
stream and each attention head's values are first rotated, which spreads those channels over all the others and
changes nothing in exact arithmetic (the idea is from the QuaRot paper, Ashkboos et al., 2024). Inside the feed-forward
layers no rotation is possible, so there large channels are scaled down and the next layer's weights up to match
(the idea is from SmoothQuant, Xiao et al., 2023).

Each row is scaled so that no two neighbouring weights add up to more than 128. Then no processor's products overflow.
"""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from rich.console import Console
from rich.progress import track

from sidecar.inference.calibration import Calibration
from sidecar.inference.chat_format import TOKENIZER_FILES, ChatFormat
from sidecar.inference.checkpoint import Checkpoint, Config
from sidecar.inference.engine import Floats
from sidecar.inference.model_file import largest_pairs

_ROWS_AT_ONCE = 256  # keeps the transform's complex scratch space in the processor's cache


def convert(source: Path, out: Path) -> None:
    with Checkpoint(source) as checkpoint:
        config = checkpoint.config
        chat_format = ChatFormat(source)
        spec = _empty_spec(config, qk_norm="model.layers.0.self_attn.q_norm.weight" in checkpoint)
        calibration = Calibration(checkpoint, chat_format)
        layers = list(enumerate(spec.decoder.layer))
        for index, layer in track(layers, "Converting the model", console=Console(stderr=True)):
            scope = f"model.layers.{index}."
            _fill_attention(layer.self_attention, checkpoint, scope)
            _fill_feed_forward(layer.ffn, checkpoint, scope, calibration.channel_sizes(scope))
        _fill_ends(spec.decoder, checkpoint)
    spec.register_vocabulary(chat_format.vocabulary(config.vocab_size))
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = chat_format.end_token
    spec.config.layer_norm_epsilon = config.rms_norm_eps
    spec.validate()
    spec.save(str(out))
    for name in TOKENIZER_FILES:
        if (source / name).is_file():
            shutil.copyfile(source / name, out / name)


def rotate(rows: Floats) -> Floats:
    """`rows @ R`, where R is seeded random signs and then a Hartley transform: orthogonal, and flat at any size."""
    size = rows.shape[-1]
    signs = np.random.RandomState(size).choice(np.float32([-1, 1]), size)  # type: ignore[arg-type]
    flat = rows.reshape(-1, size)
    rotated = np.empty(flat.shape, np.float32)
    for start in range(0, len(flat), _ROWS_AT_ONCE):
        spectrum = np.fft.fft(flat[start : start + _ROWS_AT_ONCE] * signs, norm="ortho")
        rotated[start : start + _ROWS_AT_ONCE] = spectrum.real - spectrum.imag
    return rotated.reshape(rows.shape)


def _empty_spec(config: Config, qk_norm: bool) -> Any:
    rope = config.rope
    scaled = rope["rope_type"] == "llama3"
    spec = specs.TransformerDecoderModelSpec.from_config(
        config.num_hidden_layers,
        config.num_attention_heads,
        activation=specs.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=config.head_size,
        rotary_interleave=False,
        rotary_base=rope["rope_theta"],
        rotary_scaling_type=specs.RotaryScalingType.Llama3 if scaled else None,
        rotary_scaling_factor=rope.get("factor", 1),
        original_max_position_embeddings=rope.get("original_max_position_embeddings", 0),
        num_heads_kv=config.kv_heads if config.kv_heads != config.num_attention_heads else None,
        head_dim=config.head_size,
        qk_norm=qk_norm,
    )
    spec.decoder.scale_embeddings = False
    for layer in spec.decoder.layer if scaled else ():
        layer.self_attention.rotary_low_freq_factor = float(rope["low_freq_factor"])
        layer.self_attention.rotary_high_freq_factor = float(rope["high_freq_factor"])
    return spec


def _fill_attention(spec: Any, checkpoint: Checkpoint, layer: str) -> None:
    def by_head(rows: Floats) -> Floats:
        return rotate(rows.reshape(-1, checkpoint.config.head_size)).reshape(rows.shape)

    prefix = f"{layer}self_attn."
    gain = _take_gain(spec.layer_norm, checkpoint[f"{layer}input_layernorm.weight"])
    query, key, value = (checkpoint[f"{prefix}{name}_proj.weight"] for name in "qkv")
    _quantize_into(spec.linear[0], rotate(np.concatenate([query, key, by_head(value.T).T]) * gain))
    if f"{prefix}q_proj.bias" in checkpoint:
        query, key, value = (checkpoint[f"{prefix}{name}_proj.bias"] for name in "qkv")
        spec.linear[0].bias = np.concatenate([query, key, by_head(value)])
    _fill_writer(spec.linear[1], by_head(checkpoint[f"{prefix}o_proj.weight"]), checkpoint, f"{prefix}o_proj.bias")
    if f"{prefix}q_norm.weight" in checkpoint:
        spec.q_norm.gamma = checkpoint[f"{prefix}q_norm.weight"]
        spec.k_norm.gamma = checkpoint[f"{prefix}k_norm.weight"]


def _fill_feed_forward(spec: Any, checkpoint: Checkpoint, layer: str, channel_sizes: Floats) -> None:
    prefix = f"{layer}mlp."
    gain = _take_gain(spec.layer_norm, checkpoint[f"{layer}post_attention_layernorm.weight"])
    down = checkpoint[f"{prefix}down_proj.weight"]
    # The square root shares the error evenly between the activations and the weights that read them.
    shrink = np.sqrt(channel_sizes / np.maximum(np.linalg.norm(down, axis=0), np.float32(1e-6)))
    shrink /= np.median(shrink)
    for linear, name, divisor in ((spec.linear_0, "gate", np.ones_like(shrink)), (spec.linear_0_noact, "up", shrink)):
        _quantize_into(linear, rotate(checkpoint[f"{prefix}{name}_proj.weight"] * gain / divisor[:, None]))
        if f"{prefix}{name}_proj.bias" in checkpoint:
            linear.bias = checkpoint[f"{prefix}{name}_proj.bias"] / divisor
    _fill_writer(spec.linear_1, down * shrink, checkpoint, f"{prefix}down_proj.bias")


def _fill_ends(decoder: Any, checkpoint: Checkpoint) -> None:
    embeddings = checkpoint["model.embed_tokens.weight"]
    head = checkpoint["lm_head.weight"] if "lm_head.weight" in checkpoint else embeddings  # noqa: SIM401
    _quantize_into(decoder.embeddings, rotate(embeddings), multiplied=False)
    _quantize_into(decoder.projection, rotate(head * _take_gain(decoder.layer_norm, checkpoint["model.norm.weight"])))


def _fill_writer(spec: Any, weight: Floats, checkpoint: Checkpoint, bias: str) -> None:
    """A layer that adds to the residual stream, so its outputs are what is rotated."""
    _quantize_into(spec, rotate(weight.T).T)
    if bias in checkpoint:
        spec.bias = rotate(checkpoint[bias])


def _take_gain(norm: Any, gain: Floats) -> Floats:
    """A norm commutes with a rotation only without its gain, which moves into the layers that read it."""
    norm.gamma = np.ones_like(gain)
    return gain


def _quantize_into(spec: Any, weight: Floats, multiplied: bool = True) -> None:
    # Done here, layer by layer, because CTranslate2's own pass needs the whole model in float32 at once.
    peaks = np.maximum(np.abs(weight).max(axis=1), largest_pairs(weight) if multiplied else 0)
    spec.weight_scale = 127 / np.maximum(peaks, np.float32(1e-20))
    spec.weight = np.rint(weight * spec.weight_scale[:, None]).astype(np.int8, order="C")
