# Model-written and model-labelled before any tuning, and never tuned on.
# A label is the values that the line gives, then the option that it picks; `-` is a digression, `?` asks again.
- {flow: dessert_order, lines: {
    "Afternoon, Mabel. What'll it be?": start, "Can I take your order, madam?": start, "Ready to order yet?": start,
    "What can I get for you today?": start, "您想来点什么？": start, "现在点单吗？": start,
    "What do you do for a living?": "-", "Can I ask you something?": "-", "Are you ready for the winter?": "-",
    "What did you have for lunch?": "-", "Who gives the orders at the ferry?": "-", "你叫什么名字？": "-", "今天天气怎么样？": "-"}}
- {flow: dessert_order, state: choosing, lines: {
    "Go for the pudding.": dessert=plum_pudding, "You should try our lemon tart": dessert=lemon_tart,
    "Might I suggest the plum pudding?": dessert=plum_pudding, "The tart is excellent today.": dessert=lemon_tart,
    "Fancy a slice of walnut cake?": dessert=walnut_cake count=1, "I'd say the lemon one": dessert=lemon_tart,
    "Three puddings, then": dessert=plum_pudding count=3, "plum puding": dessert=plum_pudding,
    "Stay away from the cake and have the tart.": dessert=lemon_tart, "Definitely not the walnut cake.": "-",
    "If I were you I'd get the tart.": dessert=lemon_tart, "Everyone loves the pudding.": dessert=plum_pudding,
    "Does the pudding have nuts in it?": "-", "Who baked the tart?": "-", "I burnt a tart this morning.": "-",
    "How is work at the ferry?": "-", "Why can't you eat walnuts?": "-", "The tart or the pudding?": "?",
    "Whatever you fancy.": You choose., "You decide.": You choose., "That's your call, Mabel.": You choose.,
    "I really couldn't say.": You choose., "Sorry, we're closing. Forget it.": cancel, "Goodbye, Mabel.": cancel,
    "尝尝柠檬挞吧": dessert=lemon_tart, "我建议你吃布丁": dessert=plum_pudding, "来两份李子布丁怎么样？": dessert=plum_pudding count=2,
    "别吃核桃蛋糕，吃柠檬挞": dessert=lemon_tart, "今天的布丁很好吃": dessert=plum_pudding, "柠檬挞里有什么？": "-",
    "布丁甜不甜？": "-", "我昨天吃了核桃蛋糕": "-", "你自己决定吧": You choose., "随便你": You choose., "算了吧": cancel}}
- {flow: dessert_order, state: confirming, slots: {dessert: lemon_tart, count: 1}, lines: {
    "Certainly, madam.": "yes", "Yep": "yes", "Sure, no problem.": "yes", "One lemon tart coming up!": "yes", "Right away.": "yes",
    "You got it": "yes", "An excellent choice.": "yes", "Of course you can.": "yes", "I'm afraid not.": "no", "Nope, sorry.": "no",
    "We've run out of lemon tart.": "no", "No, have the pudding instead.": dessert=plum_pudding, "Why not take two?": count=2,
    "no make it 3": count=3, "Yes, and some walnut cake too": dessert=walnut_cake, "Are you sure?": "-",
    "That will be 3 gold. Do you have it?": "-", "Is it for your sister?": "-", "I don't know if we have any.": "-",
    "好嘞": "yes", "没问题，马上来": "yes", "可以的": "yes", "不行": "no", "柠檬挞卖完了": "no", "不如换成布丁吧": dessert=plum_pudding,
    "来三份吧": count=3, "你确定吗？": "-"}}
- {flow: tour, lines: {
    "Could you show me around town?": start, "I'd love a tour.": start, "Walk me to the inn, would you?": start place=inn,
    "Bring me to the blacksmith": start place=forge, "带我到处转转吧": start, "领我去客栈": start place=inn,
    "Where is the forge?": "-", "Tell me about the town.": "-", "Don't take me to the inn.": "-", "Show me your knee.": "-",
    "My brother gave me a tour yesterday.": "-", "Is the inn expensive?": "-", "铁匠铺在哪里？": "-", "这个镇子有多少人？": "-"}}
- {flow: tour, state: choosing, lines: {
    "Let's see the smithy.": place=forge, "the tavern, I'm tired": place=inn, "The dessert place": place=honeycomb,
    "Maybe the forge?": place=forge, "Anywhere but the inn": "-", "What is the Honeycomb?": "-", "Wherever you think best.": You choose.,
    "I've changed my mind.": cancel, "先去甜品店": place=honeycomb, "我想去客栈看看": place=inn, "客栈远吗？": "-", "哪儿都可以": You choose.}}
- {flow: tour, state: more, lines: {
    "Yes, let's.": "yes", "No, that's enough for today.": "no", "I'm good, thanks.": "no", "Sure, the inn next.": place=inn,
    "Who built this?": "-", "好啊": "yes", "不用了，谢谢": "no", "再去铁匠铺吧": place=forge}}
- {flow: room, state: room, lines: {
    "The loft will do.": room=attic, "A double for three nights with breakfast": room=double nights=3 breakfast=true,
    "I'll take the suite for two nights, there are 4 of us": room=suite nights=2 guests=4, "Attic, no breakfast.": room=attic breakfast=false,
    "Could I have the river suite?": room=suite, "Is the attic warm?": "-", "What do the rooms cost?": prices, "That's a bit steep.": haggle,
    "Any chance of a discount?": haggle, "I slept in an attic once.": "-", "要一间双人房，住两晚": room=double nights=2,
    "阁楼就行，不要早饭": room=attic breakfast=false, "一间房多少钱？": prices, "这也太贵了吧": haggle, "套房干净吗？": "-"}}
- {flow: room, state: nights, slots: {room: attic}, lines: {
    "Just the one.": nights=1, "five": nights=5, "A couple, I think.": nights=2, "A week.": nights=7, "Probably 3 nights": nights=3,
    "Give me a second.": "-", "Can I pay later?": "-", "三晚": nights=3, "住十天吧": nights=10, "等一下": "-"}}
- {flow: room, state: breakfast, slots: {room: attic, nights: 2}, lines: {
    "Yes please": breakfast=true, "No thanks.": breakfast=false, "I never eat breakfast.": breakfast=false, "What is for breakfast?": "-",
    "Sounds lovely.": breakfast=true, "要": breakfast=true, "不用": breakfast=false}}
- {flow: room, state: name, slots: {room: attic, nights: 2, breakfast: true}, lines: {
    "Ada Marsh": name=Ada_Marsh, "The name's Corwin.": name=Corwin, "You can call me Bo": name=Bo, "I'm Ysolde.": name=Ysolde,
    "Why do you need it?": "-", "I'd rather not say.": "-", "我叫李明": name=李明, "王小二": name=王小二}}
- {flow: room, state: confirming, slots: {room: attic, nights: 2, breakfast: true, name: Ada, guests: 1}, lines: {
    "That's correct.": "yes", "Perfect, thanks.": "yes", "No, that's wrong.": "no", "Actually make it four nights.": nights=4,
    "Not two nights, three.": nights=3, "Yes, but skip the breakfast.": breakfast=false, "No, the suite.": room=suite,
    "Cancel the booking.": cancel, "对，没错": "yes", "不对": "no", "不是两晚，是三晚": nights=3, "改成套房": room=suite}}
