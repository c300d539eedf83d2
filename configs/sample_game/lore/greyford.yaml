- text: The great flood came sixty years ago and swept the chapel bell into the river, where it still lies.
  keywords: [flood, bell, chapel]
- text: The old mine east of town has been shut since wolves made their den in it.
  keywords: [mine, wolves]
  when: not facts.mine_cleared
- text: The wolves are gone from the old mine east of town, and the miners are going back.
  keywords: [mine, wolves]
  when: facts.mine_cleared
- text: The ferry crosses the river at dawn and at dusk, and the fare is 2 gold.
  keywords: [ferry]
- text: The mayor of Greyford is Odile Marsh, who was a wool trader.
  keywords: [mayor, who runs, in charge]
- text: Greyford is three hundred years old, and is named for the grey stones of the ford that was here before the ferry.
  keywords: [how old, founded, called Greyford, history]
- text: The blacksmith is Chen, a gruff, honest man whose forge is by the north gate.
  keywords: [blacksmith, smith, Chen]
  known_by: [mabel, tobin]
- text: Tobin, who was the ferryman, shows visitors around and knows everybody. His daughter Nan rows the ferry now.
  keywords: [Tobin, guide, rows, ferryman]
  known_by: [chen, mabel]
- text: Mabel keeps the ferry's books and hears all the gossip. She is at the Honeycomb every afternoon.
  keywords: [Mabel, meet, gossip]
  known_by: [chen, tobin]
- text: The inn is the Drowned Bell, by the river. It is named for the chapel bell that the flood took.
  keywords: [inn, sleep, Drowned Bell]
