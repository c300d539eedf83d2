"""Runs passes of one model in onnxruntime on the CPU, over keys and values that the caller holds."""

import json
import weakref
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from sidecar.inference.catalog import WEIGHTS
from sidecar.inference.decoder_graph import MAX_POSITIONS, OthersGraph, SaturationProbe, StageGraph, rotary_tables
from sidecar.inference.engine import EngineError, Floats, Poll
from sidecar.inference.graph import Graph
from sidecar.inference.kv_cache import Block, KvCache
from sidecar.inference.model_file import ModelFile

_PASS_TOKENS = 128  # the most of one sequence in a pass, which is the most work that an interruption can waste
_DRAFT_PASS_TOKENS = 48  # such a pass cannot be interrupted at all
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    None,
)


class Reading(NamedTuple):
    """Brings a block that holds a start of `tokens` up to their end, for the logits of the last `wanted` of them."""

    block: Block
    tokens: Sequence[int]
    wanted: int = 1
    # Attention over one token takes another kernel, whose rounding differs. Longer passes give the same bits however
    # a prompt was cut up, so an exact reading is never shorter than two, and a seed repeats whatever was cached.
    exact: bool = True


class Session:
    """A graph, with its inputs and outputs bound."""

    def __init__(self, graph: Graph, folder: Path, threads: int, outputs: Sequence[str]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(folder))
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        self._session = onnxruntime.InferenceSession(graph.serialized(), options, ["CPUExecutionProvider"])
        self._inputs = {each.name for each in self._session.get_inputs()}
        self._outputs = outputs
        self._bindings: dict[int, tuple[list[weakref.ref[Block]], Any]] = {}

    def run(self, caches: Sequence[tuple[Block, int]], inputs: Mapping[str, np.ndarray]) -> list[Floats]:
        """`caches` has a block and a layer for each attention in the graph."""
        binding = self._binding_for(caches)
        for name in self._inputs.intersection(inputs):
            binding.bind_cpu_input(name, inputs[name])
        for name in self._outputs:
            binding.bind_output(name)
        self._session.run_with_iobinding(binding)
        values = binding.get_outputs_as_ortvaluevector()
        return [values[index].numpy() for index in range(len(self._outputs))]

    def _binding_for(self, caches: Sequence[tuple[Block, int]]) -> Any:
        """Binding is slow beside a small pass, so the last one made for each layer is kept."""
        blocks, first_layer = [weakref.ref(block) for block, _ in caches], caches[0][1] if caches else 0
        if first_layer not in self._bindings or self._bindings[first_layer][0] != blocks:
            binding = self._session.io_binding()
            for name in self._outputs:
                binding.bind_output(name)
            for number, (block, layer) in enumerate(caches):
                for kind, buffer in zip(("key", "value"), block.array[layer], strict=True):
                    place = ("cpu", 0, np.float32, buffer.shape, buffer.ctypes.data)
                    binding.bind_input(f"{kind}_{number}", *place)
                    binding.bind_output(f"new_{kind}_{number}", *place)
            self._bindings[first_layer] = blocks, binding
        return self._bindings[first_layer][1]


def processor_clips() -> bool:
    probe = Session(SaturationProbe(), Path(), 1, ("product",))
    return bool(probe.run([], {"activations": np.full((2, 64), 255, np.uint8)})[0].min() < SaturationProbe.EXACT)


class Decoder:
    """A chain of sessions, one for each layer.

    Between them a pass can be interrupted and several sequences can attend apart. Creating a session holds the GIL,
    so small ones also let `hello` and `status` through while the model loads. A `draft` model needs none of that,
    and is faster in one piece. If it speaks as well, its sequences take turns.
    """

    def __init__(self, folder: Path, threads: int, draft: bool = False, poll: Poll = lambda: None) -> None:
        self.file = file = ModelFile(folder / WEIGHTS)
        epsilon = json.loads((folder / "config.json").read_bytes()).get("layer_norm_epsilon") or 1e-6
        saturates = file.may_overflow and processor_clips()
        groups = [range(file.layers)] if draft else [range(layer, layer + 1) for layer in range(file.layers)]
        self._is_draft = draft
        self._stages: list[tuple[range, Session]] = []
        for layers in (range(0), *groups):
            poll()
            graph = StageGraph(file, layers, epsilon, saturates)
            self._stages.append((layers, Session(graph, file.path.parent, threads, ("new_stream", "result"))))
        self._others = cache(lambda count: Session(OthersGraph(file, count), folder, threads, ("others",)))
        self._rotary = dict(zip(("cos", "sin"), rotary_tables(file), strict=True))
        self._embeddings = file["decoder/embeddings/weight"]
        self._embedding_scales = file["decoder/embeddings/weight_scale"][:, None]
        self._attended_width = file.variables["decoder/layer_0/self_attention/linear_1/weight"].shape[1]

    def new_cache(self, budget_tokens: int) -> KvCache:
        return KvCache(self.file.layers, *self.file.kv_shape, budget_tokens)

    def read(self, readings: Sequence[Reading], poll: Poll) -> list[Floats]:
        most = _DRAFT_PASS_TOKENS if self._is_draft else _PASS_TOKENS
        for block, tokens, wanted, exact in readings:
            if len(tokens) > MAX_POSITIONS:
                raise EngineError(f"the prompt has {len(tokens)} tokens, and {MAX_POSITIONS} is the most", final=True)
            del block.tokens[max(0, len(tokens) - max(wanted, 2 if exact else 1)) :]
            while (left := len(tokens) - len(block.tokens)) > most:
                # Even chunks, so that the last is never a few tokens that pay for a whole pass.
                size = left // -(-left // most)
                self._pass([Reading(block, tokens[: len(block.tokens) + size])], poll)
        logits: list[Floats] = []
        while waiting := readings[len(logits) :]:
            sizes = np.cumsum([len(each.tokens) - len(each.block.tokens) for each in waiting])
            together = 1 if self._is_draft else int(np.searchsorted(sizes, 2 * most, "right"))
            logits += self._pass(waiting[:together], poll)
        return logits

    def _pass(self, readings: Sequence[Reading], poll: Poll) -> list[Floats]:
        first, *rest = (each.block for each in readings)
        new = [each.tokens[len(each.block.tokens) :] for each in readings]
        ids, own = np.concatenate(new), len(new[0])
        inputs = self._positions(readings, [len(tokens) for tokens in new])
        stream = result = self._embeddings[ids] / self._embedding_scales[ids]
        others = np.empty((0, self._attended_width), np.float32)
        for layers, stage in self._stages:
            poll()
            if rest and layers:
                caches = [(block, layers.start) for block in rest]
                (others,) = self._others(len(rest)).run(caches, inputs | {"qkv": result[own:]})
            caches = [(first, layer) for layer in layers]
            stream, result = stage.run(caches, inputs | {"stream": stream, "qkv": result[:own], "others": others})
        for reading, tokens in zip(readings, new, strict=True):
            reading.block.extend(tokens)
        return np.split(result, np.cumsum([each.wanted for each in readings[:-1]], dtype=int))

    def _positions(self, readings: Sequence[Reading], sizes: list[int]) -> dict[str, np.ndarray]:
        wanted = [np.arange(end - each.wanted, end) for each, end in zip(readings, np.cumsum(sizes), strict=True)]
        inputs = {"wanted": np.concatenate(wanted), "sizes": np.array(sizes[1:], np.int64), **self._rotary}
        for row, reading in enumerate(readings):
            inputs[f"length_{row}"] = np.array(len(reading.tokens), np.int32)
            inputs[f"last_position_{row}"] = np.array([len(reading.tokens) - 1], np.int32)
        return inputs
