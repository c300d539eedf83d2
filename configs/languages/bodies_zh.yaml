# The Chinese of bodies_en.yaml. "to open" and the like are for interactions that a game names in English.
thing: "{name}"
you: 你
deeds:
  move: 挪几步
  halt: 留在原地
  walk_to: 去{target}那里
  follow: 跟着{target}
  rotate: 转身
  face: 转身看{target}
  jump: 跳一下
  say: 开口说两句
  interact: "{interaction}{target}"
  to open: 打开
  to close: 关上
  to lock: 锁上
  to unlock: 解锁
  to use: 使用
  to pull: 拉动
  to push: 推动
  to light: 点亮
  to take: 拿起
  to ring: 敲响
  to read: 看
replies:
  set_off:
    direction: "你照{player}说的，刚动身去{target}那里，还没有到。动身时说一句短话。"
    openings: ["好，这就去{target}", "走吧，去{target}"]
    fallback: 好，这就去。
  come: {direction: "你正要走到{player}跟前。简短地应一声。", openings: [这就来，], fallback: 这就来。}
  follow: {direction: "你答应跟着{player}走，由对方带路。简短地应一声。", openings: [好，我跟着你, 你带路], fallback: 好，你带路。}
  halt: {direction: "你照{player}说的停在原地。简短地应一声。", openings: [好，我在这儿等], fallback: 好，我在这儿等着。}
  begun: {direction: "你照{player}说的，正要{deed}，还没做完。简短地应一声。", openings: ["好，我这就{spoken}"], fallback: 好。}
  failed: {direction: "你现在没法{deed}。如实告诉对方。", openings: ["我没法{spoken}"], fallback: 现在办不到。}
  hindered: {direction: "你现在没法{deed}。原因：{reason}。如实告诉对方。", openings: ["我没法{spoken}"], fallback: 现在办不到。}
  unconfirmed: {direction: "你会试着{deed}。只说这一点。", openings: ["我试着{spoken}"], fallback: 我试试。}
  unable: {direction: "{player}要你做的事你做不到。如实告诉对方。", openings: [这个我做不到], fallback: 这个我做不到。}
  unknown: {direction: "你不知道{player}说的在哪里，所以留在原地。如实告诉对方。", openings: [我不认得路], fallback: 我不认得路。}
  unseen: {direction: "你在附近看不到{player}说的东西。如实告诉对方。", openings: [我没看见], fallback: 我没看见这东西。}
  state: {direction: 照你看见的回答。, openings: ["{name}{state}"], fallback: "{name}{state}。"}
  which: {direction: "先别动，问{player}是哪一个：{choices}。", openings: [你说的是哪], fallback: "你说的是哪一个：{choices}？"}
sights:
  event: "刚才：{text}"
  at: 你就在{name}。
  here: "{name}就在你身边。"
  near: "{name}在附近，看得见。"
  far: "{name}离这里有一段路。"
  state: "{name}的状态：{state}。"
  around: "你能看见：{names}。"
  nothing: 你周围没什么特别的。
  walk_to: 你正在去{target}那里的路上，还没有到。
  follow: 你正跟着{target}。
  interact: 你正要{deed}。
  arrived: 你刚到{target}那里。
  done: 你刚做完这件事：{deed}。
  failed: 你刚才想{deed}，没有成功。
  hindered: "你刚才想{deed}，没有成功：{reason}。"
choosing:
  question: "你接下来做什么？选一个：{options}。"
  start: 我要
  answer: "{deed}。"
