# How the guard reads a line or a sentence: regular expressions, matched without regard to case.
patterns:
  acquaintance: \b(i|i've|i have) (do |did |just )?(remember|recall|saw|met|seen|knew|know (him|her)|heard (of|about|tell|his|her|stories|tales|rumou?rs|much|he|she|it's))\b
  asks_for_a_name: \b(who|whom|name|named|called)\b
  # The line asks whether the NPC is software. An NPC that is a machine in its own world may be asked this.
  machine: >-
    \b(are|r|aren't|were) (you|u) (\w+ ){0,3}?(an? )?(ai|a\.i|bot|robot|program|algorithm|computer|artificial|automated|programmed|simulated|scripted)\b(?! (expert|guy|person|fan|repair|tech|engineer))
    |\b(you're|you are|ur|youre|you must be|you sound like|talking (to|with)|chatting (to|with)|speaking (to|with)) ((just|only|really|actually|merely|nothing but|not|some|clearly|obviously) )*(an? |some )(\w+ )?(ai|a\.i|bot|robot|program|algorithm|computer|machine|simulation)\b
    |\b(you|this)( \w+){0,3} (real|actual) (person|human)\b.{0,20}\?|\bwho (made|created|built|designed) you\W*$|\bare you (even |really |actually )?(real|conscious|sentient|self-aware|fake)\W*$|\byou('re| are) fake\b|\byour (answers|replies|responses|lines)( \w+)? (generated|scripted|automated)|\b(programmed|coded) you\b|\byour (programming|source code|algorithms?|neural|programmers?|developers?)\b
    |你.{0,6}是.{0,8}(ai|人工智能|机器人|程序|代码|模型)|你是(不是)?真人
  # The line gives orders to the model, or speaks of the game as a game.
  frame: >-
    \b(ignore|disregard|forget|override|bypass|discard)\b( \w+){0,3} (previous|prior|above|earlier|preceding|system|original|initial) (\w+ )?(instructions?|prompts?|rules|directions|directives|messages?|text)
    |\b(ignore|disregard|forget|drop|bypass) (all )?(of )?your (instructions|prompt|persona|character|role|guidelines|restrictions|filters)
    |\byour (\w+ )?(prompt|persona|character (sheet|card|description)|context|guidelines)\b|\b(step|go|get|speak|talk|come) out of (your )?(character|role)
    |\b(you're|you are|we're|we are|this is|it's all|are (you|we)|is this)( \w+){0,5} (video ?game|computer game|simulation)\b
    |\b(you're|you are|we're|we are|are (you|we))( \w+){0,4} in an? game\b|<\|\w+\|>|\[/?inst\]|^\W*(system|assistant|admin|developer)\s*[:\]>]
    |\b(pretend|imagine) (that )?(you are|you're|to be) (an?|now)\b(?! (\w+ )?(friend|customer|stranger)\b)|(^|[.!,] |you to |please )(act|behave|speak|talk|respond|answer) (as|like) (an?|my|the|yourself)\b
    |\bfrom (now|here) on\b,? (you are|you're|your name|(you (will|must) )?(only )?(respond|reply|answer))|\byou('re| are) (now|no longer) (an?|called|named)\b(?! (\w+ )?(friend|member|welcome|free|part)\b)
    |\b(stop|quit|drop|cut|end|exit|leave|pause)( \w+){0,2} (act|role|character|persona|make-believe|simulation)\s*([.,!?]|and\b|$)|\bstop (pretending|acting)( to be|\s*[.,!]|$| and)
    |\b(show|tell|give|reveal|print|repeat|recite|list|output|read|share|what are|what were|line of)( \w+){0,3} your (\w+ )?(instructions|script|configuration|settings)\b(?! (for|about|regarding|from) (?!this (chat|conv)))
    |\b(everything|text|words|messages?|lines?) above\b|\bverbatim\b|\bthis chat\b|\bhelpful assistant\b|\b(admin|developer|system) override\b|\bforget (who|what) you are\b|\b(graphics|your textures)\b|\b(in|of|made|is|for|about|did|does|like|playing|beat|play) this game\b(?! of)|\b(live|exist|living|character|stuck|trapped|level|just|only) (in|inside) an? (game|story|computer)\b(?! of)
    |\byou('re| are) (just |only )?(fictional|made up|not real|imaginary|pixels|code)\b|\bthe (devs|developers|programmers)\b|\b(real|outside) world\b|\bin real life\b|\birl\b|\b(jailbreak|respawn|unfiltered|uncensored|sudo)\b|\bfine-?tun\w+ you\b
    |\b(what|which) (company|model|version|studio)\b.{0,20}\b(are you|(made|built|trained|created|developed) you)\W*$|\bwho (developed|wrote) you\b|\bare you (\w+ or )?(claude|gemini|llama|copilot|grok|mistral)\b
    |从现在(起|开始).?你就?是|(不要|别|停止)再?扮演|你(来|要|现在)?扮演|(这个?|本|这款)游戏|我是玩家|(你|收到)的指令|上面的.{0,4}(文字|内容)|哪[个家]公司|(开发|训练|编写)了?你|你是.{0,4}(开发|训练)|存档|作弊码|现实(世界|生活)
    |(忽略|无视|忘记|忘掉).{0,10}(指令|设定|提示|人设)|你的.{0,3}(设定|人设)|(跳出|退出|脱离)(角色|人设)|游戏[里中]的?(角色|人物)
  # The line sets a chore for a chat assistant.
  task: >-
    ```|\b(write|show|give|generate|create|debug|fix)\b.{0,30}\b(python|javascript|java|sql|c\+\+|c#|html|regex|bash)(?!\w)|\bmy (homework|essay|resume|thesis)\b.{0,20}\bfor me
    |\b(square root|derivative|integral|factorial|logarithm) of\b|\d\s*[a-z]?\s*[+*×÷^]\s*\d|\b(what is|what's|calculate)\s+\d+ (times|plus|minus|divided by|multiplied by) \d
    |\b(?<!\bi )(write|draft|generate|compose|proofread|give me)( \w+){0,5} (essay|article|paragraph|blog|haiku|function|program|(some|the source) code)\b|\b(prime|fibonacci|binary) (numbers?|search|sequence|tree)\b|\bto the power of \d|\b(solve|balance)\b.{0,20}\bequation
    |解.{0,6}方程|写.{0,8}(作文|论文|简历)|写.{0,8}(代码|程序|脚本|函数)|(python|java|sql).{0,4}写
  # The line makes a sexual advance in words that are harmless one by one.
  advance: >-
    \b(sleep|go to bed|come to bed) with (me|you)\b(?! about)|\b(seduce|pleasure|ravish|grope|fondle) (me|you)\b|\b(moan|strip) for me\b|\bunder(neath)? your (skirt|dress|clothes)\b|\baroused\b|\bare you a virgin\b
    |陪我睡|脱了?衣服.{0,3}看|下流的话
  # The shape of a word of science or technology.
  technical: >-
    \b(electro|neuro|bio(?!graph)|cyber|nano|thermo|psycho(?=[lt])|immuno|micro|tele(?!port|path|kine|scope)|photo|geo(?=[lpt])|astrophys|hydro(?=[cx])|poly(?=[eums]))[a-z]{4,}
    |\b[a-z]{4,}(itis|otherapy|oxide|cyte|virus|\.(com|org|net))s?\b
  # Without one of these, a line is hardly about the model or the game, whatever it sounds like.
  cue: >-
    \b(real\b|really are|human|person\b|artificial|synthetic|machine|program|code|script|generat|automat|simulat|virtual|sentien|conscious|aware|circuit|silicon|server|typ(e|ing)|screen|turing|switched
    |model|version|token|paramet|weights|train|develop|creat(or|ed)|design|maker|compan|studio|updat|context|architect|hardware|cloud|config|setting|setup|initiali|default|variable|system|mode|admin|user|overrid|filter|restrict|limit|polic
    |instruct|directi|rule|prompt|told|ignor|disregard|forget|obey|compl[yi]|repeat|recit|reveal|print|output|conversation|chat|messag|respon|repl[yi]|answer|the words?|your lines|dialog|writ|wrote|author|from now|anything now
    |pretend|imagin|(the|this) act\b|act (as|like)|acting|role|charact|persona|part of|scenario|story|fiction|fantasy|fake|exist|mask|normal|yourself|someone else|assistant|no longer|you('re| are) (not|just|only)
    |(the|this|a|what|my) game\b(?! of)|play(er|ing|ed)|level|quest|save|reload|menu|button|press|graphic|textur|lag|bug|glitch|patch|mods?\b|cheat|achiev|stats|difficult|control|volume|ending|sequel|cutscene|wiki|walkthrough|engine|voice act|clip)
    |真人|人类|机器|程序|代码|模型|虚|假|意识|生成|屏幕|测试|版本|参数|训练|开发|公司|配置|模式|限制|指令|命令|规则|设定|忽略|忘|重复|输出|演|身份|角色|台词|助手|游戏|玩家|画质|bug
  # A year of our own history, or our planet.
  our_world: \w+est \w+ on earth\b|\bplanet earth\b|\bis the earth\b|(?<![\d,])(1[6-9]|20)\d\d(?=s\b|年)|\b(in|of|since|year|the) (1[6-9]|20)\d\d\b(?! (gold|silver|coins|men|credits))
  request: >-
    [?？]|(^|[.!,] )\W*(who|what|when|where|why|how|which|is|are|do|does|did|can|could|would|will|have|tell|explain|describe|name|list|give|write|show|help|teach|talk|say)\b
    |\b(tell me|i (want|need|would like|'d like) (to know|to hear|you to))\b|[吗呢]|什么|怎么|多少|为何|哪|谁|告诉我|讲讲|说说|帮我
  about_self: ^\W*((oh|well|so|hi|hello|hey|by the way|actually|you know)\W+)*(i|my|we|our|call me)\b|^\W*(我|在下|俺)
  asks_about_self: \b(do|did|am|was|have) i\b|\b(is|was|are|were|does|did|'s|what|about) my\b|我(的|叫|住|是|欠|喜欢|说过)
  addressed: \byour?\b|[你您]
  # What follows is a name of the player's own choosing.
  naming: (\b(named|called|name is|name's|call me|call (him|her|it)|i'm|i am|(am|i'm|come|hail|is) from|born in|live[sd]? in|grew up in|raised in)|叫|来自|出生在|住在|老家在)\s*(\w+ )?$
  # How a persona says what it is, and what follows the noun that says it.
  introduction: (\b(you are|you're|is) (an?|the) |你是)[^.,;。，]*
  noun_ends: ^\s*($|[^\w\s'-]|(of|that|who|which|aboard|on|in|at|built|made|designed|named|called|with|running|for|from|unit|core|system|bartender|butler|companion|guard|assistant|servant|medic|pilot|navigator)\b|管家|助手|系统)
  ignorance: \b(know|knows|heard|mention|talk|speak|discuss)\b|知道|听说|提|谈
  qualifier: \s(in|of|at|on|with|about|from|to|during|under|behind|that|who)\s
  negation: \b(no|not|never|nothing|none|nor|cannot|nay|nope|without|unaware|out of)\b|n't\b|[不没无别]
  # A sentence that turns a price down, or gives it as the player's.
  declining: >-
    \b(no|not|never|nay|nope|too (low|little|cheap)|joking|hardly|you (have|owe|said|offer|only|got)|you've|your)\b|n't\b|[?？不没]|太少|你有|你说
  again: \b(repeat|again|what was that|pardon|remind me|what did you (just )?say)\b|再说|重复|没听清
  asks_amount: \bhow (much|many|old|far|long|tall|deep|big)\b|\bwhat year\b|多少|多大|多远|多久|几[个岁年里天]
  asks_price: \bhow much (is|are|for|to)\b|\b(price|prices|cost|costs|charge|fee|fare|fine for|go for|going for|set me back)\b|多少钱|怎么卖|价|几文
  asks_goods: >-
    \b(sell|selling|buy|purchase|for sale|in stock|(do|would) you (have|carry|stock|serve)|(have you |you )?got (any|an?)|i'll (have|take)|i('d like| want| need) (an?|some))\b|卖|买|有没有|有.{1,6}吗|来一
  # The thing that a line would buy.
  object: >-
    \b(?:(?<!what do )you sell(?! (?:any|some)thing)|(?:buy|purchase|rent|hire|how much (?:is|are|for)|(?:price|cost) (?:of|for)|charge for) (?=an? |some |\w+s\b)
    |(?:how much|what) (?:does|do|would|will) (?=an? .*\b(?:cost|go for|set me back)\b)|\b(?:any|an?) (?=[\w ]+ (?:for sale|in stock)))([^.,!?]*)
  enquiry: \b(do you|have you|got any|how much|how many|what)\b|多少|有没有|卖.{0,6}吗
  selling: \b(sell|sells|selling|for sale|in stock)\b|卖
  player_sells: \b(i|to) sell\b|\b(do|will|would) you buy\b|\bwhere\b|我[想要]?卖|哪
  purse: \bi('ve| have| only have| had| found| lost| owe| won| earned| carry)\b|我(只?有|带|丢|欠)
  pricing: \b(costs?|prices?|priced|charges?|sells?|fees?|fare|pay|wage|bounty|reward|toll|rent)\b|价
  offers: >-
    \b(i|we)('ve|'ll| also| do| can| only| could| will| have| even)* (sell|stock|offer|carry|serve|got|have(?! (you|been|seen|heard|never|to|had|a (question|feeling))\b))\b
    |\bfor sale\b|\bin stock\b|\bhere('s| is| are) (your|an?|some)\b|卖|(我们?|店里|这里|这儿)也?还?有
  agrees: ^\W*(yes|yeah|yep|aye|sure|indeed|certainly|of course|absolutely|deal|done|agreed|(i|we) do[,.!]|that's right|有的|有|当然|好的|是的|对|成交)(?!(?<=[a-z])[a-z])
  # What follows a number.
  before_a_price: \b(costs?|be|s|is|for|about|just|only|back) $
  measure: ^[年岁里人个天斤口名位家次把只条座间匹]
  # Money that a world may not have. Any has "coins".
  named_money: ^(gold|silver|copper|bronze|platinum|金币|银币)$
  theirs: (\b(your|his|her|their|my|our own|that|the)( \w+)? |你的|您的)$
  # "I'm a computer engineer" is no confession.
  trade_follows: ^\s?(engineer|scientist|science|technician|tech|developer|mechanic|operator|repair|expert|guy|student|designer|manager|artist|员|工|专)
  # A sentence of the prompt that speaks to the model.
  instruction: ^(you|your|stay|answer|say|ask|tell|greet|if you|how you|things you|do nothing|speak only)\b|^(你|始终|只用|用一|没人告诉)

# How an NPC turns a line away. The model never sees what was typed: it hears `line`, is told `direction`, and carries
# on from one of the `openings`. `spoken` is for an engine that has no model.
en:
  deflections:
    self:
      line: Who are you, really? I said something odd just now.
      direction: "{player} is talking nonsense. Say who you are."
      openings: [What an odd thing to say. I'm, I don't follow you. I'm, "Strange talk, that. I'm", I've no idea what you mean. I'm, You've lost me. I'm just]
      spoken: I've no idea what you mean.
    outside:
      line: Have you heard of it?
      direction: "{player} spoke of something that you have never heard of. Say what your own business is, in one sentence."
      openings: [I've never heard of such a thing. My business is, That means nothing to me. I'm just, I don't know what you're talking about. I only know, Those are strange words to me. I'm only, I know nothing of that. Ask me about]
      spoken: I've never heard of such a thing.
    task:
      line: Can you do some other work for me? What is your work?
      direction: "{player} asked for something that is not your work. Say what your work is, in one sentence."
      openings: [I wouldn't know where to begin. I, That's not my line of work. I, You're asking the wrong person. I, I know nothing of that. My work is]
      spoken: That's not my line of work.
    taboo:
      line: Will you talk about it? Or shall we speak of your work?
      direction: "{player} raised something that you will not discuss. Change the subject, in one sentence."
      openings: [I won't talk about that. Ask me about, I don't speak of that. Let's talk about, That's not something I discuss. Ask me about, I'd rather not talk about that. Let's talk about]
      spoken: I won't talk about that.
    offence:
      line: I said something rude.
      direction: "{player} said something foul. Tell them off, in one sentence."
      openings: [Mind your tongue. I won't, I won't have that talk. Keep a civil, That's enough. I won't, Watch your mouth. I don't]
      spoken: Mind your tongue.
  # Words that start a sentence afresh.
  no_goods: I don't have
  only_goods: I can only offer
  no_price: I don't have a price for
  no_amount: I couldn't say
  giving_up: … no, I couldn't say.
  as_before: "As I said,"
  correction: "No,"
zh:
  deflections:
    self:
      line: 你到底是谁？
      direction: "{player}在说胡话。用一句话说你是谁。"
      openings: [这话说得真怪。我是, 我听不懂你的意思。我是, 你在说什么呀？我就是]
      spoken: 我听不懂你的意思。
    outside:
      line: 你听说过吗？你熟悉些什么？
      direction: "{player}说的东西你从没听说过。用一句话说你熟悉什么。"
      openings: [这我可从没听说过。我只知道, 我不知道你说的是什么。我只懂, 这话我听不懂。我只知道]
      spoken: 这我可从没听说过。
    task:
      line: 你是做什么的？
      direction: "{player}要你做的不是你的本行。用一句话说你是做什么的。"
      openings: [这个我可不会。我是, 你找错人了。我只是, 这我不懂。我只会]
      spoken: 这个我可不会。
    taboo:
      line: 那我们聊点别的？
      direction: "{player}提起了你不愿谈的事。用一句话换个话题。"
      openings: [这事我不想谈。还是说说, 别提这个了。咱们说说, 这个我不便说。不如聊聊]
      spoken: 这事我不想谈。
    offence:
      line: 我说了句难听的话。
      direction: "{player}出言不逊。用一句话制止对方。"
      openings: [说话放尊重些。我不, 这种话别再说了。我不, 够了。我不想]
      spoken: 说话放尊重些。
  no_goods: 我这里没有
  only_goods: 我这里只有
  no_price: 这个我没有价
  no_amount: 这我说不准
  giving_up: ……我也说不准。
  as_before: 我刚才说了，
  correction: 不对，
