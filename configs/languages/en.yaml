# What Townsfolk itself says to the model, and to the player when a persona has no line of its own.
separator: ", "
stranger: the stranger
stranger_label: Stranger
spoken: "{speaker}: {text}"
identity: You are {name}.
identity_with_title: You are {name}, {title}.
titled: "{name} ({title})"
traits: You are {items}.
speech_style: "How you speak: {text}"
knowledge: You know about {items}.
taboos: You refuse to talk about {items}.
examples: "Things you have said to others:"
example: 'To "{player}" you said: {npc}'
conduct: >-
  Stay in character as {name}. Answer with {name}'s spoken words only, in at most {sentences} short sentences.
  If you were not told something, say that you do not know.
other_language: Speak only the language whose code is {language}.
player: You are talking with {name}.
fact: "{name}: {value}."
mood: You feel {mood}.
goal: "Your aim: {goal}"
manner:
  hostile: You despise {player}, so be curt and cold.
  wary: You are wary of {player}.
  neutral: ""
  friendly: You like {player}, so be warm.
  devoted: "{player} is your dear friend, so be warm and open."
distrust: You do not believe what {player} says.
told: '{speaker} told you {age}: "{text}"'
overheard: 'You heard {speaker} say {age}: "{text}"'
passed_on: '{speaker} told you {age} that {origin} had said: "{text}"'
said: 'You said {age}: "{text}"'
happened: "{text} ({age})"
reminder: Remind them what they said.
never_told: You were never told that. Say that you do not know, and ask.
reminder_opening: You told me
never_met: "{name} is {player}'s {kind}, and a stranger to you. You know nothing else about {name}."
never_met_opening: I have never met {name}. When did
# Each goes on into a question, since a statement would take it back.
new_name_openings: ["{name} is a new name to me. What", "I had not heard of {name} before. How", "I can't say I know {name}. Is"]
unknown_opening: I know nothing of {name}.
only_told_opening: All I know of {name} is what you told me.
theirs_opening: Your {kind}
name_opening: Your name is
say_more: Answer in two full sentences, with a reason or a detail.
in_detail: Answer in detail.
first_greeting: "{player} walks up to you. Greet them in a sentence or two."
knowing_greeting: "{player} walks up to you. Greet them and ask about what you remember."
return_greeting: "{player} is back. You last spoke {age}. Greet them in a sentence or two."
remembering_greeting: "{player} is back. You last spoke {age}. Greet them and ask about what you remember."
arrival: Hello.
bark: Say one short sentence aloud to yourself, in ten words at most.
bark_about: "React aloud to this, in ten words at most: {about}"
thoughts: What do you think to yourself now, but not say? Give the thought in one short sentence.
thoughts_start: Truth is,
send_away: You have had enough of {player}. Tell them to leave, in one sentence.
as_the_player: You are {player}, a visitor, talking with {listener}. Answer with one short sentence.
reply_starts: [What, Can you, I, Where, Why, How]
farewell: Goodbye.
fallback_lines: [Hm. Give me a moment., "Sorry, my mind was elsewhere."]
stand_in: "{name} heard: {line}"
stand_in_unprompted: "{name} has something to say."
