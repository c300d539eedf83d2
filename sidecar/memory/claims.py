"""Picks out of a line what is worth keeping in mind: likes and dislikes, deals, and personal facts.

It goes by wording, in English and Chinese. Asking the model would cost seconds a line, and small models embroider.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sidecar.memory.words import fold, is_unspaced, keywords, sentences
from sidecar.numerals import CHINESE_NUMERAL

# Past this a text is a document, and its opening says what it is about.
MAX_CHARACTERS = 1000


class Claim(NamedTuple):
    kind: str  # like, dislike, purchase, deal, personal or fact
    # Two claims on one topic with different values contradict each other. Empty where many can hold at once.
    topic: str = ""
    value: str = ""
    own: bool = True  # about the one who speaks, and not about somebody else


_ADVERBS = (
    r"(?:(?:really|just|also|absolutely|actually|do|still|always|simply|truly|quite|totally|now|have|'ve|recently) )*"
)
_I = rf"\b(?:i|we) ?{_ADVERBS}"
_I_AM = rf"\bi(?:'m| am|m) {_ADVERBS}"
_WHO = r"(?P<who>\bi|\bwe|^(?:[\w']+ ){0,3}?[\w']+)"
LIKING = "like|loved?|adore|enjoy|prefer"
DISLIKING = "hate|dislike|detest|loathe|despise|can(?:'?t|not) (?:stand|bear|abide)"
_THING = r"(?P<value>.+)"
_KIN = (
    "wife|husband|spouse|partner|fiancee?|(?:girl|boy)?friend|mother|father|mum|mom|dad|parents|sister|brother|son|"
    "daughter|child|children|kids?|family|uncle|aunt|cousin|grand\\w+|niece|nephew|master|dog|cat|horse|pet"
)
_ZH_ADVERBS = "(?:现在|其实|真的|一直|从小|平时|已经|特别|非常|比较|一点[也都]|[也还就很最挺超可更又只都])*"
_ZH_I = f"(?:我|^){_ZH_ADVERBS}"
_ZH_WHO = r"^(?P<who>\w{0,8}?)(?:现在|如今|已经|一直|最近|刚刚?|上个?月|去年|昨天|[就也还])*"
_ZH_TASTE = "[吃喝]?+(?!的)(?P<value>.+)"
_ZH_KIN = "妻子|丈夫|老婆|老公|[爸妈爹娘哥姐弟妹]|父|母|儿子|女儿|孩子|爷爷|奶奶|朋友|师父|家人|[狗猫马]"

# (kind, topic, pattern). In each clause the first match of each topic counts. `{}` in a topic is filled by `of`.
_RULES = [
    ("dislike", "taste", rf"{_I}(?:{DISLIKING}) {_THING}"),
    ("dislike", "taste", rf"{_I}(?:don'?t|not|no longer|never) {_ADVERBS}(?:liked?|love|enjoy|care for) {_THING}"),
    ("dislike", "taste", rf"{_I_AM}(?:sick of|tired of|not (?:fond of|keen on|a (?:big )?fan of)) {_THING}"),
    ("like", "taste", rf"{_I}(?:{LIKING}) {_THING}"),
    ("like", "taste", rf"{_I_AM}(?:fond of|keen on|partial to|a (?:big |huge )?fan of|crazy about) {_THING}"),
    ("like", "favourite {}", rf"\bmy (?:new )?favou?rite (?P<of>[\w ]*?) ?(?:is|are) (?:now )?{_THING}"),
    ("like", "favourite {}", r"^(?P<value>.+?) (?:is|are) my (?:new )?favou?rite ?(?P<of>\w*)"),
    ("like", "favourite {}", f"{_ZH_I}最(?:喜欢|爱)[吃喝]?的(?P<of>\\w*?)(?:现在)?是{_THING}"),
    ("dislike", "taste", f"{_ZH_I}(?:讨厌|不(?:再|太|是很|怎么)?(?:喜欢|爱)|受不了|恨|吃不惯){_ZH_TASTE}"),
    ("like", "taste", f"{_ZH_I}(?:喜欢上?|喜爱|爱上?){_ZH_TASTE}"),
    ("purchase", "", rf"{_I}(?:bought|purchased|ordered) {_THING}"),
    ("purchase", "", rf"(?:我|^)(?:[昨今前]天|刚[刚才]?|已经|又|在\w{{1,8}}?)*买下?了{_THING}"),
    (
        "personal",
        "name",
        rf"\b(?:my (?:real )?name(?: is|'s)|call me(?! (?:when|if|at|back|later)\b)"
        rf"|i(?:'m| am) called|i go by) {_THING}",
    ),
    ("personal", "name", rf"\b(?P<who>my [\w ]+?)(?:'s name is| is called| is named) {_THING}"),
    ("personal", "name", rf"^(?P<who>我\w{{0,6}}?)(?:的名字[是叫]|名?叫做?)(?![你他她它了]){_THING}"),
    ("personal", "introduction", rf"\bi introduce myself as {_THING}"),
    ("personal", "home", rf"{_WHO} {_ADVERBS}(?:has )?(?:lives? (?:in|at|on|by|near|above|behind)|moved to) {_THING}"),
    ("personal", "home", f"{_ZH_WHO}(?:家?住在|的?家在|搬家?[到去]了?){_THING}"),
    ("personal", "job", rf"{_WHO} {_ADVERBS}(?:works? as|became an?) {_THING}"),
    ("personal", "job", f"{_ZH_WHO}(?:的(?:职业|工作)是|改行[当做]了?){_THING}"),
    ("personal", "age", rf"(?:{_I_AM}|{_I}turned )(?P<value>\d+(?=$|,| now| last)|[\w-]+(?= years old))"),
    ("personal", "age", rf"{_ZH_WHO}(?:今年)?(?P<value>(?:\d|{CHINESE_NUMERAL})+)岁"),
    ("personal", "birthday", rf"(?:\bmy birthday is |我的?生日[是在]){_THING}"),
    ("fact", "price", rf"{_WHO} {_ADVERBS}costs? {_THING}"),
    (
        "fact",
        "price",
        rf"{_ZH_WHO}(?:的价[格钱]是|售价|[卖要值])(?P<value>(?:\d|{CHINESE_NUMERAL})+[金银铜文两块元].*)",
    ),
    ("fact", "place", rf"{_WHO} (?:is|are) (?:now )?(?:hidden |kept |buried )?(?:in|at|under|behind|inside) {_THING}"),
    ("deal", "", r"\b(?:promis\w+|swear|swore|owe[sd]?|debt|deal|agreed?|lent|borrowed|paid|sold|bought|deposit)\b"),
    ("deal", "", r"\bi(?:'ll| will) (?:pay|bring|give|return|fetch|deliver|be back|come back|have it)\b"),
    ("deal", "", "答应|保证|发誓|欠|成交|说定|约好|一言为定|借[给了]|付了|定金|卖给|买了|我会.*[带给还]"),
    ("personal", "", rf"\b(?:my|our) (?:\w+ )?(?:{_KIN})\b|\bi have (?:\w+ ){{1,2}}(?:{_KIN})s?\b"),
    ("personal", "", rf"{_I_AM}(?:an? |the |from |allergic|afraid|scared|terrified|married|engaged|saving|training)"),
    ("personal", "", rf"{_I}(?:grew up|was born|come from|used to|work|can(?:'?t|not) (?:eat|drink|swim|read))\b"),
    ("personal", "", r"\bi (?:love|hate|trust|forgive) you\b|\bremember (?:this|that)\b|\bdon'?t forget\b"),
    (
        "personal",
        "",
        f"我(?:的|有.{{0,3}}|那.)?(?:{_ZH_KIN})|我(?:是|来自|从小|以前|出生|害?怕|不能[吃喝])|过敏|记住|别忘",
    ),
]
_COMPILED = [(kind, topic, re.compile(pattern)) for kind, topic, pattern in _RULES]
_FOR_ASCII = [(kind, topic, re.compile(pattern, re.ASCII)) for kind, topic, pattern in _RULES if pattern.isascii()]
_DEAL = re.compile("|".join(pattern for kind, _, pattern in _RULES if kind == "deal"))

_CLAUSE_END = re.compile(
    r"[;:。!]|\.$|,? \b(?:but|because|though|although|so)\b|(?:,| and) (?=(?:i|my|we|it|wh\w+|how|do|can)\b)"
    r"|但是?|可是|不过"
)
_CHINESE_COMMA = re.compile(r"(?<=[^\x00-\x7f]),")
_QUESTION = re.compile(
    r"\?\W{0,8}$|[吗呢]\W{0,8}$|^(?:what|where|who|why|how|which|when (?:is|did|do|will))\b[^.!]*$"
    r"|^(?:do|did|does|can|could|would|will|are|is|am|have) (?:you|i|my|there)\b"
    r"|^[^。!]*(?:什么|哪[里儿]|多少)[^。!,]*$"
)
_ABOUT_THEMSELVES = re.compile(
    r"\b(?:wh\w+|how)\b(?!.{0,30}\b(?:can|could|should|shall|would|will|do i (?:get|find|go|buy|reach)|you|much)\b)"
    r".{0,60}\b(?:i|me|my)\b|\byou (?:remember|recall)\b|\bdid i\b"
    r"|记得|我.{0,4}说过|^我(?![能该要想可]).*(?:什么|[哪谁几]|多[大少])"
)
_NOT_MEANT = re.compile(
    r"\b(?:if|suppose|imagine|wish|whether|(?:he|she|they|you) (?:said|says?|thinks?|thought))\b|如果|要是|假如"
)
# The game writes about the player in the third person.
_THE_PLAYER = re.compile(
    r"^(?:the )?player(?:('s)| (likes|loves|hates|dislikes|enjoys|prefers|lives|works|is|does)\b)?"
)
# Only its capital tells "I'm Wren" from "I'm tired". "I'm French" has one too, so this never replaces a stated name.
_INTRODUCTION = re.compile(r"\b(?:I['’]m|I am) (?=[A-Z][a-z]+(?:[,.!]|$| and| from| of| [A-Z]))")
_ZH_SPEAKS_OF_SELF = re.compile(f"(?:我|玩家)(?!的|{_ZH_KIN})")
_TRAILING = re.compile(r"(?: (?:now|any ?more|too|a lot|very much|so much|these days|at all|best|most)|[了的啊呀\W])+$")
_BOUGHT_WHERE = re.compile(r" (?:from|for|at|in|yesterday|today|last|this|earlier)\b.*")
_ARTICLE = re.compile(r"^(?:an?|the|some|to|eating|drinking) |^[一两][个把件块瓶只条份张]")
_NOT_A_THING = re.compile(
    r"(?:it|that|this|them|you|him|her|how|what|when|those|these)\b|[你您他她它]们?$|[这那][个样]?$|$"
)
_LIST = re.compile(r",? (?:and|or) |, |[、和]")


@lru_cache(maxsize=256)
def is_question(sentence: str) -> bool:
    return _QUESTION.search(fold(sentence)) is not None


def asks_to_be_reminded(line: str) -> bool:
    """Whether the line asks something about its speaker, which only what they said earlier can answer."""
    return any(is_question(part) and _ABOUT_THEMSELVES.search(fold(part)) for part in sentences(line))


def claims(text: str) -> list[Claim]:
    return list(dict.fromkeys(claim for part in sentences(text[:MAX_CHARACTERS]) for claim in _claims_of(part)))


def deals(text: str) -> list[Claim]:
    """For an NPC's own words. Most have none, which one search shows."""
    return [claim for claim in claims(text) if claim.kind == "deal"] if _DEAL.search(fold(text)) else []


@lru_cache(maxsize=1024)
def _claims_of(sentence: str) -> list[Claim]:
    return [claim for clause in _clauses(sentence) for claim in _claims_in(clause)]


def _clauses(sentence: str) -> Iterator[str]:
    folded = fold(_INTRODUCTION.sub("I introduce myself as ", sentence))
    clauses = _CLAUSE_END.split(_CHINESE_COMMA.sub(";", folded))
    if is_question(sentence):
        # "I hate raisins, so what do you recommend?" still tells something.
        clauses = [clause for clause in clauses[:-1] if not is_question(clause)]
    for place, clause in enumerate(part.strip(" ,") for part in clauses):
        # A Chinese clause with no subject has that of the clause before it.
        if place and is_unspaced(clause) and not _ZH_SPEAKS_OF_SELF.search("".join(clauses[: place + 1])):
            clause = f"他{clause}"
        if clause and not _NOT_MEANT.search(clause):
            yield _THE_PLAYER.sub(_first_person, clause.replace("玩家", "我"))


def _first_person(match: re.Match[str]) -> str:
    verb = match[2] or ""
    return "my" if match[1] else f"i {({'is': 'am', 'does': 'do'}).get(verb, verb[:-1])}".strip()


def _claims_in(clause: str) -> Iterator[Claim]:
    seen: set[str] = set()
    for kind, topic, pattern in _FOR_ASCII if clause.isascii() else _COMPILED:
        if not (match := pattern.search(clause)):
            continue
        group = "taste" if kind in ("like", "dislike") else topic or kind
        if group in seen:
            continue
        seen.add(group)
        parts = match.groupdict()
        value = _TRAILING.sub("", parts.get("value", ""))
        if topic == "taste" or kind == "purchase":
            for thing in _things(_BOUGHT_WHERE.sub("", value) if kind == "purchase" else value):
                yield Claim(kind, topic and f"taste {thing.removesuffix('s')}", thing)
        elif topic:
            who = parts.get("who") or "i"
            own = who in ("i", "we", "我", "我们")
            subject = "" if own else " ".join(keywords(who))
            if (own or subject) and value:
                mine = own or who.startswith(("my ", "我"))
                yield Claim(kind, f"{'my ' * mine}{topic.format(parts.get('of'))} {subject}".strip(), _bare(value), own)
        else:
            yield Claim(kind)


def _things(listed: str) -> list[str]:
    return [_bare(thing) for thing in _LIST.split(listed) if not _NOT_A_THING.match(thing) and len(thing) <= 60]


def _bare(thing: str) -> str:
    return _ARTICLE.sub("", thing.strip())
