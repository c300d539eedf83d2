"""Who may speak when, and what NPCs start by themselves."""

import pytest

from bridge_protocol.errors import TownsfolkError
from bridge_protocol.launch import Sidecar


@pytest.fixture(scope="module")
def shared_client(tmp_path_factory):
    with Sidecar(saves=tmp_path_factory.mktemp("floor"), engine="scripted") as sidecar:
        sidecar.client.timeout = 30
        sidecar.client.wait_until_ready()
        yield sidecar.client


@pytest.fixture
def town(shared_client):
    shared_client.request("new_game")
    shared_client.request("configure", max_tokens_per_second=0)
    for npc in ("chen", "mabel", "tobin"):
        shared_client.request("remove_body", npc=npc)
    shared_client.pushes.clear()
    return shared_client


def code_of(client, request):
    with pytest.raises(TownsfolkError) as raised:
        client.result(request)
    return raised.value.code


def slow_turn(client, op, **fields):
    """A request that has begun to speak, and will be at it for a long time."""
    client.request("configure", max_tokens_per_second=20)
    request = client.send(op, **fields)
    next(event for event in client.events(request) if event["type"] == "text")
    return request


def speeches(client):
    while not client.request("activities", npcs=[])["quiet"]:
        pass
    found = [(push["npc"], push["cause"]) for push in client.pushes if push["type"] == "speech"]
    client.pushes.clear()
    return found


def walk(client, who, *distances):
    for distance in distances:
        client.request("report", positions={who: [distance, 0]})


def test_npcs_do_not_chat_with_one_who_is_speaking(town):
    slow_turn(town, "say", npc="chen", text="word " * 60)
    assert code_of(town, town.send("converse", npcs=["mabel", "chen"])) == "busy"
    assert town.request("activities")["activities"] == [{"npc": "chen", "doing": "talking", "speaking": True}]


def test_the_player_cuts_a_bark_short(town):
    bark = slow_turn(town, "bark", npc="chen", about="word " * 60)
    group = town.send("address", npcs=["mabel", "chen"], text="Hi.")
    assert code_of(town, bark) == "cancelled"
    town.request("configure", max_tokens_per_second=0)
    assert len(town.result(group)["lines"]) == 2


def test_two_groups_that_overlap_take_turns(town):
    first = town.send("address", npcs=["mabel", "chen"], text="Who is first?")
    second = town.send("address", npcs=["chen", "mabel"], text="Who is second?")
    assert "first" in town.result(first)["lines"][0]["text"] and "second" in town.result(second)["lines"][0]["text"]


def test_a_group_that_is_cut_short_has_all_heard_the_line(town):
    line = "word " * 60 + "ends."
    group = slow_turn(town, "address", npcs=["mabel", "chen", "tobin"], text=line)
    town.request("cancel", target=group)
    assert code_of(town, group) == "cancelled"
    for npc in ("mabel", "chen", "tobin"):
        assert [each["text"] for each in town.request("memories", npc=npc)["memories"]].count(line) == 1


def test_a_load_ends_a_group(town):
    group = slow_turn(town, "address", npcs=["mabel", "chen"], text="word " * 60)
    town.request("new_game")
    assert code_of(town, group) == "superseded"
    assert town.request("memories", npc="chen")["memories"] == [] and town.request("activities")["quiet"]


def test_only_a_friend_greets_first_and_only_once(town):
    town.request("set_body", npc="chen")
    walk(town, "chen", 0)
    walk(town, "player", 50, 1)
    assert speeches(town) == []
    town.request("set_state", npc="chen", affinity=70)
    walk(town, "player", 50, 1)
    assert speeches(town) == [("chen", "greeting")]
    walk(town, "player", 50, 1)
    assert speeches(town) == []


def test_npcs_that_meet_pass_on_their_news(town):
    town.request("remember", npc="tobin", text="The bridge has fallen into the river.")
    town.request("set_body", npc="tobin", chats=True)
    town.request("set_body", npc="mabel")
    walk(town, "mabel", 0)
    walk(town, "tobin", 50, 1)
    assert speeches(town) == [("tobin", "chat"), ("mabel", "chat")] * 2
    assert "bridge" in town.request("recall", npc="mabel", query="the bridge", k=1)["memories"][0]["text"]
