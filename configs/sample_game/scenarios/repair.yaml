name: Chen repairs a sword when asked
npc: chen
steps:
  - say: Please repair my sword.
    tool_result: {ok: true}
    expect:
      tool: repair_weapon
      arguments: {item: sword}
      affinity: {change: up}
  - say: Thank you. Goodbye!
    expect:
      tool: none
      ends_conversation: true
