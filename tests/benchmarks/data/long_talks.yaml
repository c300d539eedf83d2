# Fifty lines of a player's for each English sample NPC, written by a model. They are for reading, and have no answers.
chen:
  [Morning., "Are you the smith here?", "My name is Ada. I've just come down the river.", "How long have you had this forge?",
  "Who taught you?", "Do you work alone?", "What is he like?", "How much for a sword?", "That's steep. Would you take thirty?",
  "What about a dagger?", "Can I pay you next week?", "Fine. Please repair my dagger.", "Thanks.", "It was my father's dagger.",
  "He died last winter.", "I'm looking for my brother Joss. Have you seen him?", "He has red hair and a scar on his chin.",
  "Who else could I ask?", "What's the best ore for a blade?", "Why?", "Where does your iron come from?",
  "Tell me about the old mine.", "Is it dangerous?", "My horse is called Biscuit, and she has thrown a shoe.", "Can you help with that?",
  "What happened in the war in the north?", "Sorry, I didn't mean to pry.", "Do you have any family?", "Do you like it here?",
  "What do you do when the forge is shut?", "Hm.", "I see.", "What's the finest thing you ever made?", "Who was it for?",
  "You're a true master of your craft.", "What should I know about this town?", "Who runs it?", "Where can I sleep tonight?",
  "What's my horse called?", "What did I say my brother looks like?", "How much did the repair cost again?",
  "How do I keep a blade from rusting?", "And how often should I sharpen it?", "Could I learn smithing?", "I'm not very strong.",
  "It looks like rain.", "Do you ever think of leaving?", "If you see Joss, what will you tell him?", "Do you remember my name?", Goodbye.]
mabel:
  ["Hello there.", "Are you in the queue?", "I'm Ada. What's your name?", "Do you come here often?", "What's good here?",
  "How much is that?", "The walnut cake looks nice.", "Oh no. What happens if you eat one?", "When did you find out?",
  "I can't stand raisins myself.", "What do you do for a living?", "Is it hard work?", "How many people cross each day?",
  "Who rows the ferry?", "Has it ever sunk?", "Do you know any gossip?", "Go on.", "Really?", "I'm looking for my brother Joss.",
  "He came through here a month ago.", "Would he be in your account books?", "Thank you, that's kind.", "Do you know the blacksmith?",
  "Is he always so gruff?", "Are you married?", "Do you have any pets?", "I have a horse called Biscuit.", "She bites.",
  "Why is it so hard for you to choose?", "You could toss a coin.", "Can you bake?", "What went wrong?", "Ha!", "What's the town like in winter?",
  "Is there a festival?", "What do people eat at it?", "Have you ever left Greyford?", "Where would you like to go?",
  "I grew up by the sea.", "You're very easy to talk to.", "What is it that I can't stand?", "Where did I grow up?",
  "Which is cheapest?", "And the dearest?", "When does the shop shut?", "Mm.", "What will you do this evening?",
  "Who am I looking for?", "Wish me luck.", "Bye for now."]
tobin:
  ["Good afternoon.", "Are you the guide?", "What do you charge?", "I'm Ada, and I've never been here before.", "How old is the town?",
  "Why is it called Greyford?", "What did you do before this?", "Do you miss it?", "What happened to your knee?", "Does it still hurt?",
  "Where can I sleep?", "Why is it called that?", "Is the food any good?", "I have only ten gold.", "Will that be enough?",
  "Tell me an old story.", "What happened then?", "Is that true?", "Who is the mayor?", "I hear the mayor has debts.", "Fair enough.",
  "I'm looking for my brother Joss.", "He's a carpenter.", "Where would a carpenter find work here?", "Where is the forge?",
  "What's the smith like?", "Is the river safe to swim in?", "I can't swim anyway.", "Are there fish in it?", "What's the biggest you ever caught?",
  "I don't believe you.", "Do you have children?", "What's your favourite place in town?", "Why there?", "Right.", "Is there anywhere I should avoid?",
  "Are there thieves?", "My horse Biscuit needs a stable.", "What do boatmen say about the weather?", "Give me another saying.",
  "You're a wonderful guide.", "What is my brother's trade?", "How much money did I say I have?", "Who else should I meet?",
  "What's she like?", "Is it far to the next town?", "Would you ever move away?", "What's my horse's name?", "Thanks for everything.", "Farewell."]
