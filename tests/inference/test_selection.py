"""The steps down from a GPU, with stand-ins that fail as CTranslate2 is documented to."""

import asyncio
import shutil
from dataclasses import replace

import numpy as np
import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.inference import catalog, selection
from sidecar.inference.conversion import convert
from sidecar.inference.engine import EngineError, EngineInfo, Generation, Message, Prompt
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from sidecar.inference.prompting import build_prompt
from sidecar.inference.selection import Selection
from tests import random_models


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


@pytest.fixture(scope="module")
def tiny_folders(tmp_path_factory):
    source, large = tmp_path_factory.mktemp("source") / "tiny", tmp_path_factory.mktemp("large")
    convert(random_models.write_llama(source, hidden=64, inner=96, layers=2, heads=4, vocabulary=320), large)
    return large, shutil.copytree(large, source.with_name("small"))


@pytest.fixture
def tiny_pair(tiny_folders, monkeypatch):
    """Two models, of which the second is the first's draft."""
    large, small = tiny_folders
    monkeypatch.setattr(catalog, "draft_of", {str(large): str(small)}.get)
    return [ModelOptions(str(folder), device="cpu", threads=1) for folder in (large, small)]


def test_a_draft_model_that_also_speaks_is_held_once_and_says_the_same(tiny_pair):
    large, alone = map(Selection, tiny_pair)
    small = Selection(tiny_pair[1], [large])
    assert small.engine._decoder is large.engine._guesser._draft[0]
    batch = [Generation(Prompt("", tuple(range(9, end))), 4, background=True) for end in (20, 130)]
    said = {small: [], alone: []}
    for chosen, tokens in said.items():
        chosen.engine.generate(batch, lambda *token, tokens=tokens: tokens.append(token) is None, lambda: None)
    assert said[small] == said[alone] != []


def test_the_memory_cap_counts_a_conversation_its_copies_and_the_other_models(tiny_pair):
    # A conversation is 10 MB here, and the libraries count as 450.
    large, small = (replace(options, memory_mb=465, conversation_tokens=10_000) for options in tiny_pair)
    first = Selection(large)
    with pytest.raises(TownsfolkError, match="needs over 470 MB, and"):
        Selection(replace(large, engine="ctranslate2"))
    with pytest.raises(TownsfolkError, match="with the other models"):
        Selection(small, [first])


def test_a_tight_cap_gives_up_the_draft_model_before_it_refuses(tiny_pair, monkeypatch):
    monkeypatch.setattr(selection, "_size_of", lambda _: 100_000_000)
    assert "no room for the draft model" in " ".join(Selection(replace(tiny_pair[0], memory_mb=600)).notes)
