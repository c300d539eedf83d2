# How the form of a clause shows whether it asks for something. Nothing here knows any tool.
# A pattern is a list of alternatives, matched against lower-case text in which contractions are spelt out.
# {name} stands for one of `parts`, {number} for a number in words and {numeral} for a Chinese one.
parts:
  i: (?:i|we)
  me: (?:me|us)
  wh: (?:what|whats|who|whom|whose|why|when|where|which|how)
  aux: (?:is|are|am|was|were|do|does|did|has|have|had|can|could|will|would|should|shall|may|might|must)
  adverb: (?:(?:really|just|also|still|now|only|definitely|certainly|actually|do|badly|urgently|desperately|please|kindly|simply|gladly|happily|hereby|very much|quite|sure|possibly|maybe|perhaps|then|both|all|quickly) )*
  specific: \b(?:me|us|my|our|this|that|these|those|it|them|the|a look|help|something|please|now|up|\d+|{number}|spare)\b
  past: (?:[a-z]{2,}(?<!e)ed|bought|sold|got|gave|took|had|went|came|saw|ate|drank|made|paid|lost|won|found|left|said|told|heard|met|slept|spent|broke|stole|taught|brought|thought|knew|grew|sent|built|rode|did|was|were|held|kept|fell|ran|wore|forgot|been|threw|drew|blew|flew|bit|hid|shot|swam|sang|fought|caught|felt|drove|chose|spoke|wrote|woke|tore)
  wish: (?:wants?|needs?|would like|wishes|is going to|will|might|may|should|plans?|asks?|says?|thinks?|likes?)
  for_me: (?:帮|给|替|为|带|送|载|教|卖|借|让|放|陪|跟|租|捎|领|救)给?(?:我|咱|俺)
  person: (?:brother|sister|mother|father|mum|mom|dad|son|daughter|wife|husband|friend|cousin|uncle|aunt|partner|companion|neighbou?r|boss|master|captain|man|woman|lady|boy|girl|guy|fellow|kid|child|lad|buddy|mate|pal|guard|king|queen|mayor|family|grand\w+)s?
  measure: (?:[个把件瓶杯碗壶份张间颗支根条副台套匹袋捆箱包盒斤吨升桶坛只头双对枚粒块次回趟场局天晚夜卦签两文]|金币|银币)
  kin: (?:哥|姐|弟|妹|爹|娘|爸|妈|爷|奶|朋友|师[父傅兄弟姐妹]|儿子|女儿|同伴|老婆|妻子|丈夫|邻居|叔|舅)

spellings:
  can't: can not
  cant: can not
  cannot: can not
  won't: will not
  wont: will not
  ain't: is not
  dont: do not
  didnt: did not
  doesnt: does not
  let's: let us
  lets: let us
  im: i am
  ive: i have
  wanna: want to
  gonna: going to
  fortnight: two weeks
  "'bout": about
  gotta: have to
  gimme: give me
  lemme: let me
  pls: please
  plz: please
  u: you
  ya: you
  ye: you
  ur: your
  "'em": them
  it's: it is
  that's: that is
  here's: here is
  there's: there is
  what's: what is
  where's: where is
  who's: who is
  how's: how is
  he's: he is
  she's: she is
endings: {n't: " not", "'ll": " will", "'d": " would", "'m": " am", "'re": " are", "'ve": " have"}

# The first form that matches is the clause's. One that matches none is a fragment, such as "two ales".
forms:
  - form: retraction
    pattern:
      - '^(?:never ?mind|forget (?:it|that|about it)|scratch that|cancel that|belay that|(?:i am |i was )?(?:just |only )?(?:kidding|joking)|(?:i )?(?:have )?changed my mind|(?:no )?wait(?: no)?|no|nope|nah|do not|better not|(?:maybe )?not (?:now|yet|today|just yet|right now)|(?:maybe )?(?:later|tomorrow|next time|another time|some ?day))\W*$'
      - ^(?:还是)?(?:算了|不用了|不要了|不必了|开玩笑|逗你|我?再想想|等等|等一下|慢着|先不|不急)[的呢吧啦玩了]*\W*$
  - form: consent
    pattern:
      - '^(?:please )?(?:do it|do that|do so|please do|go ahead|go for it|go on then|(?:it is a |you have a |you have got a )?deal|agreed|sold|done|let us do (?:it|that|this)|make it so|yes please|get on with it|get to it|proceed|i (?:accept|agree)|i will do it|i am in|count me in)(?: then| please| now| anyway)*\W*$'
      - ^(?:成交|就这么[办定]了?|就这样|动手|开始|一言为定|就它了|就要[它这那]个?了?|我?[要买接]了|来|麻烦你?了|拜托你?了|有劳了?)[吧啦]?\W*$
  - form: agreement
    pattern:
      - '^(?:yes|yeah|yep|yup|aye|sure|sure thing|ok|okay|alright|all right|fine|very well|of course|certainly|absolutely|gladly|why not|(?:that )?sounds (?:good|great|fair|fine)|that works|that is fine|fair enough|i would|i do|i would love (?:to|that|some|one)|that would be (?:great|nice|lovely|good))(?: then| thanks| thank you)?\W*$'
      - ^(?:好|好的|行|可以|是|是的|对|要|嗯|当然|没问题|中|成)[啊呀吧嘞哇的]?\W*$
  - form: courtesy
    pattern:
      - '^(?:please|thanks|thank you|cheers|(?:would|will|could|can) you(?: please)?|if you (?:please|would|will|can|could|do not mind|would be so kind|have (?:the )?time|have (?:a moment|a minute|any|one|some|it|them)|are (?:free|able|not (?:too )?busy))|if (?:possible|(?:it|that) is (?:ok|okay|alright|all right|no trouble|not too much trouble))|when you (?:can|(?:get|have) a \w+)|as \w+ as (?:you can|possible)|whatever (?:it costs|the (?:cost|price)))\W*$'
      - ^(?:谢谢你?|多谢|谢了|劳驾|麻烦|拜托|好吗|好不好|行吗|行不行|可以吗|(?:如果|要是)(?:方便|可以)的?话?)\W*$
  - form: request  # ways of asking that look like a refusal, a condition or a question
    pattern:
      - ^(?:why (?:do not you|not)|will not you|i would not (?:mind|say no to)|i do not suppose you (?:could|would|can))\b
      - '^(?:{i} (?:would|will) (?:\w+ ){1,4}if you (?:could|would|can)|i would (?:feel \w+|be (?:grateful|glad|obliged|happy)|appreciate it|love it|like it) if you|i (?:was|am) (?:wondering|hoping)(?: if| whether| that)? (?:you|i) (?:could|would|might|can)|i was hoping (?:to|for)|it would be \w+ if you (?:could|would))\b(?! (?:tell me|explain))'
      - ^(?:requesting )?permission to\b
      - ^(?:(?:is there )?any (?:chance|way) (?:you|i|of)|(?:do you )?think you (?:could|can)|would it be possible|how about(?! (?:you\W*$|that|the|your\b))|what say (?:you|we)|if you could(?= \w+ (?:me|my|this)))\b(?! (?:could |can )?(?:tell me|explain|know))
  - form: request
    pattern:
      - ^is it (?:possible|too late) (?:for you )?to(?=.*\b(?:my|me|this|now)\b)
      - ^{i} would be (?:happy|glad|delighted|honou?red|willing) to\b
      - '^(?:his|her|its|the|my)(?: \S+)? name (?:will|shall|should) be\b'
  - form: remark
    pattern: ['^(?:{i} (?:want|would like|wish|need) to (?:be|become) (?:an?|like|as) |(?:drink|eat) (?:an?|some|your|this) |{i} will be (?!needing|having|taking|staying|wanting|buying|paying)\w+ing)']
  - form: supposition
    pattern:
      - ^(?:if|unless|suppose|supposing|imagine|assuming|what if|say (?:i|you)|let us say|pretend|hypothetically|in theory|were i|had i|should i ever|once (?:i|we|my)|when (?:i|we|my)|after (?:i|we)|as soon as i|next time|one day|some ?day|maybe(?! you (?:could|can))|perhaps(?! you (?:could|can)))\b
      - ^(?:如果|要是|假如|假设|倘若|万一|若是|等我|等到|等以后|等有)|的话\W*$
  - form: refusal
    pattern:
      - ^(?:please )?(?:do not|never|no(?!\W*$)|not|without|skip|hold the|nothing|none|neither|instead of|rather than|stop \w+ing|quit|forget|avoid|under no|there is no need|enough|cancel (?:my|the) order)\b
      - ^(?:{i}|you) (?:\w+ ){0,2}?(?:not|never|no longer|refuse|decline|(?:need|want|have) no)\b
      - '^(?:let us|(?:can|could|would|will) (?:you|we)|try)(?: please| just)? not\b'
      - ^{i} (?:will|would) (?:pass|skip|keep|manage|do without|(?:rather|sooner) .* than)\b
      - \b(?:nobody|no one|never|nothing)\b(?<=\w)(?=.*\w)(?<!that never)(?<!saying never)(?<!words never)(?<!word never)(?<!and nothing)(?<!for nothing)
      - \b(?:(?<!\ba )to not|not to|(?:sure|promise|promise me|swear) (?:that )?you (?:do|will) not|(?:needs?|wants?) no|(?:does|do) not need)\b
      - ^.{0,4}(?<![特分告级类识区性])别(?![的人墅针])(?!动\W*$)|^别|甭|休想|无需|拒绝|免了|(?<![要能可行好卖收会是有])不(?:着?急|用|要|想|必|需|买|卖|去|干|修|喝|吃|住|接|学|打算|愿|许|准|能|会|带|含|加|开|关|换|存|取|赌|押|做|给)|没(?:打算|想|说|让|叫)|[买住付]不起|不.{1,2}了\W*$
  - form: question
    pattern:
      - ^(?:(?:and|for|at|to|in|from) )?{wh}\b
      - '\b(?:tell|show|teach|remind|ask|asking|know|wonder|wondering|curious|see|check|find out|learn|hear|talk|think|thinking)(?: {me}| you)?(?: more| something| a bit| a little| all| everything| anything)?(?: you know)? (?:about|if|whether|what|who|why|when|where|which|how (?!to))'
      - '\b(?:explain|describe|recommend|advice|opinion|discount|how much|(?:the|your|a) (?:price|cost|rate|fee)s?(?: of| for| on|\W*$))\b'
      - 多少|多久|多远|多长|什么|啥|怎么(?!样)|咋|为何|如何|哪|谁|几(?:时|点|[个两文钱岁天晚]\W*[?呢])|请问|问问|问一下|打听|想知道|想问|讲讲|说说|聊聊|介绍|告诉我|价钱|价格|便宜点|打个?折|有没有|是不是|是否|会不会|要不要|该不该|值不值
  - form: postponed
    pattern:
      - ^{i} (?:\w+ )?(?:might|may|wish (?:i|you|we)|hope (?:i|to)|dream|plan|(?:was|am) (?:thinking|planning|considering|saving|tempted)|will (?:think|consider|come back|be back|return|probably|let you know)|should(?! like)|ought|usually|always|often|sometimes|normally|used to|almost|nearly)\b
      - ^(?!.*\b(?:by|for|until|before)\b).*\btomorrow\b
      - (?<!\bby )(?<!\bfor )(?<!\buntil )(?<!\bbefore )(?<!\bthan )\b(?:later|some ?day|one day|eventually|sometime|(?:next|another|some other) (?:time|day|week|month|year|spring))\b(?<!for next week)(?<!for another day)(?<!for one day)
      - ^{i} (?:would|will|could) .*\b(?:if|when|once|after) (?!you (?:please|can|could|have|do not mind|would)|possible|(?:it|that) is (?:ok|al))
      - \b(?:myself|ourselves|elsewhere|(?:somewhere|someone|somebody) else|(?:in|at|from|by) (?:the next|another|some other) \w+|on my own)\b(?<!for myself)(?<!get myself)(?<!buy myself)
      - 改天|改日|以后|下次|下回|回头|将来|迟早|总有一天|过[两几些]天|待会|晚点|也许|或许|可能|说不定|考虑|本来|本想|差点|明[天日年]再|我自己|平时|经常|每次|每天
  - form: request
    pattern:
      - ^(?:please|kindly|let(?! me (?:know|guess|think))|help|time (?:to|for))\b
      - ^(?:(?:maybe|perhaps) )?(?:could|would|will) you (?!ever|say|rather|believe|like|happen|have|be (?:here|open|around)|consider|know)
      - ^can you (?!ever|even|really|actually|also \w+ \w+s\b|believe|imagine|still)(?=.*{specific})
      - ^(?:can|could|may|might) {i} (?!ever|ask|trust|afford|really|even)(?:(?=.*(?:{specific}|\b(?:an?|some|another)\b))(?!.*\b(?:here|anywhere|somewhere|around)\W*$)|{adverb}(?:have|get) )
      - ^(?:(?:would|do) you )?mind (?:\w+ing|if i)\b
      - '^(?:(?:maybe|perhaps) )?you (?:must|have to|need to|could|can|had better|may)(?: \w+){1,2} (?:me|my|us|this)\b'
      - ^{i} {adverb}(?:want|need|require|demand|request|wish to|insist|beg|ask|must|have to|have got to|would {adverb}(?:like|love|prefer|rather|appreciate)|should like|could {adverb}(?:use|do with|go for|murder|kill for)|will(?! (?:be (?!\w+ing)|see|bet you))|shall|have (?:come|decided) (?:to|for|on)|came (?:here )?(?:to|for)|fancy)\b
      - ^{i} (?:am|are) {adverb}(?:here (?:to|for)|(?:in|up|down) for|ready (?:to|for)|looking (?:to|for)|going to (?!the\b)|willing to|after|in need of|handing you|giving you|in the (?:mood|market) for|dying for|buying|selling|taking|naming|calling|ordering|betting|putting|paying|staying|depositing|withdrawing|hiring|turning in|handing|checking in)\b
      - ^{i} {adverb}(?:bet|wager|stake)\b(?! (?:you|that|it|he|she|they|the|this|there|your)\b)
      - ^{i} {adverb}(?:accept|choose|pick|offer|name|volunteer|pledge|donate|order|surrender|challenge|agree to)\b
      - ^(?:need|want|would like|looking (?:to|for)|requesting)\b
      - ^(?:tell|inform|let) (?!me\b|us\b)(?:the )?\w+ (?:know|that|i|we|to|the|it|he|she)\b
      - ^(?:make|leave|take|write|send|add|log|put) (?:a |an )?\w+ (?:that|saying|to \w+ (?:that|saying))\b
      - ^(?:my|our|this|these) (?!(?:\w+ )?{person}\b)(?:\w+ ){1,2}{adverb}(?:needs?|could use|could do with) (?!no\b)
      - '^(?!(?:\w+ ){1,2}{person}\b)(?:my|this|these|the|it|they|that)\b(?: \S+){0,3}? {adverb}(?:needs?|could (?:use|do with)|wants?) (?:\w+ing\b|to be \w+|(?:a |an |some |your )(?:\w+ )?(?:repair|fix|mend|work|attention|sharpen|polish|upgrade|edge|hammer|touch|care|help|clean|tune)|repair)'
      - ^(?!it|that|this)(?:\S+ ){1,6}(?:would be (?:lovely|nice|great|good|welcome|perfect|grand)|would hit the spot|(?:will|should|ought to) do|sounds good)\b
      - ^(?:你|您)?(?:能不能|可不可以|能否|可否|能|可以)(?:麻烦|请)?[你您]?再?(?:{for_me}|帮忙|把|.*(?:一下|这[把个件]|我的)|来)
      - ^.{0,12}{for_me}.*(?:好吗|好不好|行吗|行不行|可以吗|怎么样)|(?:能|可以|能不能|可不可以)(?:{for_me}|帮忙)|^我(?:能|可以|能不能|可不可以)(?:买|要|租|订|点|来|住|存|取|借|卖)(?:{numeral}|[\d个把这]|间)|(?:好不好|行不行|好吗|行吗)\W*$|^[你您]给.{1,4}\?
  - form: question
    pattern:
      - ^{aux} (?:not )?(?:i|we|you|he|she|they|there|anyone|anybody|someone)\b
      - ^do (?:the|these|those|your|my) \w+ \w+.*\?
      - ^(?:is|are|was|were|does|did|has|can|could|will|would|should|got any|any)\b
      - ^(?:you|your|i|we|it|that|this|the|he|she|they|an?)\b.*\?
      - '[吗呢么]\W*$|(?P<verb>[\u4e00-\u9fff])不(?P=verb)|[\u4e00-\u9fff].*\?'
  - form: statement
    pattern: ['^{i} (?:have )?(?:brought|got|picked|made) (?:you \w+|.* for (?:you\b|\w+\W*$))']
  - form: request
    pattern: ['^{i} (?:have|have got|brought|have brought|got) (?!no\b|nothing|enough).* (?:to (?:sell|trade|deposit|turn in|hand in|donate|pawn)|(?:that|which) needs? \w+|for you to \w+|i (?:want|need|would like) \w+)\b']
  - form: fragment
    pattern: ['^(?!(?:my|it|that|this|he|she|the|everything|all)\b)(?:\w+ ){1,3}(?:is|are|(?:should|will|would) be) (?:fine|ok|okay|enough|plenty)\W*$']
  - form: past
    pattern:
      - ^(?:thanks|thank you|cheers|sorry) for\b
      - '^(?:i|we|you|he|she|they|it|someone|somebody|(?:my|the|your|that|this|our|an?) \w+(?: \w+)?) (?:(?:have|has|had|already|just|once|never|also) )*{past}\b(?! (?:to|please)\W*$)(?=.*\w)'
      - ^(?!\w+ (?:me|us|my|the|this|that|it|an?)\b).*\b(?:yesterday|ago|last (?:time|night|week|month|year|spring|summer|winter)|earlier|already)\b
      - ^(?:谢谢|多谢|多亏)|感谢|^(?!.*(?:{for_me}(?!.*[的了过])|我要|我想|请|把)).*(?:昨|上个?[月周]|前几天|上次|上回|去年|前天|以前|从前|当年|小时候|曾经|已经|刚才|刚刚|我刚|早就|之前)|^[^把请]*[买卖修住去吃喝学来见用]过(?![去来夜河江])|^[我你他她].{0,4}[买卖修住吃喝存取花输赢]了.
  - form: hearsay
    pattern:
      - ^(?:he|she|they|everyone|everybody|someone|somebody|people|nobody|no one)\b
      - '^(?:your|the|that|an?|his|her)(?: \w+){1,3} {wish}\b'
      - ^(?:my|our|this) (?:\w+ )?{person}\b
      - ^(?!(?:i|we|you|tell|ask|send|say|give|get|let|have|make)\b)\w+ (?:said|says|told|tells|wants|needs|asked|thinks|would)\b
      - ^(?:他|她|有人|别人|人家|大家|听说|据说|那[位个].{1,3}[要想])|^(?:我的?|我有个|我家)?.?{kin}(?:[^我]{0,2})(?:想|要|说|让|叫|需要)|^(?!我|请|帮|给|跟|对|告诉|就).{1,4}说(?!书)
  - form: request
    pattern:
      - ^(?!(?:i|we|you|it|he|she|they|there|here|this|that|the|an?|my|your|our|all|not|nice|good|fine|such|quite|half|both|love|like|hate|to|for|in|on|at|with|from|by|of|as|over|about|\d+|{number})\b)(?:\w+ss|\w*(?:[^\Ws]))(?<!ing)(?<![^e]ed)(?<!ly) (?:me|us|my|our|the|this|that|these|those|it|them|him|her|an?|some|your|yourself|up|out|off|down|back|over|away|all|another|everything|something)\b(?! (?:is|was|are|were)\b)
      - ^(?:bring|sing|ring|string|supply|apply|fly) \w
      - ^(?:请(?!问)|麻烦|劳驾|拜托|求你|烦请|快(?!乐)|赶紧|赶快|马上|立刻|再来|再给|先(?!生|前)|[你您](?:去|来|先|快|就在|在这|给|把)|就来|给|帮|替|把|来(?!自|到|了)|要(?!是|多))
      - ^(?:[你您]|.{2,6}(?<![他她]))?就?(?:来|去|快|先)?{for_me}(?!.*的.*[很真太挺])|^[^不别没]{1,10}(?<![申邀聘宴])请(?![问客假教帖柬的过了])|^求|交给[我你]|卖给你
      - (?:^|[^他她你])(?:我|我们|咱|咱们|俺)(?:现在|今晚|今天|也|还|就|只|正|这就)*(?:要(?!是)|想(?!念|起|你|家|到)|需要|打算|决定|愿意|准备|是?来(?!自|到|了|过)|去?帮[你您]|得|[捐赌存取付租换借充](?!的)|选|押|买|卖|出|接|订|点|用|拿)|^(?:想|需要)
      - ^(?!.*(?:是|很|挺|真|太|应该|大概|不|没|还好)).*(?:吧|一下)\W*$|(?:需要|得|该)(?:修|补|磨|治|升级|保养)|我(?:要|买|接|包)了
  - form: request  # Chinese orders that only their shape shows: a verb and an amount, a doubled verb, a humble opening
    pattern:
      - ^(?!.*[了过的不没很太真挺是有剩才只都值])(?:我|再|给)?(?!{numeral}|[我这那第每共])[\u4e00-\u9fff]{1,2}(?:(?:{numeral}|\d)+{measure}|[个副支])
      - ^(?!.*[了过很太真挺是不没])(?:[^我你他她]{1,2}一下|.{0,6}(?P<done>[^\W一])一(?P=done)|(?P<twice>(?![谢爷奶爸妈哥姐弟妹叔婆太星天人好慢常])\w)(?P=twice)(?:我|这|它))
      - ^我有.{1,12}[要想](?:卖|修|存|当|换|出手)|^从我|^派我|得.一下了\W*$|^我的.{1,3}[想要](?!是)
      - ^(?:有?劳烦?[您你驾]?(?![动累苦力])|申请|请求|恳请|容我|容许我|准我|让我(?!想|看|说|猜|问|考虑)|特来|前来)(?!.*了\W*$)
  - form: statement
    pattern:
      - '^(?:here (?:is|are)|(?:this|these|it)(?: \w+){0,2} (?:is|are) for you|{i} (?:am|are) \w+ing|{i} (?:have|brought|have got) .* (?:to \w+|for you|that needs?)|it is (?:\w+ )?time|you (?:will|should|can|could|might) (?!not))\b'
      - ^{i} (?!(?:really |just |also |do )?(?:am|are|have|can|could|love|like|hate|hear|see|know|think|believe|feel|miss|remember|enjoy|prefer|own|live|work|come|grew|bet|doubt|hope|guess|mean|wonder))\w+
  - form: remark
    pattern:
      - ^(?:i|we|you|it|there|here|this|that|these|those|such|quite|love|like|hate|your|just (?:looking|browsing|curious|asking)|(?:looking|browsing|asking)\W*$|be careful|careful|watch out|beware|good luck|best|worst)\b(?! one\b)
      - \b(?:{aux}|looks?|seems?|smells?|tastes?|sounds?|feels?)\b|\w's (?:a|an|the|\w+ed|\w+en|\w+ing)\b
      - ^(?:an? |the )?(?:very |really )?(?:nice|fine|good|great|lovely|beautiful|pretty|cool|impressive|excellent|terrible|awful|bad|stupid|ugly)\b(?!.*\bplease)
      - 真|很|太|挺|非常|好[看吃喝用香贵]|不错|厉害|是|喜欢|讨厌|觉得|^我[叫有在的]|^我.{0,4}[有没]|剩|[不没]|^.{0,4}我(?!们)|^[你您].*的|小心|当心|注意|就要|居然|竟然|原来|果然|好像|可惜|难怪|一般|总是|从来|得[要很不厉]|不好|不如|比.{1,6}[好强贵差多]|^[我你].*了\W*$|^.{2,}[^好就卖买租要]了\W*$|着\W*$

patterns:
  # A new clause starts at each of these, as well as after punctuation.
  joints:
    - (?<= )(?=(?:or (?:else|i)|but|because|since|unless|although|though|instead of|rather than|so(?= (?:i|we|please|can|could|\w+ (?:me|my|it)))) )
    - (?<= )(?=(?:and|then) (?:now )?(?:i|we|you|want|need|can|could|would|will|please|do not|tell me|how|what)\b)
    - (?<=[a-z] )(?<!but )(?<!and )(?<!so )(?<!then )(?<!how )(?<!what )(?<!when )(?<!where )(?<!why )(?<!much )(?=(?:can|could) (?:you|i) (?:please|fix|do|get|have|help)\b)
    - (?<=[a-z] )(?<!wondering )(?<!wonder )(?<!mind )(?<!what )(?<!know )(?<!see )(?<!ask )(?<!asking )(?<!me )(?=if (?!you (?:could|would|can) \w|you \w+ed\b))
    - (?<= )(?=as (?:fast|soon|quick(?:ly)?) as (?:you can|possible))
    - (?=但是|可是|不过|因为|所以)
  # Dropped from the start of a clause.
  openers:
    - (?:well|so|and|but|then|now|oh|ah|um+|uh+|hm+|hey|hi|hello|actually|just|also|right|okay|ok|alright|all right|yes|yeah|sure|fine|great|quick|quickly|first|anyway|in that case|on second thoughts?|go ahead and|go on and|i think|i guess|i suppose|i reckon|i believe|i said|because|since)\b\s+(?=\S)
    - (?:那么|那就|那(?![个把位些件只匹瓶里儿边天次])|但是|可是|不过|所以|因为|然后|哎|喂|嗯|你好)(?=.)
  # In the NPC's last line: a question to which "yes" means "do it".
  offer:
    - \b(?:shall (?:i|we)|should i|(?:want|like|need) me to|would you like|do you (?:want|need|wish)|(?:can|may) i (?:get|offer|interest|bring|pour)|care (?:for|to)|how about|ready to|will you (?:take|have|do|accept|help)|are you (?:sure|ready|in)|is (?:it|that) a deal|do we have a deal)\b|^(?:you )?(?:want|need|fancy|deal|interested|agreed|ready)\b
    - 要不要|(?:[要想需]|来[一两点个碗杯份]).*吗|[就现].*吗|怎么样|如何|好吗|行吗|成交|可好|愿意|确定
  # A question after a request that shows that the player has not yet made up their mind.
  price_question: ['\bhow much\b|\b(?:cost|price|charge)\b', '多少钱|什么价|价钱|价格|怎么卖|几[两文]']
  stock_question: ['\bwhat\b.*\b(?:you (?:have|got|sell|selling|offer|serve)|for sale|in stock|menu|on offer|available)\b|\bdo you (?:sell|stock|serve)\b', '[有卖]些?(?:什么|啥|哪些)']
  # What comes before a clause that only reports somebody's words.
  reporting: ['\b(?:said|says|say|shouted|asked|reads|told \w+)\W*$', '[说喊问]道?过?\W*$']
  # These end just before the thing that they deny or own.
  denied: ['\b(?:no|not|without|skip|hold|except|minus|never|forget|instead of|rather than|leave out)(?: (?:the|a|an|any|my|that|this|need|want|for|with|in|include|add|bother|use|make|it|be|to))* $', '(?:不|别|没|免|无需?|甭|除了)(?:着|用|要|需要|必|想|带|含|加|放|有|是|去|掉)*$']
  article: ['\b(?:the|an?|th(?:at|is)|your|my|our) $']
  owned: ['\b(?:my|our)(?: \w+)? $', '我的.?$']
  # Words that introduce a name or a message. The group is the text itself.
  name_cues:
    - '\b(?:name of|name is|name to|name will be|named|called|(?:call|name|naming|calling|rename|christen|dub) (?:it|him|her|me|them|(?:my|the|this|our) (?:new |little )?\w+)(?: to| as)?) (?!(?:for|please|now)\b)(.+?)(?= please| from now| instead|[,.!?]|$)'
    - (?:名字?[叫为是成]做?|叫做?[它他她]?|[起取改]个?名字?[叫为成]?)(?!字)(.+?)(?=[吧了好]*(?:[,.!?。]|$))
  message_cues:
    - ': *(.+)'
    - '\b(?:saying|that says|to say|to read|(?:tell|inform|let) (?:the |my )?\w+(?: know)?(?: that)?|(?:message|note|letter|word) (?:to |for )?(?:\w+ )?that) (.+)'
    - \bthe (?:words?|phrase|text|motto) (.+?)(?= (?:carved|engraved|written|etched|on|onto|into)\b|[.!?]|$)
    - '[刻写绣]上?(.+?)(?:[二两三四五几]个?字|[吧。!]|$)|(?:就说|说|内容是)(.+)'
  alternative: ['\b(?:or|and) $', '[或和、]者?$']
  # In a tool's name and description: which way the goods go.
  from_player:
    - \b(?:buy|purchase|take)s?\b.*\b(?:(?:from|off) (?:the )?(?:player|customer|travell?er|them)|(?:player|customer)'s)|\b(?:player|customer) (?:\w+ ){0,2}sells?\b|\bsells?\b.*\b(?:(?:player|customer)'s|to (?:the |this )?(?:shop|merchant|store|npc|trader|vendor|you))|\bbuy ?back\b
    - 收购|回收|(?:玩家|客人)(?:出售|卖|把.*卖)|[从向](?:玩家|客人).*[买购收]|买下(?:玩家|客人)
  to_player:
    - \bsells?\b.*\b(?:to )?(?:the )?(?:player|customer|travell?er|guest)\b|\b(?:player|customer) (?:\w+ ){0,2}(?:buy|purchase|order)s?\b
    - 卖.*给(?:玩家|客人|顾客)|[向给](?:玩家|客人|顾客).*[卖售]|(?:玩家|客人|顾客).{0,4}[买购]
  buying: ['\b(?:buy|purchase)\b', '[买购]']
  selling: ['\bsell\b', '[卖售]']
  both_ways: ['\b(?:buys? (?:or|and) sells?|sells? (?:or|and) buys?)\b', 买卖|买或卖]
  hands_over: ['^(?:get|provide|find) (?:the (?:player|customer|guest)\b(?!'')|an? (?!list|summary|report|forecast|quote|price).*\bfor the (?:player|customer|guest))|^check (?:\w+ ){0,2}(?:in|into|out)\b']
  # An amount that is not a number.
  most: ['\b(?:max|maximum|full|all the way up|fill (?:it|her|him) up)\b', '最大|最高|[开调加拉灌充]满']
  least: ['\b(?:minimum|mute|all the way down)\b', 最小|最低|静音]
  dative: [' (?:me|us) (?:with |up )?(?:an?|some|another|\d+|{number})\b']
  an_object: [' (?:the|th[ai][ts]|you|him|them) ']
  trailing: [' (?:for|on|with|over|to go)\b(?: \w+){0,3}\W*$']
  settling: ['\b(?:then|please)\W*$|^\W*(?:ok|okay|fine|all ?right)\b', '^[那就]|吧\W*$']
  planning: ['^{i} (?:will|shall|am going to|are going to) (?!.*\byou\b)']
  what_is_it: ['^what (?:is|are) (?:it|this|they|these)\W*$|\bwhat (?:it|this) is\W*$', '^这是(?:什么|啥)']
  either: ['\bor\b', 还是|或]
  # Just before a word that is a verb, or just after one.
  before_verb: ['(?:^|\b(?:to|you|please|kindly|will|shall|must|us|me|i|we|mind|just|could|can|and|am|are) )$']
  origin: ['\bfrom (?:the )?$', 从$]
  after_verb: ['\b(?:give|get|make|put|take|let us have) (?:me|us) $|\b(?:get|go|come|travel|head|passage|ride|ticket) to $']
  points_back: ['\b(?:it|them|him|her(?= (?:out|up|down|off)\b|\W*$)|one|a look|(?:this|that|these|those)(?= (?:for|up|please|now|to)\b|\W*$))\b', '它|看看\W*$|瞧瞧\W*$|[这那]个\W*$']
  taking: ['\b(?:take|have|want|need|like|get|give me|make (?:it|that))\b', 要]
  handing: ['\b(?:take|have) (?:this|these|my|it)\b|^here (?:is|are)\b', 给你]
  ordering: ['\b(?:buy|purchase|order|sell me|pour|serve|will (?:take|have))\b|^(?:an?|{number}|\d+) ', '买|卖我|来[一两二三四五个份碗杯点]']
  how_to: ['\bhow to\b', '怎[么样]']
  commanding: ['^\w+(?<!s) (?:in|on|for me|\d+|{number})\b']
  declining: ['\b(?:my|our) own\b|^leave .* (?:alone|be|as it is)\b', 自带]
  looking: ['\b(?:a look|look at|looked at|see to|check it)\b', '看看|看一[下看]|瞧瞧']
  # A request that cannot be understood without the talk before it.
  leans:
    - \b(?:it|them|one|that|those|this|same|another|more|too|as well|then|instead)\b|^\W*(?:yes|yeah|ok|okay|sure|fine|all ?right|deal|good|great)\b
    - '\b(?:\d+|{number})(?: please)?\W*$'
    - ^(?!.*东西).*[\u4e00-\u9fff]
  humble: ['在下(?![面雨雪个一])|鄙人|^弟子|晚辈|徒儿|本人|小女子|老夫|本少爷|本姑娘']
  plural: ['(?:(?!for\b|to\b|and\b|from\b)\w+ ){0,2}(?!this|his|its|us|is|as|thanks)\w*[^s\W]s\b']
  unit_stops: ['for|to|on|and|or|with|at|in|from|by|is|are']
  several: ['\b(?:some|few|several|many|lots?|more|all|bunch|plenty)\b', '几|些|[来买要]点|多']
  # Straight after a number.
  money: ['[两块](?:银|金|钱|\W*$|[押买])|g\b']
  # After a call, only these lean on the request that made it.
  again: ['\b(?:another(?: one| round)?|same again|\w+ more|too|as well)(?:,? please)?\W*$', '再来|再要|也']
