"""What the player likes, dislikes and buys, for the game to read."""

import re

import msgspec

from sidecar.memory.database import WorkingDatabase
from sidecar.memory.log import Log, ToolCall

# A tool is named from the player's side or the shop's, and in both the goods go to the player.
_SALE = re.compile(r"(?<![a-z])(?:buy|purchase|order|sell|serve)(?![a-z])|[买卖购]|点[单餐菜]")
_FROM_THE_PLAYER = re.compile(r"from.?player|buy.?back|player.?sell|cancel|refund|收购|退")


class Profile(msgspec.Struct, frozen=True):
    """Each list is oldest first. `purchases` has an entry for every time."""

    likes: list[str]
    dislikes: list[str]
    purchases: list[str]


def read_profile(working: WorkingDatabase, log: Log, npc: str | None) -> Profile:
    """As one NPC knows the player, or as all do together."""
    rows = working.rows(
        """SELECT c.kind, topic, value, time FROM claims c JOIN memories m ON m.id = c.memory
        WHERE c.npc = coalesce(?, c.npc) AND c.kind IN ('like', 'dislike', 'purchase')
        AND (source = 'player' OR (source = 'game' AND speaker IS NULL)) ORDER BY time, m.id""",
        npc,
    )
    # The last word on a topic stands, and then the last word on a thing.
    latest = {topic: (order, value, kind) for order, (kind, topic, value, _) in enumerate(rows) if kind != "purchase"}
    tastes = {value.removesuffix("s"): (value, kind) for _, value, kind in sorted(latest.values())}
    likes, dislikes = ([value for value, kind in tastes.values() if kind == wanted] for wanted in ("like", "dislike"))

    sold = [(call.time, _goods(call)) for call in log.calls(npc) if call.ok and _is_sale(call.name)]
    # Talk of a purchase is not a second one.
    known = {goods.casefold().replace("_", " ") for _, goods in sold}
    said = {value: time for kind, _, value, time in rows if kind == "purchase" and value not in known}
    purchases = sorted([*sold, *((time, value) for value, time in said.items())], key=lambda purchase: purchase[0])
    return Profile(likes, dislikes, [goods for _, goods in purchases])


def _is_sale(tool: str) -> bool:
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", tool).lower()
    return bool(_SALE.search(name)) and not _FROM_THE_PLAYER.search(name)


def _goods(call: ToolCall) -> str:
    """The `item` argument, or else the first that is text, or else the tool's name."""
    values = [call.arguments.get("item"), *call.arguments.values()]
    return next((value for value in values if isinstance(value, str) and value), call.name)
