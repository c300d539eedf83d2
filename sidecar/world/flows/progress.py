"""How far an NPC has come in its flow. This is what the save holds, as JSON."""

from typing import Any

import msgspec

from sidecar.content.flows.schema import Flow
from sidecar.content.flows.values import SlotValue, fitted

_TRAIL = 8


class Progress(msgspec.Struct, omit_defaults=True):
    flow: str
    state: str
    slots: dict[str, SlotValue] = {}
    due: bool = False  # the state's call has yet to be made
    calling: str = ""  # the tool that has been called, and whose outcome the flow has not taken in
    called_after: int = 0  # the log's last entry then, which tells that call from earlier ones
    spent: dict[str, SlotValue] | None = None  # the slots as they were at its last call, if it has made one
    trail: list[str] = []  # the states where it has waited since its last call, oldest first
    waited: float = 0  # the longest timeout that has passed in this silence
    event: dict[str, Any] = {}
    result: Any = None
    confided: list[str] = []  # which of `slots.NAME`, `event` and `result` have held something told in confidence
    # The start's, so that the steps which no request brings are as repeatable as those that one does.
    seed: int = 0
    temperature: float | None = None
    timeout: float | None = None
    steps: int = 0

    def rest(self) -> None:
        if self.trail[-1:] != [self.state]:
            self.trail = [*(name for name in self.trail if name != self.state), self.state][-_TRAIL:]

    def fit_to(self, flow: Flow) -> bool:
        """Makes it fit a flow that may have been edited since. False if there is no state to go on from."""
        if self.state not in flow.states:
            earlier = [name for name in self.trail if name in flow.states]
            # From the start, slots that are already filled would lead straight to the same call again.
            if self.spent is not None and not earlier:
                return False
            self.state = earlier[-1] if earlier else flow.start
            self.due, self.calling, self.waited = bool(flow.states[self.state].callee) and self.spent is None, "", 0
        self.due = self.due and bool(flow.states[self.state].callee)
        kept = ((name, fitted(slot, self.slots.get(name))) for name, slot in flow.slots.items())
        self.slots = {
            name: value
            for name, given in kept
            if (value := fitted(flow.slots[name], flow.slots[name].default) if given is None else given) is not None
        }
        return True


def decoded(saved: object) -> Progress | None:
    """A save may come from a stranger, so what is not progress is none."""
    try:
        return msgspec.convert(saved, Progress) if saved else None
    except msgspec.ValidationError:
        return None
