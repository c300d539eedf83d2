import pytest

from sidecar.memory.claims import asks_to_be_reminded, claims
from sidecar.memory.excerpts import excerpt
from sidecar.memory.outdated import has_stale_price


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I love honey cakes and figs, but I can’t stand raisins.", "like:honey cakes|like:figs|dislike:raisins"),
        ("i really don't like apples anymore", "dislike:apples"),
        ("Lemon tart is my favourite.", "like:lemon tart"),
        ("The player hates spiders.", "dislike:spiders"),
        ("I'm allergic to nuts, what can I eat?", "personal:"),
        ("My name is Wren and I live in Saltmere.", "personal:wren|personal:saltmere"),
        ("Hi, I'm Wren.", "personal:wren"),
        ("I promise to bring coal.", "deal:"),
        ("I bought a steel sword for 30 gold.", "purchase:steel sword|deal:"),
        ("我喜欢吃苹果和梨，但是讨厌香菜。", "like:苹果|like:梨|dislike:香菜"),
        ("我不是很喜欢猫", "dislike:猫"),
        ("我叫小明，住在杏花村。", "personal:小明|personal:杏花村"),
        ("我对花生过敏。", "personal:"),
        ("我答应明天还你钱", "deal:"),
    ],
)
def test_what_matters_is_picked_out(text, expected):
    assert "|".join(f"{claim.kind}:{claim.value}" for claim in claims(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("I'd like a sword.", "I like it.", "Do I like apples?", "If I like apples I will say so.", "I'm tired."),
        *("She said that I like cats.", "I am 5 minutes away.", "Call me when it's done.", "It looks like rain."),
        *("你喜欢什么？", "老王很有趣，喜欢下棋。", "我叫他过来", "我喜欢的人走了"),
    ],
)
def test_what_only_sounds_like_a_fact_is_not(text):
    assert claims(text) == []


@pytest.mark.parametrize(
    ("remembered", "stale"),
    [
        ("A repair costs 8 gold.", True),
        ("Repairs are eight gold, friend.", True),
        ("A repair costs twelve gold.", False),
        ("A dagger is twenty-five gold.", False),
        ("A dagger is 12 gold.", True),
        ("My horse cost 8 gold.", False),
        ("I need 8 repairs.", False),
        ("修理要八个金币。", True),
        ("修理要十二金币。", False),
    ],
)
def test_a_price_is_stale_when_the_content_gives_another(remembered, stale):
    current = "Thirty years at the forge. A repair costs 12 gold, and a dagger 25 gold. 修理一次12金币。"
    assert has_stale_price(remembered, current) == stale


def test_a_question_about_the_speaker_asks_to_be_reminded():
    for line in ("What gift does my son want?", "who gave me the map", "Do you remember me?", "我的马叫什么？"):
        assert asks_to_be_reminded(line)
    for line in (
        "Where can I buy bread?",
        "How much is my repair?",
        "Will you fix my axe?",
        "我该买什么？",
        "My son is ill.",
    ):
        assert not asks_to_be_reminded(line)


def test_an_excerpt_keeps_the_sentence_asked_about_word_for_word():
    text = (
        "Hello there! " + "The road was long and the carts were slow all day. " * 9 + "My mule is called Fig. And you?"
    )
    shortened = excerpt(text, ["mule"])
    assert shortened.endswith("My mule is called Fig.")
    assert len(shortened) <= 200
    assert "mule" in excerpt("word " * 300 + "mule " + "word " * 300, ["mule"])
