import pytest

from sidecar.content import Scope, holds
from sidecar.content.conditions import parse_condition
from sidecar.content.problems import Invalid

FACTS = {"open": True, "shut": False, "gold": 12, "sky": "rain", "bag": ["key"], "a.b-c": 2, "矿洞": True, "x y": 1}
SCOPE = Scope(facts=FACTS, affinity=60, trust=0.3, mood="angry", time=90, player_name="Ann")


@pytest.mark.parametrize(
    "when",
    [
        "",
        "true",
        "facts.open and affinity >= 60",
        "facts.open or facts.shut and false",
        "not facts.unset",
        "not facts.gold > 20",
        "facts.unset == false",
        "facts.unset != 'x'",
        "facts.gold == 12.0 AND trust<.5",
        "30 < affinity <= 60",
        "facts.sky in ['rain', \"snow\"]",
        "mood not in ('calm', 'sad')",
        "'key' in facts.bag && !facts.shut",
        "player.name == “Ann” and time > -1",
        "facts.a.b-c == 2 and facts.矿洞 and facts['x y']",
    ],
)
def test_holds(when):
    assert holds(when, SCOPE) is True


@pytest.mark.parametrize(
    "when",
    [
        "facts.unset",
        "facts.unset < 10",
        "facts.unset == 0",
        "facts.unset == facts.other",
        "facts.sky > 3",
        "'key' in facts.unset",
        "3 in facts.sky",
        "(facts.open or facts.shut) and false",
        "30 < affinity < 60",
        "facts.__class__",
    ],
)
def test_does_not_hold(when):
    assert holds(when, SCOPE) is False


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("mine_cleared", "facts.mine_cleared"),
        ("fact.mine", "facts.mine"),
        ("mood == angry", "in quotes"),
        ("affinity = 3", "`==`"),
        ("affinity >", "ends too soon"),
        ("(facts.a", "`)`"),
        ("mood == 'a", "never closed"),
        ("affinity > '60'", "compares numbers"),
        ("mood == 3", "compares text with a number"),
        ("mood == 'sad' or 'angry'", "both comparisons"),
        ("'facts.a'", "always hold"),
        ("affinity", "always hold"),
        ("facts.a facts.b", "not expected"),
        ("len('x')", "not a known name"),
        ("9 ** 9 ** 9", "not expected"),
        ("(" * 400, "nest"),
        ("facts.a or " * 100 + "true", "longer than"),
    ],
)
def test_a_broken_condition_names_its_fault(when, words):
    with pytest.raises(Invalid) as caught:
        parse_condition(when)
    assert words in caught.value.in_file("").message
