"""Picks an action and an emotion from a persona's own lists. It costs no pass of the model."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bridge_protocol.replies import Cue
from sidecar.dialogue.acting import Sign, acting, kinds_shown
from sidecar.dialogue.meaning import Meaning
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.stance import kind_by_meaning

_SAME_LABEL = 0.55
_SAME_FEELING = 0.45
_RELATED_ACTION = 0.3
# What to show when a persona has no name for an emotion.
_NEXT_BEST = {"angry": "afraid", "afraid": "sad", "sad": "afraid"}


class Repertoire:
    def __init__(self, npc: Npc, meaning: Meaning) -> None:
        self.reaction = ""  # the kind of emotion that the player's line stirred
        self._npc, self._meaning = npc, meaning
        self._actions = dict(_actions_by_kind(*npc.persona.actions))
        self._emotions = dict(_emotions_by_kind(*npc.persona.emotions))
        self._sensed_action = self._sensed_emotion = ""
        self._directed_action = self._directed_emotion = ""

    def direct(self, action: str, emotion: str) -> None:
        """What an author names goes before any guess, if the persona has it."""
        self._directed_action = action if action in self._npc.persona.actions else ""
        self._directed_emotion = emotion if emotion in self._npc.persona.emotions else ""

    async def learn_labels(self) -> None:
        """Places the persona's names that the table does not list, such as `livid`, by their meaning."""
        table, persona = acting(), self._npc.persona
        for signs, labels, known in (
            (table.emotions, persona.emotions[1:], self._emotions),
            (table.actions, persona.actions[1:], self._actions),
        ):
            named = {kind: Sign(examples=tuple(map(_spoken, sign.labels))) for kind, sign in signs.items()}
            for label in (label for label in labels if label not in known.values()):
                if kind := await kind_by_meaning(self._meaning, named, _spoken(label), _SAME_LABEL):
                    known.setdefault(kind, label)

    async def sense(self, text: str, deed: str) -> None:
        """Reads the whole reply by meaning, and the name of the tool that was carried out."""
        self._sensed_emotion = await kind_by_meaning(self._meaning, acting().emotions, text, _SAME_FEELING)
        own = [label for label in self._npc.persona.actions[1:] if label not in self._actions.values()]
        closeness = await self._meaning.similarities(_spoken(deed) or text, [_spoken(label) for label in own])
        if own and closeness.max() >= (_RELATED_ACTION / 2 if deed else _RELATED_ACTION):
            self._sensed_action = own[int(closeness.argmax())]

    def emotion_named(self, kind: str) -> str:
        return self._emotions.get(kind) or self._emotions.get(_NEXT_BEST.get(kind, ""), "")

    def thinking(self) -> Cue:
        return Cue(self._actions.get("think", self._npc.persona.actions[0]), self._resting_emotion(), "thinking")

    def speaking(self, text: str) -> Cue:
        felt, gestured = shown_by(text)
        emotions = [self.reaction, *felt, self._sensed_emotion]
        gestures = ["refuse"] if self.reaction == "angry" else gestured
        actions = [self._directed_action, self._sensed_action, *(self._actions.get(kind, "") for kind in gestures)]
        return Cue(
            next(filter(None, actions), self._npc.persona.actions[0]),
            self._directed_emotion or next(filter(None, map(self.emotion_named, emotions)), self._resting_emotion()),
            "speaking",
        )

    def closing(self, last: Cue) -> Cue:
        return Cue(self._npc.persona.actions[0], last.emotion, "closing")

    def _resting_emotion(self) -> str:
        mood, emotions = self._npc.mood, self._npc.persona.emotions
        if mood in emotions:
            return mood
        return next(filter(None, map(self.emotion_named, _emotions_by_kind(mood))), emotions[0])


@lru_cache(maxsize=512)
def shown_by(text: str) -> tuple[list[str], list[str]]:
    """The kinds of emotion and of action. A turn asks several times, and authored lines come round again."""
    return kinds_shown(acting().emotions, text), kinds_shown(acting().actions, text)


@lru_cache(maxsize=256)
def _actions_by_kind(*labels: str) -> dict[str, str]:
    return _by_kind(acting().actions, labels)


@lru_cache(maxsize=256)
def _emotions_by_kind(*labels: str) -> dict[str, str]:
    return _by_kind(acting().emotions, labels)


def _by_kind(signs: dict[str, Sign], labels: Iterable[str]) -> dict[str, str]:
    named = {_spoken(label): label for label in labels}
    matches = {
        kind: [named[name] for name in map(_spoken, sign.labels) if name in named] for kind, sign in signs.items()
    }
    return {kind: found[0] for kind, found in matches.items() if found}


@lru_cache(maxsize=1024)
def _spoken(label: str) -> str:
    """`ShakeHead_01` as `shake head`."""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", label))).lower() or label
