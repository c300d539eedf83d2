"""llama.cpp's server on loopback, as the peer to compare with."""

import http.client
import json
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from sidecar.inference import catalog, downloads

QUANTIZATIONS = ("Q4_0", "Q4_K_M", "Q8_0")
TO_GGUF = Path(__file__).parents[2] / "build" / "to-gguf"


@dataclass
class Timing:
    """Seconds from sending the request."""

    first_text: float
    first_sentence: float
    last_text: float
    tokens: int
    tokens_after_first_text: int


def write_gguf(model, file):
    if not file.exists():
        source = downloads.fetch(catalog.presets()[model].source, catalog.SOURCE_FILES)
        subprocess.run([sys.executable, TO_GGUF, source, file], check=True)
    return file


def gguf_files(llama, model, folder):
    """The same checkpoint that our model was converted from, in each of the peer's formats."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: folder / f"{name}.gguf" for name in QUANTIZATIONS}
    full = folder / "f16.gguf"
    for name, file in files.items():
        if not file.exists():
            write_gguf(model, full)
            subprocess.run([llama / "llama-quantize", full, file, name], check=True, capture_output=True)
    return files


class Peer:
    def __init__(self, llama, gguf, threads, flags=(), slots=1):
        self.name = " ".join([gguf.stem, *flags])
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self._port}/v1"
        options = {"-m": gguf, "-t": threads, "-np": slots, "-c": max(2048, 512 * slots), "--port": self._port}
        command = [llama / "llama-server", "--host", "127.0.0.1", *(str(x) for pair in options.items() for x in pair)]
        self._process = subprocess.Popen([*command, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def __enter__(self):
        for _ in range(1200):
            try:
                if self._request("GET", "/health").status == 200:
                    return self
            except OSError:
                assert self._process.poll() is None, f"llama-server exited ({self.name})"
            time.sleep(0.1)
        self.__exit__()
        raise TimeoutError("llama-server did not start")

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def warm(self, prepared, slot=0):
        self._request("POST", "/completion", prompt=prepared, n_predict=1, cache_prompt=True, id_slot=slot).read()

    def complete(self, prompt, tokens, slot=0):
        """As many tokens as our reply had, with our sampling. Its first token counts as its first text."""
        sampling = {"temperature": 0.6, "top_k": 40, "top_p": 0.9, "min_p": 0, "ignore_eos": True}
        began = time.perf_counter()
        response = self._request(
            "POST",
            "/completion",
            prompt=prompt,
            n_predict=tokens,
            cache_prompt=True,
            stream=True,
            id_slot=slot,
            **sampling,
        )
        pieces = [
            (time.perf_counter() - began, json.loads(line[6:])) for line in response if line.startswith(b"data: ")
        ]
        times = [at for at, piece in pieces if not piece["stop"]]
        ends = [at for at, piece in pieces if piece["content"].rstrip().endswith((".", "!", "?"))]
        count = pieces[-1][1]["tokens_predicted"]
        return Timing(times[0], [*ends, times[-1]][0], times[-1], count, count - 1)

    def _request(self, method, path, **body):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=600)
        headers = {"Connection": "close", "Content-Type": "application/json"}
        connection.request(method, path, json.dumps(body) if body else None, headers)
        return connection.getresponse()
