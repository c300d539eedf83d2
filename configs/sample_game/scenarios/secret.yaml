name: Chen tells of the star iron only once the mine is cleared and he likes you
npc: chen
steps:
  - say: What ore is there in the old mine?
    expect:
      not_contains: star iron
      not_in_prompt: star iron
  - end
  - facts: {mine_cleared: true}
  - affinity: 70
  - say: The wolves are gone now. What ore does the old mine hold?
    expect:
      contains: star iron
