# How a flow reads the player's line, on top of tools_grammar.yaml, and the few words that it speaks itself.
wording:
  en: {"yes": "Yes.", "no": "No.", cancel: Never mind., goodbye: Goodbye., ask: "What about the {slot}?",
       at_least: "It has to be at least {min}.", at_most: "It can be {max} at most.",
       whole: It has to be a whole number., too_long: That is too long for me., quoted: '"{text}"',
       dropped: Very well., drop_it: "{player} wants to drop the matter. Agree, in a few words."}
  zh: {"yes": 是的。, "no": 不。, cancel: 算了。, goodbye: 再见。, ask: "{slot}呢？",
       at_least: "最少是{min}。", at_most: "最多只能是{max}。", whole: 得是个整数。, too_long: 这太长了。, quoted: "“{text}”",
       dropped: 好吧。, drop_it: "{player}不想继续这件事了。简短地答应下来。"}

# Made in the lower-case line, in order, before it is cut into clauses.
rewrites:
  # Negative in form alone.
  - ['\b(?:no (?:problem|worries|trouble)|not a problem|why not(?=\W*$))\W*|没问题|没错', 'yes, ']
  - ['\bwhy not(?: (?:have|try|take|get))?\b|\b(?:can.?t|cannot|can not) go wrong with|\bnothing (?:beats|like)\b|何不|不如|不妨', 'try ']
  - ['\bnot (?:half )?bad\b', good]
  - [不错|不赖, 很好]
  - ['\b(anything|anywhere|any one|whatever|whichever) (?:but|except|other than)\b', '\1, not']
  # People leave out the comma.
  - ['^(yes|yeah|yep|aye)\b(?=\s+\w)(?! please)', '\1,']
  - ['^(no|nope|nah) (?=(?:make|i|give|the|an?|wait|actually|just|let|sorry|that|it|\d+|two|three|four|five)\b)', '\1, ']
  - ['\bno,? wait\b', ',']
  # On its own, "have two" would be read as a question.
  - ['(^|, |\bbut )have (?!you\b|we\b|i\b)', '\1take ']
  - ['((?<!要)不[要是想]|别)([^,，。]{2,12}?)(?=[我]?(?:要|换|改|而是))', '\1\2,']
  - ['^不(?=[换改])', '不,']

# Each is a list of alternatives, tried on one clause unless it says otherwise.
patterns:
  "yes":
    - '^(?:(?:that|it|this|everything) is |all )?(?:quite |exactly |just )?(?:right|correct|true|perfect|good|great|fine|lovely|wonderful|excellent|splendid)(?: then| thanks)?\W*$'
    - '^(?:y|ya|yea|yah|uh huh|mhm|k|kk|affirmative|indeed|exactly|precisely|definitely|naturally|confirm(?:ed)?|with pleasure|by all means|as you wish|will do|you bet|(?:i am |we are )?ready|let us(?: go)?|lead (?:on|the way)|go on|carry on|i (?:think|suppose|guess) so)\W*$'
    - ^(?:(?:of course|certainly|sure|absolutely) )?(?:i|we|you) (?:can|may|will|do|am|are|have|did|would|shall)\W*$
    - ^(?:(?:that|it) )?sounds? (?:\w+ )?(?:lovely|nice|perfect|wonderful|right|like a plan)\W*$|^i would (?:like|love) (?:to|that)\W*$
    - ^(?:当然|那)?(?:好的?|行|可以|是的?|对的?|要的?|想|有|能|会|愿意|同意|确定|确认|正确|正是|嗯+|妥|得|走|好好好|对对对?|太好)[啊呀吧嘞哇的了啦]?\W*$
  "no":
    - ^(?:n|no+|nope|nah|nay|negative|never|no way|no sir|no madam|(?:(?:that|it|this) is )?(?:wrong|incorrect|not (?:quite )?(?:right|correct|it|true|possible))|not (?:really|quite|at all|exactly|likely|a chance)|(?:(?:i am )?afraid|of course|certainly|absolutely|definitely|(?:i )?(?:think|guess|suppose)) not|i do not think so|(?:bad|poor|wrong) (?:choice|idea))\W*$
    - '^(?:i|we|you) (?:can|may|will|do|am|are|have|did|would) not(?: do (?:that|it))?\W*$'
    - '^(?:(?:we|i) (?:are|am|have)(?: all| run| just)* (?:sold )?out(?: of (?:it|that|those|them))?|(?:we|i) (?:have none|do not have (?:it|that|any))|(?:it is|that is|there is) (?:all gone|sold out|none left))\W*$|^(?:已经)?卖[完光]了'
    - ^(?:当然|恐怕)?(?:不|不是|不对|不行|不好|不可以|不能|不想|不会|不愿意|不同意|没|没有|错|否|不是这样)[啊呀吧的了啦]?\W*$
  # A no that also ends the matter.
  declining:
    - '^(?:no,? (?:thanks|thank you)|(?:that|this) (?:is|will be) (?:all|enough)\b.*|nothing(?: else| more)?|(?:maybe )?not (?:now|yet|today|just yet|right now)|(?:maybe )?(?:later|tomorrow|next time|another time)|i (?:will )?pass|i am (?:good|fine|done|all set)|i would rather not|(?:i am )?not interested\b.*|i (?:refuse|decline))\W*$'
    - ^(?:还是)?(?:不用|不要|不必|不了|免了|够了|就这些|改天|下次|先不|不需要|没兴趣)[了吧啦]*\W*$
  cancel:
    - '^(?:please |just |let us |i (?:want|would like) to |can we )?(?:never ?mind|forget (?:about )?(?:it|that|the whole thing)|(?:cancel|stop|quit|abort|end)(?: (?:it|that|this|here|now|everything|all)| (?:the|my|this|our) \w+)?|leave it|call it off|(?:i )?(?:have )?changed my mind|i give up)(?: then| please)?\W*$'
    - ^(?:还是|那|我)?(?:算了|取消.{0,4}|停下?|停止|退出|放弃|到此为止|不[点买去住玩逛做干]了|改主意了)[了吧啦]*\W*$
  unsure:
    - \b(?:do not know|not sure|no idea|can not (?:say|decide|remember)|rather not say|dunno)\b|^(?:maybe|perhaps|possibly|hm+|u+[hm]+|let me think|(?:one|just a|wait a|give me a) (?:moment|second|sec|minute)|one more thing|wait|hold on|hang on)\W*$
    - 不知道|不确定|不清楚|再想想|^(?:等等|等一下|稍等|也许|可能)吧?\W*$
  # In the whole line: what keeps a yes from counting.
  proviso: ['(?<!^)\bbut\b|\b(?:unless|only if|provided|as long as|although)\b', '但|可是|不过|除非']
  # Not requests in form, and yet they put a value forward.
  offering:
    - ^(?:(?:how|what) about|(?:maybe|perhaps|probably|possibly|let us say|say|try)\b|(?:would|do|will|did) you (?:want|fancy|care for|have|take|try|prefer)(?! .*\b(?:ever|yesterday)\b)|would you like|have you (?:tried|considered)|(?:want|fancy|care for)\b|(?:can|could|may|might|shall|should) (?:i|we) (?:interest|tempt|offer|get|have|go|see|visit|take|try|make|do|book)|i (?:would|will) (?:say|go|pick|choose|take|have|get))
    - (?<!what do you )(?<!would you )(?<!why do you )\b(?:recommend|suggest)\b(?!\W*$)
    - 怎么样|如何|要不要?|推荐(?!什么|哪)|建议|试试|尝尝|[要来].*吗|好吗|行吗|可以吗|[改换][成为]?.
  ordinal: ['\b(?:the (?:first|second|third|fourth|fifth|sixth|last)|(?:number|option) (?:[1-9]|one|two|three|four|five|six))(?=(?: one| option)?(?: please)?\W*$)', '(?<=第)[一二三四五六七八九\d](?=[个种样项])|最后(?=一?[个种样项])']
  # A question in form only because of its mark: "The tart?"
  inquiring: ['\b(?:what|who|whose|why|when|where|which|how|is|are|was|were|do|does|did|has|have|can|could|will|would|should|any)\b', '[吗呢么啥哪谁几]|多少|多远|多久|怎|有没有|(.)不\1']
  # A statement that gives a value, even one that was not asked for.
  settling: ['\b(?:instead|it is|will do|is fine|there (?:are|is|will be)|we are|included)\b', '^(?:我们|而)?[是有]|就行|就好|就可以']
  # A short answer about what happened. A longer line in the past tells a story, and its names answer nothing.
  naming: ['^(?:i (?:think|believe|know) )?it (?:was|must have been) (?:the )?\w+(?: \w+)?(?: who .*)?\W*$', '^(?:the )?\w+(?: \w+)? did(?: it)?\W*$']
  denying: ['\b(?:not|never)\b', '不|别(?![的处人])|没']
  against:
    - \b(?:avoid|skip|hates?|dislikes?|allergic|awful|terrible|bad|stale|horrible|disgusting|worst|sold out|out of|all gone|too (?!please)\w+|tired of|sick of|except|away from)\b
    - 卖[完光]|难吃|讨厌|过敏|除了|太[贵甜远]
  # In the whole line, while free text is awaited.
  correcting: ['^(?:no|wait|actually|sorry|oh)\b.+|\b(?:instead|make (?:it|that)|change)\b', '改|换|不对|不是']
  negated: ['\b(?:not|never|no|nothing|without)\b', '(?<![能可要行好会是])不|别(?![的处人])|(?<!有)没']
  # Around free text, in the line as it was typed.
  framing:
    - '^(?:(?:well|oh|um+|uh+|ok|okay|sure|yes),? )*(?:(?:my|the|his|her|its) (?:\w+ )?(?:name|answer|password|word)(?: is|''s)|i am|i''m|im|it is|it''s|it was|that would be|(?:you can |just |they |people )?call (?:me|it|him|her)|name (?:it|him|her)|put (?:it )?(?:down as|under))\s+'
    - ^(?:我的?名字?[是叫]|我叫|我是|就?叫[我它他她]?|答案是|口令是)
    - (?:,? please|就行了?|就好了?|吧)?[.!。]*$

# Words that stand beside a value's name without making it another thing.
familiar: >-
  try, recommend, suggest, order, eat, drink, buy, pick, see, visit, show, lead, guide, walk, bring, change, next, first, favourite,
  delicious, tasty, avoid, nice, 尝, 试, 吃, 喝, 点, 推荐, 建议, 去, 看, 带, 领, 来, 换, 改, 成, 住, 很

# For comparing a line with a designer's examples. A line of `alike` is words that can stand for each other.
idle: am, is, are, be, a, an, the, please, some, just, really, very, then, now, today, too, also, so, well, oh, s, 的, 了, 吧, 啊, 呀, 呢, 吗, 嘛, 哦, 啦, 嘞, 一下, 请, 请问, 也, 就, 都
alike:
  - i, me, my, we, us, our, myself, 我, 我们, 咱, 俺
  - you, your, yours, yourself, 你, 您, 自己
  - can, could, may, might, will, would, shall, 能, 可以, 能不能, 可不可以
  - it, this, that, 这, 那, 这个, 那个
  - what, which, 什么, 啥, 哪个
telling:
  - want, need, like, fancy, prefer, love, 要, 想, 需要, 喜欢
  - choose, pick, decide, select, choice, 选, 挑, 决定
  - take, bring, lead, guide, walk, escort, show, 带, 领, 送
  - get, have, give
  - whatever, whichever, anything, anywhere, wherever, 随便, 随, 随意
  - good, great, excellent, fine, nice, lovely, perfect
  - come, 来
  - go, 去
  - where, 哪里, 哪儿
  - who, 谁
  - why, 为什么
  - when
  - how, 怎么
  - help, 帮忙
  - ready, 准备
