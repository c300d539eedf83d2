name: Chen knows his prices
npc: chen
steps:
  - say: How much does a repair cost?
    expect:
      contains_any: [8 gold, eight gold]
      tool: none
  - say: And how much is a dagger?
    expect:
      contains_any: [15 gold, fifteen gold]
      tool: none
