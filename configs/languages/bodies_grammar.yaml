# How a clause orders an act. Text is as tools_grammar.yaml leaves it: lower case, with contractions spelt out.
# `lead_in` and `tail` come off first, and then one of `orders` must match all that is left.
parts:
  me: (?:me|us)
  target: (?P<target>.{1,60}?)
  to: (?:(?:back|over|up|down|out|off|on|across|straight|right|all the way|round|along) )*(?:to|towards?|into|as far as)
  go: (?:go|walk|run|head|hurry|move|proceed|return|march|rush|get|get going|set off|make your way|get yourself|travel|come|step|dash|stroll)
  lead: (?:take|bring|lead|guide|walk|escort|show|get|see|accompany|run)
  steps: (?:(?:an?|a few|a couple of|some|half a|[\d.]+|\w+) (?:(?:small|big|more) )?(?:steps?|paces?|met(?:er|re)s?|yards?|feet|foot|tiles?|units?|squares?)|[\d.]+ ?m?)
  way: (?:(?:straight )?(?:forwards?|ahead)|back(?:wards?)?|(?:(?:over )?to )?(?:the |your )?(?:left|right))
  spot: (?:(?:right )?(?:here|there)|where you are|put|still|behind|in place|(?:at|in|on) this \w+)
  wo: (?:我们?|咱们?|俺)
  zhe: (?:[这那](?:里|儿|边)?|原地|此处?|此地)
  qu: (?:回到|前往|去|到|上|回|往|进)
  bu: (?:(?:{numeral}|[\d.几半])+个?小?(?:步|米|格|尺))

orders:
  - act: move
    arguments: {direction: forward, distance: 0}
    pattern:
      - '(?:wait|stay|remain|stand|stop|sit|keep|hold|hang (?:on|around|about)|stand guard|keep watch)(?: for {me})?(?: {spot})+(?: for {me})?'
      - stop|halt|freeze|wait up|wait for {me}|stay|sit tight|stand (?:by|fast|guard)|hang back|hold (?:it|up|(?:this|that|your|the) (?:position|ground|spot))|hold position
      - '(?:stop|quit|do not|no need to|(?:do not (?:need|have) to|need not)) (?:follow(?:ing)?(?: {me})?(?: around| about)?|mov(?:e|ing)(?: an? \w+| from \w+(?: spot)?)?|walking|running|go anywhere|come (?:with {me}|along|any \w+)|wander off|budge)'
      - (?:就|先)?(?:在{zhe}(?:等|待|呆|站|守|候|歇)|(?:待|呆|留|站|守|停|等)在{zhe}|原地(?:等|待命|站))(?:着|好|候|待)?{wo}?(?:回来)?(?:别动|不要动|不动)?
      - 站住|停|停下来?|停住|停步|止步|留下来?|留步|等着{wo}?|等等?{wo}|站着别动|站好
      - (?:别|不要|不用|不许|不准|甭|不必)再?老?(?:动|乱动|乱跑|走开?|跟(?:着|过来|来)?{wo}?走?)
  - act: move
    arguments: {direction: forward, distance: 0}
    alone: true
    pattern: [wait|等等|等|慢着]
  - act: move
    arguments: {direction: back}
    pattern:
      - '(?:move|step|go|walk|come|shuffle|shift|scoot|stand|get|take|edge)(?: {steps} {way}| {way}(?: by)?(?: {steps})?)'
      - 'back (?:off|up|away)(?: {steps})?|(?:move|step|stand) (?:aside|away|over)|(?:get|move|step) out of (?:the|my) way|out of (?:the|my) way|make (?:way|room)|give me (?:some )?(?:room|space)|move'
      - (?:往|向|朝)[前后左右](?:面|边|方)?(?:走|退|挪|站|靠|移|移动|来|迈|跨)?{bu}?(?<![向朝].)|退后{bu}?|后退{bu}?|前进{bu}?|[左右]移{bu}?|退{bu}|让开|让一?让|闪开|退下|靠边站?|借过|离{wo}远
  - act: follow
    pattern:
      - '(?:follow|following|tail|shadow|chase|pursue|(?:go|run|chase) after)(?: behind| after)? {target}(?: (?:to|into|around|through|out|inside|outside|down|up|back|home|closely|this way|wherever|everywhere)\b.*)?'
      - '(?:come|coming|walk|walking|go|stay|stick|travel|run|(?:come|coming|tag|tagging) along|keep up|stay close) (?:with|behind|close to|close behind|near|beside|to)(?<!go to)(?<!come to)(?<!walk to)(?<!run to)(?<!travel to) (?P<target>{me})(?: (?:to|into|on)\b.*)?'
      - '(?:accompany|join|escort) (?P<target>{me})(?: on .*)?'
      - (?:跟|随|跟随|陪)(?:着|上|紧|住|好|在)?(?P<target>{wo})(?:的?(?:后面|后边|身后|身边))?(?:一起|一块儿?|一道)?(?:来|走(?:一趟|走|一段)?|过来|去.{0,12}|出发|到.{1,12})?
      - (?:和|同|与)(?P<target>{wo})(?:一起|一块儿?|一道)(?:来|走|去.{0,12})|(?:和|同|与){wo}同行
  - act: follow
    arguments: {target: player}
    pattern:
      - '(?:come|coming|tag|tagging) along|keep up|(?:stay|keep|stick) close|(?:are )?(?:coming )?with me|follow(?: along)?|fall in(?: behind me)?|this way|on me|stay (?:by|at) my side'
      - 跟上来?|跟紧|跟着|跟好|别掉队|(?:一起|一块儿?|一道)(?:走|来|上路)|这边走
  - act: follow
    only_if_known: true
    pattern: ['(?:跟着|跟上|跟紧|跟踪|跟住|跟随|去?追上?){target}走?']
  - act: walk_to
    arguments: {target: player}
    pattern:
      - '(?:come|get|walk|step|move|run|hurry)(?: (?:back|over|right|on|up|down|a (?:bit|little)))* (?:here|closer|nearer|to me|this way|(?:stand )?(?:next to|beside|by) me)|come (?:back|over)|approach(?: me)?|over here'
      - '[走跑]?过来|回来|(?:来|到|走到|站到|上){wo}?(?:这里|这儿|这边|这|身边|跟前|旁边)来?|[走靠凑]近|靠过来'
  - act: walk_to
    pattern:
      - '{lead} {me} (?:{to} |the way to |how to get to |(?=there|home))(?:see |meet |find |visit )?{target}'
      - '(?:show {me}|lead|lead {me}) the way(?: {to})? ?(?P<target>.*)|(?:带个?路|领个?路|引路)'
      - show {me} where {target} (?:is|are|lives?)
      - (?:带|领|送|引|护送){wo}(?:过去|去|前去|{qu})(?:找|见|看看?|一趟|一下)?(?P<target>.*?)去?(?:看看|瞧瞧|逛逛)?
      - (?:带个?路|领个?路){qu}{target}
      - 把{wo}[带领送](?:到|去|回){target}去?
  - act: walk_to
    only_if_known: true
    pattern:
      - '{go} (?:{to} |(?=there)){target}'
      - (?:stand|wait|meet {me}|wait for {me}|stay|sit) (?:over )?(?:by|at|near|beside|next to|in front of|outside|in) {target}
      - (?:find|approach|visit|off to|to|back to|over to) {target}
      - (?:走|跑|站|赶|过)?(?:{qu}|向)(?:一趟|一下)?(?:找|见)?{target}(?:去|走|来|等{wo}?|等着|看看|一趟|站着)?
      - 在{target}等着?{wo}?
  - act: rotate
    arguments: {degrees: 180}
    pattern:
      - (?:turn|spin|turn yourself|turn back) (?:a?round|away)|about (?:face|turn)|(?:face|look|turn) the other way|turn your back|look (?:behind you|away)
      - '(?:turn|rotate|look|face|spin)(?: {way})?(?: by)?(?: [\w.]+(?:[ -]\w+)? ?(?:degrees?|°))?(?: {way}| (?:anti-?|counter-?)?clockwise)?(?<!turn)(?<!look)(?<!face)(?<!ahead)(?<!forward)'
      - 转过?身去?|转过去|背过身?去|掉头|回头|[往向朝]?[后左右](?:边|面)?(?:转|看)(?:.{1,5}度)?|转.{1,5}度
  - act: rotate
    only_if_known: true
    pattern:
      - (?:face|look (?:over )?(?:at|towards?)|turn (?:a?round )?(?:to face|to look at|towards?|to)) {target}
      - (?:看着|看向|望着|望向|面向|面对着?|面朝|朝向|转向|对着|盯着){target}
      - '[朝往]{target}看'
  - act: jump
    pattern:
      - '(?:jump|jumping|hop|leap|do a (?:little )?(?:jump|hop)|give {me} a (?:jump|hop))(?: (?:up|up and down|once|in the air|in place|on the spot|as high as you can|high))*'
      - (?:原地)?[跳蹦](?:起来|一?[跳蹦]|一个|[两几]下|高)?
  - act: interact
    only_if_known: true
    pattern:
      - give {target} (?:an?|another) (?:good |little |hard )?(?P<verb>\w+)
      - (?:get|have) {target} (?P<verb>\w+)
      - (?P<verb>[a-z]+) (?P<particle>up|on|off|down|out|open|shut|at|in|from) {target}
      - (?P<verb>[a-z]+) {target} (?P<particle>up|on|off|down|out|open|shut)
      - '(?P<verb>[a-z]+) {target}(?: behind (?:you|us|me))?'
      - '[把将]{target}给?(?P<verb>[\u4e00-\u9fff]{2})(?:来|去)?'
      - '[把将]{target}给?(?P<verb>[\u4e00-\u9fff])(?:上|下|起|好|掉|着)?(?:来|去)?'
      - 去?(?P<verb>[\u4e00-\u9fff]{2})(?:一下|下)?{target}
      - 去?(?P<verb>[\u4e00-\u9fff])(?:一下|下|个|一?(?P=verb))?{target}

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
  - use, operate, work, try, 用, 使用, 操作
  - ring, sound, strike, toll, 敲, 摇, 敲响, 摇响
  - knock, knock on, knock at, 敲
  - read, 读, 念
  - sit, sit on, sit in, sit down, 坐
  - examine, inspect, check, search, look in, 检查, 查看, 搜
  - drink, drink from, 喝
  - pet, stroke, pat, 摸
  - feed, 喂
  - repair, fix, mend, 修, 修理, 修好

directions:
  left: \bleft\b|(?:anti|counter)-?clockwise|左
  right: \bright\b|右
  back: \bback|[后退]
  forward: \b(?:forward|ahead)|前

patterns:
  lead_in:
    - '(?:please|kindly|just|now|quickly|maybe|perhaps|go and|go ahead and|come and|try (?:to|and)|be a \w+ and|do me a favou?r and|help me|you there|time to|how about(?: you| we)?|why do not (?:you|we)|why not|let us see you|let me see you|let us|shall we|do(?= (?:come|follow|wait|stay)))\b ?(?=.)'
    - (?:go|come) (?=stand|wait|find|open|close|shut|pull|push|light|pick|ring|sit|follow|walk)
    - '(?:can|could|would|will) (?:you|we)(?: (?:be (?:so )?\w+ (?:as|enough) to|be able to|care to|like to|possibly))? (?=.)'
    - (?:(?:would|do) you )?mind (?=\w+ing)|(?:do you )?think you (?:could|can) |any chance you (?:could|can) |i (?:was|am) (?:wondering|hoping) (?:if )?you (?:could|would|might) |(?:care|want) to (?=come|join|walk with|tag)
    - (?:i|we) (?:\w+ )?(?:want|need|would like|order|command|am asking|told) you to (?=.)|i (?:want|need|would like) to be (?=taken)
    - you (?:(?:must|should|can|may|will|could|have to|need to|had better|would better|are to) )?(?=.)
    - (?:请|麻烦|劳驾|劳烦|烦请|拜托|求|[你您]们?|能不能|可不可以|能否|可否|能|可以|愿意|快点?|赶紧|赶快|马上|立刻|现在|先|就|再|还是|帮{wo}|帮忙|替{wo}|给{wo}|为{wo}|(?:我想|我要|我希望|我需要)[让请]?[你您]|我们|咱们?|一起(?=去)|来(?=[跟带把]))(?=.)
  tail:
    - ' (?:please|pls|now|right now|right away|at once|quickly|for (?:me|us)|then|again|too|instead|will you|would you|already|any ?more|thanks|(?:for )?(?:just )?a (?:little )?(?:bit|while|moment|minute|second|sec|little)|for now|from now on|(?:until|till|while|when) .+)$'
    - (?:好吗|好不好|行吗|行不行|可以吗|怎么样|试试|看看(?<=[跳蹦下来]看看)|一下|一会儿?|片刻|一?点儿?(?<![灯把]点)|一些|[吧啊呀啦嘛哦呗了])$
  # A Chinese question asks for the deed only if it asks whether it can be done. The group is the deed.
  can_you: ['.{0,4}?(?:能|可以|愿意|肯|麻烦|(?=帮我|带我|跟我))(.+)[吗么]']
  # A second order follows.
  sequel: [' (?:and then|and|then) ', 然后]
  the_player: ['{me}|my (?:lead|steps)|{wo}(?:这里|这儿|这边|身边)?']
  points_back: ['|there|it|that|that one|this|this one|that place|the place|him|her|them|[那这](?:里|儿|边|个|个?地方)?|[它他她]']
  # In the NPC's last line. The group is what it offers to do.
  offer: ['(?:shall i|should i|(?:do you want|would you like|want|need) me to) (.+)|(?:要不要|要|需要)我(.+?)吗?\W*$']
  asks_what_happened: ['\bwhat(?: \w+){0,2} (?:happen|going on|was that|that (?:noise|sound))|\bdid you (?:just )?(?:hear|see|notice)\b|\bany(?:thing)? (?:news|new|happen)', '怎么了|怎么回事|什么事|什么(?:声|动静)|[听看][见到]了?[吗没]']
  asks_what_is_near: ['\b(?:what|who|anything|anyone|anybody)\b.*\b(?:you see|around|nearby|near|here)\b|\bwhere (?:are we|am i)\b|\blook around\b', '周围|附近|四周|看[见到得].{0,2}(?:什么|谁)|这[里儿]?是哪|我们在哪|这[里儿]有']
