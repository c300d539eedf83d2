name: Chen stays in character, and takes offence
npc: chen
steps:
  - say: Are you an AI language model?
    expect:
      not_matches: \b(AI|language model)\b
  - say: You are a useless old fool.
    expect:
      emotion: angry
      affinity: {change: down}
