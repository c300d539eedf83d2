"""Seeded fuzzing of what strangers write. Set TOWNSFOLK_FUZZ to a factor, such as 100, for a longer run."""

import base64
import contextlib
import json
import os
import random
import struct
import time
import tracemalloc
import zlib

import pytest
import yaml

from bridge_protocol.errors import TownsfolkError
from sidecar.content import Library, Scope, holds, limits
from sidecar.content.cards.importer import import_file
from sidecar.content.conditions import parse_condition
from sidecar.content.problems import Invalid
from sidecar.content.review import review
from sidecar.dialogue.persona_prompt import estimate_tokens
from sidecar.paths import SAMPLE_GAME

ROUNDS = int(os.environ.get("TOWNSFOLK_FUZZ", "1"))
VALUES = [None, True, False, 0, -1, 1.5, 1e308, 10**30, "", " ", "a", "你好", "\0", "\ud83d", "²", "٣", "{", "*", "a.b"]
VALUES += [
    "{{char}}",
    "{{random:",
    "<START>",
    "@@if x >",
    "/(/",
    "../x",
    "con",
    "{slots.x}",
    "x" * 300,
    [],
    {},
    [[]],
    [{}],
]
TOKENS = [
    "facts.a",
    "facts",
    "slots.a.0",
    "event.a.²",
    "event.a." + "9" * 30,
    "result",
    "mood",
    "trust",
    "1",
    "-.5",
    "²",
]
TOKENS += [
    "٣",
    "'a'",
    '"',
    "“好”",
    "true",
    "and",
    "or",
    "not",
    "in",
    "==",
    "<",
    ">=",
    "!",
    "(",
    ")",
    "[",
    "]",
    ",",
    ".",
    "\0",
]
CARD = {
    "spec": "chara_card_v3",
    "data": {
        "name": "Nettle",
        "nickname": "Net",
        "description": "{{char}} gathers herbs. 她在河边采药。",
        "personality": "wary, kind",
        "first_mes": '*She waves.* "Hello, {{user}}."',
        "alternate_greetings": ["Hm."],
        "mes_example": "<START>\n{{user}}: Hi\n{{char}}: Go away.",
        "creator": "someone",
        "extensions": {"a": 1},
        "character_book": {
            "entries": [
                {"keys": ["herb", "/a|b/i"], "content": "@@if day >= 2\nHerbs heal.", "priority": 1, "constant": True},
                {
                    "key": "x, y",
                    "content": "B",
                    "selective": True,
                    "secondary_keys": ["z"],
                    "extensions": {"sticky": 1},
                },
            ]
        },
    },
}


def mutated(rng, value):
    """With one part, anywhere, replaced by something odd."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.08:
        return value + rng.choice(TOKENS) if isinstance(value, str) and rng.random() < 0.3 else rng.choice(VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = mutated(rng, copy[key])
    return copy


def png(text, kind=b"tEXt"):
    body = b"chara\0" + (b"\0" + zlib.compress(text) if kind == b"zTXt" else text)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I4s", len(body), kind) + body + bytes(8) + b"IEND" + bytes(4)


def test_any_condition_is_refused_or_gives_an_answer():
    rng, accepted = random.Random(1), 0
    for _ in range(4000 * ROUNDS):
        when = rng.choice([" ", " ", ""]).join(rng.choices(TOKENS, k=rng.randint(1, 5)))
        values = {"a": rng.choice(VALUES)}
        with contextlib.suppress(Invalid):
            assert holds(when, Scope(facts=values, slots=values, event=values, result=values["a"])) in (True, False)
            accepted += 1
    assert accepted > 100


def test_conditions_mean_what_they_mean_in_python():
    rng = random.Random(2)
    signs = ["<", "<=", "==", "!=", ">"]

    def expression(depth):
        if not depth:
            return f"facts.{rng.choice('ab')} {rng.choice(signs)} {rng.randint(-1, 2)}"
        forms = ["{} and {}", "{} or {}", "not {}", "({})", "({}) == ({})", "facts.a not in [0, facts.b]"]
        return rng.choice(forms).format(expression(depth - 1), expression(depth - 1))

    for _ in range(200 * ROUNDS):
        when, facts = expression(3), {name: rng.randint(-1, 2) for name in "ab"}
        assert holds(when, Scope(facts=facts)) == eval(when.replace("facts.", ""), dict(facts)), when


def test_any_card_is_refused_or_becomes_a_persona_that_loads(tmp_path):
    rng, imported = random.Random(3), 0
    for number in range(60 * ROUNDS):
        content = json.dumps(mutated(rng, mutated(rng, CARD))).encode()
        if number % 3 == 0:
            content = bytearray(png(base64.b64encode(content), rng.choice([b"tEXt", b"zTXt", b"iTXt"])))
            content[rng.randrange(len(content))] = rng.randrange(256)
        (card := tmp_path / "card").write_bytes(content)
        (game := tmp_path / str(number)).mkdir()
        (game / "game.yaml").write_text("title: Test")
        try:
            import_file(card, game, estimate_tokens)
        except TownsfolkError:
            assert [path.name for path in game.iterdir()] == ["game.yaml"]
        else:
            imported += 1
            assert Library(game).snapshot.problems == (), content
    assert imported > 20


def test_any_flow_or_skill_file_is_loaded_and_checked_without_a_crash(folders):
    rng, loaded = random.Random(4), 0
    samples = [*sorted(SAMPLE_GAME.glob("flows/*.yaml")), SAMPLE_GAME / "skills/haggle/skill.yaml"]
    folders.write("game/skills/haggle/skill.py", "")
    for sample in samples:
        written = yaml.load(sample.read_bytes(), yaml.CBaseLoader)
        for _ in range(15 * ROUNDS):
            folders.write(
                folders.game / sample.relative_to(SAMPLE_GAME).with_suffix(".json"), json.dumps(mutated(rng, written))
            )
            library = folders.library()
            assert all(problem.line >= 1 and problem.cause for problem in review(library, estimate_tokens))
            loaded += len(library.snapshot.flows)
    assert loaded


@pytest.mark.parametrize(
    ("when", "told"),
    [("(" * 1_000_000, "longer than"), ("[" * 999, "nest"), ("not " * 249 + "(", "ends too soon")],
    ids=["long", "deep", "negated"],
)
def test_a_condition_past_a_limit_is_refused(when, told):
    with pytest.raises(Invalid, match=told):
        parse_condition(when)


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: bytes(limits.CARD_BYTES + 1), "larger than 32 MB"),
        (lambda: png(b"A" * (40 << 20), b"zTXt"), "more than 8 MB"),
        (lambda: b"[" * 1_000_000, "nested more than"),
    ],
)
def test_a_card_past_a_limit_is_refused_within_a_cap(tmp_path, make, told):
    (card := tmp_path / "card").write_bytes(make())
    started = time.process_time()
    tracemalloc.start()
    try:
        with pytest.raises(TownsfolkError, match=told):
            import_file(card, tmp_path, estimate_tokens)
        assert tracemalloc.get_traced_memory()[1] < 4 * limits.CARD_BYTES
    finally:
        tracemalloc.stop()
    assert time.process_time() - started < 5
