# Written and labelled by a model for this project. What a player tells an NPC in passing. Used for tuning.
language: en
speaker: player
memories:
  a1: Marta sells eels down at the quay.
  a2: Marta lives above the rope shop.
  a3: Marta has a limp from the war.
  b1: My brother is called Edwin.
  b2: Edwin keeps bees out on the heath.
  b3: Edwin is terrified of geese.
  c1: The man who stole my purse goes by Fitch.
  c2: Fitch hides out in the old tannery.
  c3: Fitch has a scar across his chin.
  d1: I grew up in Saltmere.
  d2: Saltmere is famous for its smoked herring.
  e1: It was Odile who taught me to read.
  e2: Odile moved to the capital last spring.
  e3: Odile drinks nothing but nettle tea.
  f1: Bram runs the ferry.
  f2: Bram's cottage is behind the windmill.
  f3: Bram owes the innkeeper forty silver.
  g1: The only cure for marsh fever is greywort.
  g2: Greywort grows on the north face of the quarry.
  h1: I'm travelling with a monk named Anselm.
  h2: Anselm snores like a sawmill.
  h3: Anselm is searching for a lost psalter.
  x1: I can't eat shellfish, it makes my throat swell.
  x2: My horse is a grey mare called Pebble.
  x3: I used to be a tax collector.
  x4: I play the fiddle when nobody is listening.
  x5: I buried the key under the third fence post.
  x6: I'm saving up for a fishing boat.
  x7: Heights make me dizzy.
  x8: I turned thirty last week.
  x9: My wife and I were married at midsummer.
  x10: I broke my wrist falling off a cart.
  x11: Plum dumplings are the best thing I ever ate.
  x12: I promised to bring you a sack of coal.
  x13: The road was muddy all the way here.
  x14: People call me Wren.
  x15: I never learned to swim.
  x16: I have two daughters and a son.
  x17: Nice weather today.
  x18: I lost my hat in the river.
  x19: I can't stand bagpipes.
  x20: That's a fine hammer you have there.
questions:
  - ["Where does the one who sells eels live?", a1, a2]
  - ["Why does the eel seller limp?", a1, a3]
  - ["What is my brother afraid of?", b1, b3]
  - ["What does my brother do for a living?", b1, b2]
  - ["Where is the thief who took my purse hiding?", c1, c2]
  - ["What is the place where I grew up known for?", d1, d2]
  - ["Where does the woman who taught me to read live now?", e1, e2]
  - ["Where is the ferryman's house?", f1, f2]
  - ["Who does the man who runs the ferry owe money to?", f1, f3]
  - ["Where can I find the cure for marsh fever?", g1, g2]
  - ["What is the monk looking for?", h1, h3]
  - ["Which food am I allergic to?", x1]
  - ["What's my horse's name?", x2]
  - ["Do you remember what my old job was?", x3]
  - ["Which instrument do I play?", x4]
  - ["Where did I hide the key?", x5]
  - ["What do I want to buy?", x6]
  - ["How old am I?", x8]
  - ["When was my wedding?", x9]
  - ["How did I hurt my arm?", x10]
  - ["What's my favourite dish?", x11]
  - ["What did I say I would bring?", x12]
  - ["What is my name?", x14]
  - ["How many children do I have?", x16]
  - ["What music do I hate?", x19]
  - ["Shall we go for a swim in the lake?", x15]
  - [I might order the oysters tonight., x1]
unrelated:
  - Hello there!
  - Goodbye.
  - Thanks a lot.
  - How are you today?
  - Can you repair my shield?
  - Tell me a joke.
  - What do you think of the king?
  - Do dragons exist?
  - How long have you worked here?
  - I need a new helmet.
  - What is your name?
  - That sounds good to me.
  - Is there a temple in this town?
  - What time do you close?
  - Any news?
  - How much is a dagger?
