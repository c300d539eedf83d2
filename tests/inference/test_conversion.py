import json
import os
import shutil

import numpy as np
import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.inference import catalog, conversion
from sidecar.inference.chat_format import TOKENIZER_FILES, ChatFormat
from sidecar.inference.decoder import processor_clips
from sidecar.inference.engine import Message, Prompt
from sidecar.inference.model_file import ModelFile
from sidecar.inference.options import ModelOptions
from sidecar.inference.selection import Selection
from tests import random_models

VOCABULARY = 320
TOKENS = tuple(np.random.default_rng(0).integers(2, 300, 40).tolist())
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 5000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
FAMILIES = {
    "llama": ("Llama", {"num_key_value_heads": 4, "tie_word_embeddings": True}),
    "llama3 with biases": ("Llama", {"rope_parameters": LLAMA3_ROPE, "attention_bias": True, "mlp_bias": True}),
    "qwen2": ("Qwen2", {}),
    "qwen3": ("Qwen3", {"head_dim": 32}),
}


@pytest.fixture(autouse=True)
def own_models_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_MODELS", str(tmp_path / "models"))


@pytest.fixture
def tiny(tmp_path):
    return random_models.write_llama(tmp_path / "tiny", hidden=64, inner=96, layers=2, heads=4, vocabulary=VOCABULARY)


def reference_model(family, folder, sparse=False):
    """A tiny model in transformers, with gains and biases that a mistake in folding or rotating them would show in."""
    if not os.environ.get("CI"):
        pytest.importorskip("transformers", reason="install the `reference` extra")
    import torch
    import transformers

    name, extra = FAMILIES[family]
    shape = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "num_attention_heads": 4}
    settings = {**shape, "num_key_value_heads": 2, "vocab_size": VOCABULARY, "initializer_range": 0.12, **extra}
    torch.manual_seed(0)
    model = getattr(transformers, f"{name}ForCausalLM")(getattr(transformers, f"{name}Config")(**settings)).eval()
    with torch.no_grad():
        for parameter_name, parameter in model.named_parameters():
            if parameter.ndim == 1:
                parameter.normal_(0 if "bias" in parameter_name else 1, 0.3)
            elif sparse:
                parameter[:, 1::2] = 0
        model.save_pretrained(folder, max_shard_size="150KB")
        random_models.write_tokenizer(folder, VOCABULARY - 10, thinks=name == "Qwen3")
        return model(torch.tensor([TOKENS])).logits[0].numpy()


def error_against(expected, model, engine):
    chosen = Selection(ModelOptions(str(model), engine, device="cpu", threads=1)).engine
    assert chosen.info.engine == engine
    lengths = [2, 11, 25, 40]
    logits = np.array([chosen.predict(Prompt("", TOKENS[:length]), lambda: None) for length in lengths])
    wanted = expected[[length - 1 for length in lengths]]
    return np.linalg.norm(logits - wanted) / np.linalg.norm(wanted)


@pytest.mark.parametrize("family", FAMILIES)
def test_both_engines_match_transformers(family, tmp_path):
    expected = reference_model(family, tmp_path / "source")
    folder = catalog.add_model(str(tmp_path / "source"))
    assert error_against(expected, folder, "ctranslate2") < 0.05
    assert error_against(expected, folder, "onnxruntime") < 0.05


def converted_by_ctranslate2(source, quantization):
    from ctranslate2.converters import TransformersConverter

    converter = TransformersConverter(str(source), copy_files=list(TOKENIZER_FILES[:2]))
    return converter.convert(str(source.parent / quantization), quantization=quantization)


def test_a_folder_from_ctranslate2s_own_converter_loads(tmp_path):
    # That converter's weights overflow on some processors, which docs/models.md warns of. A sparse model's cannot.
    expected = reference_model("llama", tmp_path / "source", sparse=processor_clips())
    for quantization, engines in (("int8", ["ctranslate2", "onnxruntime"]), ("float32", ["ctranslate2"])):
        folder = converted_by_ctranslate2(tmp_path / "source", quantization)
        errors = {engine: error_against(expected, folder, engine) for engine in engines}
        assert all(error < 0.06 for error in errors.values()), errors
    chosen = Selection(ModelOptions(folder, device="cpu"))
    assert chosen.engine.info.engine == "ctranslate2"
    assert "not int8" in " ".join(chosen.notes)


@pytest.mark.parametrize("size", [64, 96, 577])
def test_the_rotation_is_orthogonal_and_spreads_a_huge_channel(size):
    rotation = conversion.rotate(np.eye(size, dtype=np.float32))
    assert np.allclose(rotation @ rotation.T, np.eye(size), atol=1e-5)
    assert np.abs(rotation).max() < 1.5 / np.sqrt(size)


def test_thinking_is_off(tmp_path):
    random_models.write_tokenizer(tmp_path, VOCABULARY, thinks=True)
    assert ChatFormat(tmp_path).render([Message("user", "Hi")]).endswith("<think>\n\n</think>\n\n")


def test_an_interrupted_conversion_leaves_no_model_and_the_next_one_finishes(tiny, monkeypatch):
    def interrupted(source, out):
        (out / catalog.WEIGHTS).write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(conversion, "convert", interrupted)
        catalog.add_model(str(tiny))
    assert not catalog.is_installed(str(tiny))
    assert not any(model["installed"] for model in catalog.describe_models())
    catalog.add_model(str(tiny))
    assert Selection(ModelOptions(str(tiny), device="cpu")).engine.info.has_model


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "gpt2"}, "`gpt2` model"),
        ({"quantization_config": {"bits": 4}}, "already quantized"),
        ({"rope_scaling": {"type": "yarn"}}, "`yarn`"),
        ({"num_hidden_layers": 3}, "model.layers.2"),
    ],
)
def test_a_checkpoint_that_would_convert_wrongly_is_refused(tiny, change, cause):
    config = tiny / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(TownsfolkError, match=cause):
        catalog.add_model(str(tiny))


def test_a_damaged_folder_names_what_is_wrong(tiny, tmp_path):
    good = catalog.add_model(str(tiny))
    cut = shutil.copytree(good, tmp_path / "cut")
    (cut / catalog.WEIGHTS).write_bytes((good / catalog.WEIGHTS).read_bytes()[:-2000])
    with pytest.raises(TownsfolkError, match="cut short"):
        Selection(ModelOptions(str(cut)))
    (good / "tokenizer.json").unlink()
    with pytest.raises(TownsfolkError, match="--copy_files"):
        Selection(ModelOptions(str(good)))


def test_a_mistyped_name_is_not_sent_to_the_hub():
    with pytest.raises(TownsfolkError, match=r"smollm2-1\.7b"):
        catalog.add_model("smolm2")


def test_no_product_of_converted_weights_overflows_sixteen_bits(tiny):
    file = ModelFile(catalog.add_model(str(tiny)) / catalog.WEIGHTS)
    matrices = [file[name] for name in file.variables if name.endswith("/weight") and "embeddings" not in name]
    assert len(matrices) == 11 and not file.may_overflow
    for matrix in matrices:
        pairs = matrix.reshape(-1, 2).astype(int)
        assert 255 * pairs.clip(min=0).sum(axis=1).max() < 2**15
        assert 255 * pairs.clip(max=0).sum(axis=1).min() >= -(2**15)


def test_weights_that_may_overflow_are_named_in_the_status(tmp_path):
    reference_model("llama", tmp_path / "source")
    for folder, warned in (
        (converted_by_ctranslate2(tmp_path / "source", "int8"), True),
        (catalog.add_model(str(tmp_path / "source")), False),
    ):
        assert ("without VNNI" in " ".join(Selection(ModelOptions(str(folder), device="cpu")).notes)) == warned


def test_the_coarser_levels_for_processors_without_vnni_match_too(tmp_path, monkeypatch):
    expected = reference_model("qwen3", tmp_path / "source")
    monkeypatch.setattr("sidecar.inference.decoder_graph.SaturationProbe.EXACT", 2**31)
    monkeypatch.setattr(ModelFile, "may_overflow", True)
    assert error_against(expected, catalog.add_model(str(tmp_path / "source")), "onnxruntime") < 0.06
