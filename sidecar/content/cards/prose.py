"""A card's text, which is written for a chat window, as text for an NPC who speaks aloud."""

import html
import re
from collections import Counter
from typing import Any

from sidecar.content.nodes import CONTROL
from sidecar.content.problems import quoted
from sidecar.content.text import show_fact

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_USER = re.compile(r"\{\{ ?user ?\}\}|<user>", re.IGNORECASE)
_CHARACTER = re.compile(r"\{\{ ?char ?\}\}|<(?:bot|char)>", re.IGNORECASE)
_MACRO = re.compile(r"\{\{((?:[^{}]|\{player\}|\{npc\})*+)\}\}")
_SCRIPT = re.compile(r"<%|<script|\b_\.(?:set|add)\(|\[initvar\]", re.IGNORECASE)
_MARKUP = re.compile(r"</?[A-Za-z][^<>\n]{0,300}>|!\[[^\[\]\n]{0,300}\]\([^()\n]{0,1000}\)")
_ENTITY = re.compile(r"&#?\w{1,10};")
_EMPHASIS = re.compile(r"(?<=[\w,] )\*(\w+)\*(?= [a-z]|[.,!?])|\*\*([^*\n]+)\*\*")
_DIRECTION = re.compile(r"\*[^*]*\*|（[^（）]*）")
_QUOTATION = re.compile(r'"([^"]*)"|“([^“”]*)”|「([^「」]*)」')
_ENDINGS = tuple(".,!?…—-~。，！？～")
_TURN = re.compile(r"^[ \t]*([^:：\n]{1,200})[:：]", re.MULTILINE)


def string(value: Any) -> str:
    """Card editors write null, a number or a list where the specification has a string."""
    if isinstance(value, list):
        return "\n".join(string(item) for item in value if not isinstance(item, list))
    text = "" if isinstance(value, dict) else show_fact(value)
    return CONTROL.sub("", _COLOUR.sub("", text).replace("\r\n", "\n")).strip()


def strings(value: Any) -> list[str]:
    return [text for text in map(string, value if isinstance(value, list) else [value]) if text]


def is_script(text: str) -> bool:
    return bool(_SCRIPT.search(text))


class Prose:
    """Converts the texts of one card, and keeps count of what it could not carry over."""

    def __init__(self, character: str) -> None:
        self.character = character
        self._left_out: Counter[str] = Counter()

    def leave_out(self, what: str) -> None:
        self._left_out[what] += 1

    @property
    def left_out(self) -> list[str]:
        return [what if count == 1 else f"{what} ({count} times)" for what, count in self._left_out.items()]

    def written(self, value: Any) -> str:
        text = _USER.sub("{player}", _CHARACTER.sub(lambda _: self.character, string(value)))
        text, tags = _MARKUP.subn(" ", _MACRO.sub(self._macro, text))
        if tags:
            self.leave_out("HTML tags and images")
        return re.sub("  +", " ", string(_ENTITY.sub(lambda match: html.unescape(match[0]), text)))

    def _macro(self, match: re.Match[str]) -> str:
        name, _, arguments = match[1].strip().partition(":")
        if name.lower() in ("random", "pick"):
            self.leave_out("all but the first option of a `{{random}}` or `{{pick}}`")
            return arguments.lstrip(":").split("::" if "::" in arguments else ",")[0].strip()
        if name.lower() == "newline":
            return "\n"
        self.leave_out("comments in macros" if name.startswith("//") else f"the macro {quoted('{{' + name + '}}')}")
        return ""

    def spoken(self, text: str) -> str:
        """What is said aloud: no stage directions, and only the quotations where there is narration around them."""
        plain = _EMPHASIS.sub(lambda match: match[1] or match[2], text)
        speech = _DIRECTION.sub(" ", plain)
        quotations = ["".join(groups).strip() for groups in _QUOTATION.findall(speech)]
        # A quoted name has no closing punctuation, and a quoted sentence does.
        if any(quotation.endswith(_ENDINGS) for quotation in quotations):
            speech = re.sub(r",(?=\n[A-Z]|$)", ".", "\n".join(quotations))
        if re.findall(r"\w", speech) != re.findall(r"\w", plain):
            self.leave_out("narration and stage directions in a greeting or an example, since an NPC only speaks")
        return re.sub("(?<=[。，！？]) ", "", " ".join(speech.split()))

    def exchanges(self, value: Any, names: set[str]) -> list[dict[str, str]]:
        """Example dialogue. `names` are what the character may be labelled as."""
        speakers = dict.fromkeys(("{player}", "you", "user"), "player") | {name.casefold(): "npc" for name in names}
        exchanges: list[dict[str, str]] = []
        for block in map(self.written, re.split("<start>", string(value), flags=re.IGNORECASE)):
            turns = [turn for turn in _TURN.finditer(block) if turn[1].strip().casefold() in speakers]
            asked = ""
            for turn, following in zip(turns, [*turns[1:], None], strict=False):
                line = self.spoken(block[turn.end() : following.start() if following else None])
                if speakers[turn[1].strip().casefold()] == "player":
                    asked = line
                elif line:
                    exchanges.append({"player": asked, "npc": line} if asked else {"npc": line})
                    asked = ""
            if not turns and (line := self.spoken(block)):
                exchanges.append({"npc": line})
        return exchanges
