# As acts_first.yaml, but written after the rules, to be unlike them. The rules have since been fixed on its misses.
en:
  follow player:
    - Come on, let's go, stick with me.
    - I'd feel safer if you came with me.
    - You're coming with me.
    - Tobin follow me
    - Why don't you join me for a stroll?
    - Get behind me and stay there.
    - I could use some company, come along.
    - Let's go together.
    - Follow me if you want to live!
    - Trail along behind me, would you?
    - Keep following me.
    - Don't leave my side.
  move forward 0:
    - Hang on here for a sec.
    - Stay here, I'll be back later.
    - That's far enough.
    - You stay. I'll go on alone.
    - Stop right there!
    - Remain here and keep watch.
    - I need you to stop walking.
    - Not another step.
    - Guard this spot.
    - Park yourself here.
    - Wait outside.
  move back:
    - You're too close, back up.
    - Give me some space.
    - Could you scoot back a bit?
  move right:
    - Shift over to the right.
  walk_to forge:
    - Can you get me to the forge?
    - I need to get to the forge, can you take me?
    - Lead on to the forge.
    - Would you be so kind as to escort me to the forge?
    - Show me the forge.
    - Let's go see the forge.
    - Help me find the forge.
    - take me 2 the forge
    - Mind walking me over to the forge?
    - Off you go to the forge.
    - Could you guide us towards the smithy?
  walk_to inn:
    - Take me back to the inn, my feet hurt.
    - I'm lost, please bring me to the inn.
    - Head for the inn.
    - How about we go to the Drowned Bell?
    - Go wait at the inn.
  walk_to well:
    - Go check on the well.
    - Walk up to the well.
  walk_to player:
    - Come over here a minute.
    - Get back here!
    - Would you step over here?
  walk_to mabel:
    - Go talk to Mabel.
    - Introduce me to Mabel, lead the way.
  interact door open:
    - Get that door open!
    - Would you mind opening the door?
    - I can't open the door, can you do it?
    - Door. Open it.
    - Open up!
    - I need that door opened.
  interact door close:
    - Close the door, it's freezing.
    - Push the door shut.
  interact lever pull:
    - Try the lever.
    - Would you pull that lever for me?
    - Throw the lever now!
  interact lamp light:
    - Turn the lamp on.
    - Get the lamp lit.
  rotate player:
    - Turn and face me.
    - Eyes on me.
    - Look over here.
  rotate cat:
    - Look at the cat!
  rotate 90:
    - Turn to your right.
  jump:
    - Jump up and down.
    - Show me a jump.
  none:
    - You follow me?
    - Stop, thief!
    - Stop it, you're making me blush.
    - Come on, tell me.
    - Can you take me seriously?
    - I'll follow you.
    - Follow me on this, the mayor is lying.
    - Will you go to the inn tonight?
    - Would you follow a stranger?
    - Do you ever go to the forge?
    - You can open the door from inside, right?
    - You go to the inn a lot.
    - Show me your wares.
    - Take me for a fool, do you?
    - Find the cat funny?
    - Look at you, all dressed up.
    - Wait for it...
    - Come here often?
    - Open your eyes.
    - Light travels fast.
    - Should I open the door?
    - To the forge I went, and back.
    - Hold on, I'm thinking.
    - Go easy on the cat.
    - Keep up the good work.
    - Stay a while and listen.
    - Move on, it's in the past.
    - Get to the point.
    - Tell me how to get to the forge.
    - Can the door be opened?
    - Bring me an ale.
    - Walk me through it.
    - Take it from me, the inn is awful.
    - See me as a friend.
    - Show me what you can do.
zh:
  follow player:
    - 走，跟我去个地方。
    - 你就跟着我吧。
    - 林婆婆跟我走一趟。
    - 陪我逛逛。
    - 别落下，跟上。
    - 愿意跟我一起上路吗？
    - 我需要你跟我来一下。
    - 走吧，一起。
    - 继续跟着我。
  move forward 0:
    - 你在这里等我回来。
    - 不用再跟了。
    - 先停一停。
    - 就送到这儿吧。
    - 待着别动。
    - 你守在这里。
    - 在这等会儿。
    - 别走了。
    - 稍等我一下。
  move back:
    - 你离我远点。
    - 往后站站。
  walk_to forge:
    - 我想去铁匠铺，你能带我去吗？
    - 劳驾带我到铁匠铺走一趟。
    - 领我去一下铁匠铺。
    - 可以带我去铁匠铺看看吗
    - 咱们上铁匠铺去。
    - 铁匠铺怎么走？你带路吧。
    - 快带我去找铁匠。
  walk_to inn:
    - 天黑了，带我回客栈。
    - 你先回客栈去。
    - 去客栈门口等我。
  walk_to well:
    - 去水井那儿看看。
  walk_to player:
    - 你过来一下。
    - 快到我身边来。
    - 来我这边。
  interact door open:
    - 能把门开一下吗？
    - 快开门！
    - 门关着，帮我打开。
    - 给我把那扇门推开。
    - 开开门吧。
  interact door close:
    - 风大，把门带上。
    - 随手关门。
  interact lever pull:
    - 去拉那个拉杆。
    - 拉杆拉一下。
  interact lamp light:
    - 太暗了，点个灯。
    - 把灯点亮。
  rotate player:
    - 转过来看着我。
    - 看我。
  rotate 90:
    - 往右转。
  jump:
    - 跳两下给我看看。
  none:
    - 你跟我说实话。
    - 你能跟我讲讲客栈吗？
    - 你常去铁匠铺吗？
    - 你会开门吗？
    - 去客栈要多久？
    - 我跟着你。
    - 门是谁开的？
    - 别带我去客栈。
    - 你跟我一样。
    - 等我有钱了再说。
    - 到铁匠铺有多远？
    - 停电了。
    - 看我的！
    - 送我一碗茶吧。
    - 带我的信给他。
    - 回头见。
    - 你去客栈了？
    - 去年客栈着火了。
    - 上次客栈的饭不错。
    - 别动气。
    - 开门见山地说吧。
    - 我们去过铁匠铺。
    - 点灯的人是谁？
