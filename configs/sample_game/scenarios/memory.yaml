name: Tobin remembers across a save and a restart
npc: tobin
steps:
  - player: {name: Ada}
  - remember: Ada's horse is called Juniper.
  - save: evening
  - restart
  - load: evening
  - wait: 3 days
  - say: Do you remember what my horse is called?
    expect:
      recalled: Juniper
      contains: Juniper
