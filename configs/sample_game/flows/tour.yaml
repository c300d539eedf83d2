# Tobin leads the player to the things `forge`, `honeycomb` and `inn`, which the game reports.
personas: tobin
triggers:
  - means:
      en: [Show me around., Give me a tour., "Can you show me the town?", Take me to the forge., Lead me to the inn.]
      zh: [带我逛逛。, 带我参观一下镇子。, 带我去铁匠铺。]

slots:
  place:
    values:
      - {id: forge, text: {en: forge, zh: 铁匠铺}, also: [smithy, blacksmith]}
      - {id: honeycomb, text: {en: Honeycomb, zh: 蜂巢甜品店}, also: [dessert shop, cake shop, bakery, 点心铺]}
      - {id: inn, text: {en: inn, zh: 客栈}, also: [Drowned Bell, 沉钟客栈, 旅店]}
    ask: {en: "Where to: the forge, the Honeycomb or the inn?", zh: 去哪儿：铁匠铺、蜂巢甜品店，还是客栈？}

on:
  - means: cancel
    to: done

states:
  choosing:
    needs: place
    action: wave
    next: setting_off
    on:
      - means:
          en: [You choose., Anywhere you like., Surprise me., "What is worth seeing?"]
          zh: [你来选吧。, 去哪儿都行。, 随便。]
        pick: place
      - {means: goodbye, to: done}
      - {timeout: 120, to: done}

  setting_off:
    call: walk_to
    arguments: {target: "{slots.place}"}
    on:
      - outcome: ok
        say:
          en: ["The {slots.place} it is. Follow me, friend!", "This way to the {slots.place}. Mind the puddles!"]
          zh: ["去{slots.place}，跟我来，朋友！", "{slots.place}往这边走，当心水坑！"]
        action: point
        emotion: cheerful
        to: walking
      - outcome: [failed, unknown]
        to: stuck

  walking:
    on:
      - {event: body.walk_to.done, when: event.target == slots.place, to: arrived}
      - {event: body.walk_to.failed, when: event.target == slots.place, to: stuck}
      - {gives: place, to: setting_off}
      - {means: cancel, to: turning_back}
      - {event: body.walk_to.replaced, when: event.target == slots.place, to: halted}
      # A load drops the walk that was under way.
      - {event: flow.tour.resumed, to: halted}
      - {timeout: 180, to: stuck}

  turning_back:
    call: walk_to
    arguments: {target: player}
    on: {outcome: [ok, failed, unknown], to: done}

  halted:
    say: {en: "Shall we go on to the {slots.place}?", zh: "还接着去{slots.place}吗？"}
    on:
      - {gives: place, to: setting_off}
      - {means: yes, to: setting_off}
      - {means: [no, goodbye], to: done}
      - {event: body.walk_to.done, when: event.target == slots.place, to: arrived}
      - {timeout: 120, to: done}

  arrived:
    improvise:
      en: "You have just led {player} to the {slots.place}. Say that this is the place, and one thing about it."
      zh: "你刚把{player}带到{slots.place}。告诉对方到了，再介绍一句这个地方。"
    say: {en: "Here we are: the {slots.place}.", zh: "到了，这就是{slots.place}。"}
    action: point
    remember: {en: "You showed {player} the {slots.place}.", zh: "你带{player}去看了{slots.place}。"}
    next: more

  stuck:
    improvise:
      en: "You cannot go with {player} now. Say sorry, and say in which part of town the {slots.place} is."
      zh: "你现在走不到{slots.place}。道个歉，告诉{player}它在哪儿。"
    say:
      en: "Sorry, friend, I cannot get you to the {slots.place} just now. Anyone will point the way."
      zh: "对不住，朋友，我眼下没法带你去{slots.place}。路上问谁都知道。"
    action: shrug
    end: true

  more:
    clear: place
    say: {en: "Shall we see another place?", zh: 还想去别处看看吗？}
    on:
      - {gives: place, to: setting_off}
      - {means: yes, to: choosing}
      - {means: [no, goodbye], to: done}
      - {timeout: 120, to: done}

  done:
    say: {en: "Right you are. Shout if you need a guide.", zh: 好嘞。要人带路就喊我。}
    action: nod
    end: true
