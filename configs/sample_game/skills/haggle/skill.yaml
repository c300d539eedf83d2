description:
  en: Haggle over the price of a repair, when the player offers a number of gold.
  zh: 玩家出价时，就修理的价钱讨价还价。
examples:
  en: [Do it for 6 gold., I offer 5 gold., "Would you take 6 gold?"]
  zh: [给我算6个金币吧。, 我出5个金币。, 6个金币行不行？]
parameters:
  properties:
    offer: {type: integer, minimum: 0, maximum: 1000, description: The gold that the player offers.}
  required: [offer]
events: [game.clock.new_day]
