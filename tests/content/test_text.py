import pytest

from sidecar.content import facts_used, fill, pick
from sidecar.content.schema import Persona, Secret


@pytest.mark.parametrize(
    ("language", "game_language", "expected"),
    [("zh-TW", "en", "繁"), ("zh_cn", "en", "简"), ("pt", "en", "P"), ("fr", "en-GB", "E"), ("fr", "de", "简")],
)
def test_pick(language, game_language, expected):
    assert pick({"zh": "简", "zh-TW": "繁", "en": "E", "pt-BR": "P"}, language, game_language) == expected


def test_a_value_is_never_filled_in_again():
    facts = {"gold": 8.0, "sign": "{player}\\1", "bag": ["a", True]}
    text = "{player} {npc} {facts.gold} {facts.sign} {facts.bag} [{facts.unset}] {0} {player.__class__} {{ 7*7 }}"
    expected = "{facts.gold} Bo 8 {player}\\1 a, yes [] {0} {player.__class__} {{ 7*7 }}"
    assert fill(text, "{facts.gold}", facts, "Bo") == expected


def test_a_condition_does_not_count_as_using_a_fact():
    persona = Persona(name={"zh": "{facts.天气}"}, secrets=(Secret(text="{facts.code}", when="facts.hidden"),))
    assert facts_used(persona) == {"天气", "code"}
