# Model-written and model-labelled, and used for tuning. Labels are as in kept.yaml.
- {flow: dessert_order, lines: {
    "Hello! May I take your order?": start, "What would you like to order?": start, "What are you having today?": start,
    "what can i get ya": start, "Would you like to order now?": start, "请问要点什么？": start, "要点单吗": start,
    "Is there anything here that you can't eat?": "-", "What is your favourite dessert?": "-", "How are you?": "-",
    "What will you do tomorrow?": "-", "Can I get you to move over?": "-", "Are you ready?": "-", "What can I do?": "-",
    "What do you have?": "-", "Have some walnut cake.": "-", "你在做什么？": "-", "你对什么过敏？": "-", "Are you allergic to anything?": "-"}}
- {flow: dessert_order, state: choosing, lines: {
    "The lemon tart.": dessert=lemon_tart, "I recommend the plum pudding.": dessert=plum_pudding, "How about the tart?": dessert=lemon_tart,
    "Would you like some walnut cake?": dessert=walnut_cake, "Why not the pudding?": dessert=plum_pudding, "the tart?": dessert=lemon_tart,
    "What about two lemon tarts?": dessert=lemon_tart count=2, "Maybe the pudding": dessert=plum_pudding, "Try the cake!": dessert=walnut_cake,
    "The pudding is very good.": dessert=plum_pudding, "I'd go with the tart myself": dessert=lemon_tart, "lemon trat": dessert=lemon_tart,
    "Not the walnut cake, the tart.": dessert=lemon_tart, "The tart, no wait, the pudding.": dessert=plum_pudding,
    "Have the tart, it's only 3 gold.": dessert=lemon_tart, "Have you tried the pudding?": dessert=plum_pudding,
    "Do you want the tart?": dessert=lemon_tart, "My favourite is the pudding": dessert=plum_pudding,
    "You can't go wrong with the tart.": dessert=lemon_tart, "Avoid the cake.": "-", "Not the walnut cake.": "-",
    "What is in the tart?": "-", "Do you like pudding?": "-", "The pudding is awful.": "-", "I had a tart yesterday.": "-",
    "Nice weather today.": "-", "What do you think of the mayor?": "-", "Do you like me?": "-", "Tart and pudding.": "?", "The chocolate cake": "-",
    "You pick.": You choose., "Up to you!": You choose., "Choose for yourself.": You choose., "I don't know.": You choose.,
    "Take whatever you want": You choose., "Which one do you want?": You choose., "Never mind.": cancel, "See you later.": cancel,
    "柠檬挞": dessert=lemon_tart, "我推荐李子布丁": dessert=plum_pudding, "要不要来块核桃蛋糕？": dessert=walnut_cake count=1,
    "布丁怎么样？": dessert=plum_pudding, "不要核桃蛋糕要柠檬挞": dessert=lemon_tart, "柠檬挞不错": dessert=lemon_tart, "试试布丁": dessert=plum_pudding,
    "布丁多少钱？": "-", "你喜欢布丁吗？": "-", "布丁不好吃": "-", "你来选": You choose., "都可以": You choose., "不点了": cancel, "再见": cancel}}
- {flow: dessert_order, state: confirming, slots: {dessert: lemon_tart, count: 1}, lines: {
    "Yes.": "yes", "Of course!": "yes", "ok": "yes", "Coming up!": "yes", "No problem.": "yes", "Here you go.": "yes", "Yes, the tart.": "yes",
    "Great choice!": "yes", "With pleasure": "yes", "Sure thing, one moment.": "yes", "yes you may": "yes", "Will do.": "yes", "No.": "no", "Sorry, no.": "no",
    "Not the tart.": "no", "The tart is sold out.": "no", "I can't do that.": "no", "Bad choice.": "no", "No, make it two.": count=2, "Yes, but have two.": count=2,
    "Have the pudding instead": dessert=plum_pudding, "Take the walnut cake, it has no walnuts, I promise.": dessert=walnut_cake,
    "Yes, if you pay first.": "-", "Yes? What was that?": "-", "Maybe.": "-", "I'm not sure.": "-", "I have three kids.": "-", "Is it your birthday?": "-",
    "好的": "yes", "当然可以": "yes", "行，马上就来": "yes", "不可以": "no", "没有了": "no", "不，改成两份": count=2, "换布丁吧": dessert=plum_pudding, "你饿吗": "-"}}
- {flow: tour, lines: {
    "Show me around, please!": start, "Can you give me a tour of the town?": start, "Take me to the Honeycomb.": start place=honeycomb,
    "Please lead me to the smithy": start place=forge, "Show me the way to the inn.": start place=inn, "Will you guide me to the forge?": start place=forge,
    "带我去客栈": start place=inn, "能带我逛逛吗？": start, "What should I see first?": "-", "Where can I sleep?": "-", "Take me to the castle.": "-",
    "Give me a moment.": "-", "Follow me.": "-", "Show me the money": "-", "Do you remember what my horse is called?": "-", "Who runs the inn?": "-",
    "I don't want a tour.": "-", "I went to the forge.": "-", "How old is the town?": "-", "客栈多少钱一晚？": "-", "别带我去客栈": "-"}}
- {flow: tour, state: choosing, lines: {
    "The forge.": place=forge, "I want to see the Drowned Bell": place=inn, "Can we go to the bakery?": place=honeycomb, "How far is the inn?": "-",
    "Anywhere.": You choose., "You decide, Tobin": You choose., "Stop the tour.": cancel, "I'm not interested any more.": cancel, "Forget about it": cancel,
    "去铁匠铺": place=forge, "随便吧": You choose., "不去了": cancel, "甜品店在哪？": "-"}}
- {flow: tour, state: more, lines: {
    "Why not!": "yes", "Absolutely": "yes", "Lead on": "yes", "No thank you.": "no", "That's all, thanks": "no", "Not right now": "no", "Yes, the forge.": place=forge,
    "It's beautiful.": "-", "想": "yes", "不了": "no", "够了": "no"}}
- {flow: room, state: room, lines: {
    "The attic, for two nights.": room=attic nights=2, "Double room, 2 guests, 5 nights, breakfast included": room=double guests=2 nights=5 breakfast=true,
    "The suite without breakfast": room=suite breakfast=false, "How much for a room?": prices, "What's the price?": prices, "How much is the attic?": prices,
    "Too expensive!": haggle, "Can you make it cheaper?": haggle, "That is not expensive.": "-", "Does the suite have a view?": "-", "How much is a beer?": "-",
    "Can I have a drink?": "-", "That is too kind.": "-", "What are your hours?": "-",
    "套房，三个人，住一晚": room=suite guests=3 nights=1, "多少钱": prices, "便宜点吧": haggle}}
- {flow: room, state: nights, slots: {room: attic}, lines: {
    "2": nights=2, "Only tonight": nights=1, "three or four": "?", "I'll stay for six": nights=6, "One moment.": "-", "Two weeks": nights=14,
    "I have 3 gold.": "-", "两天": nights=2, "就一晚": nights=1, "四": nights=4}}
- {flow: room, state: breakfast, slots: {room: attic, nights: 2}, lines: {
    "Sure": breakfast=true, "Nah": breakfast=false, "With breakfast.": breakfast=true, "I don't want breakfast": breakfast=false, "Is breakfast free?": "-",
    "带早餐": breakfast=true, "不要": breakfast=false}}
- {flow: room, state: name, slots: {room: attic, nights: 2, breakfast: true}, lines: {
    "My name is Ada.": name=Ada, "It's Tom Two-Rivers": name=Tom_Two-Rivers, "Will": name=Will, "Call me Ishmael.": name=Ishmael, "Never mind": cancel,
    "Who wants to know?": "-", "Noah": name=Noah, "我的名字是张三": name=张三, "叫我阿福就行": name=阿福}}
- {flow: room, state: confirming, slots: {room: attic, nights: 2, breakfast: true, name: Ada, guests: 1}, lines: {
    "That's right.": "yes", "Exactly": "yes", "All good": "yes", "Wrong.": "no", "That's not right": "no", "No, three nights.": nights=3,
    "Three nights, not two.": nights=3, "There are two of us": guests=2, "No breakfast.": breakfast=false, "是的": "yes", "错了": "no", "改成四晚": nights=4}}
