from fractions import Fraction

from sidecar.numerals import amounts, currency


def test_amounts():
    for text, value in {
        "two hundred and fifty-one": 251,
        "a hundred and five": 105,
        "half a dozen": 6,
        "a couple of dozen": 24,
        "three thousand two hundred": 3200,
        "1,200": 1200,
        "2.5k": 2500,
        "four and a half": Fraction(9, 2),
        "minus three": -3,
        "the third": 3,
        "两百零五": 205,
        "一千五": 1500,
        "十二两": 12,
        "3万": 30000,
    }.items():
        assert [amount.value for amount in amounts(text)] == [value], text
    assert not amounts("修一下") and not amounts("两三个") and not amounts("the red one")


def test_a_fraction_is_one_amount():
    for value, texts in {
        "1/2": ("1/2", "½", "1⁄2", "give me 1 / 2 please", "one half", "二分之一"),
        "2/3": ("2/3", "⅔", "two thirds", "two-thirds of it", "三分之二"),
        "3/2": ("1 1/2", "1½", "1 ½", "11⁄2", "1 and 1/2"),
        "9/4": ("two and a quarter",),
        "-1/4": ("-1/4",),
        "1": ("one third-class ticket",),
    }.items():
        for text in texts:
            assert [amount.value for amount in amounts(text)] == [Fraction(value)], text
    assert not amounts("1/0")
    assert [amount.value for amount in amounts("3 pies and 1/2 loaf")] == [3, Fraction(1, 2)]


def test_money_is_named_straight_after_its_amount():
    for text, named in {
        "8 gold each": "gold",
        "two more pennies": "more pennies",
        "三两银子": "两",
        "5个金币": "个金币",
    }.items():
        assert currency(text, amounts(text)[0].end)[0].strip() == named
    for text in ("8 golden rings", "3 capes", "五个金苹果"):
        assert not currency(text, amounts(text)[0].end)
