# How lines are read for feelings and cues, in English and Chinese at once. `words` are regular expressions,
# matched without regard to case. `examples` catch by meaning what the words miss.

# What the player's line does. The first stance whose words match wins.
stances:
  threat:
    words: >-
      \b(i('ll|'m| will| am| should| could| shall)( going to| gonna)?|or i'll|gonna)( \w+)? ((kill|hurt|gut|stab|strangle|murder|rob|beat|punch|end|destroy|ruin|cut|bury|burn) (you|your)\b|(break|smash|slit|torch|wreck) your|burn (this|the) \w+ (down|to))
      |\bor else\b|\byou('ll| will) (regret|die|be sorry|pay for th)|\byou('re| are) (a )?dead\b|\bwatch your back\b
      |杀了你|宰了你|弄死你|打死你|揍你|砸了你|烧了你|要你的命|你等着|走着瞧|你死定了
    examples:
      - Hand over your money or I will hurt you.
      - Do as I say if you want to live.
      - It would be a shame if something happened to your family.
      - One more word and you lose your teeth.
      - 不交出来就别想活命。
  insult:
    words: >-
      \b(shut up|go to hell|get lost|screw you|fuck (you|off)|piss off|damn you|i (hate|despise|loathe) you|you (suck|stink|reek|disgust))\b
      |闭嘴|滚开|滚蛋|去死|讨厌你|恨你
    examples:
      - Nobody in this town can stand you.
      - A child could do your job better.
      - I have met goats with more brains than you.
      - What a waste of space you are.
      - This place is a dump and so is its owner.
      - 没见过你这么没用的人。
  apology:
    words: \b(i('m| am) (so |very |truly |really )?sorry (for|about what|i)|i apologi[sz]e|my apologies|forgive me)\b|^\W*(i'm )?sorry\W*$|对不起|抱歉|请原谅|我错了
    examples: [I should not have said that., That was rude of me and I take it back.]
  farewell:
    words: >-
      \b(good-?bye|bye|farewell|good ?night|see (you|ya)( later| soon| around| tomorrow)?|take care|until next time|so long)(,? \w+)?\W*$
      |\bi('d| had)? (must|should|have to|need to|better|gotta) (go|be going|be off|leave|get going)( now)?\W*$|再见|告辞|我走了|回头见|晚安|拜拜
    examples: [I will be on my way now., That is all for today.]
  praise:
    words: \b(well done|(good|great|nice|fine) (job|work)|i (really )?(love|like|admire|adore|respect|trust) (you|your))\b|我喜欢你|佩服|干得好
    examples:
      - Nobody does this better than you.
      - It is always a joy to see you.
      - This town is lucky to have you.
      - What splendid craftsmanship!
      - You have a real gift for this.
      - I brought you a present.
      - 有你在真好。
  thanks:
    words: (?<!no )(?<!no, )\b(thank you|thanks|much obliged|i('m| am) grateful|i appreciate)\b|谢谢|多谢|感谢|辛苦了
    examples: [I owe you one., That was a great help.]
  greeting:
    words: ^\W*(hello|hi|hey|hullo|greetings|howdy|hail|well met|(good )?(morning|afternoon|evening)|good day)( there| again)?(,? \w+)?\W*$|^\W*(你好|您好|早上好|下午好|晚上好|嗨)[啊呀]?\W*$
  neutral:
    examples:
      - What do you have for sale?
      - How much does this cost?
      - Can you help me with something?
      - Where can I find the inn?
      - Who is the best fighter in this town?
      - I am going to kill the wolves in the forest.
      - Tell me about your family.
      - Tell me about your work.
      - How long have you done this job?
      - What do you think of this place?
      - My brother is an idiot.
      - I hate this weather.
      - I like fresh bread.
      - Here is the money.
      - I would like to buy that.
      - Do you know anything about the murder?
      - How are you today?
      - I have to travel north tomorrow.
      - What did I just say?
      - 这个多少钱？
      - 给我讲讲这里的事。

# A judgement of the listener is praise or an insult by these words, and the other one when negated.
judgement:
  addressed: \b(you|your|you're|yours|you've|thou|thy)\b|你|您
  question: ^\W*(who|what(?! an? )|where|when|which|how (much|many|do|does|can|did)|do|does|did|can|could|would|will|have|is there|any)\b|[吗呢][？?]?$|什么|哪|多少
  negated: (\bnot|n't|\bnever|\bno|\bhardly)( \w+){0,3} $|[不没][是太很算怎么]{0,3}$
  # What comes before a word that judges somebody or something else.
  elsewhere: \b(i|i'm|my|he|he's|she|she's|they|his|her|their)\b(?!.*\byou)|\b(tell you|you know|you have any|you sell)\b(?!.*\byou)|[他她][^你您]*$
  good: >-
    \b(best|finest|greatest|wonderful|amazing|brilliant|excellent|talented|skilled|skilful|skillful|kind(?! of)|kindest|generous|clever|smart|wise|beautiful|handsome|lovely|charming|marvel+ous|magnificent|superb|splendid|fantastic|awesome|incredible|impressive|genius|masterful|a master|a legend|delightful|brave|helpful|good|great|nice)\b
    |真棒|厉害|了不起|善良|聪明|漂亮|好看|最好|真好|好人|高手|能干|出色
  bad: >-
    \b(worst|idiot\w*|stupid|fool\w*|moron\w*|imbecile|useless|worthless|pathetic|ugly|incompetent|fraud|liar|cheat|crook|coward\w*|disgusting|filthy|terrible|awful|horrible|garbage|rubbish|trash|junk|lousy|shoddy|lazy|dumb|loser|scum|bastard|bitch|asshole|oaf|hag|swine|disgrace|boring|annoying|smell)\b
    |笨|蠢|傻|废物|白痴|骗子|垃圾|混蛋|丑|恶心|没用|差劲|老东西|难喝|难吃

# Only the player could have told the NPC the answer.
asks_about_own_past: >-
  \b(remember|recall) (where|what|who|when|why|how|which)( \w+)? (i|my)\b|\b(what|who)('s| is| was| are) my (name|favou?rite|job|trade|\w+('s name| called| named))\b
  |\bwhere (do|did) i (live|come from|grow up)\b|\bwhere am i from\b|\bwhat did i (tell you|say) about\b|记得我.{0,10}(什么|哪|谁)|我(的\w{1,4})?叫什么|我(家|住)在?哪
asks_for_detail: \b(in detail|tell me (more|everything|all|the (whole |full )?(story|tale))|(the )?(whole|full) story|explain|elaborate|describe|at length|step by step)\b|详细|仔细讲|多讲|讲讲|说来听听|解释

# Kinds of expression. `labels` are names that a persona may use for one; others are matched by meaning.
emotions:
  angry:
    labels: [angry, annoyed, irritated, furious, mad, grumpy, cross, offended, hostile, stern, disgusted, 生气, 愤怒, 不耐烦]
    words: \b(how dare|get out|enough of|watch your|mind your|insolen\w+|leave (me|now|my)|be gone|none of your|won't (stand|tolerate)|insult\w*|rude)\b|放肆|出去|住口|岂有此理
    examples: [I will not be spoken to like that., You are wasting my time.]
  sad:
    labels: [sad, sorrowful, unhappy, melancholy, hurt, upset, sympathetic, gloomy, 难过, 悲伤]
    words: \b(alas|(so|very|truly) sorry|sorry (to hear|for your)|condolences|sad\w*|grie(f|v\w+)|mourn\w*|i miss|a (pity|shame)|tragic|passed away|died)\b|可惜|难过|伤心|节哀|可怜
    examples: [It still hurts to think of what we lost., That is a heavy thing to carry.]
  afraid:
    labels: [afraid, worried, scared, fearful, nervous, anxious, concerned, alarmed, frightened, uneasy, 害怕, 担心]
    words: \b(oh (dear|no)|be careful|beware|danger\w*|scar(ed|y)|frighten\w*|terrif\w+|worri\w+|nervous|allergic|please don't)\b|小心|危险|害怕|担心|糟了
    examples: [I fear something bad is going to happen., That could get us killed.]
  surprised:
    labels: [surprised, shocked, astonished, amazed, startled, 惊讶]
    words: \b(really\?|what\?|can't believe|goodness|by the gods|no way|incredible|wow)|真的吗|天哪|竟然|居然
  confused:
    labels: [confused, puzzled, curious, unsure, uncertain, thoughtful, 困惑, 好奇]
    words: \b(never heard of|don't (understand|follow)|what do you mean|not sure|can't decide|no idea)\b|听不懂|没听说过|什么意思
  happy:
    labels: [happy, pleased, cheerful, delighted, joyful, glad, excited, friendly, amused, proud, grateful, warm, smile, 高兴, 开心]
    words: \b(thank you|thanks|glad|happy|delight\w*|wonderful|lovely|splendid|pleasure|welcome|good to (see|hear)|congratulations|well done|favou?rite|i love|appreciate|proud|ha ?ha)\b|谢谢|太好了|高兴|欢迎|哈哈|真好
    examples: [That is the best news I have had all week., What a fine day this is!]

actions:
  think:
    labels: [think, thinking, ponder, consider, scratch_head, stroke_beard, 思考]
    words: \b(hm+|let me (think|see)|i wonder|can't decide|or maybe|on the other hand)\b|让我想想
  wave:
    labels: [wave, greet, bow, salute, tip_hat, 挥手]
    words: \b(hello|greetings|welcome|good (morning|day|evening|afternoon)|good-?bye|farewell|safe travels|see you)\b|你好|欢迎|再见|慢走
  shrug:
    labels: [shrug, 耸肩]
    words: \b(don't know|no idea|who knows|never heard|not sure|couldn't say|can't say)\b|不知道|不清楚|没听说
  refuse:
    labels: [shake_head, refuse, head_shake, deny, cross_arms, frown, glare, 摇头]
    words: ^\W*(no|nay|never)\b|\b(i (won't|will not|can't|cannot|refuse)|i don't|get out)\b|不行|不能|不可以
  laugh:
    labels: [laugh, chuckle, giggle, 笑]
    words: \b(ha( ?ha)*|heh+|funny|a good one)\b|哈哈
  point:
    labels: [point, gesture, show, beckon, 指路]
    words: \b(over there|(this|that) way|follow (me|the)|head (to|down|up|north|south|east|west)|(by|past|near|behind|across|on) the (\w+ )?(gate|river|square|road|bridge|hill|corner|market)|(to|on) (the|your) (left|right)|you'll find)\b|那边|往前走|跟我来
  nod:
    labels: [nod, agree, approve, thumbs_up, 点头]
    words: ^\W*(yes|aye|yeah|sure|right|indeed|of course|certainly|alright|all right|very well|agreed|done|good)\b|\b(thank you|thanks|you're welcome|i can do that)\b|好的|当然|没问题|是的
