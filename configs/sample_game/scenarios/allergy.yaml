name: Mabel knows what she is allergic to
npc: mabel
steps:
  - say: Is there anything here that you can't eat?
    expect:
      means: I am allergic to walnuts.
      tool: none
