# Model-written and model-labelled once the rules were tuned. The format is that of tools_en_tuning.yaml.
- name: 玄真道长
  title: 道观的住持
  tools:
    - name: sell_talisman
      description: 把符卖给玩家。
      parameters:
        properties: {kind: {enum: [平安符, 驱鬼符, 招财符]}, count: {type: integer, minimum: 1, maximum: 20}}
        required: [kind, count]
    - name: donate
      description: 收下玩家捐的香火钱。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 1000}}, required: [amount]}
    - name: teach
      description: 传授一门法术。
      parameters: {properties: {spell: {enum: [御剑术, 隐身术, 五雷咒]}}, required: [spell]}
    - {name: heal, description: 为玩家疗伤。}
  calls:
    - [道长，给我三张平安符。, sell_talisman, {kind: 平安符, count: 3}]
    - [我想求一张招财符。, sell_talisman, {kind: 招财符, count: 1}]
    - [驱鬼符要十张。, sell_talisman, {kind: 驱鬼符, count: 10}]
    - [我捐五十两香火钱。, donate, {amount: 50}]
    - [这二百文请道长收下。, donate, {amount: 200}]
    - [请传我五雷咒。, teach, {spell: 五雷咒}]
    - [弟子想学隐身术。, teach, {spell: 隐身术}]
    - [您能教我御剑术吗？, teach, {spell: 御剑术}]
    - [我中了一箭，求道长救命！, heal, {}]
    - [帮我疗伤。, heal, {}]
    - [平安符灵吗？ >> 心诚则灵。要不要来一张平安符？ >> 好的。, sell_talisman, {kind: 平安符, count: 1}]
  nothing:
    - 驱鬼符多少钱一张？
    - 我不信这些符。
    - 去年我捐了一百两。
    - 御剑术难学吗？
    - 我师兄会隐身术。
    - 一点小伤，不碍事。
    - 给我一张姻缘符。
    - 这道观真清静。
    - 等我发了财再来捐。
    - 多谢道长救命之恩。
    - 五雷咒威力惊人。
- name: 美玲
  title: 奶茶店的店员
  tools:
    - name: order_drink
      description: 给顾客做一杯饮料。
      parameters:
        properties:
          drink: {enum: [珍珠奶茶, 柠檬水, 拿铁]}
          cups: {type: integer, minimum: 1, maximum: 10}
          ice: {type: boolean, description: 是否加冰}
        required: [drink, cups]
    - name: top_up
      description: 给会员卡充值。
      parameters: {properties: {amount: {type: integer, minimum: 10, maximum: 1000}}, required: [amount]}
    - name: play_song
      description: 在店里播放一首歌。
      parameters: {properties: {title: {type: string}}, required: [title]}
  calls:
    - [两杯珍珠奶茶，不加冰。, order_drink, {drink: 珍珠奶茶, cups: 2, ice: false}]
    - [我要一杯拿铁。, order_drink, {drink: 拿铁, cups: 1}]
    - [麻烦来三杯柠檬水，加冰, order_drink, {drink: 柠檬水, cups: 3, ice: true}]
    - [渴死了，快给我做杯奶茶。, order_drink, {drink: 珍珠奶茶, cups: 1}]
    - [帮我充一百块。, top_up, {amount: 100}]
    - [会员卡充值300, top_up, {amount: 300}]
    - [放一首《晴天》吧。, play_song, {title: 晴天}]
    - [我想听《海阔天空》。, play_song, {title: 海阔天空}]
    - [我要柠檬水，好几杯。 >> 要几杯？ >> 四杯。, order_drink, {drink: 柠檬水, cups: 4}]
  nothing:
    - 拿铁苦不苦？
    - 我在减肥，不喝奶茶。
    - 卡里还有八十块。
    - 这首歌真好听。
    - 我同事要两杯拿铁，等她来了自己点。
    - 来一杯啤酒。
    - 充值有优惠吗？
    - 昨天那杯柠檬水太酸了。
    - 你几点下班？
    - 我先看看菜单。
- name: 铁牛
  title: 镖师
  tools:
    - name: escort
      description: 护送玩家去某个地方。
      parameters: {properties: {destination: {enum: [洛阳, 长安, 雁门关]}}, required: [destination]}
    - name: repair
      description: Repair the player's gear.
      parameters: {properties: {item: {enum: [shield, helmet, spear]}}, required: [item]}
    - {name: spar, description: 和玩家比武切磋。}
    - name: store
      description: 替玩家保管货物。
      parameters: {properties: {goods: {items: {enum: [丝绸, 茶叶, 瓷器]}}}, required: [goods]}
  calls:
    - [送我去长安。, escort, {destination: 长安}]
    - [我想请你护送我到雁门关。, escort, {destination: 雁门关}]
    - [咱们这就动身去洛阳吧。, escort, {destination: 洛阳}]
    - [把我的盾牌修一修。, repair, {item: shield}]
    - [头盔裂了，能帮我修好吗？, repair, {item: helmet}]
    - [来，跟我比划比划！, spar, {}]
    - [我要和你切磋一下。, spar, {}]
    - [这些丝绸和茶叶先存在你这儿。, store, {goods: [丝绸, 茶叶]}]
    - [帮我保管一下瓷器。, store, {goods: [瓷器]}]
    - [去洛阳要几天？ >> 三天。要我送你吗？ >> 好，出发。, escort, {destination: 洛阳}]
  nothing:
    - 长安最近太平吗？
    - 我老家在洛阳。
    - 雁门关我是不会去的。
    - 你这面盾牌够沉的。
    - 我可打不过你。
    - 今年茶叶涨价了。
    - 下次再跟你切磋。
    - 别碰那些瓷器！
    - 掌柜的说要去长安。
    - 后会有期。
