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
  keywords: [mayor]
