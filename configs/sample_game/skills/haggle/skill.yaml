description:
  en: Haggle over the price of a repair, when the player offers a number of gold.
  zh: 玩家出价时，就修理的价钱讨价还价。
examples:
  en: [I offer 5 gold., "Would you take 6 gold?", "Make it 4 gold, and we have a deal."]
  zh: [我出5个金币。, 6个金币行不行？, 便宜点，4个金币吧。]
parameters:
  properties:
    offer: {type: integer, minimum: 0, maximum: 1000, description: The gold that the player offers.}
  required: [offer]
events: [game.clock.new_day]
