"""Several models on the one thread, with engines that step only when the test lets them."""

import asyncio
import threading

import pytest

from sidecar.inference import worker
from sidecar.inference.engine import EngineError, EngineInfo, Generation, Prompt
from sidecar.inference.language_model import LanguageModel
from sidecar.inference.options import ModelOptions
from sidecar.inference.scripted_engine import ScriptedFormat
from tests.inference.loops import in_a_loop, until

FORMAT = ScriptedFormat()


class Stepping:
    """It is its own engine. A row says "x" until its limit, and a model named `slow` loads until told."""

    format, info = FORMAT, EngineInfo("stepping", "cpu", "none")

    def __init__(self, options, others, poll):
        self.name, self.engine = options.model, self
        while self.name == "slow" and not self.loaded.wait(0.001):
            poll()
        self.held.append(self.name)

    def generate(self, batch, sink, poll):
        said, live = {}, [0]
        while live:
            poll()
            live = [row for row in range(len(batch)) if said.get(row, 0) < batch[row].max_tokens]
            self.steps.append((self.name, len(live), threading.get_ident()))
            for row in live:
                said[row] = said.get(row, 0) + 1 if sink(row, ord("x")) else batch[row].max_tokens
                if said[row] == batch[row].max_tokens:
                    sink(row, None)
            threading.Event().wait(0.001)

    def prepare(self, prompt, poll):
        text = FORMAT.decode(prompt.tokens)
        self.steps.append(text)
        while text and not self.loaded.wait(0.001):
            poll()
        self.prepared.append(text)

    def close(self):
        self.held.remove(self.name)


@pytest.fixture(autouse=True)
def stepping(monkeypatch):
    monkeypatch.setattr(worker, "Selection", Stepping)
    Stepping.prepared = []
    Stepping.steps, Stepping.held, Stepping.loaded = [], [], threading.Event()


def two_models(second="small"):
    main = LanguageModel()
    further = main.companion()
    main.load(ModelOptions("large"))
    further.load(ModelOptions(second))
    return main, further


def speaking(model, tokens, background=False):
    async def speak():
        generation = Generation(Prompt("", FORMAT.encode("Hi")), tokens, background=background)
        return "".join([piece async for piece in model.stream(generation)])

    return asyncio.create_task(speak())


@in_a_loop
async def test_the_players_turn_interrupts_another_models_barks_which_then_go_on(monkeypatch):
    monkeypatch.setattr(worker, "_HUSH_SECONDS", 0)
    main, small = two_models()
    barks = [speaking(model, 60, background=True) for model in (small, small, main)]
    await until(lambda: Stepping.steps)
    assert await speaking(main, 2) == "xx"
    assert not any(bark.done() for bark in barks)
    assert await asyncio.gather(*barks) == ["x" * 60] * 3
    assert max(rows for name, rows, _ in Stepping.steps if name == "large") == 1
    assert len({thread for *_, thread in Stepping.steps}) == 1


@in_a_loop
async def test_a_bark_joins_the_batch_under_way():
    main, _ = two_models()
    endless = speaking(main, 10**6, background=True)
    await until(lambda: Stepping.steps)
    assert await speaking(main, 3, background=True) == "xxx"
    endless.cancel()


@in_a_loop
async def test_barks_stand_still_while_the_player_types(monkeypatch):
    monkeypatch.setattr(worker, "_HUSH_SECONDS", 0.15)
    main, small = two_models()
    await small.ready()
    began = asyncio.get_running_loop().time()
    main.hush()
    assert await speaking(small, 1, background=True) == "x"
    assert asyncio.get_running_loop().time() - began > 0.14


@in_a_loop
async def test_a_further_models_loading_keeps_no_turn_waiting_and_ends_with_a_release():
    main, slow = two_models("slow")
    assert await speaking(main, 2) == "xx"
    assert slow.state == "loading"
    slow.load(None)
    await slow.settled()
    Stepping.loaded.set()
    assert await speaking(main, 1, background=True) == "x"
    assert Stepping.held == ["large"]


@in_a_loop
async def test_preparation_that_comes_after_a_release_is_no_failure(caplog):
    main, small = two_models()
    main.load(None)
    main.prepare("chen", Prompt("", FORMAT.encode("Hi")))
    assert await speaking(small, 1, background=True) == "x"
    assert (main.state, caplog.text) == ("released", "")


@in_a_loop
async def test_a_pause_holds_every_model_and_a_release_fails_only_that_ones_work():
    main, small = two_models()
    await small.ready()
    main.set_paused(True)
    turn, doomed = speaking(main, 1), speaking(small, 1)
    await asyncio.sleep(0.03)
    small.load(None)
    await small.settled()
    with pytest.raises(EngineError, match="released"):
        await doomed
    assert not Stepping.steps
    main.set_paused(False)
    assert await turn == "x"


@pytest.mark.parametrize(
    ("newer", "likely_sent", "worth_finishing", "finished"),
    [
        ("Is the forge op", False, 60, True),
        ("Is the forge open?", True, 60, False),
        ("Is the forge open?", True, 0, True),
        ("Never mind that.", True, 0, False),
    ],
)
@in_a_loop
async def test_a_finished_sentence_stops_an_older_draft_that_has_only_begun_or_is_of_no_use(
    monkeypatch, newer, likely_sent, worth_finishing, finished
):
    monkeypatch.setattr(worker, "_WORTH_FINISHING", worth_finishing)
    main, small = two_models()
    await small.ready()
    older = "Is the forge o" + " end" * 12
    main.prepare("chen", Prompt("", FORMAT.encode(older), 0))
    await until(lambda: older in Stepping.steps)
    main.prepare("chen", Prompt("", FORMAT.encode(newer), 0), likely_sent)
    await until(lambda: finished or newer in Stepping.steps)
    Stepping.loaded.set()
    await until(lambda: newer in Stepping.prepared)
    assert (older in Stepping.prepared) == finished
