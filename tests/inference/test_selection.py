"""The steps down from a GPU, with stand-ins that fail as CTranslate2 is documented to."""

import asyncio

import numpy as np
import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.inference import selection
from sidecar.inference.engine import EngineError, EngineInfo, Generation, Message
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from sidecar.inference.prompting import build_prompt
from sidecar.inference.selection import Selection


class Gpu:
    def __init__(self, compute_type, faults):
        self.info = EngineInfo("ctranslate2", "cuda", compute_type)
        self._faults = faults

    def predict(self, prompt, poll):
        return np.float32([np.nan if self._faults.get(self.info.compute_type) == "nan" else 0])

    def generate(self, batch, sink, poll):
        if fault := self._faults.get(self.info.compute_type):
            raise RuntimeError(fault)
        sink(0, None)

    def close(self):
        pass


@pytest.fixture
def faults(monkeypatch):
    faults, real = {}, Selection._ctranslate2
    monkeypatch.setattr(selection, "cuda_compute_types", lambda: {"int8_float16", "int8_float32", "float16"})
    monkeypatch.setattr(Selection, "_ctranslate2", lambda *a: Gpu(a[-1], faults) if a[-2] == "cuda" else real(*a))
    return faults


def test_a_working_gpu_is_taken_unless_the_player_picks_the_cpu(small_model, faults):
    assert Selection(ModelOptions(small_model)).engine.info == EngineInfo("ctranslate2", "cuda", "int8_float16")
    assert Selection(ModelOptions(small_model, "ctranslate2", "cpu")).engine.info.device == "cpu"


def test_float16_is_tried_when_int8_fails(small_model, faults):
    faults |= {"int8_float16": "nan", "int8_float32": "CUBLAS_STATUS_NOT_SUPPORTED"}
    chosen = Selection(ModelOptions(small_model))
    assert chosen.engine.info.compute_type == "float16"
    assert "not finite" in chosen.notes[0]
    assert "CUBLAS_STATUS_NOT_SUPPORTED" in chosen.notes[1]


def test_a_missing_library_lands_on_the_cpu_and_says_what_to_install(small_model, faults):
    faults |= dict.fromkeys(selection.GPU_COMPUTE_TYPES, "Library libcublas.so.12 is not found")
    chosen = Selection(ModelOptions(small_model))
    assert chosen.engine.info == EngineInfo("onnxruntime", "cpu", "int8")
    assert "`cuda` extra" in chosen.notes[0]


def test_running_out_of_video_memory_moves_to_the_cpu_in_time_for_the_retry(small_model, faults):
    async def play():
        devices = []
        model = LanguageModel(lambda: devices.append(model.selection and model.selection.engine.info.device))
        model.load(ModelOptions(small_model, "ctranslate2"))
        generation = Generation(build_prompt((await model.ready()).format, [Message("user", "Hi")]), 3)
        faults["int8_float16"] = "CUDA failed with error out of memory"
        with pytest.raises(EngineError, match="out of memory"):
            await anext(model.stream(generation))
        assert "".join([piece async for piece in model.stream(generation)])
        assert devices == [None, "cuda", "cpu"]
        assert "out of memory" in " ".join(model.selection.notes)

    asyncio.run(play())


def test_a_memory_cap_that_the_model_cannot_meet_is_refused(small_model):
    with pytest.raises(TownsfolkError, match="cap is 300 MB"):
        Selection(ModelOptions(small_model, memory_mb=300))
