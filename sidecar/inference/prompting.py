"""From messages to a prompt, and from a model's predictions to a choice. The same for every engine."""

from collections.abc import Sequence

import numpy as np

from sidecar.inference.engine import Engine, Format, Message, Poll, Prompt, Tokens, shared_length

_MARK = "\U000f0000"


def build_prompt(chat_format: Format, messages: Sequence[Message], stable: str = "", reply_start: str = "") -> Prompt:
    """`stable` is the start of the text that was known beforehand, from `open_ended`."""
    text = chat_format.render(messages) + chat_format.as_text(reply_start)
    tokens = chat_format.encode(text)
    return Prompt(text, tokens, shared_length(tokens, chat_format.encode(stable)))


def open_ended(chat_format: Format, messages: Sequence[Message]) -> str:
    """The messages' text, stopping where more of the last one would go."""
    role, content = messages[-1]
    return chat_format.render([*messages[:-1], Message(role, content + _MARK)]).rpartition(_MARK)[0]


def weigh_options(
    engine: Engine, prompt: Prompt, options: Sequence[Tokens], poll: Poll, background: bool = False
) -> list[float]:
    """How likely each option is to follow the prompt, given that one of them does.

    It takes one pass for each place where the likeliest options part ways. Options left behind at such a place
    share its probability. No option may be the start of another.
    """
    shares = np.ones(len(options))
    racing = list(range(len(options)))
    while len({options[index] for index in racing}) > 1:
        agreed = min(shared_length(options[racing[0]], options[index]) for index in racing)
        so_far = Prompt("", prompt.tokens + options[racing[0]][:agreed], prompt.stable)
        logits = engine.predict(so_far, poll, background)
        branches, branch_of = np.unique([options[index][agreed] for index in racing], return_inverse=True)
        odds = np.exp(logits[branches] - logits[branches].max())
        best = int(odds.argmax())
        sizes = np.bincount(branch_of)
        sizes[best] = 1
        shares[racing] *= (odds / odds.sum() / sizes)[branch_of]
        racing = [index for index, branch in zip(racing, branch_of, strict=True) if branch == best]
    return [float(share) for share in shares]
