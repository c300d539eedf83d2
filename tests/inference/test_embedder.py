import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
import pytest
from tokenizers import Tokenizer

from bridge_protocol.errors import TownsfolkError
from sidecar.inference.downloads import fetch
from sidecar.inference.embedder import Embedder, add_embedder, default_embedder, embedder_presets, find_embedder
from sidecar.inference.embedder_conversion import SOURCE_FILES
from sidecar.inference.embedder_tokens import EmbedderTokenizer
from tests.benchmarks.recall_sets import written_sets

TEXTS = ["Where does the one who sells eels live?", "I can't eat nuts, so leave them out.", "卖鳗鱼的人住在哪里？"]


@pytest.mark.parametrize("name", embedder_presets())
def test_both_graphs_agree_with_transformers(name):
    transformers = pytest.importorskip("transformers", reason="needs the `reference` extra")
    source = fetch(embedder_presets()[name].source, SOURCE_FILES)
    model = transformers.BertModel.from_pretrained(source)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(source / "tokenizer.json"))
    folder = add_embedder(name)
    gpu_graph = onnxruntime.InferenceSession(folder / "gpu.onnx", providers=["CPUExecutionProvider"])
    for text, vector in zip(TEXTS, Embedder(folder).embed(TEXTS), strict=True):
        tokens = tokenizer(text, return_tensors="pt")["input_ids"]
        expected = model(tokens).last_hidden_state[0].mean(0).detach().numpy()
        expected /= np.linalg.norm(expected)
        unreadable = name == "minilm" and not text.isascii()
        assert not vector.any() if unreadable else vector @ expected > 0.995
        assert gpu_graph.run(None, {"tokens": tokens.numpy()})[0][0] @ expected > 0.995


def test_the_slim_unigram_tokenizer_agrees_with_the_library():
    source = fetch(embedder_presets()["minilm-multilingual"].source, SOURCE_FILES)
    library, slim = (
        Tokenizer.from_file(str(source / "tokenizer.json")),
        EmbedderTokenizer(add_embedder("minilm-multilingual")),
    )
    told = [fields["text"] for each in written_sets() for fields in each.memories.values()]
    for text in [*told, "", "  Ｆｕｌｌ\twidth ①", "𓀀𓀁 x 😀", "Привет, Grüße, こんにちは, 안녕, สวัสดี"]:
        assert slim.encode(text) == library.encode(text).ids


def test_a_vector_depends_on_its_text_alone():
    embedder, texts = Embedder(add_embedder("minilm")), [*TEXTS, "", "word " * 2000]
    together = embedder.embed(texts)
    with ThreadPoolExecutor(2) as threads:
        assert np.array_equal(together, np.concatenate(list(threads.map(lambda text: embedder.embed([text]), texts))))
    assert np.allclose(np.linalg.norm(together, axis=1), [1, 1, 0, 1, 1], atol=1e-5)
    assert embedder.embed([]).shape == (0, 384)


def test_any_language_but_english_gets_the_multilingual_one():
    assert default_embedder(["en-GB"]) == "minilm"
    assert default_embedder(["zh"]) == default_embedder(["en", "zh_CN"]) == "minilm-multilingual"


def test_a_missing_damaged_or_unsuitable_embedder_names_the_fix(tmp_path, monkeypatch):
    damaged = shutil.copytree(add_embedder("minilm"), tmp_path / "damaged")
    (damaged / "weights.bin").write_bytes(b"")
    monkeypatch.setenv("TOWNSFOLK_MODELS", str(tmp_path / "models"))
    for action in (lambda: find_embedder("minilm"), lambda: Embedder(damaged)):
        with pytest.raises(TownsfolkError, match="townsfolk model add"):
            action()
    with pytest.raises(TownsfolkError, match=r"no config\.json"):
        add_embedder(str(tmp_path))
