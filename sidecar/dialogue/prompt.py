"""Fits persona, history, scene and the player's line into the token budget, with what is stable first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona, lines
from sidecar.dialogue.wording import Wording
from sidecar.inference.engine import Format, Message, Prompt
from sidecar.inference.prompting import build_prompt, open_ended
from sidecar.memory.log import Entry

# Kept free for what a line brings, so that the history that fits does not depend on the line.
_LIVE_TOKENS = 140
_MIN_LINE_TOKENS = 64
_MESSAGE_TOKENS = 5
_NO_BRACKETS = str.maketrans("[]", "()")


@dataclass(frozen=True)
class Script:
    """All that the model is given for one reply.

    It reads like a play: each line follows its speaker's name, and notes stand in brackets. Small models keep to
    their part that way, where a bare chat, or a second system message, brings out the assistant in them.
    """

    chat_format: Format
    messages: tuple[Message, ...]
    prepared: str
    speaker: str
    wording: Wording

    def prompt(self, reply_start: str = "") -> Prompt:
        opening = self.wording.spoken.format(speaker=self.speaker, text=reply_start)
        return build_prompt(self.chat_format, self.messages, self.prepared, opening.rstrip())

    def followed_by(self, reply: str, note: str) -> "Script":
        added = Message("assistant", spoken(self.wording, self.speaker, reply)), Message("user", noted([note]))
        return replace(self, messages=(*self.messages, *added))


def spoken(wording: Wording, speaker: str, text: str) -> str:
    """On one line, so that nothing a player types can pass for a note or for another speaker's line."""
    return wording.spoken.format(speaker=" ".join(speaker.split()), text=" ".join(text.split())) if text else ""


def noted(notes: Sequence[str]) -> str:
    """A note may quote the player or the game, and nothing in it can end the brackets or start a line."""
    flat = (" ".join(note.translate(_NO_BRACKETS).split()) for note in notes)
    return f"[{lines(*flat)}]" if notes else ""


def history_window(
    chat_format: Format, npc: Npc, turns: Sequence[Entry], scene: Sequence[str], reserved: int = 0
) -> Sequence[Entry]:
    """The turns that go in word for word.

    Dropping the oldest turn means computing all the others again, so they leave several at a time.
    """
    wanted = npc.persona.memory.recent_turns
    fixed = count_tokens(chat_format, describe_persona(npc), *scene) + _LIVE_TOKENS
    room = npc.persona.generation.prompt_tokens - fixed - reserved
    costs = [sum(count_tokens(chat_format, m.content) + _MESSAGE_TOKENS for m in _exchange(npc, t)) for t in turns]
    fitting = [start for start in range(len(turns) + 1) if sum(costs[start:]) <= room]
    if not fitting or not wanted:
        return []
    latest = max(0, len(turns) - wanted)
    step = max(1, min(wanted, len(turns) - fitting[0]) // 2)
    aligned = [start for start in fitting if start < len(turns) and turns[start].detail.get("turn", 0) % step == 0]
    if fitting[0] <= latest:
        return turns[max((start for start in aligned if start <= latest), default=latest) :]
    return turns[min(aligned, default=fitting[0]) :]


def write_script(
    chat_format: Format,
    npc: Npc,
    setting: str,
    turns: Sequence[Entry],
    manner: Sequence[str],
    notes: Sequence[str],
    directions: Sequence[str],
    line: str,
    exchange: Sequence[tuple[str, str]] = (),
) -> Script:
    """Past the budget, history goes first, then the last of the `notes`, then the middle of the line."""
    budget = npc.persona.generation.prompt_tokens
    # A persona that is over the budget by itself still gets its lore and memories.
    notes_kept = _LIVE_TOKENS if count_tokens(chat_format, setting) > budget else 0
    while True:
        known = (Message("system", setting), *(message for turn in turns for message in _exchange(npc, turn)))
        said = [spoken(npc.wording, *each) for each in ((npc.player_label, line), *exchange)]
        live = lines(noted([*manner, *notes, *directions]), *said)
        prepared = open_ended(chat_format, [*known, Message("user", noted(manner).removesuffix("]"))])
        script = Script(chat_format, (*known, Message("user", live)), prepared, npc.name, npc.wording)
        excess = len(script.prompt().tokens) - budget
        if excess > 0 and turns:
            turns = turns[1:]
        elif excess > 0 and len(exchange) > 1:
            exchange = exchange[1:]
        elif excess > 0 and count_tokens(chat_format, *notes) > notes_kept:
            notes = notes[:-1]
        elif excess > 0 and (length := count_tokens(chat_format, line)) > _MIN_LINE_TOKENS:
            half = len(line) * max(length - excess - 4, _MIN_LINE_TOKENS - 8) // length // 2
            line = f"{line[:half]} … {line[len(line) - half :]}"
        else:
            return script


def count_tokens(chat_format: Format, *texts: str) -> int:
    return sum(len(chat_format.encode(text)) for text in texts)


def _exchange(npc: Npc, turn: Entry) -> list[Message]:
    heard = spoken(npc.wording, npc.player_label, turn.player or npc.wording.arrival)
    return [Message("user", heard), Message("assistant", spoken(npc.wording, npc.name, turn.text or "…"))]
