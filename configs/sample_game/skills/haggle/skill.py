"""Bargaining by the designer's sums, which a small model would get wrong and a player could talk it out of."""

import math

from sidecar.skill import Context, Event, Refusal, Skill

PRICE = 8
MOST_DISCOUNT = 0.4  # at an affinity of 100
TRIES_A_DAY = 3


class Haggle(Skill):
    def execute(self, context: Context) -> dict[str, int]:
        npc, offer = context.npc, context.slots["offer"]
        if not npc:
            raise Refusal("there is nobody to haggle with")
        tries = context.state[npc.id] = context.state.get(npc.id, 0) + 1
        if tries > TRIES_A_DAY:
            context.say({"en": "No more haggling. Come back tomorrow.", "zh": "别再讲价了，明天再来。"})
            raise Refusal("no more haggling today")

        lowest = math.ceil(PRICE * (1 - MOST_DISCOUNT * npc.affinity / 100))
        if offer < lowest:
            counter = max(lowest, PRICE - tries + 1)
            context.say(
                {"en": f"Not for {offer}. Make it {counter} gold.", "zh": f"{offer}个不行，要{counter}个金币。"}
            )
            raise Refusal(f"asks for {counter} gold")

        price = min(offer, PRICE)
        context.set_fact("repair_price", price)
        context.publish("shop.haggle.agreed", {"price": price})
        context.remember({"en": f"I agreed to a repair for {price} gold.", "zh": f"我答应{price}个金币修一次。"})
        context.say({"en": f"{price} gold it is.", "zh": f"好，就{price}个金币。"})
        return {"price": price}

    def on_event(self, event: Event, context: Context) -> None:
        context.state.clear()
        context.set_fact("repair_price", None)
