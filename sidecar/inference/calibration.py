"""Reads a few conversations through a checkpoint in float32, a layer at a time, to see which channels run large."""

import numpy as np
import yaml

from sidecar.inference.chat_format import ChatFormat
from sidecar.inference.checkpoint import Checkpoint
from sidecar.inference.engine import Floats, Message
from sidecar.paths import CONFIGS

_MOST_TOKENS = 256


class Calibration:
    def __init__(self, checkpoint: Checkpoint, chat_format: ChatFormat) -> None:
        self._checkpoint, self._config = checkpoint, checkpoint.config
        sequences = []
        for system, *lines in yaml.safe_load((CONFIGS / "calibration.yaml").read_bytes()):
            turns = [Message("assistant" if index % 2 else "user", line) for index, line in enumerate(lines)]
            sequences.append(chat_format.encode(chat_format.render([Message("system", system), *turns]))[:_MOST_TOKENS])
        self._ends = np.cumsum([len(tokens) for tokens in sequences])
        self._stream = checkpoint["model.embed_tokens.weight"][np.concatenate(sequences)]

    def channel_sizes(self, layer: str) -> Floats:
        """Runs the next layer. Returns how near to its token's peak each inner feed-forward channel tends to come."""
        self._stream += self._attention(self._norm(self._stream, f"{layer}input_layernorm"), f"{layer}self_attn.")
        normed = self._norm(self._stream, f"{layer}post_attention_layernorm")
        gate, up = (self._linear(normed, f"{layer}mlp.{name}_proj") for name in ("gate", "up"))
        inner = gate * (1 + np.tanh(gate / 2)) / 2 * up
        self._stream += self._linear(inner, f"{layer}mlp.down_proj")
        moments = np.mean(np.square(np.square(inner / np.abs(inner).max(axis=1, keepdims=True))), axis=0)
        # A channel that these few lines left quiet may not be quiet on others.
        return np.asarray((moments + np.median(moments) / 2) ** 0.25, np.float32)

    def _attention(self, normed: Floats, scope: str) -> Floats:
        size, group = self._config.head_size, self._config.num_attention_heads // self._config.kv_heads
        query, key, value = (self._linear(normed, f"{scope}{n}_proj").reshape(len(normed), -1, size) for n in "qkv")
        if f"{scope}q_norm.weight" in self._checkpoint:
            query, key = self._norm(query, f"{scope}q_norm"), self._norm(key, f"{scope}k_norm")
        parts = (query, key.repeat(group, axis=1), value.repeat(group, axis=1))
        by_sequence = zip(*(np.split(part.swapaxes(0, 1), self._ends[:-1], axis=1) for part in parts), strict=True)
        attended = np.concatenate([self._attend(*sequence) for sequence in by_sequence], axis=1)
        return self._linear(attended.swapaxes(0, 1).reshape(len(normed), -1), f"{scope}o_proj")

    def _attend(self, query: Floats, key: Floats, value: Floats) -> Floats:
        _, length, size = query.shape
        # Long-context scaling of the frequencies is left out: at these lengths it changes next to nothing.
        angles = np.outer(np.arange(length), self._config.rope["rope_theta"] ** (-np.arange(0, size, 2) / size))
        cos, sin = (np.tile(turn(angles), 2).astype(np.float32) for turn in (np.cos, np.sin))
        query, key = (
            x * cos + np.concatenate([-x[..., size // 2 :], x[..., : size // 2]], -1) * sin for x in (query, key)
        )
        scores = query @ key.swapaxes(1, 2) * size**-0.5 + np.triu(np.full((length, length), -np.inf, np.float32), 1)
        weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(weights @ value / weights.sum(axis=-1, keepdims=True))

    def _norm(self, rows: Floats, name: str) -> Floats:
        spread = np.sqrt(np.mean(np.square(rows), axis=-1, keepdims=True) + self._config.rms_norm_eps)
        return np.asarray(rows / spread * self._checkpoint[f"{name}.weight"])

    def _linear(self, rows: Floats, name: str) -> Floats:
        product = rows @ self._checkpoint[f"{name}.weight"].T
        return product + self._checkpoint[f"{name}.bias"] if f"{name}.bias" in self._checkpoint else product
