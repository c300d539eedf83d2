"""Replies to context-free lines, such as greetings, kept for a while."""

import time
from collections import OrderedDict
from collections.abc import Hashable

LIFETIME_SECONDS = 600
_KEPT = 256


class ReplyCache:
    """Keys hold the whole prompt and the content's version, so a reply made for another state is never found."""

    def __init__(self) -> None:
        self._replies: OrderedDict[Hashable, tuple[str, float]] = OrderedDict()

    def get(self, key: Hashable) -> str | None:
        text, made = self._replies.get(key, (None, 0.0))
        return text if time.monotonic() - made < LIFETIME_SECONDS else None

    def put(self, key: Hashable, text: str) -> None:
        self._replies[key] = text, time.monotonic()
        if len(self._replies) > _KEPT:
            self._replies.popitem(last=False)

    def drop_expired(self) -> None:
        oldest = time.monotonic() - LIFETIME_SECONDS
        self._replies = OrderedDict((key, reply) for key, reply in self._replies.items() if reply[1] > oldest)

    def clear(self) -> None:
        self._replies.clear()
