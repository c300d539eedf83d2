"""The table for news, confidences and talk in company."""

from functools import cache, lru_cache

import msgspec

from sidecar.dialogue.acting import find, has_any
from sidecar.dialogue.wording import read_table, table_language


class TalkWording(msgspec.Struct, frozen=True):
    company: str
    in_company: str
    opens: str
    opens_about: str
    answers: str
    reacts: str
    knows_no_more: str
    adds: str
    passes_on: str
    names_source: str
    no_news: str
    seen: tuple[str, ...]
    reported: tuple[str, ...]
    quoted: tuple[str, ...]
    quoted_second_hand: tuple[str, ...]
    source_opening: str
    source_alone: str
    small_talk: tuple[str, ...]
    reactions: tuple[str, ...]


class GossipWords(msgspec.Struct, frozen=True):
    confides: str
    not_to_be_told: str
    names_the_subject: str
    leans_back: str
    about_what_was_said: str
    about_what_comes: str
    padding: str
    goes_on: str
    brings_news: str
    no_news: str
    first_person: str
    asks_for_news: str
    asks_who_said: str
    talk: dict[str, TalkWording]


@cache
def gossip_words() -> GossipWords:
    return read_table("gossip", GossipWords)


def talk_wording(language: str) -> TalkWording:
    return gossip_words().talk[table_language(language)]


@lru_cache(maxsize=1024)
def confides(line: str) -> bool:
    return has_any(line, gossip_words().confides)


def without(words: str, text: str) -> str:
    found = find(words, text)
    return found.re.sub(" ", found.string) if found else text
