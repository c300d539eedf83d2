"""`chat` for a person: line editing, streaming, and work done while they type."""

import asyncio
import re

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter

from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import MAX_LINE_CHARACTERS
from sidecar.content.events import matches
from sidecar.content.problems import printable
from sidecar.qa.chat.commands import COMMANDS, Quit, interpret
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.chat.stand_ins import flows_of
from sidecar.qa.outcome import Happening, Turn
from sidecar.qa.schema import Step
from sidecar.qa.wording import describe_message, describe_options, describe_reply, one_line

_NEWS_SECONDS = 0.25
# Events that only repeat the note under a line, or the one for an act's end.
_SHOWN_OTHERWISE = ("flow.*.started", "flow.*.entered", "flow.*.ended", "body.*.done")
_CONTENT_COLOURS = {"reloaded": "green", "content_error": "red"}


class Terminal:
    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self._mid_line = False
        chat.show = self._show
        commands = WordCompleter([f"/{name}" for name in COMMANDS], sentence=True)
        self._prompt: PromptSession[str] = PromptSession(
            [("bold", "You: ")], completer=commands, complete_while_typing=False
        )
        self._prompt.default_buffer.on_text_changed += self._send_draft

    def talk(self) -> None:
        npc, status = self._chat.npc, self._chat.game.client.request("status")
        runs = "the scripted engine" if status["engine"] == "scripted" else "{model} on {engine}, {device}"
        self._note(f"{npc['name']}, {npc['title']}".rstrip(", ") + f" ({runs.format(**status)})")
        self._note("/help lists the commands, Ctrl+C stops a reply, and Ctrl+D leaves.")
        if flows := flows_of(npc["persona"], self._chat.content):
            self._note(f"Try {' or '.join(f'/flow {name}' for name in list(flows)[:3])}.")
        for happening in self._chat.unshown:
            self._show(happening)
        while True:
            try:
                self._answer(self._read_line())
            except (EOFError, Quit):
                return
            except KeyboardInterrupt:
                self._note("[stopped]")
            except TownsfolkError as error:
                if error.code == ErrorCode.SIDECAR_DOWN:
                    raise
                self._note(error.message, "red")

    def _read_line(self) -> str:
        try:
            return self._prompt.prompt(pre_run=self._watch_for_news).strip()
        except KeyboardInterrupt:
            # As in a shell it clears the line, and with nothing to clear it leaves.
            if not self._prompt.default_buffer.text:
                raise Quit from None
            return ""

    def _answer(self, line: str) -> None:
        answer = interpret(self._chat, line) if line else []
        if not isinstance(answer, Step):
            for text in answer:
                self._note(text)
        elif not self._chat.perform(answer).happenings:
            self._note("[nothing came of it]")

    def _show(self, happening: Happening) -> None:
        if isinstance(happening, Turn):
            self._show_line(happening)
        elif happening["type"] == "text":
            self._say(happening["npc"], happening["text"])
        elif colour := _CONTENT_COLOURS.get(happening["type"]):
            self._note(describe_message(happening), colour)
        elif happening["type"] != "event" or not any(matches(it, happening["name"]) for it in _SHOWN_OTHERWISE):
            is_call = happening["type"] == "tool_call"
            self._note(f"[{one_line(describe_message(happening))}]", "yellow" if is_call else None)

    def _show_line(self, turn: Turn) -> None:
        if turn.text and turn.first_text_ms is None:  # it was not streamed
            self._say(turn.npc, turn.text)
        self._note(f"[{describe_reply(turn)}]")
        if turn.npc == self._chat.npc["id"] and (flow := turn.reply.get("flow")) and flow["options"]:
            self._note("   ".join(describe_options(flow)), "green")

    def _say(self, npc_id: str, text: str) -> None:
        if not self._mid_line:
            npc = self._chat.npc if npc_id == self._chat.npc["id"] else self._chat.npcs()[npc_id]
            click.secho(printable(f"{npc['name']}: "), fg="cyan", bold=True, nl=False)
            self._mid_line = True
        click.echo(printable(re.sub(r"\s+", " ", text)), nl=False)

    def _note(self, text: str, colour: str | None = None) -> None:
        click.secho("\n" * self._mid_line + printable(text), fg=colour, dim=not colour)
        self._mid_line = False

    def _send_draft(self, buffer: Buffer) -> None:
        if not buffer.text.startswith("/"):
            self._chat.prepare(buffer.text[:MAX_LINE_CHARACTERS].encode(errors="replace").decode())

    def _watch_for_news(self) -> None:
        self._prompt.app.create_background_task(self._show_news())

    async def _show_news(self) -> None:
        client = self._chat.game.client
        while True:
            try:
                client.request("status")  # which also reads whatever else has come
                if client.pushes:
                    await run_in_terminal(self._chat.catch_up)
            except TownsfolkError as error:
                return self._prompt.app.exit(exception=error)
            await asyncio.sleep(_NEWS_SECONDS)
