"""Turns sentences into vectors, with onnxruntime."""

import hashlib
import logging
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import msgspec
import numpy as np
import numpy.typing as npt
import yaml

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.inference.downloads import fetch, install, remedy
from sidecar.paths import CONFIGS, models_folder
from sidecar.writing import HAN

MANIFEST = "embedder.json"
_HAN = re.compile(f"[{HAN}]")

log = logging.getLogger(__name__)


class EmbedderPreset(msgspec.Struct, frozen=True):
    source: str
    licence: str
    languages: tuple[str, ...] = ()  # empty for any


class Manifest(msgspec.Struct, frozen=True):
    id: str  # the same wherever the same weights were converted, so a save's vectors travel with it
    dimensions: int


@cache
def embedder_presets() -> dict[str, EmbedderPreset]:
    return msgspec.convert(yaml.safe_load((CONFIGS / "embedders.yaml").read_bytes()), dict[str, EmbedderPreset])


def default_embedder(languages: Iterable[str]) -> str:
    wanted = {re.split("[-_]", language.lower())[0] for language in languages}
    presets = embedder_presets()
    return next(name for name, preset in presets.items() if not preset.languages or wanted <= set(preset.languages))


def add_embedder(name: str) -> Path:
    """Downloads and converts a preset, a Hugging Face id or a local folder, unless that is done already."""
    folder = _folder(name)
    if (folder / MANIFEST).is_file():
        return folder
    from sidecar.inference.embedder_conversion import SOURCE_FILES, convert_embedder

    preset = embedder_presets().get(name)
    source = fetch(preset.source if preset else name, SOURCE_FILES)
    return install(folder, lambda scratch: convert_embedder(source, scratch))


def find_embedder(name: str) -> Path:
    folder = _folder(name)
    if not (folder / MANIFEST).is_file():
        raise TownsfolkError(
            ErrorCode.MODEL_MISSING,
            f"The embedder `{name}` is not in {models_folder()}. "
            + remedy("Run `townsfolk model add --game DIR` to fetch it."),
        )
    return folder


def embedder_with_id(embedder_id: str | None) -> Path | None:
    """The installed embedder that made a save's vectors."""
    manifests = models_folder().glob(f"embedder-*/{MANIFEST}")
    return next((path.parent for path in manifests if _read_manifest(path.parent).id == embedder_id), None)


def _read_manifest(folder: Path) -> Manifest:
    return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)


def _folder(name: str) -> Path:
    if name in embedder_presets():
        return models_folder() / f"embedder-{name}"
    if (Path(name) / MANIFEST).is_file():
        return Path(name)
    return models_folder() / f"embedder-{Path(name).name}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class Embedder:
    """Safe to call from several threads. Each call runs on the caller's thread alone."""

    def __init__(self, folder: Path, use_gpu: bool = False) -> None:
        import onnxruntime

        from sidecar.inference.embedder_tokens import EmbedderTokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Without this, signed weights overflow on x86 processors that lack VNNI.
        options.add_session_config_entry("session.x64quantprecision", "1")
        try:
            manifest = _read_manifest(folder)
            self.id = manifest.id
            self._dimensions = manifest.dimensions
            self._tokenizer = EmbedderTokenizer(folder)
            self._cpu = onnxruntime.InferenceSession(folder / "cpu.onnx", options, ["CPUExecutionProvider"])
        except Exception as error:
            raise TownsfolkError(
                ErrorCode.MODEL_FAILED,
                f"The embedder in {folder} is damaged ({error}). "
                + remedy("Delete that folder and run `townsfolk model add`."),
            ) from error
        self._reads_chinese = self._tokenizer.encode("茶") != self._tokenizer.encode("剑")
        # Recall and the dialogue each ask for the player's line.
        self._vector_of = lru_cache(8)(lambda text: self._run(np.array([self._tokenizer.encode(text)], np.int64)))
        self._session = self._cpu
        if use_gpu and "CUDAExecutionProvider" in onnxruntime.get_available_providers():
            try:
                onnxruntime.preload_dlls()
                session = onnxruntime.InferenceSession(folder / "gpu.onnx", options, ["CUDAExecutionProvider"])
                if "CUDAExecutionProvider" in session.get_providers():
                    self._session = session
            except Exception as error:
                log.warning("The embedder stays on the CPU: %s", error)

    @property
    def device(self) -> str:
        return "cpu" if self._session is self._cpu else "cuda"

    def embed(self, texts: Sequence[str]) -> npt.NDArray[np.float32]:
        """One unit vector a text. Texts run one by one, so a vector never depends on what it was batched with.

        To an English embedder all Chinese looks alike, so such a text gets zeros, and is like nothing.
        """
        vectors = np.zeros((len(texts), self._dimensions), np.float32)
        for row, text in enumerate(texts):
            if self._reads_chinese or 3 * len(_HAN.findall(text)) <= len(text):
                vectors[row] = self._vector_of(text)
        return vectors

    def _run(self, tokens: npt.NDArray[np.int64]) -> npt.NDArray[np.float32]:
        session = self._session
        try:
            vector: npt.NDArray[np.float32] = session.run(None, {"tokens": tokens})[0][0]
        except Exception as error:
            if session is self._cpu:
                raise
            log.warning("The embedder moves to the CPU: %s", error)
            self._session = self._cpu
            return self._run(tokens)
        return vector
