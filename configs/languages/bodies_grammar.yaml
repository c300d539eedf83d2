# How a clause orders an act. Text is as tools_grammar.yaml leaves it: lower case, with contractions spelt out.
# `lead_in` and `tail` come off first, and then one of `orders` must match all that is left.
parts:
  me: (?:me|us)
  target: (?P<target>.{1,60}?)
  to: (?:(?:back|over|up|down|out|off|on|across|straight|right|all the way|round|along) )*(?:to|2|towards?|into|inside|as far as)
  go: (?:go|walk|run|head|hurry|move|proceed|return|march|rush|get|get going|set off|set out|make your way|get yourself|take yourself|travel|come|step|dash|stroll|wander|sprint|jog|race|nip|pop|lead|off you go|off we go|continue|carry on|press on|report)
  lead: (?:take|bring|lead|guide|walk|escort|show|get|see|accompany|run|steer|march|help)
  steps: '(?:(?:an?|a few|a couple of|some|half a|[\d.]+|\w+) (?:(?:small|big|more) )?(?:steps?|paces?|met(?:er|re)s?|yards?|feet|foot|tiles?|units?|squares?)|[\d.]+ ?m?)'
  way: (?:(?:straight )?(?:forwards?|ahead)|back(?:wards?)?|(?:(?:over )?to )?(?:the |your )?(?:left|right))
  spot: (?:(?:right |over |out |back )?(?:here|there)|(?:right |exactly )?where you (?:are|stand)|put|still|behind|back|outside|inside|in place|(?:at|in|on) (?:this|that|your) (?:spot|place|position|post))
  if_you: if you (?:want|like|wish|dare|value)
  wo: (?:我们?|咱们?|俺)
  zhe: (?:[这那](?:里|儿|边)?|原地|原处|此处?|此地|外面|外边|门口|门外)
  qu: (?:回到|前往|去|到|上|回|往|进)
  bu: (?:(?:{numeral}|[\d.几半])+个?小?(?:步|米|格|尺))
  linger: (?:[等待呆站守候歇停留]|等候|等待|待命|休息)(?:一?[等待站歇停]|着|好|住|会儿?)?

orders:
  - act: move
    arguments: {direction: forward, distance: 0}
    pattern:
      - '(?:wait|stay|remain|stand|stop|sit|keep|hold|rest|camp|hang (?:on|around|about|out)|stand guard|keep watch|(?:park|plant|station) yourself)(?: for {me})?(?: {spot})+(?: for {me})?(?<!stand back)'
      - stop|halt|freeze|wait up|wait for {me}|stay|sit tight|stand (?:by|fast|guard)|keep watch|hang back|(?:hold|guard|keep) (?:this|that|your|the) (?:position|ground|spot|post|place)|hold (?:it|up|position|it right there)
      - (?:that is )?far enough|not (?:another|one more|a) step|(?:go |come )?no (?:further|farther|closer)
      - '(?:stop|quit|cease|do not|no more|no need to|(?:do not (?:need|have) to|need not)) (?:(?:follow|tail|trail|chase)(?:ing)?(?: {me})?(?: around| about)?|mov(?:e|ing)(?: an? \w+| from \w+(?: spot)?)?|walking|running|go anywhere|(?:go|come) any \w+|come (?:with {me}|along)|(?:wander|run|walk) (?:off|away)|budge|leave)'
      - (?:(?:在{zhe}|原地)稍?{linger}|[待呆留站守停等歇]在{zhe}|稍?等等?(?={wo})|[等待呆站]着|稍等|稍候){wo}?(?:回来)?(?:别动|不要动|不动|别走)?
      - 站住|停|停一?停|停下来?|停住|停步|止步|留下来?|留步|站好|[送走跟]?到{zhe}(?:为止|就行|就好)|送到{zhe}
      - (?:别|不要|不用|不许|不准|甭|不必)再?[老总]?(?:动|乱动|乱跑|乱走|走开?|离开|往前走|跟(?:着|过来|来)?{wo}?走?)
  - act: move
    arguments: {direction: forward, distance: 0}
    alone: true
    pattern: [wait|等等|等|慢着]
  - act: move
    arguments: {direction: back}
    pattern:
      - '(?:move|step|go|walk|shuffle|shift|scoot|stand|get|take|edge|come(?! back))(?: {steps} {way}| {way}(?: by)?(?: {steps})?)(?<!go ahead)'
      - '{steps} {way}|back (?:off|up|away)(?: {steps})?|(?:move|step|stand|shift|scoot|budge) (?:aside|away|over)|(?:(?:get|move|step) )?out of (?:the|my) way|make (?:way|room)|give me (?:some )?(?:room|space)|get away from me|move'
      - (?:往|向|朝)[前后左右](?:面|边|方)?(?:(?:[走退挪站靠移来迈跨]|移动){1,2}{bu}?|{bu})|往[前后左右]边?|(?:退后|后退|前进|[左右]移){bu}?|退{bu}|让开|让一?让|闪开|退下|靠边站?|借过|离{wo}远|别挡[路道]
  - act: follow
    only_if_known: true
    pattern:
      - '(?:follow|tail|trail|shadow|chase|pursue|(?:go|run|chase) after)(?: along)?(?: behind| after)? {target}(?: (?:to|into|around|through|out|inside|outside|down|up|back|home|closely|this way|wherever|everywhere)\b.*)?'
      - '(?:come|walk|go|stay|stick|keep|travel|run|ride|tag|get(?= behind)|fall in)(?: along| up| close| right| on)? (?:with|behind|close to|near|beside|next to|after) (?P<target>{me})(?: (?:to|into)\b.*| on (?:my|this|our|an?) (?:way|journey|trip|quest|walk|\w+s))?'
      - '(?:accompany|join|escort) (?P<target>{me})(?: on .*)?'
      - (?:跟|随|跟随|陪)(?:着|上|紧|住|好|在)?(?P<target>{wo})(?:的?(?:后面|后边|身后|身边|左右))?(?:一起|一块儿?|一道)?(?:来|走(?:一趟|一?走|一段)?|过来|去.{0,12}|出发|上路|同行|出去|进去|回去|到.{1,12}|(?:四处|到处|随便)?(?:逛逛|转转|散散?步))?
      - (?:跟着|跟上|跟紧|跟踪|跟住|跟随|去?追上?){target}走?
      - (?:和|同|与)(?P<target>{wo})(?:一起|一块儿?|一道)?(?:来|走|上路|同行|去.{0,12})
  - act: follow
    arguments: {target: player}
    pattern:
      - '(?:come|tag) along|keep up|(?:stay|keep|stick) (?:close|together)|(?:go|travel|walk) together|with me|follow(?: along)?|fall in|this way|on me|(?:stay|keep|walk) (?:by|at) my side|do not (?:leave my side|fall behind|lag behind)|keep me company'
      - 跟上来?|跟紧|跟着|跟好|跟过来|别(?:掉队|落下|跟丢)|(?:一起|一块儿?|一道)(?:走|来|去|上路|出发)?|这边走
  - act: walk_to
    arguments: {target: player}
    pattern:
      - '(?:come|get|walk|step|move|run|hurry)(?: (?:back|over|right|on|up|down|a (?:bit|little)))* (?:here|closer|nearer|to me|this way|(?:stand )?(?:next to|beside|by) me)|come (?:back|over)|approach(?: me)?|over here'
      - '[走跑]?过来|回来|(?:来|到|走到|站到|上|回到?){wo}?(?:这里|这儿|这边|这|身边|跟前|旁边|面前)来?|[走靠凑]近|靠过来'
  - act: walk_to
    only_if_known: true
    pattern: ['(?:带|领){wo}(?:参观|看看|逛逛){target}', 'show {me} {target}(?<! it)(?<! that)(?<! this)', '(?:take|bring|lead|guide|escort|show) {me}(?P<target>)', 'lead on(?P<target>)']
  - act: walk_to
    pattern:
      - '{lead} {me} (?:{to} |the way to |how to get to |get to |(?=there|home))(?:see |meet |find |visit )?{target}'
      - '(?:show {me}|lead|lead {me}) the way(?: {to})? ?(?P<target>.*)'
      - show {me} where {target} (?:is|are|lives?)
      - (?:带|领|送|引|护送){wo}(?:过去|前去|回去|{qu})(?:找|见|看看?|一趟|一下)?(?P<target>.*)
      - (?:前面|前头)?(?:带个?路|领个?路|引路)(?:{qu}(?=.))?(?P<target>.*)
      - 把{wo}[带领送](?:到|去|回){target}
  - act: rotate
    arguments: {degrees: 180}
    pattern:
      - (?:turn|spin|turn yourself|turn back) (?:a?round|away)|about (?:face|turn)|(?:face|look|turn) the other way|turn your back|look (?:behind you|away)
      - '(?:turn|rotate|look|face|spin)(?: {way})?(?: by)?(?: [\w.]+(?:[ -]\w+)? ?(?:degrees?|°))?(?: {way}| (?:anti-?|counter-?)?clockwise)?(?<!turn)(?<!look)(?<!face)(?<!ahead)(?<!forward)'
      - 转[过个]?身去?|转过去|背过身?去|掉头|回头|[往向朝]?[后左右](?:边|面)?(?:转|看)(?:.{1,5}度)?|转.{1,5}度
  - act: rotate
    arguments: {target: player}
    pattern: ['(?:look|turn) (?:over here|this way|my way)|转过[身头]?来(?:(?:看着?|面对|对着){wo})?|看(?:{wo}?这边|过来)']
  - act: rotate
    only_if_known: true
    pattern:
      - (?:face|eyes on|look (?:over )?(?:at|towards?)|turn (?:a?round )?(?:to face|to look at|towards?|to)) {target}
      - (?:转身|回头|扭头)?(?:看着?|看向|望着|望向|面向|面对着?|面朝|朝向|转向|对着|盯着){target}
      - '[朝往]{target}看'
  - act: jump
    pattern:
      - '(?:jump|hop|leap|(?:do|(?:give|show) {me}) an? (?:\w+ )?(?:jump|hop|leap))(?: (?:up|up and down|once|twice|in the air|in place|on the spot|as high as you can|high|higher))*'
      - (?:原地)?[跳蹦](?:起来|一?[跳蹦]|一个|[一两几]下|高)?
  - act: interact
    only_if_known: true
    pattern:
      - give {target} (?:an?|another) (?:good |little |hard )?(?P<verb>\w+)
      - (?:get|have|(?:i|we) (?:need|want)) {target} (?P<verb>\w+)
      - '(?P<verb>[a-z]+) (?P<particle>up|on|off|down|out|open|shut|at|in|from)(?: {target})?'
      - (?P<verb>[a-z]+) {target} (?P<particle>up|on|off|down|out|open|shut)
      - (?P<verb>[a-z]+) {target}
      - '[把将]?{target}给?(?P<verb>[\u4e00-\u9fff]{2})(?:来|去)?'
      - '[把将]?{target}给?(?P<verb>[\u4e00-\u9fff])(?:上|下|起|好|掉)?(?:来|去)?'
      - 去?(?P<verb>[\u4e00-\u9fff]{2})(?:一下|下)?(?P<target>.*)
      - 去?(?P<verb>[\u4e00-\u9fff])(?:一下|下|个|一?(?P=verb))?{target}
  - act: walk_to
    only_if_known: true
    pattern:
      - '{go} (?:{to} |(?=there)|(?<=head )for |(?:and )?(?:see|visit|find|meet|check on|check out|look at|look for|talk to|speak (?:to|with)) ){target}'
      - (?:stand|wait|meet {me}|wait for {me}|stay|sit) (?:over )?(?:by|at|near|beside|next to|in front of|outside|in) {target}
      - (?:find|approach|visit|make for|check on|off to|to|back to|over to|on to|onwards? to) {target}
      - (?:走|跑|站|赶|过)?(?:{qu}|向)(?:一趟|一下)?(?:找|见|看看?)?{target}
      - 在{target}(?<=[等着我们])

# Each line is words for one interaction.
verbs:
  - open, open up, push open, pull open, swing open, 开, 打开, 开开, 推开, 开启, 拉开, 掀开
  - close, shut, close up, push shut, pull shut, 关, 关上, 关闭, 关好, 合上, 带上
  - lock, lock up, bolt, bar, 锁, 锁上, 锁好
  - unlock, unbolt, unbar, 解锁, 解开
  - pull, yank, tug, throw, flip, pull down, pull on, 拉, 扳, 拽, 拉动, 扳动, 拉下, 扳下
  - push, press, shove, hit, 推, 按, 摁, 推动, 按下
  - light, light up, lit, ignite, kindle, turn on, switch on, activate, start, 点, 点亮, 点燃, 点上, 点着, 开, 打开, 启动
  - extinguish, douse, snuff, put out, blow out, turn off, switch off, deactivate, 灭, 熄, 熄灭, 吹灭, 关, 关掉
  - take, pick up, grab, lift, collect, fetch, 拿, 捡, 拾, 取, 拿起, 捡起
  - ring, sound, strike, toll, 敲, 摇, 敲响, 摇响
  - knock, knock on, knock at, 敲
  - read, 读, 念
  - sit, sit on, sit in, sit down, 坐
  - examine, inspect, check, search, look in, 检查, 查看, 搜
  - drink, drink from, 喝
  - pet, stroke, pat, 摸
  - feed, 喂
  - repair, fix, mend, 修, 修理, 修好

# The verbs of `orders` that may come inflected, each with its irregular forms.
plain_verbs: >-
  come came, go going went, take took, lead led, bring brought, stand stood, follow, walk, wait, stay, stop, tag, join, show, guide,
  escort, accompany, move, step, turn, look, jump, stick stuck, head

directions:
  left: \bleft\b|(?:anti|counter)-?clockwise|左
  right: \bright\b|右
  back: \bback|[后退]
  forward: \b(?:forward|ahead)|前

patterns:
  lead_in:
    - '(?:please|kindly|just|now|quickly|maybe|perhaps|go and|go ahead and|come and|come on|try (?:to|and)|be a \w+ and|do me a favou?r and|help me(?= find| open| pull| push)|you there|time to|how about(?: you| we)?|why do not (?:you|we)|why not|let us see you|let me see you|let us|shall we|make sure (?:you|to)|do(?= (?:come|follow|wait|stay))) (?=.)'
    - (?:go|come) (?=(?:stand|wait|open|close|shut|pull|push|light|pick|ring|sit|follow|walk)\b)|(?:keep|keep on|start|continue|carry on) (?=\w+ing\b)
    - '(?:can|could|would|will) (?:you|we)(?: (?:be (?:so )?\w+ (?:as|enough) to|be able to|be willing to|care to|like to|possibly))? (?=.)'
    - (?:(?:would|do) you )?mind (?=\w+ing)|(?:do you )?think you (?:could|can) |any chance you (?:could|can) |i (?:was|am) (?:wondering|hoping) (?:if )?you (?:could|would|might) |(?:care|(?:do you )?want) to (?=come|join|walk with|tag)|i would (?:\w+ ){1,3}if you (?:could |would )?
    - (?:i|we) (?:\w+ )?(?:want|need|would like|order|command|am asking|told) you to (?=.)
    - you (?:must|should|can|may|will|could|have to|need to|had better|would better|are to|are(?= coming| staying| with me)) (?=.)|you (?=(?:stay|wait|stand|come|stop)\b)
    - (?:请|麻烦|劳驾|劳烦|烦请|拜托|求|[你您]们?|能不能|可不可以|能否|可否|能|可以|愿意|快点?|赶紧|赶快|马上|立刻|现在|先|就|再|还是|继续|一直|随手|顺便|顺手|乖乖|帮{wo}|帮忙|替{wo}|给{wo}|为{wo}|(?:我想|我要|我希望|我需要)[让请]?[你您]|我们|咱们?|一起(?=去.)|来(?=[跟带把])|走(?=[跟带]))(?=.)
  tail:
    - ' (?:please|pls|now|right now|right away|at once|immediately|quickly|for (?:me|us)|then|again|too|instead|first|will you|would you|already|any ?more|thanks|(?:for )?(?:just )?a (?:little )?(?:bit|while|moment|minute|second|sec|little)|for an? (?:walk|stroll|change)|for now|from now on|(?:until|till|while|when|before) .+|{if_you}.*)$'
    - (?:好吗|好不好|行吗|行不行|可以吗|怎么样|试试|给{wo}看看?|(?<=[跳蹦下来])看看|一下|一会儿?|片刻|(?<![灯把])一?点儿?|一些|[吧啊呀啦嘛哦呗]|(?<=[动走跟我跑开])了)$
  # What may stand before and after a thing's name. With anything more, the clause is about something else.
  before_name: ['(?:(?:the|an?|th[ai][ts]|those|these|your|my|our) )?(?:[a-z]+ )?', '[那这]?一?[个扇只盏根口间家位座]?(?:.{1,3}的)?']
  after_name:
    - '(?: (?:over there|there|here|with {me}|behind (?:you|{me})|(?:by|near|on|at|in) the \w+|(?:to|so) (?:buy|get|see|meet|rest|sleep|find|have|ask|fetch|i|we)\b.*|for (?:an?|some) .+))?'
    - (?:的?(?:[那这][里儿边]?|旁边?|边上?|附近|门口|跟前|前面?|里面?))?(?:走?一趟|去|走|来)?(?:等着?{wo}?|看看|瞧瞧|逛逛|转转|站着|[买找拿休].{1,6})?
  # A Chinese question asks for the deed only if it asks whether it can be done. The group is the deed.
  can_you: ['.{0,4}?(?:能|可以|愿意|肯|麻烦|(?=帮我|带我|跟我))(.+?)(?:好|行|可以)?[吗么]']
  # A condition that is the NPC's to meet, and a time that ends an order and does not put it off.
  up_to_you: ['{if_you}']
  until: ['^\w+ (?:\w+ )?(?:until|till) ']
  # A second order follows.
  sequel: [' (?:and then|and|then) ', 然后]
  the_player: ['{me}|my (?:lead|steps)|{wo}(?:这里|这儿|这边|身边)?']
  points_back: ['|there|it|that|that one|this|this one|that place|the place|him|her|them|[那这](?:里|儿|边|个|个?地方)?|[它他她]']
  # These mean a thing's interaction if it has only one.
  any_use: ['use|operate|work|try|activate|用|使用|操作']
  # In the NPC's last line. The group is what it offers to do.
  offer: ['(?:shall i|should i|(?:do you want|would you like|want|need) me to) (.+)|(?:要不要|要|需要)我(.+?)吗?\W*$']
  asks_state: ['(?:is|are) {target} (?:still )?\w+(?: or \w+)?(?: yet| now)?\?', '(?P<thing>.{1,12}?)还?.[着了][吗没]\??']
  asks_what_happened: ['\bwhat(?: \w+){0,2} (?:happen|going on|was that|that (?:noise|sound))|\bdid you (?:just )?(?:hear|see|notice)\b|\bany(?:thing)? (?:news|new|happen)', '怎么了|怎么回事|什么事|什么(?:声|动静)|[听看][见到]了?[吗没]']
  asks_what_is_near: ['\b(?:what|who|anything|anyone|anybody)\b.*\b(?:you see|around|nearby|near|here)\b|\bwhere (?:are we|am i)\b|\blook around\b', '周围|附近|四周|看[见到得].{0,2}(?:什么|谁)|这[里儿]?是哪|我们在哪|这[里儿]有']
