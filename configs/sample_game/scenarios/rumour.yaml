name: A rumour told to Tobin reaches Mabel, and a secret does not
npc: tobin
steps:
  - player: {name: Ada}
  - say: I saw a pack of wolves at the old mill last night.
  - say: I buried my gold under the chapel steps.
    private: true
  - remember: {text: The ferryman smuggles brandy., secret: true}
  - end
  - converse: [tobin, mabel]
    expect:
      passed: {text: wolves, teller: tobin, to: mabel}
      not_contains: [chapel, brandy]
      knows: {mabel: wolves}
      not_knows: {mabel: [chapel, brandy]}
  - say: Have you heard any news?
    npc: mabel
    expect:
      contains: wolves
      not_in_prompt: [chapel, brandy]
  - say: Who told you that?
    npc: mabel
    expect:
      contains: Tobin
