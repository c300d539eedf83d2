"""Builds ONNX graphs of a decoder whose weights stay where they are in CTranslate2's file."""

import re

import numpy as np

from sidecar.inference.engine import Floats
from sidecar.inference.graph import MICROSOFT, Graph
from sidecar.inference.model_file import ModelFile

MAX_POSITIONS = 8192
_ATTENTION = "decoder/layer_0/self_attention"
_LLAMA3_SCALING = 2
# Activations are rounded to this many levels either side of zero. Where products can overflow (see `may_overflow`),
# clipping them does more harm than coarser levels do.
_LEVELS, _LEVELS_WITH_HEADROOM = 127, 90
_KNOWN_TENSOR = re.compile(
    r"decoder/(embeddings|projection|layer_norm|layer_\d+/(self_attention|ffn)/(linear_[01](_noact)?|(layer|q|k)_norm))"
    r"/(weight|weight_scale|bias|gamma)"
)


def unsupported_because(file: ModelFile) -> str:
    """Why these graphs would not compute what CTranslate2 does with the file, or nothing."""
    tensors = [name for name, variable in file.variables.items() if variable.shape]
    if any(file.variables[name].dtype != np.int8 for name in tensors if name.endswith("/weight")):
        return "its weights are not int8"
    llama_like = (
        all(_KNOWN_TENSOR.fullmatch(name) for name in tensors)
        and "decoder/layer_0/ffn/linear_0_noact/weight" in file
        and file.setting("decoder/activation", 0) == 2  # SiLU
        and not file.setting("decoder/scale_embeddings", 1)
        and not file.setting(f"{_ATTENTION}/rotary_interleave", 1)
        and not file.setting(f"{_ATTENTION}/sliding_window", 0)
        and file.setting(f"{_ATTENTION}/rotary_dim", -1) in (0, file.kv_shape[1])
        and file.setting(f"{_ATTENTION}/rotary_scaling_type", _LLAMA3_SCALING) == _LLAMA3_SCALING
    )
    return "" if llama_like else "it is not of the Llama, Qwen2 or Qwen3 family"


def rotary_tables(file: ModelFile) -> tuple[Floats, Floats]:
    size = file.kv_shape[1]
    frequencies = file.setting(f"{_ATTENTION}/rotary_base", 10000) ** (-np.arange(0, size, 2) / size)
    if f"{_ATTENTION}/rotary_scaling_type" in file:
        low, high, factor = (
            file[f"{_ATTENTION}/rotary_{name}_factor"] for name in ("low_freq", "high_freq", "scaling")
        )
        turns = file[f"{_ATTENTION}/original_max_position_embeddings"] * frequencies / (2 * np.pi)
        unscaled = np.clip((turns - low) / (high - low), 0, 1)
        frequencies = frequencies * (unscaled + (1 - unscaled) / factor)
    angles = np.outer(np.arange(MAX_POSITIONS), frequencies)
    return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


class SaturationProbe(Graph):
    """The largest `product` of 64 pairs that there can be. It comes out smaller where the processor clips."""

    EXACT = 64 * 255 * 127

    def __init__(self) -> None:
        super().__init__()
        activations, weights = (
            self.input("activations", np.uint8, [2, 64]),
            self.constant(np.full((64, 16), 127), np.int8),
        )
        self.output(self.op("MatMulInteger", activations, weights, outputs=["product"]), np.int32)


class _Attending(Graph):
    """Attention number N reads `key_N` and `value_N`, and updates them in place as `new_key_N` and `new_value_N`."""

    def __init__(self, file: ModelFile) -> None:
        super().__init__()
        self._heads = int(file["decoder/num_heads"])
        self._kv_heads, self._head_size = file.kv_shape
        self._qkv_width = (self._heads + 2 * self._kv_heads) * self._head_size
        self._rotary = [self.input(name, np.float32, [MAX_POSITIONS, self._head_size // 2]) for name in ("cos", "sin")]

    def _place(self, row: int) -> list[str]:
        return [self.input(f"last_position_{row}", np.int32, [1]), self.input(f"length_{row}", np.int32, [])]

    def _attend(self, qkv: str, number: int, place: list[str]) -> str:
        shape: list[int | str] = [1, self._kv_heads, f"capacity_{number}", self._head_size]
        past = [self.input(f"{kind}_{number}", np.float32, shape) for kind in ("key", "value")]
        for name in past:
            self.output(f"new_{name}")
        attended = self.op(
            "GroupQueryAttention",
            *(self.op("Unsqueeze", qkv, self.constant([0], np.int64)), "", "", *past, *place, *self._rotary),
            outputs=[f"attended_{number}", *(f"new_{name}" for name in past)],
            domain=MICROSOFT,
            num_heads=self._heads,
            kv_num_heads=self._kv_heads,
            do_rotary=1,
        )
        return self.op("Flatten", attended, axis=2)


class OthersGraph(_Attending):
    """Any one layer's attention for the sequences after the first in a pass. It has no weights."""

    def __init__(self, file: ModelFile, count: int) -> None:
        super().__init__(file)
        parts = [f"qkv_{number}" for number in range(count)]
        qkv = self.input("qkv", np.float32, ["tokens", self._qkv_width])
        self.op("Split", qkv, self.input("sizes", np.int64, [count]), outputs=parts)
        attended = [self._attend(part, number, self._place(number + 1)) for number, part in enumerate(parts)]
        self.output(self.op("Concat", *attended, axis=0, outputs=["others"]))


class StageGraph(_Attending):
    """Some consecutive layers, from the first one's attention up to the next layer's, or up to the logits.

    `stream` holds the tokens of every sequence in a pass, end to end, so the weights are read once for them all.
    onnxruntime's attention takes several new tokens for one sequence only: the first sequence's is computed here,
    and that of the `others` is handed in. So only stages of one layer can carry several sequences.
    """

    def __init__(self, file: ModelFile, layers: range, epsilon: float, saturates: bool) -> None:
        """With no layers, it is only the way into layer 0's attention."""
        super().__init__(file)
        self._file, self._epsilon = file, epsilon
        self._levels = _LEVELS_WITH_HEADROOM if saturates else _LEVELS
        stream = self.input("stream", np.float32, ["tokens", file.variables["decoder/projection/weight"].shape[1]])
        place = self._place(0)
        for number, layer in enumerate(layers):
            if not number:
                others = self.input("others", np.float32, ["other", self._heads * self._head_size])
                own = self._attend(self.input("qkv", np.float32, ["own", self._qkv_width]), number, place)
                attended = self.op("Concat", own, others, axis=0)
            else:
                attended = self._attend(self._qkv(stream, layer), number, place)
            if layer == file.layers - 1:
                # Nothing reads the other positions after the last attention.
                wanted = self.input("wanted", np.int64, ["kept"])
                stream, attended = (self.op("Gather", tensor, wanted, axis=0) for tensor in (stream, attended))
            (written,) = self._linear(attended, f"decoder/layer_{layer}/self_attention/linear_1")
            stream = self.op("Add", stream, written)
            stream = self.op("Add", stream, self._feed_forward(stream, f"decoder/layer_{layer}/ffn"))
        if layers.stop < file.layers:
            result = self._qkv(stream, layers.stop)
        else:
            (result,) = self._linear(self._norm(stream, "decoder/layer_norm"), "decoder/projection")
        for name, tensor in (("new_stream", stream), ("result", result)):
            self.output(self.op("Identity", tensor, outputs=[name]))

    def _qkv(self, stream: str, layer: int) -> str:
        scope = f"decoder/layer_{layer}/self_attention"
        (packed,) = self._linear(self._norm(stream, f"{scope}/layer_norm"), f"{scope}/linear_0")
        if f"{scope}/q_norm/gamma" not in self._file:
            return packed
        parts = [f"{scope}/{name}" for name in "qkv"]
        widths = np.array([self._heads, self._kv_heads, self._kv_heads]) * self._head_size
        self.op("Split", packed, self.constant(widths, np.int64), outputs=parts, axis=1)
        for index, name in enumerate("qk"):
            heads = self.op("Reshape", parts[index], self.constant([0, -1, self._head_size], np.int64))
            parts[index] = self.op("Flatten", self._norm(heads, f"{scope}/{name}_norm"), axis=1)
        return self.op("Concat", *parts, axis=1)

    def _feed_forward(self, stream: str, scope: str) -> str:
        gate, up = self._linear(
            self._norm(stream, f"{scope}/layer_norm"), f"{scope}/linear_0", f"{scope}/linear_0_noact"
        )
        activated = self.op("QuickGelu", gate, domain=MICROSOFT, alpha=1.0)  # SiLU, in one kernel
        # These activations are nearly all close to zero: they need every level, and cannot overflow.
        return self._linear(self.op("Mul", activated, up), f"{scope}/linear_1", levels=_LEVELS)[0]

    def _norm(self, tensor: str, scope: str) -> str:
        gain = self.constant(self._file[f"{scope}/gamma"], np.float32)
        return self.op("SimplifiedLayerNormalization", tensor, gain, axis=-1, epsilon=self._epsilon)

    def _linear(self, tensor: str, *scopes: str, levels: int = 0) -> list[str]:
        """Each token is quantized on its own scale, so a result does not depend on what else is in the pass."""
        peak = self.op("ReduceMax", self.op("Abs", tensor), self.constant([1], np.int64))
        levels = levels or self._levels
        step, zero = self.constant(1 / levels, np.float32), self.constant(levels, np.uint8)
        quantized = self.op("QuantizeLinear", self.op("Div", tensor, peak), step, zero)
        results = []
        for scope in scopes:
            stored = self._file.variables[f"{scope}/weight"]
            weight = self.external(self._file.path.name, stored.offset, np.int8, stored.shape)
            steps = self.constant(1 / self._file[f"{scope}/weight_scale"], np.float32)
            zeros = self.constant(np.zeros(stored.shape[0], np.int8))
            # QGemm transposes while it packs, three times faster than folding a Transpose node.
            product = self.op("QGemm", quantized, step, zero, weight, steps, zeros, domain=MICROSOFT, transB=1)
            result = self.op("Mul", product, peak)
            if f"{scope}/bias" in self._file:
                result = self.op("Add", result, self.constant(self._file[f"{scope}/bias"], np.float32))
            results.append(result)
        return results
