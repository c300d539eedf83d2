"""How an NPC feels about the player. It moves in small steps, and flattery wears thin."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bridge_protocol.replies import Affinity

LEVELS = (("hostile", 0), ("wary", 20), ("neutral", 40), ("friendly", 60), ("devoted", 85))
MAX_STEP = 10
MOOD_TURNS = 4
_DAY = 86400
_LINES_REMEMBERED = 32


class Effect(msgspec.Struct, frozen=True):
    affinity: float
    trust: float = 0
    emotion: str = ""


# By the stance of the player's line, or `deal` for a tool call that the game carried out.
EFFECTS = {
    "praise": Effect(3, 0.01, "happy"),
    "thanks": Effect(1.5, 0.01, "happy"),
    "apology": Effect(2, 0.02),
    "deal": Effect(2, 0.04),
    "insult": Effect(-6, -0.03, "angry"),
    "threat": Effect(-10, -0.15, "angry"),
}


class Feelings(msgspec.Struct, frozen=True, omit_defaults=True):
    """Kept in the save. A field that play has not touched is None, and follows the persona's file."""

    affinity: float | None = None
    trust: float | None = None
    mood: str | None = None
    goal: str | None = None
    stirred: str = ""  # an emotion that hides the mood for `stirred_turns` more turns
    stirred_turns: int = 0
    kindnesses: float = 0  # how many it has had lately, as of `kindnesses_at`
    kindnesses_at: float = 0
    rewarded: tuple[int, ...] = ()  # digests of the lines that have earned affinity
    offences: int = 0  # in this conversation
    turns: int = 0
    parted_after: int = 0  # how many turns there had been when the last conversation ended

    def after_turn(self) -> "Feelings":
        return replace(self, turns=self.turns + 1, stirred_turns=max(0, self.stirred_turns - 1))

    def stirred_to(self, emotion: str) -> "Feelings":
        return replace(self, stirred=emotion, stirred_turns=MOOD_TURNS)

    def after_parting(self) -> "Feelings":
        return replace(self, parted_after=self.turns, offences=0, stirred_turns=min(1, self.stirred_turns))


@lru_cache(maxsize=128)
def level_of(score: float) -> Affinity:
    rounded = round(score)
    return Affinity(rounded, next(name for name, floor in reversed(LEVELS) if rounded >= floor))


def moved(feelings: Feelings, affinity: float, trust: float, effect: Effect) -> Feelings:
    """`affinity` and `trust` are the present values."""
    step = max(-MAX_STEP, min(MAX_STEP, effect.affinity))
    return replace(feelings, affinity=max(0, min(100, affinity + step)), trust=max(0, min(1, trust + effect.trust)))


def worn_down(feelings: Feelings, effect: Effect, line_digest: int, now: float) -> tuple[Feelings, Effect]:
    """Each kindness is worth half of the one before, a game day restores one halving, and a repeat is worth nothing."""
    if effect.affinity < 0:
        return replace(feelings, offences=feelings.offences + 1), effect
    if line_digest in feelings.rewarded:
        return feelings, Effect(0)
    lately = max(0, feelings.kindnesses - max(0, now - feelings.kindnesses_at) / _DAY)
    rewarded = (*feelings.rewarded, line_digest)[-_LINES_REMEMBERED:]
    feelings = replace(feelings, kindnesses=min(lately + 1, 12), kindnesses_at=now, rewarded=rewarded)
    share = 0.5**lately if lately < 5 else 0
    return feelings, replace(effect, affinity=effect.affinity * share, trust=effect.trust * share)
