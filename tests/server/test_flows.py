"""Flows over the wire, in a sidecar that has neither a model nor an embedder."""

import pytest

from bridge_protocol.errors import TownsfolkError


def test_an_order_is_placed_once_across_a_save_a_kill_and_a_load(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_MODELS", str(tmp_path / "no models"))
    sidecar = launch(engine="auto")
    client = sidecar.client
    with pytest.raises(TownsfolkError, match="dessert_order") as refused:
        client.request("start_flow", npc="mabel", flow="order")
    assert refused.value.code == "unknown_flow"
    assert client.request("say", npc="mabel", text="May I take your order?")["flow"]["state"] == "choosing"
    assert client.request("say", npc="mabel", text="Fine weather!")["text"] == "Now, which dessert should I have?"
    client.request("say", npc="mabel", text="Two lemon tarts.")
    client.request("save", slot="before")
    call = next(each for each in client.stream("say", npc="mabel", choice="yes") if each["type"] == "tool_call")
    assert call["arguments"] == {"dessert": "lemon_tart", "count": 2}
    client.request("save", slot="during")
    sidecar.process.kill()
    sidecar.process.wait()

    client = launch(engine="auto", resume=client.hello["run"]).client
    client.request("tool_result", call=call["call"])
    *events, served = client.stream("say", npc="mabel", text="Yes.")
    assert served["flow"]["ended"] and "looks lovely" in served["text"]
    client.request("load", slot="during")
    *more, unknown = client.stream("say", npc="mabel", text="Yes.")
    assert unknown["flow"]["state"] == "waiting" and "tool_call" not in {each["type"] for each in events + more}

    client.request("load", slot="before")
    assert client.request("get_flow", npc="mabel")["flow"]["slots"] == {"dessert": "lemon_tart", "count": 2}
    assert [client.request("stop_flow", npc="mabel")["stopped"] for _ in range(2)] == [True, False]
    client.request("start_flow", npc="mabel", flow="dessert_order")
    client.request("publish", name="flow.dessert_order.timeout", npc="mabel")
    speech = client.next_push("speech", 10)
    assert speech["cause"] == "flow" and speech["flow"]["state"] == "confirming"
