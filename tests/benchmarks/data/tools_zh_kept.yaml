# Model-written and model-labelled, and kept aside from tuning. The format is that of tools_en_tuning.yaml.
- name: 孙药师
  title: 药铺老板
  tools:
    - name: buy_medicine
      description: 玩家购买丹药。
      parameters:
        properties: {medicine: {enum: [金创药, 解毒丸, 回气丹]}, count: {type: integer, minimum: 1, maximum: 30}}
        required: [medicine, count]
    - name: buy_herbs_from_player
      description: 收购玩家采来的药材。
      parameters: {properties: {herb: {enum: [人参, 灵芝, 雪莲]}}, required: [herb]}
    - {name: take_pulse, description: 给玩家把脉诊病。}
  calls:
    - [给我拿五瓶金创药。, buy_medicine, {medicine: 金创药, count: 5}]
    - [解毒丸来二十颗。, buy_medicine, {medicine: 解毒丸, count: 20}]
    - [老板，买一颗回气丹, buy_medicine, {medicine: 回气丹, count: 1}]
    - [明天要进山，我需要三份解毒丸。, buy_medicine, {medicine: 解毒丸, count: 3}]
    - [这株灵芝卖给你。, buy_herbs_from_player, {herb: 灵芝}]
    - [我想把人参出手，你收下吧。, buy_herbs_from_player, {herb: 人参}]
    - [劳驾给我把把脉。, take_pulse, {}]
    - [我头晕得厉害，您给瞧瞧？, take_pulse, {}]
    - [我要金创药，多来几瓶。 >> 要几瓶？ >> 八瓶吧。, buy_medicine, {medicine: 金创药, count: 8}]
    - [回气丹怎么卖？ >> 十两一颗。 >> 那来两颗。, buy_medicine, {medicine: 回气丹, count: 2}]
  nothing:
    - 金创药怎么卖？
    - 你们收不收雪莲？
    - 这人参我可不卖。
    - 我昨天买了两颗解毒丸。
    - 给我一颗长生不老丹。
    - 师妹让我问问回气丹的价钱。
    - 不用把脉，我好得很。
    - 等我有钱了就买十颗回气丹。
    - 听说灵芝长在悬崖上。
    - 药味儿真重。
    - 请多保重。
- name: 老周
  title: 马车夫
  tools:
    - name: travel
      description: Drive the player to another place.
      parameters:
        properties: {destination: {enum: [harbor, castle, forest, market]}, express: {type: boolean, description: 是否加急}}
        required: [destination]
    - name: name_horse
      description: 给玩家的马起名字。
      parameters: {properties: {name: {type: string, maxLength: 8}}, required: [name]}
    - name: bet
      description: 和玩家掷骰子赌钱。
      parameters: {properties: {stake: {type: integer, minimum: 1, maximum: 500}, side: {enum: [大, 小]}}, required: [stake, side]}
  calls:
    - [送我去港口。, travel, {destination: harbor}]
    - [师傅，去城堡，要加急！, travel, {destination: castle, express: true}]
    - [能不能载我到森林？, travel, {destination: forest}]
    - [去集市，不用加急。, travel, {destination: market, express: false}]
    - [这匹马就叫追风吧。, name_horse, {name: 追风}]
    - [给它起名「小白」。, name_horse, {name: 小白}]
    - [我押五十文，买大。, bet, {stake: 50, side: 大}]
    - [一百二十文押小！, bet, {stake: 120, side: 小}]
    - [去港口要多久？ >> 半个时辰。现在就走吗？ >> 走吧。, travel, {destination: harbor}]
    - [我想坐车。 >> 去哪儿？ >> 城堡。, travel, {destination: castle}]
  nothing:
    - 去城堡的路好走吗？
    - 我刚从森林回来。
    - 我才不去港口呢。
    - 送我去月亮上。
    - 你的马叫什么名字？
    - 我叫李逍遥。
    - 我押一千文买大。
    - 上回押小输了五十文。
    - 也许过两天去集市看看。
    - 今天风真大。
    - 那位姑娘要去港口。
- name: 赵统领
  title: 城门守将
  tools:
    - {name: open_gate, description: 为玩家打开城门。}
    - name: accept_quest
      description: 玩家接下一个任务。
      parameters: {properties: {quest: {enum: [剿灭山贼, 护送商队, 寻找失踪的孩子]}}, required: [quest]}
    - name: train
      description: 教玩家一门武艺。
      parameters: {properties: {skill: {enum: [剑法, 箭术, 骑术]}}, required: [skill]}
    - {name: follow_player, description: 加入队伍，跟随玩家。}
  calls:
    - [快开门！, open_gate, {}]
    - [军爷，行个方便，放我进城吧。, open_gate, {}]
    - [请把城门打开。, open_gate, {}]
    - [护送商队的活儿我接了。, accept_quest, {quest: 护送商队}]
    - [山贼就交给我吧。, accept_quest, {quest: 剿灭山贼}]
    - [我愿意去找那个孩子。, accept_quest, {quest: 寻找失踪的孩子}]
    - [教我箭术。, train, {skill: 箭术}]
    - [我想跟您学剑法。, train, {skill: 剑法}]
    - [跟我一起走吧。, follow_player, {}]
    - [加入我的队伍好不好？, follow_player, {}]
  nothing:
    - 城门几时开？
    - 千万别开城门！
    - 把城门关上。
    - 山贼有多少人？
    - 护送商队太危险，我不干。
    - 我小时候学过骑术。
    - 教我做饭。
    - 别跟着我。
    - 你的剑法真厉害。
    - 让我考虑一下。
    - 告辞了。
