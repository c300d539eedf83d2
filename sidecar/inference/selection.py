"""Picks an engine and a device, proves them with a trial, and steps down when one fails."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference import catalog
from sidecar.inference.engine import Engine, Format, Generation, Message
from sidecar.inference.prompting import build_prompt
from sidecar.inference.scripted_engine import ScriptedEngine, ScriptedFormat

log = logging.getLogger(__name__)

# int8 has failed on new cards, so float16 gets its turn before the CPU does.
GPU_COMPUTE_TYPES = ("int8_float16", "int8_float32", "float16")
_MEGABYTE = 1_000_000
_LIBRARY_BYTES = 450 * _MEGABYTE  # Python, the libraries, the embedder and scratch space


@dataclass(frozen=True)
class ModelOptions:
    model: str
    engine: str = "auto"
    device: str = "auto"
    threads: int = 0
    cache_mb: int = 800
    memory_mb: int = 0


def default_threads() -> int:
    """Half of the physical cores: the rest are the game's."""
    return max(1, min(8, (psutil.cpu_count(logical=False) or 2) // 2))


def cuda_compute_types() -> set[str]:
    """Empty where there is no NVIDIA GPU."""
    import ctranslate2

    if not ctranslate2.get_cuda_device_count():
        return set()
    import onnxruntime

    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        raise RuntimeError("this build has none of NVIDIA's libraries (`townsfolk bundle --cuda` adds them)")
    # Finds cuBLAS in NVIDIA's pip packages, where CTranslate2 does not look.
    onnxruntime.preload_dlls(cudnn=False)
    return set(ctranslate2.get_supported_compute_types("cuda"))


class Selection:
    """The engine in use, the steps left below it, and in `notes` the reason for each step taken."""

    format: Format
    engine: Engine

    def __init__(self, options: ModelOptions) -> None:
        self.notes: list[str] = []
        self.threads = options.threads or default_threads()
        self._steps: list[tuple[str, Callable[[], Engine]]] = []
        if options.engine == "scripted":
            self.format, self.engine = ScriptedFormat(), ScriptedEngine()
            self.notes.append("the scripted engine was asked for, and it runs no model")
        else:
            self._plan(options)
            self._take_next_step()

    def recover_from(self, error: Exception) -> None:
        """After a failure on a GPU, moves down. On the CPU there is nowhere to go, and a retry may still work."""
        if self.engine.info.device == "cpu":
            return
        self.notes.append(f"{self.engine.info.compute_type} on the GPU failed while running: {error}")
        if "out of memory" in str(error).lower():
            # Every other compute type needs more video memory than the one that just ran out of it.
            self._steps = [step for step in self._steps if "GPU" not in step[0]]
        try:
            self.engine.close()
        except RuntimeError:
            log.exception("Could not free the GPU")
        self._take_next_step()

    def _plan(self, options: ModelOptions) -> None:
        from sidecar.inference.chat_format import ChatFormat
        from sidecar.inference.model_file import ModelFile

        folder = catalog.find_model(options.model)
        self.format = chat_format = ChatFormat(folder)
        file = ModelFile(folder / catalog.WEIGHTS)
        draft_name = catalog.draft_of(options.model)
        draft = catalog.folder_of(draft_name) if draft_name and catalog.is_installed(draft_name) else None
        shared = (folder, chat_format.end_tokens, self.threads, _cache_bytes(options, folder, draft))
        for compute_type in self._gpu_compute_types(options):
            self._steps.append((f"{compute_type} on the GPU", partial(_ctranslate2, *shared, "cuda", compute_type)))
        if options.engine != "ctranslate2":
            from sidecar.inference.decoder_graph import unsupported_because
            from sidecar.inference.onnx_engine import OnnxEngine

            if cause := unsupported_because(file):
                self.notes.append(f"onnxruntime cannot run this model: {cause}")
            else:
                self._steps.append(("onnxruntime on the CPU", partial(OnnxEngine, *shared, draft)))
        if options.engine != "onnxruntime":
            self._steps.append(("CTranslate2 on the CPU", partial(_ctranslate2, *shared, "cpu", "default")))

    def _gpu_compute_types(self, options: ModelOptions) -> list[str]:
        if options.device == "cpu" or options.engine == "onnxruntime":
            self.notes.append("the CPU was asked for" if options.device == "cpu" else "onnxruntime was asked for")
            return []
        try:
            supported = cuda_compute_types()
        except RuntimeError as error:
            self.notes.append(f"the NVIDIA GPU cannot be used: {error}")
            return []
        if not supported:
            self.notes.append("no NVIDIA GPU with a working driver was found")
        return [compute_type for compute_type in GPU_COMPUTE_TYPES if compute_type in supported]

    def _take_next_step(self) -> None:
        while self._steps:
            name, build = self._steps.pop(0)
            try:
                self.engine = self._proven(build())
            except Exception as error:
                log.exception("%s failed", name)
                hint = " (install Townsfolk's `cuda` extra)" if "cublas" in str(error).lower() else ""
                self.notes.append(f"{name} failed: {error}{hint}")
            else:
                self.notes.append(f"{name} passed a trial generation")
                return
        raise TownsfolkError(ErrorCode.MODEL_FAILED, f"No engine can run the model: {'; '.join(self.notes)}.")

    def _proven(self, engine: Engine) -> Engine:
        """A missing library or a broken kernel shows only when the model runs."""
        prompt = build_prompt(self.format, [Message("system", "Talk."), Message("user", "Hi.")])
        if not np.isfinite(engine.predict(prompt, lambda: None)).all():
            raise RuntimeError("it computed numbers that are not finite")
        engine.generate([Generation(prompt, max_tokens=2)], lambda *_: True, lambda: None)
        return engine


def _ctranslate2(folder: Path, ends: frozenset[int], threads: int, cache: int, device: str, compute: str) -> Engine:
    from sidecar.inference.ct2_engine import Ct2Engine

    return Ct2Engine(folder, ends, threads, cache, device, compute)


def _cache_bytes(options: ModelOptions, *folders: Path | None) -> int:
    wanted = options.cache_mb * _MEGABYTE
    if not options.memory_mb:
        return wanted
    fixed = _LIBRARY_BYTES + sum((folder / catalog.WEIGHTS).stat().st_size for folder in folders if folder)
    if fixed >= options.memory_mb * _MEGABYTE:
        raise TownsfolkError(
            ErrorCode.MODEL_FAILED,
            f"`{options.model}` needs over {fixed // _MEGABYTE} MB, and the memory cap is {options.memory_mb} MB. "
            "Raise the cap or pick a smaller model.",
        )
    return min(wanted, options.memory_mb * _MEGABYTE - fixed)
