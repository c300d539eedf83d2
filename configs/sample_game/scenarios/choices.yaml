name: Tobin's authored answer is spoken as written
npc: tobin
steps:
  - choose: inn
    expect:
      contains: Drowned Bell
      source: script
