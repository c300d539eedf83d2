"""NPCs talking among themselves."""

from collections.abc import Sequence
from typing import Any

from sidecar.dialogue.gist import gist
from sidecar.dialogue.gossip_words import talk_wording
from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Direction, Plan
from sidecar.world.floor import Floor
from sidecar.world.talk.company import Company, Send
from sidecar.world.talk.earshot import Earshot
from sidecar.world.talk.news import News, is_new_to, news_of
from sidecar.world.talk.secrets import Secrets

_NEWS_WEIGHED = 12
_ON_THE_SUBJECT = 0.3


class Chat:
    """They speak in turn. One with news tells it, the next says what it makes of that, and the rest is small talk."""

    def __init__(self, floor: Floor, secrets: Secrets, npc_ids: Sequence[str], plan: Plan, send: Send) -> None:
        self._floor, self._secrets, self._plan = floor, secrets, plan
        self._company = Company(floor, npc_ids, plan, send)
        self._memories = floor.stage.store.memories
        self._reacted: set[str] = set()
        self._have_told: set[str] = set()

    async def run(self, turns: int) -> dict[str, Any]:
        company, passed = self._company, []
        opens = {"op": "converse", "npcs": company.ids, "about": self._plan.about, "turns": turns}
        just_told = False
        async with self._floor.holding(company.ids, "chat"):
            for place in range(turns):
                npc = self._floor.stage.cast.get(company.ids[place % len(company.ids)])
                # Once is enough for manners. After that, its own news gets a hearing too.
                must_react = just_told and npc.id not in self._reacted
                news, new_to = (None, []) if must_react else await self._news(npc)
                direction = self._telling(npc, news, new_to) if news else self._small_talk(npc, place, just_told)
                reply = await company.speak(
                    npc, opens, direction=direction, audience=Earshot(self._memories, self._secrets, news)
                )
                if must_react:
                    self._reacted.add(npc.id)
                just_told = bool(news and reply.text)
                if news and just_told:
                    self._have_told.add(npc.id)
                    origin = news.origin or npc.name
                    passed.append({"text": news.text, "teller": npc.id, "origin": origin, "to": list(reply.heard_by)})
        return {"lines": company.lines, "passed": passed}

    async def _news(self, npc: Npc) -> tuple[News | None, list[Npc]]:
        about, listeners = self._plan.about, self._company.others(npc)
        known = news_of(self._memories, npc, self._secrets.of(npc))
        if about:
            known = known[:_NEWS_WEIGHED]
            closeness = await self._floor.stage.meaning.similarities(about, [news.text for news in known])
            ranked = sorted(zip(closeness, known, strict=True), key=lambda pair: -pair[0])
            known = [news for close, news in ranked if close >= _ON_THE_SUBJECT or gist(about) & gist(news.text)]
        for news in known:
            if new_to := is_new_to(self._memories, listeners, news):
                return news, new_to
        return None, []

    def _telling(self, npc: Npc, news: News, new_to: Sequence[Npc]) -> Direction:
        return Direction(news.told_by(npc, new_to[0].name, self._plan.seed_in_use + len(self._company.lines)))

    def _small_talk(self, npc: Npc, place: int, just_told: bool) -> Direction:
        wording, about, company = talk_wording(npc.language), self._plan.about, self._company
        name = company.exchange[-1][0] if place else company.others(npc)[0].name
        variant = self._plan.seed_in_use + place
        if just_told:
            return Direction(wording.reactions[variant % len(wording.reactions)], wording.reacts.format(name=name))
        barks = npc.texts(npc.persona.barks)
        stock = wording.small_talk[place % len(wording.small_talk)].format(listener=name)
        instruction = wording.answers if place else wording.opens_about if about else wording.opens
        if npc.id in self._have_told:
            instruction = wording.knows_no_more
        return Direction(barks[variant % len(barks)] if barks else stock, instruction.format(name=name, about=about))
