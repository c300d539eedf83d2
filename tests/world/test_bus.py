import asyncio

import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.world import bus as bus_module
from sidecar.world.bus import Bus, event_name, matches


def settled(play):
    """Runs `play` with a bus, until nothing is left to deliver."""

    async def main():
        bus = Bus(backlog=None)
        play(bus)
        while bus.is_busy or len(asyncio.all_tasks()) > 1:
            await asyncio.sleep(0)

    asyncio.run(main())


@pytest.mark.parametrize(
    ("pattern", "name", "matched"),
    [
        ("shop.till.opened", "shop.till.opened", True),
        ("shop.*.opened", "shop.till.opened", True),
        ("*.*.opened", "shop.till.closed", False),
        ("shop.*", "shop.till.opened", True),
        ("shop.*", "shops.till.opened", False),
        ("*", "shop.till.opened", True),
        ("flow.点心 [1]?.*", "flow.点心 [1]?.ended", True),
        ("flow.[ab].ended", "flow.a.ended", False),
        ("flow.cafe\u0301.*", "flow.café.ended", True),
    ],
)
def test_patterns(pattern, name, matched):
    heard = []
    settled(lambda bus: (bus.subscribe(pattern, heard.append), bus.publish(name)))
    assert matches(pattern, name) is bool(heard) is matched


@pytest.mark.parametrize("text", ["", "a", "a.b", "a.b.c.d", "a..c", "a.b*.c", "a. b.c", "a.b.c\n", "*.b", "a.b.c.*"])
def test_what_is_neither_a_name_nor_a_pattern_is_refused(text):
    for use in (Bus(None).publish, lambda pattern: Bus(None).subscribe(pattern, print)):
        with pytest.raises(TownsfolkError, match="three parts"):
            use(text)


def test_any_id_makes_a_name():
    assert event_name("flow", " v1.2*", "ended") == "flow._v1_2_.ended"


def test_each_listener_hears_once_in_order_and_a_failing_one_harms_no_other():
    heard = []

    def first(event):
        heard.append((event.name, event.patterns))

    def play(bus):
        bus.subscribe("*", lambda _: 1 / 0)
        bus.subscribe("a.*", first)
        bus.subscribe("*.b.*", first)
        bus.publish("a.b.1")
        bus.unsubscribe("a.*", first)
        bus.publish("a.b.2")
        bus.forget(first)
        bus.publish("a.b.3")
        assert heard == []

    settled(play)
    assert heard == [("a.b.1", ("a.*", "*.b.*")), ("a.b.2", ("*.b.*",))]


@pytest.mark.parametrize(("fan_out", "by_task"), [(1, False), (1, True), (3, False)])
def test_a_cascade_is_cut_off_and_the_next_event_is_heard(fan_out, by_task, caplog, monkeypatch):
    monkeypatch.setattr(bus_module, "MAX_CASCADE", 100)
    heard, tasks = [], []

    def play(bus):
        async def later():
            bus.publish("a.b.c")

        def again(event):
            heard.append(event)
            for _ in range(fan_out):
                tasks.append(asyncio.create_task(later())) if by_task else bus.publish("a.b.c")

        bus.subscribe("a.b.c", again)
        bus.publish("a.b.c")
        bus.publish("a.b.c")

    settled(play)
    assert len(heard) == 2 * (bus_module.MAX_CHAIN if fan_out == 1 else 1 + 3 + 100)
    assert caplog.text.count("without end") == 2


def test_nothing_survives_a_halt():
    heard = []
    settled(lambda bus: (bus.subscribe("*", heard.append), bus.publish("a.b.1"), bus.halt(), bus.publish("a.b.2")))
    assert [event.name for event in heard] == ["a.b.2"]
