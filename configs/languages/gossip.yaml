# How lines are read for news and confidences, in English and Chinese, and how NPCs talk among themselves.
confides: >-
  \b(?:don'?t|do not|never|mustn'?t|must not|won'?t|not to|can'?t|cannot) (?:you |ever |go |dare )*(?:tell(?:ing)?(?! me\b)|repeat(?:ing)?|spread(?:ing)?|mention(?:ing)?|share|blab|breathe a word|say (?:a word|anything)|let (?:on\b|\w+ (?:know|find out|hear)|(?:this|it|that) get)|pass (?:it|this|that) on)(?: (?:it|this|that|about|of|to|with|around|anyone|anybody|else|a soul|the others|him|her|them))*
  |\btell (?:no ?one|no-one|nobody)
  |\b(?:keep|keeping|kept) (?:\w+ ){0,2}(?:to yourself|quiet|private|under (?:your hat|wraps)|dark|close|mum|mouth shut|lips sealed|on the down.?low)
  |\b(?:keep|keeping) (?:it|this|that) from\b
  |\bbetween (?:us|ourselves|you and (?:me|i)|me and you|the two of us)\b
  |\bsecret(?:ly|s)?\b(?! (?:passage|door|tunnel|room|recipe|ingredient|entrance|path|way))
  |\bin (?:\w+ )?confidence\b|\bconfiden(?:tial\w*)|\bconfide\b|\bconfess\w*|\boff the record\b|\bhush.hush\b|\bfor your ears\b
  |\b(?:no ?one|no-one|nobody)(?: else)? (?:must|can|should|may|needs to|is to|has to) (?:ever )?(?:know|find out|hear|learn)
  |\b(?:must|can|should)(?:n'?t|'t| not| never|not) (?:ever )?(?:know|find out|get out|leave this)
  |\bnot a word\b|\bmum'?s the word\b|\b(?:go|goes) no further\b|\bstays? (?:here|with you|in this room)\b|\bto (?:your|the) grave\b
  |\b(?:never|haven'?t|not) told (?:this to )?(?:anyone|anybody|a soul)|\bdidn'?t hear (?:it|this|that) from me\b|\bdon'?t want (?:\w+ ){1,2}(?:to know|knowing|finding out)
  |(?:别|不要|不许|不能|不可|不准|莫|勿)[^，。！？,]{0,8}(?:告诉|说出去|讲出去|外传|传出去|声张|张扬|知道|透露|泄露|提起|[跟和对向][^，。！？,]{1,6}[说讲提]|往外[说传])
  |保密|秘密|悄悄告诉|偷偷告诉|你知我知|只[告跟对和]诉?你|烂在肚子里|守口如瓶|替我瞒|帮我瞒
not_to_be_told: (?<=\btell )(?!no ?one|no-one|nobody|me\b|you\b)(?:the |my |your )?\w+|(?<=\bfrom )(?:the |my |your )?\w+(?=\W*$)
names_the_subject: \b(?:tell|word|quiet|mention|say)\b[^,.;:!]{0,30}\b(?:about|of)\b|的事
leans_back: ^\W*(?:(?:and|but|so) )?(?:it|that|this|he|she|they)\b|^[他她它那这]
# Without these, a bare request for secrecy is taken to be about the line before it and the line after it.
about_what_was_said: \b(?:that|just|said|told you)\b|刚才|刚刚|那件?事
about_what_comes: \b(?:a secret|something|about to|going to|if i tell)\b|一?个秘密|一?件事|接下来
# Words that only dress a request for secrecy.
padding: >-
  \b(?:promise|swear|must|keep|anyone|anybody|else|soul|listen|look|friend|whatever|ever|really|way|mind|understand|right|alright|stays?|going|strictly|trust|need|want|got|little|now|mean|actually|wait|word|serious\w*|honest\w*|awful|terrible|true|sure)\b
  |千万|可以|答应|一定|这件?事|那件?事|刚才|别人|任何人|其他人|拜托|帮我|替我|告诉|保守|一个
# A line that goes on about the one before it.
goes_on: \b(?:it|he|she|they|him|her|them|his|their|there|that)\b|^\W*(?:and|also|then|but)\b|[他她它]|那里|然后|而且|还有
# Stands before a piece of news, and is no part of it.
brings_news: >-
  ^\W*(?:(?:hey|oh|so|well|listen|look|psst|say|by the way|you know|guess what|big news|news)\W+)*(?:\w+, )?(?:(?:did|have|haven'?t|didn'?t) you (?:hear|heard|know)(?: the news)?|you(?:'ll| will) never guess|i(?:'ve| have| just)? heard?(?: a rumou?r)?|they say|people (?:say|are saying)|word is|(?:rumou?r|word) has it|there(?:'s| is) a rumou?r(?: going a?round)?|apparently|guess what)\b\W*(?:that )?(?!(?:about|of|any\w*|what|where|who|how|why|if|whether|from)\b)
  |^(?:你?听说了[吗没]有?|你知道吗|我?听说|据说|听人说|大家都说|告诉你)[，,？?：:]?
# Said to the listener, asked of them, or mere manners: nothing for a third person.
no_news: >-
  \b(?:you|your|yours|please|thanks?|sorry|goodbye|farewell|good (?:morning|day|evening|night))\b
  |\bi(?:'d| would) (?:like|love|rather)\b|\bi(?:'ll| will) (?:take|have)\b|\bi (?:just )?(?:want|need|wonder)\b|\bhow about\b
  |^\W*(?:(?:now|just|then|ok|okay|so|well|and),? )*(?:tell|give|show|take|bring|follow|come|go|wait|stop|stay|lead|let|let's|make|get|sell|buy|repair|fix|mend|open|close|help|look|turn|move|jump|walk|try|don't|do|say|describe|explain|never mind|forget|yes|no|that|it|this)\b
  |^\W*(?:nice|lovely|fine|great|good|beautiful|cold|hot|what an?|such an?|fair|very|not|so|just|of course|maybe|perhaps|really|sounds?|looks?)\b|\bweather\b
  |\bmy name\b|\bcall me\b|\bi (?:see|agree|suppose|understand|don't (?:know|believe))\b|天气|^我叫
  |[你您]|^请|谢谢|我想?要|[给帮带跟]我|^来[一两]|再见
first_person: \b(?:i|me|my|mine|we|us|our)\b|我
asks_for_news: >-
  \b(?:any|some|latest|the|what|new|more)(?: \w+)? (?:news|gossip|rumou?rs?)\b(?! (?:about|of|that)\b)
  |\bheard? (?:anything|any\w*)(?! (?:about|of|from)\b)|\bwhat(?:'s| is) (?:new|the word|going on)\b|\bwhat (?:have|did) you heard?\W*$
  |\bwhat (?:did|has) \w+ (?:say|said|tell|told)(?: to)? you\W*$|\banything (?:new|interesting)\b|\bpeople saying\W*$
  |什么(?:新鲜事|消息|新闻|八卦|传闻)|听说了?什么
asks_who_said: >-
  \bwho (?:told|says|said)\b|\b(?:where|how) did you (?:hear|learn|find)|\bhow do you know\b|\bsays who\b|\bhear (?:it|that|this) from\b
  |谁[说讲]的|听谁|谁告诉|怎么知道
talk:
  en:
    company: You are talking with {names}.
    in_company: "{names} can hear you too."
    opens: Say something to {name} about your day.
    opens_about: "Say something to {name} about this: {about}"
    answers: Answer {name} in a sentence or two.
    reacts: "{name} has just told you news. Say what you make of it."
    knows_no_more: You know no more about it than you have told. Say how you feel about it.
    adds: Give your own answer to {player}, and do not repeat the others.
    passes_on: Tell what you heard, and who told you.
    names_source: Say who told you.
    no_news: You have heard no news. Say so.
    seen: ["Have you heard? {news}", "Here is some news. {news}", "{listener}, listen. {news}"]
    reported: ["Have you heard? {teller} says {clause}", "{listener}, I had it from {teller} that {clause}", "{teller} tells me {clause}"]
    quoted: ["Have you heard? {origin} said, “{news}”", "{listener}, do you know what {origin} said? “{news}”"]
    quoted_second_hand: ["I had this from {teller}. {origin} said, “{news}”"]
    source_opening: I heard from {teller} that
    source_alone: I had it from {teller}.
    small_talk: ["Good day, {listener}.", "How goes it, {listener}?", Much the same as ever., "Well, I must get on."]
    reactions: ["Is that so?", "Well, I never.", You don't say.]
  zh:
    company: 你正在和{names}说话。
    in_company: "{names}也听得见。"
    opens: 跟{name}聊一句你今天的事。
    opens_about: 跟{name}说说这件事：{about}
    answers: 用一两句话回答{name}。
    reacts: "{name}刚告诉你一个消息。说说你的看法。"
    knows_no_more: 你知道的就这么多。说说你的感想。
    adds: 给{player}你自己的回答，不要重复别人的话。
    passes_on: 说说你听到的消息，以及是谁告诉你的。
    names_source: 说出是谁告诉你的。
    no_news: 你没听到什么消息。如实说。
    seen: ["你听说了吗？{news}", "{listener}，跟你说件事。{news}"]
    reported: ["你听说了吗？{teller}说，{clause}", "{listener}，我听{teller}说，{clause}"]
    quoted: ["你听说了吗？{origin}说：“{news}”", "{listener}，你猜{origin}说什么？“{news}”"]
    quoted_second_hand: ["这是{teller}告诉我的。{origin}说：“{news}”"]
    source_opening: 我听{teller}说，
    source_alone: 是{teller}告诉我的。
    small_talk: ["{listener}，你好啊。", "{listener}，近来怎么样？", 还是老样子。, 好了，我得忙去了。]
    reactions: [真的吗？, 还有这种事。, 没想到啊。]
