# Model-written and model-labelled after the last change to the rules, and never tuned on. The format is that of tools_en_tuning.yaml.
- name: 孙大娘
  title: 布庄的老板娘
  tools:
    - name: sell_cloth
      description: 把布料卖给玩家。
      parameters:
        properties: {cloth: {enum: [棉布, 丝绸, 麻布]}, quantity: {type: integer, minimum: 1, maximum: 20}}
        required: [cloth, quantity]
    - name: tailor
      description: 给玩家做一件衣裳。
      parameters: {properties: {garment: {enum: [长衫, 棉袄, 斗篷]}}, required: [garment]}
    - name: dye_clothes
      description: 把玩家的衣服染成别的颜色。
      parameters: {properties: {colour: {enum: [红色, 青色, 黑色]}}, required: [colour]}
    - name: buy_cocoons
      description: 收购玩家的蚕茧。
      parameters: {properties: {count: {type: integer, minimum: 1, maximum: 90}}, required: [count]}
  calls:
    - [大娘，我要三匹棉布。, sell_cloth, {cloth: 棉布, quantity: 3}]
    - [丝绸给我包两匹。, sell_cloth, {cloth: 丝绸, quantity: 2}]
    - [麻布来五匹吧。, sell_cloth, {cloth: 麻布, quantity: 5}]
    - [天冷了，想做件棉袄。, tailor, {garment: 棉袄}]
    - [能给我裁一身长衫吗？, tailor, {garment: 长衫}]
    - [帮我缝件斗篷。, tailor, {garment: 斗篷}]
    - [这件衣服帮我染成黑色。, dye_clothes, {colour: 黑色}]
    - [染个红色的。, dye_clothes, {colour: 红色}]
    - [我想把外衣改成青色。, dye_clothes, {colour: 青色}]
    - [这二十斤蚕茧卖给你。, buy_cocoons, {count: 20}]
    - [我带了八筐蚕茧，你收下吧。, buy_cocoons, {count: 8}]
  nothing: [丝绸怎么这么贵？, 我那件棉袄穿了十年。, 红色不适合我。, 今年蚕茧收成不好。, 做长衫要几天？, 斗篷就先不做了。, 我娘织过三匹麻布。, 你这件斗篷真好看。]
- name: 老吴
  title: 驿站的驿丞
  tools:
    - name: book_coach
      description: 送玩家坐马车去别的城。
      parameters: {properties: {city: {enum: [洛阳, 长安, 扬州]}}, required: [city]}
    - name: rent_room
      description: 给玩家开一间客房。
      parameters: {properties: {nights: {type: integer, minimum: 1, maximum: 10}}, required: [nights]}
    - name: store_luggage
      description: 替玩家寄存行李。
    - name: collect_mail
      description: 把玩家的信件交给玩家。
  calls:
    - [我要坐车去洛阳。, book_coach, {city: 洛阳}]
    - [备一辆去扬州的马车。, book_coach, {city: 扬州}]
    - [送我到长安，越快越好。, book_coach, {city: 长安}]
    - [去扬州，一个人。, book_coach, {city: 扬州}]
    - [住两晚。, rent_room, {nights: 2}]
    - [给我开间房，住三天。, rent_room, {nights: 3}]
    - [今晚想在这儿歇一宿。, rent_room, {nights: 1}]
    - [行李先放你这儿。, store_luggage, {}]
    - [麻烦帮我看管一下行李。, store_luggage, {}]
    - [我来取我的信。, collect_mail, {}]
    - [把我的信件拿给我。, collect_mail, {}]
  nothing: [去长安要走几天？, 我刚从洛阳回来。, 客房干净吗？, 行李我自己拿着。, 扬州是个好地方。, 上回住了三晚没睡好。, 我最怕写信。, 等雨停了再去洛阳。]
- name: 铁头
  title: 废土上的修车匠
  tools:
    - name: repair_part
      description: 修理玩家车上的部件。
      parameters: {properties: {part: {enum: [发动机, 轮胎, 刹车]}}, required: [part]}
    - name: sell_petrol
      description: 把汽油卖给玩家。
      parameters: {properties: {litres: {type: integer, minimum: 1, maximum: 80}}, required: [litres]}
    - name: mount_weapon
      description: 在玩家的车上安装武器。
      parameters: {properties: {weapon: {enum: [机枪, 喷火器, 撞角]}}, required: [weapon]}
    - name: tow_car
      description: 把玩家抛锚的车拖回来。
  calls:
    - [发动机冒烟了，帮我看看。, repair_part, {part: 发动机}]
    - [轮胎得补一补。, repair_part, {part: 轮胎}]
    - [刹车失灵了，赶紧修。, repair_part, {part: 刹车}]
    - [加四十升汽油。, sell_petrol, {litres: 40}]
    - [汽油，二十升。, sell_petrol, {litres: 20}]
    - [给我灌六十升。, sell_petrol, {litres: 60}]
    - [车顶上架一挺机枪。, mount_weapon, {weapon: 机枪}]
    - [我想装个喷火器。, mount_weapon, {weapon: 喷火器}]
    - [把撞角焊上去。, mount_weapon, {weapon: 撞角}]
    - [我的车抛锚了，帮我拖回来。, tow_car, {}]
    - [能去拖一下我的车吗？, tow_car, {}]
  nothing: [发动机是新换的。, 汽油又涨价了。, 机枪费子弹吗？, 我昨天跑了四十里。, 轮胎不用动。, 那辆车是谁拖来的？, 把喷火器离我远点。]
