import pytest

from bridge_protocol.errors import TownsfolkError


def test_an_npc_leads_the_way(client):
    client.request("subscribe", pattern="body.*")
    client.request("set_body", npc="chen", acts=["walk_to"], greets=False)
    forge = {"id": "forge", "kind": "place", "position": [30, 0, 40]}
    report = client.request("report", things=[forge], positions={"chen": [0, 0, 0], "nobody": [0, 0, 0]})
    assert report["unknown"] == ["nobody"]
    assert client.request("world_event", text="A bell rings.", at=[1, 0, 0])["noticed_by"] == ["chen"]
    for event in client.stream("say", npc="chen", text="Take me to the forge."):
        if event["type"] == "tool_call":
            call = event
            client.request("tool_result", call=call["call"])
    assert (call["name"], call["arguments"], call["act"]) == ("walk_to", {"target": "forge"}, True)
    observed = client.request("observe", npc="chen")
    assert (observed["things"][0]["distance"], observed["act"]["call"]) == (50, call["call"])
    client.request("act_result", call=call["call"])
    assert client.next_push("event")["name"] == "body.walk_to.done"
    assert client.request("act", npc="chen")["name"] is None
    client.request("remove_body", npc="chen")
    with pytest.raises(TownsfolkError, match="has no body"):
        client.request("observe", npc="chen")
