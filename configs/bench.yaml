# The conversations that `townsfolk bench` and the comparison with llama.cpp play. They suit any NPC.
memories:
  - My name is Ada, and I grew up in Saltmere with my aunt.
  - My horse is called Biscuit, and she is afraid of bridges.
  - I am looking for my brother Joss, who went missing in the spring.
  - I cannot stand onions.
  - I owe the innkeeper a favour for hiding me from the bailiffs.
  - I won this ring at dice from a sailor with one ear.
  - My aunt taught me to mend nets before I could read.
  - I plan to cross the mountains before the first snow.
lines:
  - Busy day? You look like you have been at it since dawn.
  - Have you heard any news about my brother?
  - What do people around here do in the evenings?
  - I am worried about getting my horse over the river.
  - Do you remember where I grew up?
  - Who would you trust in this town, and why?
  - What should I pack for the mountains?
  - How did you end up doing this work?
  - Do you think my ring is worth anything?
  - What was this place like when you were young?
sights: [a cart has overturned, it has started to rain, a dog stole a sausage, a stranger in armour walks by, the market is closing, smoke is rising to the east, two neighbours are quarrelling, the bread smells good]
