"""Picks an engine and a device, proves them with a trial, and steps down when one fails."""

import ctypes
import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import psutil

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference import catalog
from sidecar.inference.engine import Engine, Format, Generation, Interrupted, Message, Poll
from sidecar.inference.memory_budget import Claim, claim_memory
from sidecar.inference.options import ModelOptions
from sidecar.inference.prompting import build_prompt
from sidecar.inference.scripted_engine import ScriptedEngine, ScriptedFormat

if TYPE_CHECKING:
    from sidecar.inference.decoder import Decoder

log = logging.getLogger(__name__)

# int8 has failed on new cards, so float16 gets its turn before the CPU does.
GPU_COMPUTE_TYPES = ("int8_float16", "int8_float32", "float16")
# CTranslate2 works on a copy of the prompt in use, which it allocates anew at each token.
_CT2_COPIES = 2


def default_threads() -> int:
    """Half of the physical cores: the rest are the game's."""
    return max(1, min(8, (psutil.cpu_count(logical=False) or 2) // 2))


def cuda_compute_types() -> set[str]:
    """Empty where there is no NVIDIA GPU."""
    try:
        # Importing CTranslate2 takes long, and brings in torch where that is installed.
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return set()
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

    def __init__(self, options: ModelOptions, others: Sequence["Selection"] = (), poll: Poll = lambda: None) -> None:
        """`others` are the models loaded already, with which it shares the memory cap and any weights in common."""
        self.name = options.model
        self.notes: list[str] = []
        self.threads = options.threads or default_threads()
        self._options = options
        self._claim = Claim()
        self._other_claims = [other._claim for other in others]
        self._decoders: dict[Path, Decoder] = {}
        self._steps: list[tuple[str, Callable[[], Engine]]] = []
        if options.engine == "scripted":
            self.format, self.engine = ScriptedFormat(), ScriptedEngine()
            self.notes.append("the scripted engine was asked for, and it runs no model")
            return
        self._lent = {folder: decoder for other in others for folder, decoder in other._decoders.items()}
        self._poll = poll
        try:
            self._plan()
            self._take_next_step()
        except BaseException:
            self._decoders.clear()  # the steps refer back to this object, so it would linger with its weights
            raise
        finally:
            self._poll, self._lent = lambda: None, {}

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

    def close(self) -> None:
        self._decoders.clear()
        self.engine.close()

    def _plan(self) -> None:
        from sidecar.inference.chat_format import ChatFormat
        from sidecar.inference.model_file import ModelFile

        engine = self._options.engine
        self._folder = catalog.find_model(self.name)
        self.format = chat_format = ChatFormat(self._folder)
        self._end_tokens = chat_format.end_tokens
        file = ModelFile(self._folder / catalog.WEIGHTS)
        self._conversation_bytes = self._options.conversation_tokens * file.kv_bytes_per_token
        if file.may_overflow:
            self.notes.append("these weights lose accuracy on a processor without VNNI, until they are converted anew")
        for compute_type in self._gpu_compute_types():
            self._steps.append((f"{compute_type} on the GPU", partial(self._ctranslate2, "cuda", compute_type)))
        if engine != "ctranslate2":
            from sidecar.inference.decoder_graph import unsupported_because

            if cause := unsupported_because(file):
                self.notes.append(f"onnxruntime cannot run this model: {cause}")
            else:
                self._steps.append(("onnxruntime on the CPU", self._onnxruntime))
        if engine != "onnxruntime":
            self._steps.append(("CTranslate2 on the CPU", partial(self._ctranslate2, "cpu", "default")))

    def _gpu_compute_types(self) -> list[str]:
        options = self._options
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

    def _ctranslate2(self, device: str, compute_type: str) -> Engine:
        weights = _size_of(self._folder)
        copies = _CT2_COPIES * self._conversation_bytes if device == "cpu" else 0
        self._claim = claim_memory(self._options, weights, weights + copies, 0, self._other_claims)
        from sidecar.inference.ct2_engine import Ct2Engine

        return Ct2Engine(self._folder, self._end_tokens, self.threads, self._claim.cache, device, compute_type)

    def _onnxruntime(self) -> Engine:
        from sidecar.inference.decoder import Decoder
        from sidecar.inference.onnx_engine import OnnxEngine

        draft = catalog.draft_of(self.name)
        folders = [self._folder, *([catalog.folder_of(draft)] if draft and catalog.is_installed(draft) else [])]
        try:
            self._claim = self._claim_for(folders)
        except TownsfolkError:
            self._claim = self._claim_for(folders := folders[:1])
            self.notes.append("the memory cap leaves no room for the draft model, so replies come more slowly")
        self._decoders = {
            folder: self._lent.get(folder) or Decoder(folder, self.threads, folder != self._folder, self._poll)
            for folder in folders
        }
        return OnnxEngine(self._end_tokens, self._claim.cache, *self._decoders.values())

    def _claim_for(self, folders: list[Path]) -> Claim:
        fixed = sum(_size_of(folder) for folder in folders if folder not in self._lent)
        return claim_memory(self._options, _size_of(self._folder), fixed, self._conversation_bytes, self._other_claims)

    def _take_next_step(self) -> None:
        while self._steps:
            name, build = self._steps.pop(0)
            try:
                self.engine = self._proven(build())
            except (Interrupted, TownsfolkError):
                raise
            except Exception as error:
                log.exception("%s failed", name)
                self._decoders = {}
                hint = " (install Townsfolk's `cuda` extra)" if "cublas" in str(error).lower() else ""
                self.notes.append(f"{name} failed: {error}{hint}")
            else:
                self.notes.append(f"{name} passed a trial generation")
                return
        raise TownsfolkError(ErrorCode.MODEL_FAILED, f"No engine can run the model: {'; '.join(self.notes)}.")

    def _proven(self, engine: Engine) -> Engine:
        """A missing library or a broken kernel shows only when the model runs."""
        prompt = build_prompt(self.format, [Message("system", "Talk."), Message("user", "Hi.")])
        if not np.isfinite(engine.predict(prompt, self._poll)).all():
            raise RuntimeError("it computed numbers that are not finite")
        engine.generate([Generation(prompt, max_tokens=2)], lambda *_: True, self._poll)
        return engine


def _size_of(folder: Path) -> int:
    return (folder / catalog.WEIGHTS).stat().st_size
