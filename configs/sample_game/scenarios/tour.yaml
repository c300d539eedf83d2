name: Tobin leads the player to the forge, and owns up when the way to the inn is blocked
npc: tobin
steps:
  - body: {position: [0, 0], acts: [walk_to], greets: false}
  - place:
      player: [1, 0]
      forge: {position: [0, 40], kind: place}
      honeycomb: {position: [25, 5], kind: place}
      inn: {position: [-30, -20], kind: place}
  - say: Could you show me around the town?
    expect:
      flow: {id: tour, state: choosing, options: [forge, inn]}
      act: none
  - say: I'd like to see the smithy.
    expect:
      act: {name: walk_to, target: forge}
      flow: {state: walking, slots: {place: forge}}
  - place: {player: forge}
  - arrive:
    expect:
      by: tobin
      cause: flow
      contains_any: [forge, smithy]
      flow: {state: more}
  - say: Now the inn, please.
    expect:
      act: {name: walk_to, target: inn}
  - act_result: {ok: false, reason: no path}
    expect:
      by: tobin
      flow: {state: stuck, ended: true}
