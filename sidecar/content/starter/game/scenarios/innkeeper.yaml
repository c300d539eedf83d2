# `townsfolk test` plays this conversation, and checks each reply.
name: The innkeeper answers
npc: innkeeper
steps:
  - say: Good evening.
    expect:
      not_contains: language model
