# Model-written and model-labelled after tools_zh_late.yaml was tuned on. The format is that of tools_en_tuning.yaml.
- name: 马老三
  title: 马厩老板
  tools:
    - name: rent_horse
      description: 把马租给玩家几天。
      parameters:
        properties: {horse: {enum: [小马, 快马, 驮马]}, days: {type: integer, minimum: 1, maximum: 14}}
        required: [horse, days]
    - name: shoe_horse
      description: 给玩家的马钉新马掌。
    - name: sell_feed
      description: 把草料卖给玩家。
      parameters: {properties: {feed: {enum: [燕麦, 干草, 黑豆]}, count: {type: integer, minimum: 1, maximum: 20}}, required: [feed, count]}
    - name: groom_horse
      description: 给玩家的马刷洗。
  calls:
    - [快马租三天。, rent_horse, {horse: 快马, days: 3}]
    - [借我一匹驮马用两天。, rent_horse, {horse: 驮马, days: 2}]
    - [那匹小马我租了，五天。, rent_horse, {horse: 小马, days: 5}]
    - [我的马掌掉了，给钉一个。, shoe_horse, {}]
    - [换副新马掌。, shoe_horse, {}]
    - [劳您给这马钉个掌。, shoe_horse, {}]
    - [称四袋燕麦。, sell_feed, {feed: 燕麦, count: 4}]
    - [干草给我装六捆。, sell_feed, {feed: 干草, count: 6}]
    - [黑豆，两袋。, sell_feed, {feed: 黑豆, count: 2}]
    - [把我的马好好刷一刷。, groom_horse, {}]
    - [马太脏了，洗洗吧。, groom_horse, {}]
    - [干草怎么卖？ >> 两文一捆。 >> 那就五捆。, sell_feed, {feed: 干草, count: 5}]
  nothing: [快马跑得快吗？, 我早上刚刷过马。, 这小马真可爱。, 租三天得多少钱？, 燕麦就不用了。, 我爹以前也钉马掌。, 干草都发霉了。, 你的马养得不错。]
- name: 静慧
  title: 庙里的师太
  tools:
    - name: cure
      description: 治好玩家的病症。
      parameters: {properties: {ailment: {enum: [中毒, 诅咒, 风寒]}}, required: [ailment]}
    - name: bless_item
      description: 为玩家的物品开光。
      parameters: {properties: {item: {enum: [宝剑, 玉佩, 念珠]}}, required: [item]}
    - name: donate
      description: 收下玩家捐的香油钱。
      parameters: {properties: {silver: {type: integer, minimum: 1, maximum: 1000}}, required: [silver]}
    - name: draw_lot
      description: 为玩家抽一支签。
  calls:
    - [我中毒了，救救我！, cure, {ailment: 中毒}]
    - [求师太解了我身上的诅咒。, cure, {ailment: 诅咒}]
    - [我染了风寒，您给看看。, cure, {ailment: 风寒}]
    - [这块玉佩想请您开个光。, bless_item, {item: 玉佩}]
    - [有劳师太为这串念珠开光。, bless_item, {item: 念珠}]
    - [宝剑也开一下光。, bless_item, {item: 宝剑}]
    - [这十两银子是香油钱。, donate, {silver: 10}]
    - [我添五十两香油。, donate, {silver: 50}]
    - [二十两，请收下。, donate, {silver: 20}]
    - [我来求支签。, draw_lot, {}]
    - [抽个签吧。, draw_lot, {}]
    - [容我抽一签。, draw_lot, {}]
  nothing: [风寒已经好了。, 开光灵不灵？, 我身上只剩十两了。, 这玉佩是我娘留下的。, 上回抽了个下下签。, 我不信诅咒。, 香油钱都用在哪儿？, 师太的念珠真好看。]
- name: 小七
  title: 空间站的电脑
  tools:
    - name: refuel
      description: 给玩家的飞船加燃料。
      parameters: {properties: {tons: {type: integer, minimum: 1, maximum: 500}}, required: [tons]}
    - name: install_module
      description: 给玩家的飞船安装模块。
      parameters: {properties: {module: {enum: [货架, 护盾增幅器, 采矿激光]}}, required: [module]}
    - name: request_launch
      description: 批准玩家的飞船起飞。
    - name: pay_fine
      description: 缴清玩家的罚款。
  calls:
    - [加八十吨燃料。, refuel, {tons: 80}]
    - [燃料见底了，补两百吨。, refuel, {tons: 200}]
    - [装一台采矿激光。, install_module, {module: 采矿激光}]
    - [护盾增幅器给我安上。, install_module, {module: 护盾增幅器}]
    - [船上再加装个货架。, install_module, {module: 货架}]
    - [请求起飞。, request_launch, {}]
    - [准备就绪，申请起飞。, request_launch, {}]
    - [我来交罚款。, pay_fine, {}]
    - [罚款现在就结清。, pay_fine, {}]
  nothing: [路上烧了八十吨燃料。, 采矿激光会过热吗？, 这罚款我不认。, 那艘货船几点起飞？, 燃料先别加。, 货架装歪了。, 罚款也太贵了。]
