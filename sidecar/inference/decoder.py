"""Runs passes of one model in onnxruntime on the CPU, over keys and values that the caller holds."""

import json
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from sidecar.inference.catalog import WEIGHTS
from sidecar.inference.decoder_graph import AttentionGraph, StageGraph, rotary_tables
from sidecar.inference.engine import Floats, Poll
from sidecar.inference.graph import Graph
from sidecar.inference.kv_cache import Block, KvCache
from sidecar.inference.model_file import ModelFile

_PASS_TOKENS = 128  # the most of one sequence in a pass, which is the most work that an interruption can waste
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
        self._session = onnxruntime.InferenceSession(
            graph.model().SerializeToString(), options, ["CPUExecutionProvider"]
        )
        self._binding = self._session.io_binding()
        self._inputs = {each.name for each in self._session.get_inputs()}
        self._outputs = outputs
        self._bound: tuple[weakref.ref[Block], range] | None = None
        self._bind_outputs()

    def attend_to(self, block: Block, layers: range, first_name: int) -> None:
        if self._bound != (weakref.ref(block), layers):
            self._bound = weakref.ref(block), layers
            for number, layer in enumerate(layers, first_name):
                for kind, buffer in zip(("key", "value"), block.array[layer], strict=True):
                    place = ("cpu", 0, np.float32, buffer.shape, buffer.ctypes.data)
                    self._binding.bind_input(f"{kind}_{number}", *place)
                    self._binding.bind_output(f"new_{kind}_{number}", *place)

    def run(self, **inputs: np.ndarray) -> list[Floats]:
        for name in self._inputs.intersection(inputs):
            self._binding.bind_cpu_input(name, inputs[name])
        self._session.run_with_iobinding(self._binding)
        values = self._binding.get_outputs_as_ortvaluevector()
        results = [values[index].numpy() for index in range(len(self._outputs))]
        self._bind_outputs()
        return results

    def _bind_outputs(self) -> None:
        for name in self._outputs:
            self._binding.bind_output(name)


class Decoder:
    """A chain of sessions, one for each layer.

    Between them a pass can be interrupted and several sequences can attend apart. Creating a session holds the GIL,
    so small ones also let `hello` and `status` through while the model loads. A `draft` model needs none of that,
    and is faster in one piece.
    """

    def __init__(self, folder: Path, threads: int, draft: bool = False) -> None:
        self.file = file = ModelFile(folder / WEIGHTS)
        epsilon = json.loads((folder / "config.json").read_bytes()).get("layer_norm_epsilon") or 1e-6
        groups = [range(file.layers)] if draft else [range(layer, layer + 1) for layer in range(file.layers)]
        self._stages = [
            (layers, Session(StageGraph(file, layers, epsilon), file.path.parent, threads, ("new_stream", "result")))
            for layers in (range(0), *groups)
        ]
        self._attention = Session(AttentionGraph(file).alone(), folder, threads, ("attended",))
        self._rotary = dict(zip(("cos", "sin"), rotary_tables(file), strict=True))
        self._embeddings = file["decoder/embeddings/weight"]
        self._embedding_scales = file["decoder/embeddings/weight_scale"][:, None]
        self._attended_width = file.variables["decoder/layer_0/self_attention/linear_1/weight"].shape[1]

    def new_cache(self, budget_tokens: int) -> KvCache:
        return KvCache(self.file.layers, *self.file.kv_shape, budget_tokens)

    def read(self, readings: Sequence[Reading], poll: Poll) -> list[Floats]:
        for block, tokens, wanted, exact in readings:
            del block.tokens[max(0, len(tokens) - max(wanted, 2 if exact else 1)) :]
            while (left := len(tokens) - len(block.tokens)) > _PASS_TOKENS:
                # Even chunks, so that the last is never a few tokens that pay for a whole pass.
                size = left // -(-left // _PASS_TOKENS)
                self._pass([Reading(block, tokens[: len(block.tokens) + size])], poll)
        return self._pass(readings, poll)

    def _pass(self, readings: Sequence[Reading], poll: Poll) -> list[Floats]:
        new = [each.tokens[len(each.block.tokens) :] for each in readings]
        ends = np.cumsum([len(tokens) for tokens in new])
        ids = np.concatenate(new)
        wanted = np.concatenate([np.arange(end - each.wanted, end) for each, end in zip(readings, ends, strict=True)])
        places = [self._place(len(each.tokens)) for each in readings]
        others = np.empty((ends[-1] - ends[0], self._attended_width), np.float32)
        stream = result = self._embeddings[ids] / self._embedding_scales[ids]
        for layers, stage in self._stages:
            poll()
            for row in range(1, len(readings)) if layers else ():
                self._attention.attend_to(readings[row].block, layers, 0)
                (attended,) = self._attention.run(qkv=result[ends[row - 1] : ends[row]], **places[row])
                others[ends[row - 1] - ends[0] : ends[row] - ends[0]] = attended
            stage.attend_to(readings[0].block, layers, layers.start)
            stream, result = stage.run(stream=stream, qkv=result[: ends[0]], others=others, wanted=wanted, **places[0])
        for reading, tokens in zip(readings, new, strict=True):
            reading.block.extend(tokens)
        return np.split(result, np.cumsum([each.wanted for each in readings[:-1]], dtype=int))

    def _place(self, length: int) -> dict[str, np.ndarray]:
        return {"length": np.array(length, np.int32), "last_position": np.array([length - 1], np.int32), **self._rotary}
