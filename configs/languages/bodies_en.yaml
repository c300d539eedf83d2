# What an NPC is told about its body and its surroundings.
thing: the {name}
you: you
deeds:
  move: take a few steps
  halt: stay here
  walk_to: walk to {target}
  follow: follow {target}
  rotate: turn round
  face: turn to look at {target}
  jump: jump
  say: speak up about it
  interact: "{interaction} {target}"
# An act has only begun when the NPC speaks of it. The openings keep a small model from telling of its end.
replies:
  set_off:
    direction: "You are only now setting off for {target}, as {player} asked. You are not there yet. Say one short thing as you start."
    openings: ["Off to {target}", "Right, I'll head for {target}", "This way to {target}"]
    fallback: On my way.
  come: {direction: "You are starting to walk over to {player}. Say so in a few words.", openings: ["Coming,"], fallback: Coming.}
  follow:
    direction: "You agree to follow {player}, who will lead the way. Say so in a few words."
    openings: [I'm right behind you, "Lead on, I'll follow"]
    fallback: Lead on.
  halt:
    direction: "You stop where you are, as {player} asked. Say so in a few words."
    openings: [I'll wait here, I'll stay right here]
    fallback: I'll wait here.
  begun:
    direction: "You are about to {deed}, as {player} asked. It is not done yet. Say so in a few words."
    openings: ["All right, I'll {spoken}", "Let me {spoken}"]
    fallback: All right.
  failed: {direction: "You cannot {deed} now. Say so.", openings: ["I can't {spoken}"], fallback: I can't do that now.}
  hindered: {direction: "You cannot {deed} now. The reason: {reason}. Say so.", openings: ["I can't {spoken}"], fallback: I can't do that now.}
  unconfirmed: {direction: "You will try to {deed}. Say only that.", openings: ["I'll try to {spoken}"], fallback: I'll try.}
  unable: {direction: "You cannot do what {player} asks. Say so.", openings: [I can't], fallback: I can't do that.}
  unknown:
    direction: "You do not know the way to what {player} asks for, so you stay where you are. Say so."
    openings: [I don't know the way]
    fallback: I don't know the way there.
  unseen: {direction: "You do not see what {player} means anywhere near. Say so.", openings: [I don't see], fallback: I don't see that here.}
  state: {direction: "Answer from what you see.", openings: ["{name} is {state}"], fallback: "{name} is {state}."}
  which: {direction: "Do nothing yet. Ask {player} which one: {choices}.", openings: [Which], fallback: "Which one: {choices}?"}
sights:
  event: "Just now: {text}"
  at: You are at {name}.
  here: "{name} is right beside you."
  near: "{name} is nearby, in sight."
  far: "{name} is some way from here."
  state: "{name} is {state}."
  around: "You can see: {names}."
  nothing: You see nothing of note around you.
  walk_to: You are on your way to {target}, and are not there yet.
  follow: You are following {target}.
  interact: You are about to {deed}.
  arrived: You have just arrived at {target}.
  done: You have just managed to {deed}.
  failed: You just tried to {deed}, and could not.
  hindered: "You just tried to {deed}, and could not: {reason}."
choosing:
  question: "What do you do next? Choose one: {options}."
  start: I will
  answer: " {deed}."
