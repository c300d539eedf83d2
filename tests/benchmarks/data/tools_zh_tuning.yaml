# Model-written and model-labelled. The format is that of tools_en_tuning.yaml.
- name: 陈铁匠
  title: 铁匠
  tools:
    - name: repair_weapon
      description: 修理玩家交来的武器。
      parameters: {properties: {item: {enum: [sword, dagger, axe]}}, required: [item]}
    - name: sell_item
      description: 把货物卖给玩家。
      parameters:
        properties: {item: {enum: [铁剑, 匕首, 盾牌, 马蹄铁]}, quantity: {type: integer, minimum: 1, maximum: 10}}
        required: [item, quantity]
    - name: engrave
      description: 在玩家的兵器上刻字。
      parameters: {properties: {text: {type: string, maxLength: 12}}, required: [text]}
  calls:
    - [请帮我修一下剑。, repair_weapon, {item: sword}]
    - [能帮我修修这把匕首吗？, repair_weapon, {item: dagger}]
    - [我的斧头昨天砍缺了，你给拾掇拾掇。, repair_weapon, {item: axe}]
    - [这把剑得修了，交给你了。, repair_weapon, {item: sword}]
    - [不修剑，修匕首。, repair_weapon, {item: dagger}]
    - [我要一面盾牌。, sell_item, {item: 盾牌, quantity: 1}]
    - [来四个马蹄铁, sell_item, {item: 马蹄铁, quantity: 4}]
    - [这是三十两银子，卖我两把匕首。, sell_item, {item: 匕首, quantity: 2}]
    - [我想买把剑。, sell_item, {item: 铁剑, quantity: 1}]
    - [在剑上刻“天下无双”。, engrave, {text: 天下无双}]
    - [帮我刻上平安二字。, engrave, {text: 平安}]
    - [修剑多少钱？ >> 八两。要修吗？ >> 好，修吧。, repair_weapon, {item: sword}]
    - [我要修东西。 >> 修哪一件？ >> 匕首。, repair_weapon, {item: dagger}]
  nothing:
    - 修一把剑要多少钱？
    - 你会修斧头吗？
    - 你这儿卖盾牌吗？
    - 别碰我的剑。
    - 上次你帮我修的匕首很好用。
    - 我哥想修他的斧头。
    - 要是剑坏了，我再来找你修。
    - 帮我修一下靴子。
    - 给我五十把匕首。
    - 给我讲讲这面盾牌的来历。
    - 帮我修剑……算了，不修了。
    - 这把匕首真漂亮。
    - 修剑多少钱？ >> 八两。要修吗？ >> 太贵了。
- name: 佟掌柜
  title: 客栈掌柜
  tools:
    - name: rent_room
      description: 给客人开一间客房。
      parameters:
        properties: {nights: {type: integer, minimum: 1, maximum: 15, description: 住几晚}, breakfast: {type: boolean, description: 是否含早饭}}
        required: [nights]
    - name: order_food
      description: 给客人上菜。
      parameters: {properties: {dishes: {items: {enum: [牛肉面, 包子, 烧鸡, 花生米]}, minItems: 1}}, required: [dishes]}
    - name: serve_tea
      description: Pour tea for the guest.
      parameters:
        properties: {tea: {enum: [green_tea, ginger_tea, jasmine_tea]}, bowls: {type: integer, minimum: 1, maximum: 8}}
        required: [tea]
  calls:
    - [我要住三晚。, rent_room, {nights: 3}]
    - [开间房，住两天，不要早饭。, rent_room, {nights: 2, breakfast: false}]
    - [掌柜的，住店，十二晚，带早餐。, rent_room, {nights: 12, breakfast: true}]
    - [来一碗牛肉面，再来点花生米。, order_food, {dishes: [牛肉面, 花生米]}]
    - [饿死了，烧鸡和包子都端上来！, order_food, {dishes: [烧鸡, 包子]}]
    - [给我来碗面吧。, order_food, {dishes: [牛肉面]}]
    - [两碗姜茶，谢谢。, serve_tea, {tea: ginger_tea, bowls: 2}]
    - [我想喝杯绿茶。, serve_tea, {tea: green_tea, bowls: 1}]
    - [可以给我倒三碗茉莉花茶吗？, serve_tea, {tea: jasmine_tea, bowls: 3}]
    - [我要住店。 >> 住几晚？ >> 五晚。, rent_room, {nights: 5}]
    - [外面真冷。 >> 要不要来点包子？ >> 好啊。, order_food, {dishes: [包子]}]
  nothing:
    - 还有空房吗？
    - 包子是什么馅的？
    - 我不喝姜茶。
    - 烧鸡闻着真香。
    - 去年我在这儿住了三晚。
    - 改天再来吃牛肉面。
    - 来一碗红烧肉。
    - 我要住一百晚。
    - 来碗茶。
    - 我想打听一个人。
    - 谢谢你的绿茶。
    - 外面真冷。 >> 是啊，你是从北边来的吗？ >> 是的。
- name: 小七
  title: 飞船的管家
  tools:
    - name: set_lights
      description: 打开或关闭某个舱室的灯。
      parameters: {properties: {section: {enum: [舰桥, 货舱, 医务室]}, "on": {type: boolean}}, required: [section, "on"]}
    - name: plot_course
      description: 设定飞船的目的地。
      parameters: {properties: {destination: {enum: [Mars, Earth, Jupiter]}}, required: [destination]}
    - {name: heal_player, description: 治疗玩家的伤势。}
    - name: deposit
      description: 把玩家的信用点存进账户。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 50000}}, required: [amount]}
  calls:
    - [把货舱的灯关了。, set_lights, {section: 货舱, "on": false}]
    - [舰桥开灯。, set_lights, {section: 舰桥, "on": true}]
    - [带我去火星。, plot_course, {destination: Mars}]
    - [我们回地球吧。, plot_course, {destination: Earth}]
    - [我受伤了，快救救我。, heal_player, {}]
    - [麻烦帮我包扎一下伤口。, heal_player, {}]
    - [存一千五。, deposit, {amount: 1500}]
    - [帮我存２００信用点, deposit, {amount: 200}]
  nothing:
    - 货舱的灯开着吗？
    - 火星离这儿有多远？
    - 我是在火星长大的。
    - 先不要关舰桥的灯。
    - 带我去土星。
    - 我的伤已经好了。
    - 船长说要去木星。
    - 给我唱首歌。
    - 早上好，小七。
- name: 王掌柜
  title: 杂货铺和钱庄的老板
  tools:
    - name: buy_item
      description: 玩家从店里买东西。
      parameters:
        properties: {item: {enum: [healing_potion, mana_potion, torch, rope]}, quantity: {type: integer, minimum: 1, maximum: 20}}
        required: [item, quantity]
    - name: sell_item
      description: 玩家把东西卖给店里。
      parameters: {properties: {item: {enum: [狼皮, 银戒指, 旧地图]}}, required: [item]}
    - name: withdraw
      description: 从钱庄取钱。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 9999}}, required: [amount]}
    - name: send_letter
      description: 替玩家寄信。
      parameters: {properties: {to: {enum: [京城, 扬州, 洛阳]}, urgent: {type: boolean}}, required: [to]}
    - {name: open_shop, description: 打开商店界面。}
    - name: upgrade
      description: 强化一件装备。
      parameters: {properties: {gear: {enum: [头盔, 护腕, 长弓]}, level: {type: integer, minimum: 1, maximum: 9}}, required: [gear]}
  calls:
    - [三瓶治疗药水。, buy_item, {item: healing_potion, quantity: 3}]
    - [老板来两根火把, buy_item, {item: torch, quantity: 2}]
    - [我明天要下矿洞，先给我备一捆绳子。, buy_item, {item: rope, quantity: 1}]
    - [不要治疗药水，要五瓶法力药水。, buy_item, {item: mana_potion, quantity: 5}]
    - [火把有吗？我要十个。, buy_item, {item: torch, quantity: 10}]
    - [这张狼皮你收了吧。, sell_item, {item: 狼皮}]
    - [我想卖掉这枚戒指。, sell_item, {item: 银戒指}]
    - [取二百两。, withdraw, {amount: 200}]
    - [我要取三千零五十文钱。, withdraw, {amount: 3050}]
    - [帮我寄封信到扬州，越快越好。, send_letter, {to: 扬州, urgent: true}]
    - [这封信送去京城，不着急。, send_letter, {to: 京城, urgent: false}]
    - [让我看看你的货。, open_shop, {}]
    - [把头盔强化到五级。, upgrade, {gear: 头盔, level: 5}]
    - [我的弓太弱了，能给我升级一下吗？, upgrade, {gear: 长弓}]
    - [护腕强化一下, upgrade, {gear: 护腕}]
  nothing:
    - 治疗药水苦得要命。
    - 我包里还有三根火把。
    - 狼皮现在什么行情？
    - 这戒指是我娘留给我的，说什么也不卖。
    - 我前几天取了二百两。
    - 扬州是个好地方。
    - 我有个朋友想强化头盔。
    - 强化会失败吗
    - 我就随便问问绳子的事。
    - 给我打个折吧。
    - 买两瓶药水的话能便宜吗？
    - 我想家了。
    - 小心那根火把！
    - 生意兴隆啊。
    - 我要走了。
    - 两根火把就要十文，抢钱啊。
- name: 阿青
  title: 同伴
  tools:
    - {name: follow, description: 跟着玩家走。}
    - {name: wait_here, description: 留在原地等待。}
    - name: attack
      description: 攻击指定的敌人。
      parameters: {properties: {target: {enum: [弓箭手, 头目, 恶犬]}}, required: [target]}
    - name: play_music
      description: 吹一首曲子。
      parameters: {properties: {song: {type: string}}, required: [song]}
    - {name: make_camp, description: 生火扎营，休息到天亮。}
  calls:
    - [跟上。, follow, {}]
    - [阿青跟我来, follow, {}]
    - [你在这儿等我。, wait_here, {}]
    - [待在这里别动。, wait_here, {}]
    - [先干掉那个弓箭手！, attack, {target: 弓箭手}]
    - [你去对付头目。, attack, {target: 头目}]
    - [吹一曲《梅花三弄》吧。, play_music, {song: 梅花三弄}]
    - [天黑了，咱们扎营吧。, make_camp, {}]
    - [生个火，今晚就在这儿歇了。, make_camp, {}]
  nothing:
    - 你跟着我多久了？
    - 那个头目不好对付。
    - 别打那条恶犬。
    - 你笛子吹得真好。
    - 我等了你半天。
    - 小心弓箭手！
    - 以前我们常在这儿扎营。
    - 你累不累？
    - 跟你在一起很开心。
    - 快看，流星！
- name: 云娘
  title: 酒楼兼当铺的东家
  tools:
    - name: sell_wine
      description: 卖酒给玩家
      parameters:
        properties: {wine: {enum: [女儿红, 竹叶青, 烧刀子]}, jars: {type: integer, minimum: 1, maximum: 10, description: 坛数}, warm: {type: boolean, description: 是否温酒}}
        required: [wine, jars]
    - name: pawn
      description: 典当玩家的物品
      parameters: {properties: {item: {enum: [玉佩, 金钗, 古琴]}}, required: [item]}
    - name: reserve_table
      description: 预订酒席
      parameters: {properties: {people: {type: integer, minimum: 1, maximum: 20}}, required: [people]}
    - name: tell_fortune
      description: 为玩家算一卦
      parameters: {properties: {topic: {enum: [姻缘, 财运, 前程]}}, required: [topic]}
    - name: leave_message
      description: 替玩家给别人留话
      parameters: {properties: {message: {type: string}}, required: [message]}
    - name: dye_clothes
      description: 给衣服染色
      parameters: {properties: {color: {enum: [red, blue, black]}}, required: [color]}
  calls:
    - [上两坛女儿红，温一温。, sell_wine, {wine: 女儿红, jars: 2, warm: true}]
    - [竹叶青，三坛！, sell_wine, {wine: 竹叶青, jars: 3}]
    - [听说你家烧刀子不错，给我整一坛。, sell_wine, {wine: 烧刀子, jars: 1}]
    - [女儿红我要五坛，不用温。, sell_wine, {wine: 女儿红, jars: 5, warm: false}]
    - [能卖我一坛竹叶青吗, sell_wine, {wine: 竹叶青, jars: 1}]
    - [手头紧，这块玉佩当了吧。, pawn, {item: 玉佩}]
    - [我是来当古琴的。, pawn, {item: 古琴}]
    - [今晚订一桌，八个人。, reserve_table, {people: 8}]
    - [给我们留个十二人的席面。, reserve_table, {people: 12}]
    - [帮我算算姻缘。, tell_fortune, {topic: 姻缘}]
    - [在下想请云娘看看前程。, tell_fortune, {topic: 前程}]
    - [替我留句话：三更老地方见, leave_message, {message: 三更老地方见}]
    - [把我这身衣服染成黑色。, dye_clothes, {color: black}]
    - [染成红的，谢谢, dye_clothes, {color: red}]
  nothing:
    - 女儿红是哪年酿的？
    - 烧刀子太烈，我喝不惯。
    - 昨晚我一个人喝了三坛竹叶青。
    - 这玉佩是祖传的。
    - 金钗我舍不得当。
    - 隔壁桌坐了八个人。
    - 我从不信什么财运。
    - 算命都是骗人的。
    - 你穿红色好看。
    - 三坛女儿红下肚，谁都得倒。
    - 有人给我留话吗？
    - 来一坛葡萄酒。
    - 我在想要不要当掉古琴。
    - 给我说说竹叶青。
    - 我戒酒了。
    - 祝你财运亨通！
- name: 机修工老K
  title: 废土修车铺的老板
  tools:
    - name: refuel
      description: 给玩家的车加油
      parameters: {properties: {litres: {type: integer, minimum: 1, maximum: 80}}, required: [litres]}
    - name: install_part
      description: 给车安装改装件
      parameters: {properties: {part: {enum: [装甲板, 氮气加速器, 探照灯]}}, required: [part]}
    - name: repair_car
      description: 修车
    - name: set_gate
      description: 开关车库的门
      parameters: {properties: {open: {type: boolean}}, required: [open]}
  calls:
    - [加三十升油。, refuel, {litres: 30}]
    - [油快没了，加满！, refuel, {litres: 80}]
    - [给我的车装个探照灯。, install_part, {part: 探照灯}]
    - [氮气加速器给我安上。, install_part, {part: 氮气加速器}]
    - [装甲板来一套, install_part, {part: 装甲板}]
    - [车又坏了，帮忙看看。, repair_car, {}]
    - [发动机冒烟了，赶紧修修。, repair_car, {}]
    - [把车库门关上。, set_gate, {open: false}]
    - [开门，我要出去。, set_gate, {open: true}]
  nothing:
    - 油箱里还剩三十升。
    - 加油，你一定行的！
    - 探照灯费电吗？
    - 我的车没坏。
    - 你修车的手艺没得说。
    - 门怎么开着？
    - 装甲板就先不装了。
    - 外面全是变异狗。
    - 修车这行不好干吧。
- name: 李大娘
  title: 村里的杂货商
  tools:
    - name: sell_item
      description: 把商品卖给玩家。
      parameters:
        properties: {item: {enum: [馒头, 草鞋, 蜡烛, 止血草]}, quantity: {type: integer, minimum: 1, maximum: 50}}
        required: [item, quantity]
    - name: mend_clothes
      description: 缝补玩家的衣物。
      parameters: {properties: {garment: {enum: [外套, 裤子, 帽子]}}, required: [garment]}
    - name: give_quest
      description: 把找回走失的羊这个任务交给玩家。
    - name: lend_money
      description: 借钱给玩家。
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 100}}, required: [amount]}
    - name: unlock_door
      description: 打开一扇门。
      parameters: {properties: {door: {enum: [地窖, 后院, 仓库]}}, required: [door]}
  calls:
    - [大娘，我买六个馒头。, sell_item, {item: 馒头, quantity: 6}]
    - [蜡烛给我拿三根呗, sell_item, {item: 蜡烛, quantity: 3}]
    - [我想要一双草鞋，谢谢您。, sell_item, {item: 草鞋, quantity: 1}]
    - [能不能卖我十株止血草？, sell_item, {item: 止血草, quantity: 10}]
    - [我可以买两个馒头吗？, sell_item, {item: 馒头, quantity: 2}]
    - [不用找了，给我5根蜡烛, sell_item, {item: 蜡烛, quantity: 5}]
    - [我的裤子破了个洞，麻烦您缝一缝。, mend_clothes, {garment: 裤子}]
    - [这件外套能帮我补补吗？, mend_clothes, {garment: 外套}]
    - [帽子破了，补一下要快。, mend_clothes, {garment: 帽子}]
    - [我去帮您把羊找回来。, give_quest, {}]
    - [这个任务我接受。, give_quest, {}]
    - [借我二十文行吗？, lend_money, {amount: 20}]
    - [我想跟您借五十个铜板。, lend_money, {amount: 50}]
    - [请打开仓库的门。, unlock_door, {door: 仓库}]
    - [让我进地窖。, unlock_door, {door: 地窖}]
    - [馒头多少钱一个？ >> 一文。 >> 给我四个。, sell_item, {item: 馒头, quantity: 4}]
  nothing:
    - 馒头还热着吗
    - 我吃过馒头了。
    - 草鞋穿着磨脚。
    - 蜡烛我家里多的是。
    - 这外套是我娘缝的。
    - 羊丢了可真糟糕。
    - 我没空帮你找羊。
    - 上个月借的二十文我会还的。
    - 地窖里有老鼠。
    - 我只是想看看蜡烛。
    - 我要是饿了就来买馒头。
    - 我想起来了，止血草长在河边。
    - 请别打开地窖。
    - 您先忙吧。
    - 三个馒头就能吃饱。
    - 我要感谢你的止血草。
    - 买蜡烛的人多吗？
