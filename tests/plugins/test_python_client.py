"""The conversations that every plugin's client plays, through the Python client."""

import json
from pathlib import Path

from bridge_protocol.errors import TownsfolkError

CONVERSATIONS = json.loads(Path(__file__).with_name("conversations.json").read_text("utf-8"))["conversations"]


def matches(value, pattern):
    if isinstance(pattern, dict):
        return isinstance(value, dict) and all(matches(value.get(name), part) for name, part in pattern.items())
    return value == pattern


def send(client, request, latest):
    fields = {name: latest[value[1:]] if str(value).startswith("$") else value for name, value in request.items()}
    return client.send(fields.pop("op"), **fields)


def play(client, step, latest):
    messages = []
    reactions = dict(step.get("on", {}))
    try:
        for message in client.events(send(client, step["request"], latest)):
            messages.append(message)
            latest.update(message)
            if reaction := reactions.pop(message["type"], None):
                client.result(send(client, reaction, latest))
    except TownsfolkError as error:
        messages.append({"type": "error", "code": error.code, "message": error.message})

    *events, ending = messages
    assert matches(ending, step["ending"]), (step, ending)
    remaining = iter(events)
    for pattern in step.get("events", []):
        assert any(matches(event, pattern) for event in remaining), (pattern, events)
    if "says" in step:
        said = "".join(event["text"] for event in events if event["type"] == "text")
        assert step["says"] in said
        assert ending["type"] == "error" or ending["text"] == said


def test_the_shared_conversations(client):
    for conversation in CONVERSATIONS:
        latest = {}
        for step in conversation["steps"]:
            play(client, step, latest)
