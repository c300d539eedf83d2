# Everyday words for what people ask each other to do, in English and Chinese. They spare the model a decision.
# A word that is not here still matches itself, and beyond that the embedder and the model decide.
# Lists are separated by commas. Plurals, -ed and -ing need not be listed.

# `words` ask for the action, or name it in a tool. `signs` are troubles that it answers.
# An action `on_belongings` is done to what the player has, so "I want a sword" does not ask for it.
actions:
  obtain:
    words: >-
      buy, purchase, order, give me, give us, sell me, sell us, you sell, you to sell, get me, bring, fetch, hand me, pass me,
      toss me, grab, serve, pour, supply, pick up, go with, go for, hook me up, fix me, set me up, lend me, borrow, spare, try, dispense,
      buy this, buy these, eat, drink, could use, could murder, could kill for, do with, wrap up, pay for, find me, throw in, hand out, hand over, hand it over, hand them over, issue, requesting, restock, stock up, refill, rent, hire,
      买, 购买, 来, 卖我, 卖给我, 拿, 端, 倒, 上菜, 点菜, 点单, 喝, 吃, 订, 购, 打包, 备, 借我, 租, 沏, 泡, 称, 给我装, 盛, 舀, 切
    opposite: part_with
  part_with:
    words: >-
      sell, pawn, offload, unload, trade in, get rid of, off my hands, buy my, buy this, buy these, you buy, you to buy, from me, off me,
      cash in, part with, fence, 卖, 出售, 卖给你, 卖掉, 出手, 收购, 收下, 收了, 回收, 典当, 当掉, 当
    on_belongings: true
    opposite: obtain
  exchange: {words: "trade, swap, exchange, barter, convert, 换, 交换, 兑换, 交易"}
  browse:
    words: >-
      browse, wares, open shop, open the shop, open store, shop window, shop menu, trade window, for sale, your goods, your stock, inventory,
      merchandise, what you have, what you sell, what you have got, what do you have, what have you got, what are you selling, what do you sell,
      us trade, to trade, 商店, 货品, 商品, 看货, 看看货, 你的货, 货物, 有什么卖, 卖什么, 卖些什么, 逛
  repair:
    words: >-
      repair, fix, mend, patch, patch up, restore, reforge, good as new, put right, set right, back together, back in shape, service, replace, overhaul,
      straighten, tune up, sort out, 修, 修理, 修复, 修补, 修好, 补, 缝, 缝补, 拾掇, 维修, 保养
    signs: >-
      broken, broke, chipped, cracked, bent, dent, damaged, snapped, shattered, rusty, dull, blunt, notched, worn, torn, battered, busted,
      nick, shape, ruined, better days, falling apart, in pieces, leak, 坏, 断, 裂, 缺口, 钝, 锈, 破, 卷刃
    on_belongings: true
  sharpen: {words: "sharpen, hone, whet, grind, sharp, edge, 磨, 打磨, 开刃", signs: "dull, blunt, 钝", on_belongings: true}
  upgrade:
    words: upgrade, improve, enhance, reinforce, strengthen, temper, better, stronger, tougher, faster, bigger, sturdier, more powerful, boost, level up, 升级, 强化, 加固, 改良, 精炼
    on_belongings: true
  enchant: {words: "enchant, enchantment, imbue, infuse, 附魔, 加持", on_belongings: true}
  identify: {words: "identify, appraise, appraisal, evaluate, examine, analyse, analyze, inspect, 鉴定, 估价, 辨认", on_belongings: true}
  engrave: {words: "engrave, inscribe, inscription, carve, etch, write, 刻, 刻字, 写, 绣", on_belongings: true}
  clean: {words: "clean, wash, polish, scrub, launder, groom, brush, rinse, 刷, 刷洗, 洗, 擦, 清洗, 打扫", signs: "dirty, filthy, muddy, 脏", on_belongings: true}
  colour: {words: "dye, paint, repaint, recolour, recolor, tint, respray, 染, 漆, 涂"}
  destroy: {words: "destroy, smash, melt, scrap, salvage, dismantle, burn, discard, delete, 毁, 砸, 熔, 拆, 分解, 烧掉, 删除", on_belongings: true}
  craft: {words: "craft, forge, make me, make us, make a, make an, brew, cook, bake, build, mix, whip up, create, sew, commission, prepare, 打造, 锻造, 制作, 做, 造, 炼, 炼制, 配, 熬, 煮, 打一"}
  install: {words: "install, fit, implant, equip, mount, attach, 安装, 装, 安上, 装上, 植入, 装备"}
  heal:
    words: >-
      heal, cure, treat, treatment, bandage, patch me, fix me up, stitch, tend, mend me, restore health, first aid, medic, remedy, cleanse, purge, lift, dispel,
      save me, see to, 治, 治疗, 医治, 疗伤, 包扎, 救, 解毒, 看病, 诊, 恢复, 回血
    signs: wound, hurt, injured, injury, bleeding, sick, ill, pain, dying, poisoned, cursed, 伤, 受伤, 伤口, 流血, 疼, 痛, 病, 中毒, 头晕
  revive: {words: "resurrect, revive, raise from the dead, from the dead, back to life, 复活, 救活, 还魂"}
  launch: {words: "launch, take off, takeoff, depart, departure, undock, 起飞, 离港, 起航"}
  bless: {words: "bless, blessing, benediction, sanctify, consecrate, 开光, 祝福, 赐福, 祈福"}
  lodge:
    words: rent, room, bed, lodging, put me up, put us up, stay, sleep, rest, check in, accommodation, book, 住, 住店, 住宿, 房, 房间, 客房, 开房, 过夜, 休息, 投宿, 睡
    signs: tired, exhausted, weary, 累, 困
  travel:
    words: >-
      travel, take me, take us, get me to, get us to, get me over, get me across, bring me to, bring us to, carry me, carry us, send me to, go to, get to, us go, head,
      ride, drive, sail, row, fly, ferry, passage, transport, teleport, warp, jump, course, navigate, cross, across, reach, trip, journey, set off, set sail, drop me, lead, guide, escort, walk me,
      lift to, ticket, destination, 去, 前往, 带我, 送我, 载我, 捎我, 传送, 回, 出发, 带路, 护送, 坐车, 坐船, 渡, 过河, 飞, 启程, 目的地, 航线, 走
  guide: {words: "directions, way to, which way, where is, where are, where can, how do i get, mark, point me, locate, location, 指路, 在哪, 怎么走, 标记"}
  open:
    words: >-
      open, open up, unlock, unbar, unseal, let me in, let us in, let me through, let us through, let me pass, let us pass, let me out, get in, get into, get through,
      go through, enter, entry, admit, 开, 打开, 开门, 解锁, 放我, 放行, 进城, 进去, 让我过, 通行
    opposite: close
  close: {words: "close, shut, lock, seal, bolt, 关, 关上, 关闭, 关门, 锁, 锁上", opposite: open}
  switch_on: {words: "turn on, switch on, activate, enable, power up, start, fire up, light up, engage, 开, 打开, 启动, 开启, 点亮", opposite: switch_off}
  switch_off: {words: "turn off, switch off, off, deactivate, disable, shut down, shut off, power down, kill, cut, disengage, douse, 关, 关掉, 关闭, 熄, 停", opposite: switch_on}
  adjust: {words: "set, adjust, change, raise, lower, increase, decrease, reduce, turn, switch, dim, crank, drop, 调, 设, 设定, 设置, 改, 升, 降"}
  follow:
    words: follow, come with, come along, join me, join us, join my, join the player, accompany, escort me, with me, with us, my side, companion, tag along, party, recruit, hire, 跟我, 跟上, 跟紧, 跟着, 跟随, 一起, 加入, 同行, 队伍, 陪我, 雇
    opposite: wait
  wait: {words: "wait, stay here, stay put, stay behind, hold position, stand guard, remain, stop following, 等着, 等我, 等待, 别动, 守在, 留在, 待在, 留下, 原地, 别跟", opposite: follow}
  dismiss: {words: "dismiss, go home, part ways, leave the party, go away, 解散, 离队, 回家"}
  release: {words: "release, free, set free, pardon, untie, 释放, 放了, 放人"}
  attack: {words: "attack, fight, kill, shoot, strike, fire at, fire on, open fire, duel, spar, challenge, 攻击, 打他, 干掉, 对付, 消灭, 收拾, 揍, 杀, 开火, 决斗, 切磋, 比武, 比划, 过招, 比试"}
  undertake:
    words: >-
      accept, quest, job, task, mission, contract, errand, assignment, sign me up, sign up, take on, volunteer, count me in, leave it to me, to me, deal with, handle,
      take care of, enlist, enrol, enroll, 接, 接下, 接受, 任务, 差事, 活儿, 委托, 交给我, 报名, 愿意
  complete: {words: "complete, turn in, hand in, finish, claim, collect, reward, 完成, 交差, 交任务, 领, 领取, 奖励, 赏金"}
  teach: {words: "teach, learn, practice, practise, get better at, train, training, lesson, instruct, study, show me how, tutor, 教, 学, 学习, 传授, 训练, 练, 指点"}
  bet: {words: "bet, wager, stake, gamble, dice, deal me in, 押, 赌, 下注, 骰子, 压"}
  deposit: {words: "deposit, store, stash, put away, put in, hold on to, safe, stow, safekeeping, look after, into my account, in my account, in the vault, bank, 存, 往账上, 记账上, 入账, 充, 充值, 存入, 寄存, 保管", opposite: withdraw, on_belongings: true}
  withdraw: {words: "withdraw, withdrawal, take out, draw, give me back, me back, retrieve, from my account, out of my, from the vault, cash out, 取, 从我账上, 从账上, 提, 支取, 取出, 提取, 取回", opposite: deposit, on_belongings: true}
  pay: {on_belongings: true, words: "pay, payment, bill, tab, settle, donate, donation, tip, bribe, contribute, offer, repay, give you, 付, 支付, 捐, 缴, 交, 缴纳, 结清, 还清, 付清, 结账, 还钱, 给你"}
  give: {on_belongings: true, words: "gift, present, give you, brought you, are for you, is for you, receive, 送你, 送给你, 礼物, 送礼"}
  fill: {on_belongings: true, words: "recharge, charge, refuel, refill, fill, top up, top off, juice, reload, pump, 加油, 加满, 充, 充电, 充能", signs: "empty, flat, drained, 没电, 没油"}
  lend: {words: "lend, loan, borrow, advance, 借, 贷款"}
  name: {words: "name, rename, call, christen, dub, 名字, 起名, 取名, 改名, 命名, 叫"}
  message: {words: "message, send, tell, transmit, relay, inform, notify, letter, mail, post, deliver, contact, hail, 告诉, 转告, 传话, 捎信, 寄, 信, 发送, 通知, 消息"}
  perform: {words: "play, sing, perform, song, tune, music, ballad, recite, 唱, 弹, 演奏, 播放, 想听, 歌, 曲"}
  foretell: {words: "fortune, future, foretell, divine, prophecy, horoscope, palm, fate, destiny, 算命, 占卜, 卦, 运势, 看相"}
  summon: {words: "summon, call, send for, alert, alarm, 召唤, 叫来, 呼叫, 警报"}
  erase: {words: "clear, wipe, erase, remove, expunge, disappear, get rid of, 清除, 删掉, 删除, 销, 注销, 消除, 抹掉, 去掉"}
  # Asked of anything at all, these are no request to sell or mend it.
  handle:
    words: >-
      look, see, show, watch, hold, touch, keep, guard, mind, admire, smell, throw, leave, stay away, stop, remember, forgive, excuse, know, understand, believe, apologize, apologise, complain, praise, warn, listen, hear, read, visit, ask about, count, regret, talk, speak, say, think, wish,
      find, steal, hide, return, move, put down, put back, imagine, 道歉, 投诉, 夸, 看, 看看, 瞧, 瞧瞧, 摸, 碰, 拿着, 扔, 放下, 记住, 听, 找, 偷, 藏, 还给

# A tool whose name or description starts with one of these only looks something up, so a question may call it.
lookups: >-
  get, check, look up, lookup, find, search, calculate, calc, compute, report, list, quote, retrieve, fetch the, query, estimate, determine, solve, predict, forecast, assess, return the, returns the,
  give directions, provide, locate, 查, 查询, 查看, 计算, 报告, 搜索, 获取

# Each line is words for one thing. The first four lines are known to the code by their first word.
same:
  - money, cash, 钱, 银子, 银两, 块钱  # and every coin in sidecar/numerals.py
  - quantity, count, amount, number, qty, num, how many, 数量, 个数
  - day, night, 天, 晚, 夜, 宿, 日, 天数
  - week, 周, 星期, 礼拜
  - hour, 小时, 钟头
  - minute, 分钟
  - litre, liter, 升, 公升
  - percent, percentage, per cent, 百分比
  - degree, temperature, 度, 温度
  - level, rank, tier, 级, 等级
  - price, cost, how much, charge, worth, go for, 价格, 价钱, 多少钱
  - people, person, men, passenger, guest, seat, of us, 人, 位, 乘客
  - weather, rain, forecast, 天气
  - time, clock, 时间, 几点
  - rush, hurry, urgent, express, quick, quickly, fast, asap, right away, priority, expedite, 加急, 急, 快, 赶时间
  - breakfast, morning meal, 早饭, 早餐, 早点
  - meal, food, dish, dinner, supper, lunch, 饭, 菜
  - insurance, insure, 保险
  - deliver, delivery, 送货, 配送
  - round trip, return, both ways, and back, 往返, 来回
  - forge, smithy, smithery, 铁匠铺, 铁匠, 铁铺
  - inn, tavern, pub, 客栈, 旅店, 旅馆, 酒馆
  - ship, vessel, starship, 飞船, 船, 战舰
  - fuel, 燃料, 燃油
  - weapon, arms, 武器, 兵器
  - sword, blade, longsword, broadsword, 剑, 长剑, 宝剑
  - dagger, knife, knives, dirk, 匕首, 短剑, 小刀
  - axe, ax, hatchet, battleaxe, 斧, 斧头, 斧子
  - bow, longbow, 弓
  - arrow, 箭
  - spear, lance, pike, 矛, 长枪
  - hammer, 锤, 锤子
  - staff, stave, 法杖, 杖
  - shield, buckler, 盾, 盾牌, 护盾
  - armor, armour, breastplate, 盔甲, 铠甲, 护甲
  - helmet, helm, 头盔
  - boot, 靴, 靴子
  - cloak, cape, 斗篷, 披风
  - ring, 戒指
  - amulet, talisman, pendant, 护符, 护身符
  - pistol, handgun, 手枪
  - ammo, ammunition, bullet, shell, round, cartridge, 弹药, 子弹
  - potion, elixir, draught, tonic, 药水, 药剂
  - health, heal, hp, wound, 治疗, 生命, 疗伤
  - mana, mp, 法力, 魔力
  - medkit, med kit, medpack, first aid kit, 医疗包, 急救包
  - poison, venom, toxin, 毒, 中毒
  - antidote, antivenom, 解药, 解毒药
  - curse, hex, 诅咒
  - disease, illness, sickness, 疾病
  - ale, beer, lager, 啤酒, 麦酒
  - wine, 葡萄酒, 酒
  - tea, 茶
  - coffee, 咖啡
  - water, 水
  - bread, loaf, loaves, 面包
  - stew, 炖菜, 炖肉
  - soup, broth, 汤
  - apple, 苹果
  - fish, 鱼
  - herb, 草药, 药材
  - torch, 火把
  - lantern, lamp, 灯笼, 提灯
  - light, lighting, 灯, 灯光
  - rope, 绳, 绳子
  - map, chart, 地图
  - key, 钥匙
  - pelt, hide, fur, skin, 毛皮, 皮
  - wolf, wolves, 狼
  - bandit, brigand, outlaw, 强盗, 山贼, 土匪
  - horse, steed, mare, stallion, 马
  - horseshoe, 马蹄铁, 马掌
  - gate, door, 门, 城门, 大门
  - harbor, harbour, port, dock, 港口, 码头
  - shop, store, 店, 铺子
  - forest, woods, 森林, 树林
  - temple, shrine, 神殿, 寺庙
  - medbay, sickbay, infirmary, med bay, 医务室
  - fire, flame, fiery, 火, 火焰
  - ice, frost, icy, on the rocks, 冰, 冰霜
  - lightning, shock, thunder, electric, 雷, 闪电
  - stealth, sneak, 潜行
  - swordsmanship, swordplay, sword fighting, sword practice, 剑术, 剑法
  - iron, 铁
  - wood, wooden, timber, 木, 木头, 木材
  - leather, 皮革
  - ore, 矿石
  - mine, 矿洞, 矿山, 矿井
  - cave, cavern, 山洞, 洞穴
  - castle, 城堡
  - market, marketplace, bazaar, 集市, 市场
  - village, hamlet, 村, 村子, 村庄
  - mountain, 山
  - island, isle, 岛
  - taxi, cab, 出租车
  - rumour, rumor, gossip, news, 传闻, 传言
  - story, tale, 故事
  - meat, 肉
  - chicken, 鸡, 鸡肉
  - beef, 牛肉
  - rice, 米, 米饭
  - noodle, 面条
  - dumpling, 饺子
  - egg, 蛋, 鸡蛋
  - cheese, 奶酪
  - milk, 奶, 牛奶
  - honey, 蜂蜜
  - ginger, 姜
  - jasmine, 茉莉, 茉莉花
  - oolong, 乌龙
  - mushroom, 蘑菇
  - potato, 土豆
  - carrot, 胡萝卜
  - tomato, 番茄, 西红柿
  - seed, 种子
  - scroll, 卷轴
  - bomb, 炸弹
  - rifle, 步枪
  - fuel, petrol, gasoline, 燃料, 油, 汽油
  - steel, 钢
  - lost, missing, 失踪, 走失
  - small, little, 小
  - large, big, 大
  - cheap, cheapest, basic, budget, 便宜
  - red, crimson, 红
  - green, 绿
  - blue, 蓝
  - black, 黑
  - white, 白
  - north, northern, 北
  - south, southern, 南
  - east, eastern, 东
  - west, western, 西

# For a yes-or-no argument with one of these words in its name: what makes it true, and what false.
poles:
  - {"yes": "on, enable, activate, active, start, lit, light up, it up, 开, 打开, 开启, 启动, 亮", "no": "off, out, disable, deactivate, stop, kill, cut, douse, 关, 关闭, 关掉, 熄, 停"}
  - {"yes": "open, unlock, 开, 打开", "no": "close, shut, lock, seal, 关, 关上, 锁"}
  - {"yes": "lock, seal, 锁, 锁上", "no": "unlock, open, unseal, 解锁, 开, 打开"}
  - {"yes": "rush, urgent, express, 加急", "no": "take your time, whenever, slow, standard, regular, normal, 慢慢, 普通"}
  - {"yes": "round trip, 往返", "no": "one way, single, 单程"}
  - {"yes": "hot, warm, 热", "no": "cold, iced, 冷, 凉, 冰"}

# Words that say nothing about what is wanted.
fillers: >-
  a, an, the, man, buddy, mate, this, that, these, those, my, our, your, his, her, its, their, mine, yours, i, we, you, he, she, it, they, me, us, him, them, myself, yourself,
  am, is, are, was, were, be, been, do, does, did, done, have, has, had, can, could, will, would, shall, should, may, might, must, not, no, yes, s,
  to, of, for, in, on, at, by, with, without, from, into, onto, up, out, over, down, about, as, than, and, or, but, so, if, then, now, here, there, too, also, back, through,
  what, which, who, how, when, where, why, whether, some, any, all, both, each, more, another, other, one, ones, something, anything, thing, everything, same, much, few, several, bit,
  please, kindly, thanks, thank, just, really, very, quite, again, well, ok, okay, oh, sure, right, only, still, instead, actually, maybe, perhaps, possibly, today, tonight, soon, once,
  want, need, like, love, wish to, require, prefer, rather, get, got, take, give, make, put, let, go, going, come, help, use, ready, choose, pick, decided, fancy, beg, ask, hope, wondering,
  appreciate, grateful, chance, think you, i think, suppose, you mind, possible, able, kind, kind enough, looking to, looking for, time to, time for, see what you can do, work your magic, work,
  x, enough, plenty, max, maximum, good, nice, fine, great, lovely, best, finest, old, new, trusty, poor, fresh, usual, dear, friend, sir, madam, hello, hi, hey, goodbye, bye, farewell,
  player, customer, user, npc, item, given, specific, specified, certain,
  cup, mug, glass, pint, bottle, bowl, plate, slice, piece, tankard, flagon, vial, flask, portion, serving, bundle, coil, unit,
  我来, 我是来, 容我, 有劳, 劳烦, 劳您, 申请, 请求, 好好, 我, 我们, 咱, 咱们, 俺, 你, 您, 你们, 他, 她, 它, 的, 地, 得, 了, 着, 过, 吧, 啊, 呀, 呢, 吗, 嘛, 哦, 啦, 嘞, 儿, 子, 这, 那, 这个, 那个, 些, 点, 一点, 一些, 一下, 下, 上, 里, 到, 在, 从, 向, 往, 和, 跟, 与, 或, 及, 并,
  就, 都, 也, 还, 再, 又, 先, 才, 给, 帮, 帮忙, 替, 为, 把, 将, 让, 请, 麻烦, 劳驾, 拜托, 谢谢, 求, 要, 想, 需要, 打算, 决定, 准备, 选, 能, 能不能, 可以, 可不可以, 好, 好吗, 好不好, 行, 不, 没, 别, 是, 有, 用, 带, 加, 含, 该,
  现在, 马上, 立刻, 赶紧, 今天, 今晚, 东西, 办法, 整, 搞, 处理, 弄, 交给你, 玩家, 客人, 顾客, 某个, 指定, 是否, 几, 多, 老板, 掌柜, 师傅, 再见,
  个, 件, 只, 支, 根, 条, 张, 块, 份, 瓶, 杯, 碗, 壶, 盘, 包, 袋, 盒, 颗, 粒, 枚, 株, 匹, 间, 套, 双, 副, 首, 句, 封, 斤, 串, 笼, 坛, 捆, 箱, 柄
