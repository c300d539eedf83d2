# Model-written and model-labelled after tools_zh_later.yaml was tuned on. The format is that of tools_en_tuning.yaml.
- name: 周掌柜
  title: 码头杂货铺的掌柜
  tools:
    - name: sell_supplies
      description: 把船上用的东西卖给玩家。
      parameters:
        properties: {item: {enum: [麻绳, 桐油, 帆布, 灯笼]}, quantity: {type: integer, minimum: 1, maximum: 50}}
        required: [item, quantity]
    - name: mend_gear
      description: 修补玩家的渔具。
      parameters: {properties: {gear: {enum: [渔网, 船帆, 鱼竿]}}, required: [gear]}
    - name: rent_berth
      description: 把泊位租给玩家几晚。
      parameters: {properties: {nights: {type: integer, minimum: 1, maximum: 30}}, required: [nights]}
    - name: buy_fish
      description: 收购玩家打来的鱼。
      parameters: {properties: {fish: {enum: [鲤鱼, 黄鱼, 鳗鱼]}, count: {type: integer, minimum: 1, maximum: 40}}, required: [fish, count]}
  calls:
    - [掌柜的，灯笼要三个。, sell_supplies, {item: 灯笼, quantity: 3}]
    - [给我拿十捆麻绳。, sell_supplies, {item: 麻绳, quantity: 10}]
    - [打两桶桐油。, sell_supplies, {item: 桐油, quantity: 2}]
    - [扯五块帆布给我。, sell_supplies, {item: 帆布, quantity: 5}]
    - [渔网破了个大洞，能帮我补补吗？, mend_gear, {gear: 渔网}]
    - [这根鱼竿麻烦修一修。, mend_gear, {gear: 鱼竿}]
    - [船帆得缝一下了。, mend_gear, {gear: 船帆}]
    - [泊位我租四晚。, rent_berth, {nights: 4}]
    - [我的船想在这儿停三晚。, rent_berth, {nights: 3}]
    - [我有十二条黄鱼要卖。, buy_fish, {fish: 黄鱼, count: 12}]
    - [这五条鲤鱼你收了吧。, buy_fish, {fish: 鲤鱼, count: 5}]
    - [卖你三条鳗鱼。, buy_fish, {fish: 鳗鱼, count: 3}]
  nothing: [这帆布结实吗？, 昨晚丢了两个灯笼。, 今年黄鱼特别多。, 渔网我自己补。, 泊位一晚多少钱？, 桐油味儿真冲。, 他钓到三条鲤鱼。, 门口挂着两个灯笼。]
- name: 钱先生
  title: 镖局的账房
  tools:
    - name: accept_contract
      description: 把一桩差事派给玩家。
      parameters: {properties: {contract: {enum: [剿狼, 寻找商队, 护送粮车]}}, required: [contract]}
    - name: deposit_silver
      description: 把玩家的银子存进库房。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
    - name: withdraw_silver
      description: 从玩家的账上取出银子。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
    - name: renew_token
      description: 给玩家换发新的腰牌。
  calls:
    - [剿狼的活儿我接了。, accept_contract, {contract: 剿狼}]
    - [护送粮车就交给我吧。, accept_contract, {contract: 护送粮车}]
    - [派我去寻找商队。, accept_contract, {contract: 寻找商队}]
    - [存三百两。, deposit_silver, {amount: 300}]
    - [这八十两先替我存着。, deposit_silver, {amount: 80}]
    - [我想往账上放二百两银子。, deposit_silver, {amount: 200}]
    - [取一百二十两出来。, withdraw_silver, {amount: 120}]
    - [从我账上支五十两。, withdraw_silver, {amount: 50}]
    - [急用钱，提一千两。, withdraw_silver, {amount: 1000}]
    - [腰牌旧了，给我换一块。, renew_token, {}]
    - [我来领新腰牌。, renew_token, {}]
  nothing: [剿狼给多少赏钱？, 上个月我存了三百两。, 护送粮车太危险。, 库房安全吗？, 我的腰牌还能用。, 商队的事让别人去吧。, 他欠我五十两。, 先生算盘打得真快。]
- name: 阿九
  title: 夜市的黑医
  tools:
    - name: install_implant
      description: 给玩家植入义体。
      parameters: {properties: {implant: {enum: [电子眼, 机械臂, 皮下护甲]}}, required: [implant]}
    - name: sell_stims
      description: 把兴奋剂卖给玩家。
      parameters: {properties: {count: {type: integer, minimum: 1, maximum: 12}}, required: [count]}
    - name: treat_wounds
      description: 治疗玩家的伤。
    - name: wipe_record
      description: 删除玩家的案底。
  calls:
    - [给我装一只电子眼。, install_implant, {implant: 电子眼}]
    - [我决定换机械臂。, install_implant, {implant: 机械臂}]
    - [皮下护甲，现在就做。, install_implant, {implant: 皮下护甲}]
    - [来四支兴奋剂。, sell_stims, {count: 4}]
    - [兴奋剂拿半打。, sell_stims, {count: 6}]
    - [我在流血，快帮我止住！, treat_wounds, {}]
    - [先给我包扎一下。, treat_wounds, {}]
    - [把我的案底弄干净。, wipe_record, {}]
    - [能帮我删掉案底吗？, wipe_record, {}]
    - [我要销案底。, wipe_record, {}]
  nothing: [装电子眼疼不疼？, 兴奋剂我戒了。, 上一个医生把机械臂装坏了。, 小伤，不用管。, 我没有案底。, 他一天打四支兴奋剂。, 你这儿真脏。]
