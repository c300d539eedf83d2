"""The dispatcher in this process, with handlers that misbehave."""

import asyncio
import contextlib
import os
import time

import pytest

from bridge_protocol import requests
from bridge_protocol.client import Client
from bridge_protocol.errors import TownsfolkError
from bridge_protocol.replies import Connection
from sidecar.server.dispatch import Dispatcher
from sidecar.server.registry import OPS, Op, Order


@pytest.fixture
def serve(monkeypatch):
    """Answers `npcs` with `handler`, while `play` runs a client on another thread."""

    async def run(handler, play):
        dispatcher = Dispatcher(None, "token")
        monkeypatch.setitem(OPS, requests.Hello, Op(lambda *_: {}, Order.AT_ONCE, False, False))
        monkeypatch.setitem(OPS, requests.Npcs, Op(lambda *_: handler(dispatcher), Order.IN_ORDER, False, True))
        serving = asyncio.create_task(dispatcher.serve())

        def connect_and_play():
            with Client(Connection(dispatcher.transport.endpoint, "token", os.getpid(), 1), timeout=20) as client:
                play(client)

        with contextlib.closing(dispatcher.transport):
            await asyncio.to_thread(connect_and_play)
        serving.cancel()

    return lambda handler, play: asyncio.run(run(handler, play))


async def awaits_something_cancelled(_):
    (future := asyncio.get_running_loop().create_future()).cancel()
    await future


@pytest.mark.parametrize("handler", [lambda _: {"count": 2**70}, awaits_something_cancelled])
def test_a_request_ends_whatever_its_handler_does_and_serving_goes_on(serve, handler):
    def play(client):
        for _ in range(2):
            with pytest.raises(TownsfolkError) as ending:
                client.request("npcs")
            assert ending.value.code in ("internal", "cancelled")

    serve(handler, play)


def test_a_file_name_that_is_not_unicode_can_be_sent(serve):
    def play(client):
        assert client.request("npcs")["path"] == "saves/?.sqlite"

    serve(lambda _: {"path": "saves/\udcff.sqlite"}, play)


def test_a_wait_times_out_in_a_town_that_keeps_talking(serve):
    began = time.monotonic()

    def chatter(dispatcher):
        dispatcher.push({"type": "speech"})
        if time.monotonic() < began + 20:
            asyncio.get_running_loop().call_later(0.005, chatter, dispatcher)

    def play(client):
        client.request("npcs")
        with pytest.raises(TownsfolkError, match="did not answer"):
            client.next_push("reloaded", timeout=0.05)
        assert time.monotonic() < began + 20

    serve(chatter, play)
