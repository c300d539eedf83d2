"""Runs passes of one model in onnxruntime on the CPU, over keys and values that the caller holds."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from sidecar.inference.catalog import WEIGHTS
from sidecar.inference.decoder_graph import StageGraph, rotary_tables
from sidecar.inference.engine import Floats, Poll
from sidecar.inference.kv_cache import Block, KvCache
from sidecar.inference.model_file import ModelFile

# The model is a chain of sessions. Creating one holds the GIL, so a small one lets `hello` and `status` through
# while loading, and the gaps between them are where a pass can be interrupted.
_STAGE_BYTES = 160_000_000
_CHUNK_TOKENS = 128
_SHARED_ARENA = onnxruntime.OrtMemoryInfo(
    "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
)
onnxruntime.create_and_register_allocator(_SHARED_ARENA, None)


class Decoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self.file = file = ModelFile(folder / WEIGHTS)
        epsilon = json.loads((folder / "config.json").read_bytes()).get("layer_norm_epsilon") or 1e-6
        layer_bytes = sum(variable.size for name, variable in file.variables.items() if "/layer_0/" in name)
        layers, step = file.layers, max(1, _STAGE_BYTES // layer_bytes)
        self._layers = [range(start, min(start + step, layers)) for start in range(0, layers, step)]
        self._sessions = [_session(StageGraph(file, group, epsilon), file.path, threads) for group in self._layers]
        self._cos, self._sin = rotary_tables(file)
        self._embeddings = file["decoder/embeddings/weight"]
        self._embedding_scales = file["decoder/embeddings/weight_scale"][:, None]

    def new_cache(self, budget_tokens: int) -> KvCache:
        return KvCache(self.file.layers, *self.file.kv_shape, budget_tokens)

    def read(self, block: Block, row: int, tokens: Sequence[int], poll: Poll, wanted: int = 1) -> Floats:
        """Brings a row that holds a start of `tokens` up to their end. Returns the last `wanted` positions' logits."""
        held = block.tokens[row]
        del held[len(tokens) - wanted :]
        while True:
            left = len(tokens) - len(held)
            # Even chunks, so that the last is never a few tokens that pay for a whole pass.
            size = -(-left // -(-left // _CHUNK_TOKENS))
            chunk = tokens[len(held) : len(held) + size]
            logits = self._pass(block, range(row, row + 1), [chunk], wanted if size == left else 1, poll)
            held.extend(chunk)
            if size == left:
                return np.asarray(logits[0])

    def step(self, block: Block, tokens: dict[int, int], poll: Poll) -> dict[int, Floats]:
        """Adds one token to each of some rows, in one pass. A row in between computes a token that is not kept."""
        rows = range(min(tokens), max(tokens) + 1)
        logits = self._pass(block, rows, [[tokens.get(row, 0)] for row in rows], 1, poll)
        for row, token in tokens.items():
            block.tokens[row].append(token)
        return {row: logits[row - rows.start, 0] for row in tokens}

    def _pass(self, block: Block, rows: range, tokens: Sequence[Sequence[int]], wanted: int, poll: Poll) -> Floats:
        ids = np.array(tokens)
        count = ids.shape[1]
        last_positions = np.array([len(block.tokens[row]) + count - 1 for row in rows], np.int32)
        length = np.array(last_positions.max() + 1, np.int32)
        stream = onnxruntime.OrtValue.ortvalue_from_numpy(self._embeddings[ids] / self._embedding_scales[ids])
        bindings = self._bindings(block, rows)
        positions = np.arange(count - wanted, count, dtype=np.int64)
        bindings[-1].bind_cpu_input("wanted", positions)
        for session, binding in zip(self._sessions, bindings, strict=True):
            poll()
            binding.bind_ortvalue_input("stream", stream)
            binding.bind_cpu_input("last_positions", last_positions)
            binding.bind_cpu_input("length", length)
            binding.bind_output("result")
            session.run_with_iobinding(binding)
            stream = binding.get_outputs()[0]
        return np.array(stream.numpy())

    def _bindings(self, block: Block, rows: range) -> list[Any]:
        if rows not in block.bindings:
            block.bindings = {
                rows: [self._bind(*stage, block, rows) for stage in zip(self._sessions, self._layers, strict=True)]
            }
        return list(block.bindings[rows])

    def _bind(self, session: Any, layers: range, block: Block, rows: range) -> Any:
        binding = session.io_binding()
        binding.bind_output("result")
        binding.bind_cpu_input("cos", self._cos)
        binding.bind_cpu_input("sin", self._sin)
        for layer in layers:
            for kind, buffer in zip(("key", "value"), block.array[layer, :, rows.start : rows.stop], strict=True):
                place = ("cpu", 0, np.float32, buffer.shape, buffer.ctypes.data)
                binding.bind_input(f"{kind}_{layer}", *place)
                binding.bind_output(f"new_{kind}_{layer}", *place)
        return binding


def _session(graph: StageGraph, weights: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights.parent))
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
    return onnxruntime.InferenceSession(graph.model().SerializeToString(), options, ["CPUExecutionProvider"])
