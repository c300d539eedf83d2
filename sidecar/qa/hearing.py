"""Takes in all that the sidecar sends during one step, and answers its calls as the step says."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

from bridge_protocol.client import Client
from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.qa.outcome import Happening, Outcome, Turn
from sidecar.qa.scenery import Scenery
from sidecar.qa.schema import TURNS, Step, ToolResult

# Is given each happening as it comes, and each piece of streamed text.
Show = Callable[[Happening], None]

_POLL_SECONDS = 0.01
_LONGEST_COMMOTION = 600


class Hearing:
    def __init__(self, client: Client, scenery: Scenery, step: Step, outcome: Outcome, show: Show) -> None:
        self._client, self._scenery, self._step, self._outcome, self._show = client, scenery, step, outcome, show
        self._answers = list(step.tool_result or [ToolResult()])
        self._affinity: dict[str, int] = {}
        self._began = 0.0
        self._first_text_ms: float | None = None

    def note_affinity(self, *npcs: str | None) -> None:
        for npc in filter(None, dict.fromkeys(npcs)):
            self._affinity[npc] = self._client.request("get_state", npc=npc)["affinity"]["score"]

    def follow(self, op: str, fields: dict[str, Any]) -> None:
        """Sends a request, and listens until it ends."""
        self._began = time.perf_counter()
        request = self._client.send(op, **fields)
        try:
            for event in self._client.events(request):
                self._take({"npc": self._step.npc, **event})
        except BaseException:
            with contextlib.suppress(TownsfolkError):
                self._client.request("cancel", target=request)
            raise

    def until_quiet(self) -> None:
        """One thing leads to another, as an arrival does to a flow's next line and that to an act."""
        deadline = time.monotonic() + _LONGEST_COMMOTION
        while (is_busy := self._is_busy()) or self._client.pushes:
            if time.monotonic() > deadline:
                raise TownsfolkError(ErrorCode.BUSY, f"The town did not fall quiet within {_LONGEST_COMMOTION} s.")
            if is_busy and not self._client.pushes:
                time.sleep(_POLL_SECONDS)
            while self._client.pushes:
                self._take(self._client.pushes.popleft())

    def _is_busy(self) -> bool:
        """The sidecar of a bundle may be older than the tester's."""
        return (
            "activities" in self._client.hello["capabilities"]
            and not self._client.request("activities", npcs=[])["quiet"]
        )

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "text":
                self._first_text_ms = self._first_text_ms or self._elapsed_ms()
                self._show(message)
            case "tool_call":
                self._add(message)
                self._answer(message)
            case "speech":
                self._add(self._turn(message))
            case "result":
                self._outcome.result = message
                if self._step.action in TURNS:
                    self._outcome.turn = self._turn(message)
                    self._add(self._outcome.turn)
                for news in message.get("passed", ()):
                    self._add({"type": "passed", **news})
            case "event" | "reloaded" | "content_error":
                self._add(message)

    def _add(self, happening: Happening) -> None:
        self._outcome.happenings.append(happening)
        self._show(happening)

    def _answer(self, call: Message) -> None:
        answer = self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]
        if not answer.unanswered:
            self._client.request("tool_result", call=call["call"], ok=answer.ok, result=answer.result)
        if call.get("act") and answer.ok:
            self._scenery.begin(call)

    def _turn(self, reply: Message) -> Turn:
        npc = reply["npc"]
        turn = Turn(reply, reply.pop("trace", None) or {}, npc, self._affinity.get(npc))
        self._affinity[npc] = reply["affinity"]["score"]
        # Each line of a group is timed from the end of the one before.
        if reply.pop("id", None) is not None:
            turn.first_text_ms, turn.total_ms = self._first_text_ms, self._elapsed_ms()
            self._began, self._first_text_ms = time.perf_counter(), None
        return turn

    def _elapsed_ms(self) -> float:
        return 1000 * (time.perf_counter() - self._began)
