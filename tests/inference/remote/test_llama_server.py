"""The whole sidecar against a real llama-server on loopback, with the 135M model."""

import os
import shutil
from pathlib import Path

import pytest

from tests.benchmarks.peer import Peer, write_gguf

KEY = "sk-town-4f9a"


@pytest.fixture(scope="module")
def gguf(small_model, tmp_path_factory):
    if not os.environ.get("CI"):
        if not llama_server():
            pytest.skip("needs llama-server, on the path or in LLAMA_SERVER (see build/get-from-debian)")
        pytest.importorskip("gguf", reason="needs the `benchmark` extra")
    return write_gguf(small_model, tmp_path_factory.mktemp("gguf") / "small.gguf")


def llama_server():
    return os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")


def test_an_npc_talks_and_deals_through_it(gguf, launch, tmp_path, monkeypatch):
    with Peer(Path(llama_server()).parent, gguf, 1, ("--api-key", KEY)) as server:
        monkeypatch.setenv("TOWNSFOLK_OPENAI_URL", server.address)
        monkeypatch.setenv("TOWNSFOLK_OPENAI_KEY", KEY)
        client = launch(engine="openai", state=tmp_path / "state").client
        status = client.wait_until_ready()
        assert (status["engine"], Path(status["model"]).name) == ("openai", "small.gguf")
        assert "it continues a reply's opening; it gives logprobs" in status["reason"]
        events = []
        for event in client.stream("say", npc="chen", text="Please repair my sword.", temperature=0, trace=True):
            events.append(event)
            if event["type"] == "tool_call":
                client.post("tool_result", call=event["call"])
        reply = events[-1]
        assert [event["name"] for event in events if event["type"] == "tool_call"] == ["repair_weapon"]
        assert (reply["source"], reply["trace"]["tokens"] > 0) == ("model", True)
        assert "".join(event["text"] for event in events if event["type"] == "text") == reply["text"]
    assert client.request("say", npc="chen", text="Nice day.", timeout=0.3)["source"] == "fallback"
    client.request("save", slot="one")
    assert KEY not in f"{status}{reply}"
    assert not [file for file in tmp_path.rglob("*.*") if file.is_file() and KEY.encode() in file.read_bytes()]
