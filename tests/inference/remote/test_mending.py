import asyncio

import pytest

from sidecar.inference.remote.format import Request
from sidecar.inference.remote.mending import after_echo, spliced, without_markup


def mended(mend, text, argument):
    """The same whether the text arrives whole or a character at a time."""

    async def arriving(pieces):
        for piece in pieces:
            yield piece

    async def run(pieces):
        return " ".join(f"^{''.join([piece async for piece in mend(arriving(pieces), argument)])}".split())[1:]

    whole, singly = asyncio.run(run([text])), asyncio.run(run(text))
    assert whole == singly
    return whole


@pytest.mark.parametrize(
    ("begun", "reply", "new"),
    [
        ("", "Chen: Good day.", " Good day."),
        ("", "**Chen:** Good day.", " Good day."),
        ("", "Chen is my name.", " Chen is my name."),
        ("", "Cheap steel breaks.", " Cheap steel breaks."),
        (" That will be", 'Chen: "That will be 8 gold.', " 8 gold."),
        (" Well,", "Well, no.", " no."),
        (" Good day. I sell", "I sell swords.", " swords."),
        (" Good day. I sell", "Good day. We have swords.", "… We have swords."),
        (" I sell", "swords and axes.", " swords and axes."),
        (" Good day.", "Good day.", ""),
        (" Good day.", "What do you need?", " What do you need?"),
    ],
)
def test_only_what_is_new_is_spliced_on(begun, reply, new):
    assert mended(spliced, reply, Request([], "Chen:", begun)) == new


def test_chinese_is_spliced_with_no_space():
    assert mended(spliced, "林婆婆：好的，两文钱。", Request([], "林婆婆：", "好的，")) == "两文钱。"


def test_an_opening_that_is_sent_back_is_dropped():
    request = Request([], "Chen:", " Well, I")
    assert mended(after_echo, "Chen: Well, I am.", request) == mended(after_echo, " am.", request) == " am."


def test_stage_directions_go_and_bold_words_stay():
    assert mended(without_markup, "*nods* It is **8** gold (sighs) #now", "*(#") == " It is 8 gold now"
