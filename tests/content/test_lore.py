import pytest

from sidecar.content import mentions
from sidecar.content.schema import Lore


@pytest.mark.parametrize(
    ("keyword", "line", "expected"),
    [
        ("ore", "Any ORE?", True),
        ("ore", "Tell me more", False),
        ("star iron", "the Star-Iron’s price", True),
        ("star iron", "a star. Iron?", False),
        ("矿洞", "那个矿洞在哪", True),
        ("矿洞", "挖矿，洞里", False),
        ("Chen", "我找Ｃｈｅｎ师傅", True),
        ("(a+)+$", "a" * 50, False),
        ("-", "", False),
    ],
)
def test_keywords(keyword, line, expected):
    assert mentions(Lore(text="x", keywords=(keyword,)), line) is expected


def test_secondary_keywords_are_needed_as_well():
    entry = Lore(text="x", keywords=("King",), also_keywords=("crown", "heir"), case_sensitive=True)
    assert [mentions(entry, line) for line in ("King", "heir", "King's heir", "king's heir")] == [0, 0, 1, 0]
