"""Finds amounts in lower-case text: digits, English words and Chinese numerals, and the money that they count."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_RANKS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_VALUES = {
    **{word: value for value, word in enumerate(f"zero|{_ONES}|{_TEENS}".split("|"))},
    **{word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)},
    **{word: value for value, word in enumerate(_RANKS.split("|"), 1)},
    **{numeral: value for value, numeral in enumerate("零一二三四五六七八九")},
    **dict.fromkeys(("couple", "pair", "两", "俩"), 2),
    "仨": 3,
}
_SCALES = {"dozen": 12, "打": 12, "十": 10, "hundred": 100, "百": 100, "千": 1000}
_GROUPS = {"thousand": 1000, "k": 1000, "grand": 1000, "万": 10**4, "million": 10**6, "亿": 10**8, "billion": 10**9}

# For use in other patterns.
NUMBER_WORD = f"(?:{_ONES}|{_TEENS}|{_TENS}|hundred|couple|dozen)"
CHINESE_NUMERAL = "[一二两三四五六七八九十百千]"

_COINS = (
    "gold|silver|copper|bronze|platinum|coin|crown|credit|cred|penny|pennies|pence|shilling|dollar|buck|cent|euro|cap"
    "|ducat|florin|septim|chit|scrip|gp|yen|yuan|gil|quid"
)
_CHINESE_COINS = "金币|银币|铜币|铜板|文|元|贯|灵石|信用点"
COINS = (*_COINS.split("|"), *_CHINESE_COINS.split("|"))
# 块, 两 and the bare metals are money only straight after a number.
_CURRENCY = re.compile(rf"\s?(?:more )?(?:{_COINS})s?\b|\s?[个枚]?(?:{_CHINESE_COINS}|块|两(?!个)|[金银铜](?!\w))")

_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_BIG = r"(?:dozen|hundred|thousand|million|billion)\b"
_SMALL = rf"(?:(?:{_TENS})[ -](?:{_ONES})|{_TENS}|{_TEENS}|{_ONES}|zero|couple|pair)\b"
_ENGLISH = (
    rf"(?<=the )(?:{_RANKS})\b(?! one| class| time)|half(?= an? (?:hour|day|minute|lit))"
    rf"|(?:(?:half an? |(?:an? )?half[ -]|an? )?{_BIG}(?:(?: and)? {_SMALL})?|(?:an? )?{_SMALL}"
    rf"|(?:{_DIGITS})(?!e?\d)(?:k\b)?)"
    rf"(?: (?:of )?(?:{_BIG}|grand\b)(?:(?: and)? {_SMALL})?)*(?: point {_SMALL}| and a half)?"
)
# 两 is "two" at the start of a number or before 百, and otherwise an ounce of silver. 两三 is "a few".
_CHINESE = (
    r"(?<![周期\d一二两三四五六七八九十百千万])(?![一二两三四五六七八九]{2}(?<!两)|"
    r"一[下起点些直定样会共切般]|千万[别不要]|十分(?!钟)|"
    r"[百万][分一]|零[钱件食])"
    r"(?:半打|半(?=个?小?时)"
    r"|(?:\d+(?=[百千万])|[一二两俩仨三四五六七八九十百零])(?:[一二三四五六七八九十百千万亿零]|两(?=[百千万]))*打?)"
)
_IMPLIED = (
    r"\b(?:(?<!half )an?|another|the(?= night)|(?<=for )the(?= week\b| day\b))\b"
    r"|\b(?=tonight\b)|^(?=(?:bottle|cup|mug|glass|pint|bowl|box) of)"
    r"|(?<=[来买要拿倒上开租卖我喝吃])(?=[个把件瓶杯碗壶份张间颗支根条])|今(?=[晚夜])"
)
_PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_HAN_COUNT = rf"(?:{CHINESE_NUMERAL}{{1,6}}|\d{{1,9}})"
# NFKC turns 1½ into 11⁄2, with a slash of its own. "Two quarters" may be coins, and "one third-class" is one ticket.
_FRACTIONS = (
    r"(?<![a-z\d./])(?:(?P<whole>\d{1,9})(?: and |[ -]))?(?P<over>\d{1,9}) ?/ ?(?P<under>\d{1,9})(?![\d/])",
    r"(?<![\d.])(?:(?P<whole>\d{1,9}) ?)?(?P<over>\d)⁄(?P<under>\d{1,9})",
    r"(?<![\d.])(?:(?P<whole>\d{1,9}) ?)?(?P<glyph>[¼-¾⅐-⅞])",
    rf"\b(?:(?P<whole>{_SMALL}|\d{{1,9}}) and )?(?P<over>{_ONES}|an?(?= \w+ of\b)|(?<=and )an?(?= quarter))[ -]"
    rf"(?P<under>{'|'.join(_PARTS)})s?(?= of\b| an?\b|\W*$|, please)",
    rf"(?P<under>(?![百千]){_HAN_COUNT})分之(?P<over>{_HAN_COUNT})",
)
_FRACTION_FORMS = tuple(re.compile(rf"(?P<sign>(?<![\w)])-)?{form}") for form in _FRACTIONS)
_MAY_HOLD_FRACTION = re.compile(rf"[/⁄¼-¾⅐-⅞之]|{'|'.join(_PARTS)}")
_AMOUNT = re.compile(
    r"(?P<sign>(?<![\w)])-|\bminus |\bnegative |负|零下)?"
    rf"(?P<number>{_CHINESE}|(?:(?<![a-z\d.])|(?<=\bx))(?:{_ENGLISH}))|{_IMPLIED}"
)
_PIECE = re.compile(rf"{_DIGITS}|[a-z]+|[^\s\-]")
_NOT_A_COUNT = re.compile(r"\b(?:the|this|that|which|no|any|every|some|an?)(?: \w+)? $")
_ANOTHER = re.compile(r"another\W*$")
_MAX_DIGITS = 30  # more than the wire can carry, so a longer number is refused all the same


@dataclass(frozen=True)
class Amount:
    value: Fraction
    start: int
    end: int
    implied: bool = False  # "a" in "a sword", which counts only if the right noun follows


@lru_cache(maxsize=1024)
def amounts(text: str) -> tuple[Amount, ...]:
    found = []
    for form in _FRACTION_FORMS if _MAY_HOLD_FRACTION.search(text) else ():
        found += [amount for match in form.finditer(text) if (amount := _fraction(match))]
        text = form.sub(lambda match: "#" * len(match[0]), text)  # or its parts would be read as amounts too
    for match in _AMOUNT.finditer(text):
        if match["number"] is None:
            # A bare "another" is as good as "one more".
            found.append(Amount(Fraction(1), *match.span(), implied=not _ANOTHER.match(text, match.start())))
        elif match["number"] != "one" or not _NOT_A_COUNT.search(text[: match.start()]):
            value = _value(match["number"])
            found.append(Amount(-value if match["sign"] else value, *match.span()))
    return tuple(sorted(found, key=lambda amount: amount.start))


def currency(text: str, at: int = 0) -> re.Match[str] | None:
    """The name of a money, if one stands at that place, which is the end of an amount."""
    return _CURRENCY.match(text, at)


def plain(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _fraction(match: re.Match[str]) -> Amount | None:
    """None for one over zero."""
    parts = match.groupdict()
    if glyph := parts.get("glyph"):
        parts["over"], parts["under"] = unicodedata.normalize("NFKC", glyph).split("⁄")
    over = 1 if parts["over"] in ("a", "an") else _value(parts["over"])
    if not (under := _PARTS.get(parts["under"]) or _value(parts["under"])):
        return None
    value = _value(parts.get("whole") or "0") + Fraction(over) / under
    return Amount(-value if parts["sign"] else value, *match.span())


def _value(number: str) -> Fraction:
    whole, _, tenths = number.removesuffix(" and a half").partition(" point ")
    pieces = _PIECE.findall(whole)
    total = group = pending = Fraction(0)
    scale = 1
    for piece in pieces:
        if piece in _VALUES:
            pending += _VALUES[piece]
        elif piece in ("half", "半"):
            pending = Fraction(1, 2)
        elif piece in ("dozen", "打"):
            group, pending = (group + pending or 1) * Fraction(_SCALES[piece]), Fraction(0)
        elif piece in _SCALES:
            scale = _SCALES[piece]
            group, pending = group + (pending or 1) * scale, Fraction(0)
        elif piece in _GROUPS:
            scale = _GROUPS[piece]
            total, group, pending = total + (group + pending or 1) * scale, Fraction(0), Fraction(0)
        elif piece[-1].isdigit():
            pending += Fraction(piece.replace(",", "")[:_MAX_DIGITS])
    if len(pieces) > 2 and pieces[-2] in "百千万":
        pending *= scale // 10  # 一千五 is 1,500
    fraction = Fraction(1, 2) if number.endswith("a half") else Fraction(f"0.{_value(tenths)}") if tenths else 0
    return total + group + pending + fraction
