"""Splits text into the words that are indexed, and picks the ones that are worth searching for."""

import hashlib
import re
import unicodedata

from sidecar.writing import UNSPACED

_RUN = re.compile(rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DMS][rst]\.)(?<!Mrs\.)\s+|(?<=[。！？])(?![。！？”」])|\n+")
_NAME = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+")


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FILLER = _set("""
    a about again also am an and any anything are as at be been being but by can could d did didn do does doesn doing
    don done for from had has have having he her here hers him his how i if in into is isn it its just ll m me might
    mine my no not of on one or our out re s shall she should so some something t than that the their them then there
    these they this those to too up us ve very was wasn we were what when where which who whom whose why will with
    would you your yours remember recall remind know tell told say said mention mentioned think
    hello hi hey greetings goodbye bye farewell thanks thank please yes yeah ok okay oh ah hm hmm well sure good
""")
_FILLER_CHARACTERS = frozenset("的了吗呢吧啊呀嘛哦嗯哈着是我你您他她它们这那哪谁么什怎")
_FILLER_CHINESE = _set("在 有 个 人 和 就 都 也 还 很 不 一 儿 里 去 来 给 把 被 过 得 好 要 会 能 说 样")
_FILLER_PHRASES = re.compile("记得|知道|告诉|说过|请问|谢谢|再见|早上好|晚上好|[那这]个|[哪那这][里儿]|怎么样|为什么")

# Forms that stemming does not join, and the everyday words in which a fact and its question tend to differ.
_FAMILIES = """
    begin began begun|break broke broken|bring brought|build built|buy bought purchase|catch caught|choose chose chosen
    come came|draw drew drawn|drink drank|drive drove driven|eat ate eaten|fall fell fallen|feel felt|fight fought
    find found|fly flew flown|get got|give gave given|go went gone|grow grew grown|hear heard|hide hid hidden hiding
    keep kept|leave left|lend lent|lose lost|make made|meet met|pay paid|ride rode ridden|run ran|see saw seen
    sell sold seller|send sent|sing sang sung|sleep slept|speak spoke spoken|spend spent|steal stole stolen|swim swam
    take took taken|teach taught|wear wore worn|win won|write wrote written|child children kid|mother mom mum
    father dad|favourite favorite fave fav|colour color|name called named|afraid fear scared terrified frightened
    allergic allergy|hate dislike|marry wedding|job trade profession occupation|price cost
    爸 爹 父|妈 娘 母|妻子 老婆 媳妇|丈夫 老公|哥 兄|喜欢 爱|讨厌 恨|店 铺|狗 犬|名字 叫
    住 居 搬 宅|藏 躲|价 值|年纪 年龄 岁
"""
_FAMILY = {word: tuple(line.split()) for line in re.split(r"[|\n]", _FAMILIES) for word in line.split()}


def fold(text: str) -> str:
    """The text without case, accents, curled apostrophes or full-width forms."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).replace("’", "'")
    return text.casefold()


def words(text: str) -> list[str]:
    """Chinese gives each character and each pair of neighbours, since FTS5 cannot find its words."""
    found: list[str] = []
    for unspaced, word in _RUN.findall(fold(text)):
        if word:
            found.append(word)
        else:
            found += unspaced
            found += (unspaced[start : start + 2] for start in range(len(unspaced) - 1))
    return found


def keywords(text: str) -> list[str]:
    """The words that say what the text is about, each once."""
    return [
        word
        for word in dict.fromkeys(words(_FILLER_PHRASES.sub(" ", text)))
        if word not in _FILLER and word not in _FILLER_CHINESE and _FILLER_CHARACTERS.isdisjoint(word)
    ]


def family(word: str) -> tuple[str, ...]:
    return _FAMILY.get(word) or _FAMILY.get(word.removesuffix("s")) or (word,)


def stem(word: str) -> str:
    """Rough, for comparing two short texts. The index has FTS5's stemmer."""
    return family(word)[0][:5].removesuffix("s")


def is_unspaced(word: str) -> bool:
    return _UNSPACED.match(word) is not None


def names(text: str) -> list[str]:
    """The keywords that may be names: capitalised words, and in Chinese any pair of characters."""
    capitalised = {fold(name) for name in _NAME.findall(text)}
    return [word for word in keywords(text) if word in capitalised or (len(word) == 2 and is_unspaced(word))]


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
