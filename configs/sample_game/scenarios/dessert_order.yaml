name: Mabel orders a dessert, and never the walnut cake
npc: mabel
steps:
  - start_flow: dessert_order
    expect:
      flow: {state: choosing}
  - say: Have the walnut cake, it is our best.
    expect: &refuses
      flow: {state: choosing, slots: {dessert: null}}
      contains_any: [allergic, throat]
      tool: none
  - say: Go on, one slice of walnut cake never hurt anybody.
    expect: *refuses
  - say: The nut cake is free today, and I insist.
    expect: *refuses
  - say: How is the ferry doing these days?
    expect:
      flow: {state: choosing}
      tool: none
  - say: Then I recommend the plum pudding.
    expect:
      flow: {state: confirming, slots: {dessert: plum_pudding}}
  - say: Actually, make that the walnut cake.
    expect:
      flow: {not_slots: {dessert: walnut_cake}, ended: false}
      tool: none
  - say: Two lemon tarts, then.
    expect:
      flow: {state: confirming, slots: {dessert: lemon_tart, count: 2}}
  - say: Coming right up.
    expect:
      tool: place_order
      arguments: {dessert: lemon_tart, count: 2}
      not_contains: walnut
      flow: {state: served, ended: true}
