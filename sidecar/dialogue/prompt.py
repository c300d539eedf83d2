"""Fits persona, history, scene and the player's line into the token budget, with what is stable first."""

from collections.abc import Sequence
from dataclasses import dataclass

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.persona_prompt import describe_persona, lines
from sidecar.inference.engine import Format, Message, Prompt
from sidecar.inference.prompting import build_prompt, open_ended
from sidecar.memory.log import Entry

# Kept free for what a line brings, so that the history that fits does not depend on the line.
_LIVE_TOKENS = 130
_MIN_LINE_TOKENS = 64
_MESSAGE_TOKENS = 5


@dataclass(frozen=True)
class Script:
    """All that the model is given for one reply."""

    chat_format: Format
    messages: tuple[Message, ...]
    prepared: str

    def prompt(self, reply_start: str = "") -> Prompt:
        return build_prompt(self.chat_format, self.messages, self.prepared, reply_start)

    def followed_by(self, *messages: Message) -> "Script":
        return Script(self.chat_format, (*self.messages, *messages), self.prepared)


def history_window(
    chat_format: Format, npc: Npc, turns: Sequence[Entry], scene: Sequence[str], reserved: int = 0
) -> Sequence[Entry]:
    """The turns that go in word for word. `turns` is up to `turns_to_offer` of them, oldest first.

    Dropping the oldest turn means computing all the others again, so they leave several at a time.
    """
    wanted = npc.persona.memory.recent_turns
    fixed = count_tokens(chat_format, describe_persona(npc), *scene) + 4 * _MESSAGE_TOKENS + _LIVE_TOKENS
    room = npc.persona.generation.prompt_tokens - fixed - reserved
    costs = [sum(count_tokens(chat_format, m.content) + _MESSAGE_TOKENS for m in _messages([turn])) for turn in turns]
    fitting = [start for start in range(len(turns) + 1) if sum(costs[start:]) <= room]
    if not fitting or not wanted:
        return []
    latest = max(0, len(turns) - wanted)
    step = max(1, min(wanted, len(turns) - fitting[0]) // 2)
    aligned = [start for start in fitting if start < len(turns) and turns[start].detail.get("turn", 0) % step == 0]
    if fitting[0] <= latest:
        return turns[max((start for start in aligned if start <= latest), default=latest) :]
    return turns[min(aligned, default=fitting[0]) :]


def turns_to_offer(npc: Npc) -> int:
    return npc.persona.memory.recent_turns * 3 // 2


def write_script(
    chat_format: Format,
    npc: Npc,
    turns: Sequence[Entry],
    scene: Sequence[str],
    notes: Sequence[str],
    directions: Sequence[str],
    line: str,
) -> Script:
    """Past the budget, history goes first, then the last of the `notes`, then the middle of the line."""
    persona, budget = Message("system", describe_persona(npc)), npc.persona.generation.prompt_tokens
    while True:
        known = (persona, *_messages(turns), Message("system", lines(*scene)))
        messages = (*known[:-1], Message("system", lines(*scene, *notes, *directions)), Message("user", line))
        excess = count_tokens(chat_format, chat_format.render(messages)) - budget
        if excess > 0 and turns:
            turns = turns[1:]
        elif (
            excess > 0 and notes and count_tokens(chat_format, *notes) > _notes_allowance(chat_format, persona, budget)
        ):
            notes = notes[:-1]
        elif excess > 0 and (length := count_tokens(chat_format, line)) > _MIN_LINE_TOKENS:
            half = len(line) * max(length - excess - 4, _MIN_LINE_TOKENS - 8) // length // 2
            line = f"{line[:half]} … {line[len(line) - half :]}"
        else:
            return Script(chat_format, messages, open_ended(chat_format, known))


def count_tokens(chat_format: Format, *texts: str) -> int:
    return sum(len(chat_format.encode(text)) for text in texts)


def _notes_allowance(chat_format: Format, persona: Message, budget: int) -> int:
    """A persona that is over the budget by itself still gets its lore and memories."""
    return _LIVE_TOKENS if count_tokens(chat_format, persona.content) > budget else 0


def _messages(turns: Sequence[Entry]) -> list[Message]:
    pairs = [(("user", turn.player), ("assistant", turn.text)) for turn in turns]
    return [Message(role, text) for pair in pairs for role, text in pair if text]
