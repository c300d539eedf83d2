"""Builds ONNX graphs for a BERT sentence embedder straight from its safetensors, with int8 weights."""

import hashlib
import json
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401  (lets safetensors read bfloat16)
import msgspec
import numpy as np
import numpy.typing as npt
from safetensors import safe_open

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.embedder import MANIFEST, Manifest
from sidecar.inference.embedder_tokens import convert_tokenizer
from sidecar.inference.graph import MICROSOFT, Graph

SOURCE_FILES = ["config.json", "tokenizer.json", "model.safetensors", "1_Pooling/config.json"]
WEIGHTS = "weights.bin"
# Weights on a page boundary are mapped, not read, so only the rows of the word table that are used take memory.
ALIGNMENT = 65536


def convert_embedder(source: Path, folder: Path) -> None:
    config = _read_config(source)
    with (folder / WEIGHTS).open("wb") as file:
        weights = _Weights(source / "model.safetensors", file)
        for device in ("cpu", "gpu"):
            graph = _Encoder(weights, config, integer_products=device == "cpu").build()
            (folder / f"{device}.onnx").write_bytes(graph.serialized())
    convert_tokenizer(source, folder)
    with (folder / WEIGHTS).open("rb") as written:
        identity = hashlib.file_digest(written, "sha256").hexdigest()[:16]
    (folder / MANIFEST).write_bytes(msgspec.json.encode(Manifest(identity, config["hidden_size"])))


def _read_config(source: Path) -> dict[str, Any]:
    def refuse(cause: str) -> TownsfolkError:
        return TownsfolkError(
            ErrorCode.MODEL_FAILED,
            f"{source} cannot be an embedder: {cause}. It must be a BERT sentence model in safetensors.",
        )

    *required, pooling = (source / name for name in SOURCE_FILES)
    if missing := [path.name for path in required if not path.is_file()]:
        raise refuse(f"it has no {' or '.join(missing)}")
    config: dict[str, Any] = json.loads(required[0].read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise refuse(f"it is `{config.get('model_type')}` with `{config.get('hidden_act')}`")
    config["first_token"] = pooling.is_file() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")
    return config


class _Weights:
    """Writes each quantized matrix once, for both graphs to point at."""

    def __init__(self, source: Path, file: BinaryIO) -> None:
        tensors: Any = safe_open(source, "numpy")
        self._source = tensors
        self._prefix = "bert." if "bert.embeddings.LayerNorm.weight" in self._source.keys() else ""  # noqa: SIM118
        self._file = file
        self._written: dict[str, tuple[int, tuple[int, ...], npt.NDArray[np.float32]]] = {}

    def read(self, name: str) -> npt.NDArray[np.float32]:
        return np.asarray(self._source.get_tensor(self._prefix + name), np.float32)

    def quantized(self, graph: Graph, name: str, transpose: bool) -> tuple[str, str]:
        """The int8 matrix and the scale of each of its source's rows."""
        if name not in self._written:
            matrix = self.read(name)
            scales = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-12) / 127
            matrix /= scales[:, None]
            values = np.rint(matrix, out=matrix).astype(np.int8)
            values = values.T if transpose else values
            self._file.write(bytes(-self._file.tell() % ALIGNMENT))
            self._written[name] = self._file.tell(), values.shape, scales
            self._file.write(values.tobytes())
        offset, shape, scales = self._written[name]
        return graph.external(WEIGHTS, offset, np.int8, shape), graph.constant(scales if transpose else scales[:, None])


class _Encoder:
    """One text at a time, so there is no padding and no mask. CUDA has no integer product, so it gets floats."""

    def __init__(self, weights: _Weights, config: dict[str, Any], integer_products: bool) -> None:
        self._graph = Graph()
        self._weights = weights
        self._config = config
        self._integer_products = integer_products

    def build(self) -> Graph:
        graph = self._graph
        stream = self._embeddings(graph.input("tokens", np.int64, [1, "length"]))
        for layer in range(self._config["num_hidden_layers"]):
            stream = self._layer(stream, f"encoder.layer.{layer}")
        if self._config["first_token"]:
            pooled = graph.op("Gather", stream, graph.constant(0, np.int64), axis=1)
        else:
            pooled = graph.op("ReduceMean", stream, graph.constant([1], np.int64), keepdims=0)
        graph.output(graph.op("Div", pooled, graph.op("ReduceL2", pooled), outputs=["vector"]))
        return graph

    def _embeddings(self, tokens: str) -> str:
        graph, read = self._graph, self._weights.read
        table, scales = self._weights.quantized(graph, "embeddings.word_embeddings.weight", transpose=False)
        words = graph.op("Cast", graph.op("Gather", table, tokens), to=1)
        words = graph.op("Mul", words, graph.op("Gather", scales, tokens))
        places = read("embeddings.position_embeddings.weight") + read("embeddings.token_type_embeddings.weight")[0]
        length = graph.op("Shape", tokens, start=1)
        used = graph.op("Slice", graph.constant(places), graph.constant([0], np.int64), length)
        return self._add_and_normalize(words, used, "embeddings")

    def _layer(self, stream: str, name: str) -> str:
        graph = self._graph
        projections = [self._linear(stream, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        attended = graph.op("MultiHeadAttention", *projections, num_heads=heads, domain=MICROSOFT)
        attended = self._linear(attended, f"{name}.attention.output.dense")
        stream = self._add_and_normalize(stream, attended, f"{name}.attention.output")
        widened = graph.op("Gelu", self._linear(stream, f"{name}.intermediate.dense"))
        return self._add_and_normalize(stream, self._linear(widened, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, source: str, name: str) -> str:
        graph = self._graph
        matrix, scales = self._weights.quantized(graph, f"{name}.weight", transpose=True)
        if self._integer_products:
            # The product takes one scale for all tokens, so each is brought to the same range first.
            peaks = graph.op("ReduceMax", graph.op("Abs", source), graph.constant([-1], np.int64))
            levelled, zero = graph.op("Div", source, peaks), graph.constant(0, np.int8)
            product = graph.op("DynamicQuantizeMatMul", levelled, matrix, scales, zero, domain=MICROSOFT)
            product = graph.op("Mul", product, peaks)
        else:
            product = graph.op("MatMul", source, graph.op("Mul", graph.op("Cast", matrix, to=1), scales))
        return graph.op("Add", product, graph.constant(self._weights.read(f"{name}.bias")))

    def _add_and_normalize(self, stream: str, change: str, name: str) -> str:
        graph = self._graph
        gain, bias = (graph.constant(self._weights.read(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
        total = graph.op("Add", stream, change)
        return graph.op("LayerNormalization", total, gain, bias, epsilon=self._config["layer_norm_eps"])
