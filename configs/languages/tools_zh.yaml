# The Chinese of tools_en.yaml.
succeeded:
  direction: "你刚办好了{player}要的事（{deed}）。{result}说说你办了什么。"
  openings: [好了，, 办妥了，, 成了，]
  memory: "你为{player}办了这件事：{deed}。{result}"
  fallback: 办好了。
answered:
  direction: "你替{player}查了一下（{deed}）。{result}告诉对方。"
  memory: "你替{player}查过：{deed}。{result}"
failed:
  direction: "{player}要的事（{deed}）没办成。{result}如实告诉对方。"
  memory: "你没能为{player}办成这件事：{deed}。{result}"
  openings: [这事办不成，]
  fallback: 这事办不成。
unconfirmed:
  direction: "{player}要的事（{deed}）还不知道成没成。只说这一点。"
  openings: [还不知道成没成，]
  fallback: 还不知道成没成。
missing: {direction: "先别动手，向{player}问清楚：{name}。", openings: [请问]}
which: {direction: "先别动手，问{player}要哪一个：{choices}。", openings: [你要哪]}
how_many: {direction: "先别动手，向{player}问清这个数：{name}。", openings: [你要多少]}
unlisted: {direction: "这个你办不了。你只有：{choices}。", openings: [这个不行，]}
out_of_bounds: {direction: "这个你办不了。{name}必须{limits}。", openings: [这可不行，]}
stock: {direction: "你今天有：{choices}。"}
traded:
  obtain: "{player}在你这里买了{goods}。{result}"
  part_with: "{player}卖给你{goods}。{result}"
result: "结果：{text}。"
reason: "原因：{text}。"
at_least: 至少是{low}
at_most: 至多是{high}
between: 在{low}到{high}之间
letters: "{limits}（字数）"
"true": 是
"false": 否
