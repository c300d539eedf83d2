"""Spans of game time, as a person would put them."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# Few digits, since a small model takes a number in its prompt for a price.
_AGES = [
    # A game that never sets its clock has nothing but this one.
    (MINUTE, "earlier", "之前"),
    (15 * MINUTE, "a few minutes ago", "几分钟前"),
    (2 * HOUR, "a little while ago", "不久前"),
    (20 * HOUR, "hours ago", "几小时前"),
    (2 * DAY, "yesterday", "昨天"),
    (3 * DAY, "two days ago", "两天前"),
    (4 * DAY, "three days ago", "三天前"),
    (7 * DAY, "a few days ago", "几天前"),
    (14 * DAY, "a week ago", "一周前"),
    (30 * DAY, "weeks ago", "几周前"),
    (60 * DAY, "a month ago", "一个月前"),
    (365 * DAY, "months ago", "几个月前"),
    (730 * DAY, "a year ago", "一年前"),
    (float("inf"), "years ago", "几年前"),
]


def age_in_words(seconds: float, language: str = "en") -> str:
    english, chinese = next((english, chinese) for limit, english, chinese in _AGES if seconds < limit)
    return chinese if language.lower().startswith("zh") else english
