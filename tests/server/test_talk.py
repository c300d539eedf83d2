"""A real sidecar with the real 135M model, on each engine."""

import pytest

from bridge_protocol.errors import TownsfolkError


@pytest.fixture(params=["ctranslate2", "onnxruntime"])
def start(request, launch, small_model):
    return lambda: launch(engine=request.param, model=small_model)


def test_a_conversation(start, game):
    sidecar = start()
    client = sidecar.client
    client.request("set_player", name="Ada")
    client.request("prepare", npc="chen", draft="What do you m")
    *events, reply = client.stream("say", npc="chen", text="What do you make here?", temperature=0, trace=True)
    pieces = {kind: [event["text"] for event in events if event["type"] == kind] for kind in ("text", "sentence")}
    assert reply["source"] == "model"
    assert len(pieces["text"]) > 1
    assert "".join(pieces["text"]) == " ".join(pieces["sentence"]) == reply["text"]
    assert reply["text"][-1] in ".!?…"
    assert (events[0]["phase"], events[-1]["phase"]) == ("thinking", "closing")
    assert reply["action"] in ("idle", "hammer", "nod", "shake_head")
    assert reply["trace"]["prompt"].startswith(reply["trace"]["prepared"])
    assert "What do you make" not in reply["trace"]["prepared"]

    # A fact outlives the process.
    client.request("remember", npc="chen", text="My horse is called Biscuit.", speaker="Ada")
    snapshot = client.request("save", slot="one")["snapshot"]
    sidecar.close()
    client = start().client
    client.request("load", slot="one", snapshot=snapshot)
    recalled = client.request("say", npc="chen", text="What is my horse called?", temperature=0, trace=True)
    assert "My horse is called Biscuit." in recalled["trace"]["prompt"]
    assert reply["text"] in recalled["trace"]["prompt"]

    # An edit shows in the next reply's prompt, and a broken one changes nothing.
    file = game / "personas" / "chen.yaml"
    file.write_text(file.read_text("utf-8").replace("8 gold", "11 gold"), "utf-8")
    assert client.next_push("reloaded")["personas"] == ["chen"]
    file.write_text("name: Chen\ntrates: [calm]\ntitle: [", "utf-8")
    problem = client.next_push("content_error")
    assert problem["file"].endswith("chen.yaml")
    assert problem["line"] >= 2
    assert problem["cause"]
    assert "costs 11 gold" in client.request("say", npc="chen", text="Your prices?", trace=True)["trace"]["prompt"]

    # `status` and `cancel` get through while the model speaks.
    client.request("configure", max_tokens_per_second=4)
    turn = client.send("say", npc="tobin", text="Tell me everything about this town.", temperature=0)
    events = client.events(turn)
    next(event for event in events if event["type"] == "text")
    assert client.request("status")["state"] == "ready"
    assert client.request("cancel", target=turn)["cancelled"]
    with pytest.raises(TownsfolkError, match="cancelled"):
        list(events)


def test_barks_thoughts_suggestions_and_the_cache(launch, small_model):
    client = launch(engine="auto", model=small_model).client
    for guard in "abc":
        client.request("spawn", npc=guard, persona="tobin", name=f"Guard {guard.upper()}")
    barks = [client.send("bark", npc=guard, about="the rain", seed=1) for guard in "abc"]
    reply = client.request("say", npc="mabel", text="Which dessert is best?", seed=1, thoughts=True)
    assert reply["thoughts"].startswith("Truth is,")
    assert reply["thoughts"] not in reply["text"]
    assert "model" in {client.result(bark)["source"] for bark in barks}

    suggestions = client.request("suggest", npc="tobin", count=4, seed=1)["suggestions"]
    assert [each.get("choice") for each in suggestions] == ["sights", "inn", None, None]
    assert suggestions[-1] == {"text": "Goodbye."}

    def greet():
        return client.request("greet", npc="chen", temperature=0)

    first, again = greet(), greet()
    assert (first["source"], again["source"], again["text"]) == ("model", "cache", first["text"])
    client.request("set_facts", facts={"weather": "snow"})
    assert greet()["source"] != "cache"
    client.request("new_game")
    assert greet()["source"] == "model"


def test_manners(launch, small_model):
    client = launch(engine="auto", model=small_model).client

    def reason():
        return client.request("say", npc="chen", text="Are you busy?", temperature=0).get("reason")

    client.wait_until_ready()
    client.request("pause")
    assert reason() == "paused"
    client.request("release")
    assert client.request("status")["state"] == "released"
    client.request("resume")
    assert reason() is None
    client.request("configure", authored_only=True)
    assert (reason(), client.request("status")["state"]) == ("authored_only", "released")
    with pytest.raises(TownsfolkError, match="not installed"):
        client.request("configure", model="nobody/nothing", authored_only=False)
    assert client.request("configure", device="cpu", authored_only=False)["model"] == small_model
    assert "the CPU was asked for" in client.wait_until_ready()["reason"]
