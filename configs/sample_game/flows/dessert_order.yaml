# The player stands behind the counter, and Mabel is the customer.
personas: mabel
triggers:
  - means:
      en:
        - May I take your order?
        - What can I get you?
        - What would you like to order?
        - Are you ready to order?
        - What will you have?
      zh: [您要点什么？, 要点单吗？, 想吃点什么？]

tools:
  - name: place_order
    description: Order a dessert at the counter.
    parameters:
      properties:
        dessert: {enum: [lemon_tart, plum_pudding, walnut_cake]}
        count: {type: integer, minimum: 1, maximum: 6}
      required: [dessert, count]

slots:
  dessert:
    values:
      - {id: lemon_tart, text: {en: lemon tart, zh: 柠檬挞}, also: [lemon pie, 柠檬塔]}
      - {id: plum_pudding, text: {en: plum pudding, zh: 李子布丁}}
      - {id: walnut_cake, text: {en: walnut cake, zh: 核桃蛋糕}, also: [nut cake]}
    ask: {en: "Now, which dessert should I have?", zh: 那我该吃哪样点心呢？}
    refuse:
      - when: slots.dessert == "walnut_cake"
        say:
          en: ["Walnuts? Oh no, one bite and my throat swells shut!", "Not the walnut cake, never. I am allergic!"]
          zh: [核桃？不行不行，我吃一口喉咙就肿！, 核桃蛋糕可不行，我过敏！]
        action: shake_head
        emotion: worried
      - when: slots.dessert in facts.sold_out
        say: {en: "But the {slots.dessert} is all gone, look.", zh: "可是{slots.dessert}已经卖光了呀。"}
  count: {type: number, min: 1, max: 6, default: 1, words: [slice, piece, portion, 份, 块, 个]}

on:
  - means: [cancel, goodbye]
    to: left
  - when: ("lemon_tart" in facts.sold_out and "plum_pudding" in facts.sold_out) and not slots.dessert
    to: left

states:
  choosing:
    say:
      en: ["Oh dear, they all look so good. What do you recommend?", "Oh, I can never choose. What would you have?"]
      zh: [哎呀，样样看着都好吃。你推荐哪个？, 唉，我总是拿不定主意。换了你会选哪个？]
    action: ponder
    needs: dessert
    next: confirming
    on:
      - means:
          en: [You choose., It is up to you., Pick whichever you like., "What do you feel like?", I don't know.]
          zh: [你自己选吧。, 随你。, 都可以。, 你喜欢哪个就选哪个。, 你想吃什么？, 我也不知道。]
        pick: dessert
        say: {en: "All by myself? Well, then.", zh: 让我自己挑？那好吧。}
      - timeout: 45
        pick: dessert
        say: {en: "Oh, I am holding up the queue.", zh: 哎呀，后面的人都等急了。}

  confirming:
    say:
      en:
        - "The {slots.dessert}. Yes. No... yes! Will you put me down for {slots.count}?"
        - "The {slots.dessert}, I think. Or... no, I am sure. Could I have {slots.count}?"
      zh:
        - "{slots.dessert}。对。不……对！给我来{slots.count}份，好吗？"
        - "就{slots.dessert}吧。要不……不，不改了。能给我{slots.count}份吗？"
    needs: [dessert, count]
    again: {en: "So, the {slots.dessert}: may I have {slots.count}?", zh: "那{slots.dessert}，给我来{slots.count}份，好吗？"}
    on:
      - means: {en: [yes, Coming right up., Here you are., Good choice.], zh: [马上就来。, 给您。]}
        to: ordering
      - means: no
        clear: dessert
        to: choosing
      - timeout: 120
        to: left

  ordering:
    call: place_order
    next: served
    on:
      - outcome: failed
        say: {en: "No {slots.dessert}? Oh, bother.", zh: "没有{slots.dessert}？唉，真不巧。"}
        emotion: annoyed
        to: starting_over
      - outcome: unknown
        to: waiting

  starting_over: {clear: [dessert, count], next: choosing}

  served:
    improvise:
      en: "{player} has just served you the {slots.dessert} that you ordered. Thank them, and say how good it looks."
      zh: "{player}刚把你点的{slots.dessert}端给你。道谢，并说它看起来多好吃。"
    say: {en: "Oh, the {slots.dessert} looks lovely. Thank you!", zh: "哎呀，这{slots.dessert}真好看。谢谢你！"}
    action: nod
    emotion: delighted
    remember: {en: "{player} served you the {slots.dessert}.", zh: "{player}给你端来了{slots.dessert}。"}
    end: true

  waiting:
    say: {en: "I shall wait by the window for it, then.", zh: 那我去窗边等着。}
    end: true

  left:
    say: {en: "Oh. Another day, then. I could not have chosen anyway.", zh: 哦，那改天吧。反正我也挑不出来。}
    action: wave
    end: true
