import base64
import json
import struct
import zlib
from pathlib import Path

import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.content import Library, Scope, holds, mentions
from sidecar.content.cards.importer import import_file
from sidecar.content.cards.prose import Prose
from sidecar.content.review import review
from sidecar.content.schema import Exchange
from sidecar.dialogue.persona_prompt import estimate_tokens

SAMPLES = Path(__file__).parents[4] / "shared/data/cards"
V1 = {
    "name": "Old Tom",
    "description": "{{char}} ferries {{User}} over the river.",
    "personality": "calm, wry",
    "scenario": "Dusk at the landing.",
    "first_mes": '*He looks up.* "Evening, {{user}}."',
    "mes_example": "<START>\r\n{{user}}: How much?\r\n{{char}}: *spits* Two coins.\r\n<START>\r\n<BOT>: Mind the gap.",
}
V2 = {"spec": "chara_card_v2", "data": V1 | {"tags": None, "character_book": None}}


def png(*chunks):
    body = b"".join(
        struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in [(b"IDAT", b"x"), *chunks, (b"IEND", b"")]
    )
    return b"\x89PNG\r\n\x1a\n" + body


def packed(card):
    return base64.b64encode(json.dumps(card).encode())


def bring(folders, card, **options):
    path = folders.write("in/card.json", card if isinstance(card, bytes) else json.dumps(card).encode())
    imported = import_file(path, folders.game, estimate_tokens, **options)
    library = Library(folders.game)
    assert review(library, estimate_tokens) == []
    return imported, library.snapshot


@pytest.mark.parametrize(
    "card",
    [
        V1,
        V2,
        json.dumps(V2).encode("utf-8-sig"),
        png((b"tEXt", b"chara\0" + packed(V2).rstrip(b"="))),
        png((b"tEXt", b"ccv3\0" + packed(V2)), (b"tEXt", b"chara\0" + packed({"name": "Stale"}))),
        png((b"zTXt", b"chara\0\0" + zlib.compress(packed(V1)))),
        png((b"iTXt", b"Chara\0\0\0en\0\0" + packed(V1))),
    ],
    ids=["v1", "v2", "bom", "png", "ccv3 wins", "zTXt", "iTXt"],
)
def test_every_container_gives_the_same_persona(folders, card):
    tom = bring(folders, card)[1].personas["old_tom"]
    assert tom.background == "Old Tom ferries {player} over the river.\n\nDusk at the landing."
    assert (tom.traits, tom.greetings) == (("calm", "wry"), ("Evening, {player}.",))
    assert tom.examples == (Exchange(player="How much?", npc="Two coins."), Exchange(npc="Mind the gap."))


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ('They call me "Red" here.', 'They call me "Red" here.'),
        ("I *really* mean it. *nods*", "I really mean it."),
        ('She turns. "Come in," she says. "Sit."', "Come in. Sit."),
        ("（抬头）她说：“来了？”又说：“坐。”", "来了？坐。"),
    ],
)
def test_only_speech_is_spoken(written, spoken):
    assert Prose("A").spoken(written) == spoken


def test_what_is_left_out_is_said(folders):
    extra = {"system_prompt": "MARK", "creator_notes": "MARK", "scenario": "{{// MARK}}{{roll:d6}}{{random:Rain,MARK}}"}
    imported, snapshot = bring(folders, {"spec": "chara_card_v3", "data": V1 | extra | {"nickname": "Tommy"}})
    assert "MARK" not in imported.files[0].read_text("utf-8")
    assert snapshot.personas["old_tom"].background == "Tommy ferries {player} over the river.\n\nRain"
    assert all(word in " ".join(imported.left_out) for word in ("system_prompt", "creator_notes", "{{roll}}"))


def test_world_info(folders):
    entries = [
        {"key": ["king"], "keysecondary": ["heir"], "selective": True, "content": "{{char}} knows.", "order": 9},
        {"key": "a, b", "keysecondary": ["x"], "selective": False, "content": "Plain.", "use_regex": True},
        {"key": ["/\\b(cat|dog)\\b/i", "/(a+)+$/", 1984], "content": "Pets.", "selective": True},
        {"key": [], "constant": True, "content": "@@if day >= 2\n@@depth 4\nLate."},
        {"key": ["off"], "disable": True, "content": "Off."},
        {"key": ["never"], "probability": "0", "content": "Never."},
        {"key": ["gated"], "content": "@@if f(x)\nGated."},
    ]
    imported, snapshot = bring(folders, {"entries": {str(uid): entry for uid, entry in enumerate(entries)}})
    king, plain, pets, late = snapshot.lore
    assert (king.text, mentions(king, "the king"), mentions(king, "the king's heir")) == ("{npc} knows.", False, True)
    assert (plain.keywords, plain.also_keywords, pets.keywords) == (("a", "b"), (), ("cat", "dog", "1984"))
    assert (late.text, late.always, holds(late.when, Scope(facts={"day": 1}))) == ("Late.", True, False)
    assert len(imported.left_out) == 5


@pytest.mark.parametrize(
    ("filler", "last", "question"),
    [
        ("He has rowed this water for {} years and counts each one. ", "His sister is Zelphine.", "Who is Zelphine?"),
        ("他在这条河上划了{}年的船。", "他的妹妹住在青石镇。", "你有妹妹吗"),
        ("and on {} ", "Zelphine", "Zelphine?"),
    ],
    ids=["en", "zh", "no full stop"],
)
def test_a_long_card_fits_and_loses_nothing(folders, filler, last, question):
    description = "".join(filler.format(number) for number in range(400)) + last
    imported, snapshot = bring(folders, V1 | {"description": description, "scenario": ""})
    tom = snapshot.personas["old_tom"]
    assert imported.overflow_entries == len(tom.lore) > 0
    assert "".join("".join([tom.background, *(entry.text for entry in tom.lore)]).split()) == "".join(
        description.split()
    )
    assert any(last in entry.text for entry in tom.lore if mentions(entry, question))


def test_a_big_lorebook_stays_with_its_npc_and_is_replaced_whole(folders):
    book = {"entries": [{"keys": [f"k{number}"], "content": f"Fact {number}. " * 8} for number in range(3000)]}
    _, snapshot = bring(folders, V1 | {"character_book": book})
    assert len(snapshot.lore) + len(snapshot.personas["old_tom"].lore) == 3000
    assert {entry.known_by for entry in snapshot.lore} == {("old_tom",)}
    assert bring(folders, V1, force=True)[1].lore == ()


def test_nothing_is_overwritten_unasked(folders):
    folders.write("game/personas/river/Old_Tom.json", '{"name": "Mine"}')
    with pytest.raises(TownsfolkError, match="--force"):
        bring(folders, V1)
    assert sorted(bring(folders, V1, name="tom")[1].personas) == ["Old_Tom", "tom"]


@pytest.mark.parametrize(("name", "expected"), [("../../x", "x"), ("CON", "con_"), ("老陈", "老陈"), ("?", "imported")])
def test_a_name_stays_inside_personas(folders, name, expected):
    imported, snapshot = bring(folders, {"name": name})
    assert (imported.files, snapshot.personas[expected].name) == ([folders.game / f"personas/{expected}.yaml"], name)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (png(), "no card in it"),
        (png((b"tEXt", b"chara\0" + packed(V1)))[:-40], "cut short"),
        (png((b"zTXt", b"chara\0\0" + zlib.compress(b"A" * 20_000_000, 1))), "more than 8 MB"),
        (b"PK\x03\x04", "CHARX"),
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "nested"),
        ({"hello": 1}, "not a character card"),
        ({"entries": {}}, "no entry"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused(folders, card, words):
    with pytest.raises(TownsfolkError, match=words):
        bring(folders, card)
    assert [path.name for path in folders.game.iterdir()] == ["game.yaml"]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public sample cards are not in ../shared/data")
def test_public_samples(folders):
    for name in ("fantasy-witch.json", "health-check-test-card.json", "studio_export.png"):
        _, before = bring(folders, (SAMPLES / name).read_bytes())
    _, after = bring(folders, (SAMPLES / "studio_export.st.json").read_bytes(), force=True)
    assert len(after.personas) == 3
    assert after.personas == before.personas
