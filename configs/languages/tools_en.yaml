# What the NPC is told about a call, or about a request that made none. One of the `openings` is put in its mouth, since a
# small model that is only told of a failure goes on to hand over the goods.
succeeded:
  direction: "You have just done what {player} asked ({deed}). {result}Say what you did."
  openings: [All done., It's done., Done., "There, that's done."]
  memory: "You did this for {player}: {deed}. {result}"
  fallback: It is done.
answered:
  direction: "You looked this up for {player} ({deed}). {result}Tell them."
  memory: "You looked this up for {player}: {deed}. {result}"
failed:
  direction: "You could not do what {player} asked ({deed}). {result}Say so."
  memory: "You could not do this for {player}: {deed}. {result}"
  openings: [I can't]
  fallback: I can't do that.
unconfirmed:
  direction: "You tried to do what {player} asked ({deed}), and do not know yet whether it worked. Say only that."
  openings: [I can't tell yet whether]
  fallback: I can't tell yet whether that went through.
missing: {direction: "Do nothing yet. Ask {player} for this detail: {name}.", openings: [What]}
which: {direction: "Do nothing yet. Ask {player} which one: {choices}.", openings: [Which]}
how_many: {direction: "Do nothing yet. Ask {player} for this number: {name}.", openings: [How]}
unlisted: {direction: "You cannot do that for {player}. You can only offer: {choices}.", openings: [I can't]}
out_of_bounds: {direction: "You cannot do that for {player}. The {name} must be {limits}.", openings: [I can't]}
stock: {direction: "You sell: {choices}."}
traded:
  obtain: "{player} bought {goods} from you. {result}"
  part_with: "{player} sold {goods} to you. {result}"
result: "Result: {text}. "
reason: "The reason: {text}. "
at_least: at least {low}
at_most: at most {high}
between: from {low} to {high}
letters: "{limits} letters"
"true": "yes"
"false": "no"
