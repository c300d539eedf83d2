"""A flow as a Mermaid state diagram."""

import re
from collections.abc import Iterator

from sidecar.content.flows.schema import Flow, State, Transition, Trigger
from sidecar.content.schema import Text
from sidecar.content.text import pick

_LABEL_CHARACTERS = 60
# Mermaid reads `#59;` as the character of that number, and so as nothing else.
_SYNTAX = re.compile(r"[^\w ,.?!'/=()，。？！、]|(?<=direction) ", re.IGNORECASE)


def diagram(flow: Flow, language: str, with_lines: bool = False) -> str:
    """States are numbered, so no name that a designer chose is ever read as syntax."""
    return "\n    ".join(["stateDiagram-v2", *_statements(flow, language, with_lines)]) + "\n"


def _statements(flow: Flow, language: str, with_lines: bool) -> Iterator[str]:
    ids = {name: f"s{at}" for at, name in enumerate(flow.states)}
    for name, state in flow.states.items():
        yield f'state "{_plain(name)}" as {ids[name]}'
        yield from (f"{ids[name]} : {_plain(note)}" for note in _notes(state, language, with_lines))
    for label in [_label(trigger, language) for trigger in flow.triggers] or [""]:
        yield _arrow("[*]", ids[flow.start], label)
    for name, state in flow.states.items():
        yield from (_arrow(ids[name], ids[each.to or name], _label(each, language)) for each in state.edges)
        if state.end:
            yield _arrow(ids[name], "[*]", "")
    if flow.on:
        yield 'state "any state" as any'
        yield from (_arrow("any", ids.get(each.to, "any"), _label(each, language)) for each in flow.on)


def _notes(state: State, language: str, with_lines: bool) -> Iterator[str]:
    if state.needs:
        yield f"needs {', '.join(state.needs)}"
    if state.callee:
        yield f"{'calls' if state.call else 'runs'} {state.callee}"
    if with_lines and state.say:
        yield pick(state.say[0], language)


def _label(cause: Transition | Trigger, language: str) -> str:
    means: tuple[Text, ...] = cause.means
    parts = [cause.event]
    if isinstance(cause, Transition):
        means = tuple(cause.built_in) or means[:1]
        parts += [" or ".join(cause.outcome), (cause.gives and f"gives {' or '.join(cause.gives)}") or ""]
        parts.append(f"after {cause.timeout:g} s" if cause.timeout else "")
    else:
        means = means[:1]
    parts += [" or ".join(pick(phrase, language) for phrase in means), cause.when and f"when {cause.when}"]
    return " ".join(filter(None, parts))


def _arrow(source: str, target: str, label: str) -> str:
    return f"{source} --> {target}" + (f" : {_plain(label)}" if label else "")


def _plain(text: str) -> str:
    text = " ".join(text.split()) or "_"
    cut = text if len(text) <= _LABEL_CHARACTERS else f"{text[: _LABEL_CHARACTERS - 3]}..."
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", cut)
