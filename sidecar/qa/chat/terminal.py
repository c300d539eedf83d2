"""`chat` for a person: line editing, streaming, and work done while they type."""

import asyncio
import re

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import WordCompleter

from bridge_protocol.codec import Message
from bridge_protocol.errors import ErrorCode, TownsfolkError
from bridge_protocol.requests import MAX_LINE_CHARACTERS
from sidecar.content.problems import printable
from sidecar.qa.chat.commands import COMMANDS, Quit, interpret
from sidecar.qa.chat.conversation import Conversation
from sidecar.qa.schema import Step
from sidecar.qa.wording import describe_call, describe_push, describe_reply

_NEWS_SECONDS = 0.25


class Terminal:
    def __init__(self, chat: Conversation) -> None:
        self._chat = chat
        self._mid_line = False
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
        outcome = interpret(self._chat, line) if line else []
        if not isinstance(outcome, Step):
            for text in outcome:
                self._note(text)
        elif turn := self._chat.perform(outcome, self._show):
            self._note(f"[{describe_reply(turn)}]")

    def _show(self, event: Message) -> None:
        if event["type"] == "tool_call":
            self._note(f"[{describe_call(event)}]", "yellow")
        elif event["type"] == "text":
            if not self._mid_line:
                click.secho(printable(f"{self._chat.npc['name']}: "), fg="cyan", bold=True, nl=False)
                self._mid_line = True
            click.echo(printable(re.sub(r"\s+", " ", event["text"])), nl=False)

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
            except TownsfolkError as error:
                return self._prompt.app.exit(exception=error)
            if client.pushes:
                await run_in_terminal(self._print_news)
            await asyncio.sleep(_NEWS_SECONDS)

    def _print_news(self) -> None:
        pushes = self._chat.game.client.pushes
        while pushes:
            push = pushes.popleft()
            if news := describe_push(push):
                self._note(news, "green" if push["type"] == "reloaded" else "red")
