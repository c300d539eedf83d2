# Lines said to an NPC with every act, in the scene of tests/benchmarks/acts.py. Written and labelled by a model
# before the rules that read them. A key is the act and its arguments.
en:
  follow player:
    - Follow me.
    - Come with me, Tobin.
    - Would you mind tagging along?
    - Stay close behind me.
    - Right, you're with me.
    - I need you to come along with me.
    - Walk with me a while.
    - Can you follow me to the inn?
    - Keep up, old man.
    - folow me pls
  follow cat:
    - Go after that cat!
    - Follow the cat and see where it goes.
  move forward 0:
    - Wait here.
    - Stay put until I get back.
    - Stop following me.
    - Hold this position.
    - Don't move.
    - Could you wait for me here a moment?
    - Halt!
    - You can stop now.
    - Stay where you are.
  move back:
    - Step back.
    - Back off a little.
    - Take a few steps backwards please.
  move left 3:
    - Move three paces to the left.
  move forward 2:
    - Go forward 2 metres.
  walk_to forge:
    - Take me to the forge.
    - Could you show me the way to the forge?
    - I'd like you to lead me to the forge.
    - Let's head over to the forge.
    - Where is the forge? Take me there.
    - Run to the forge and wait for me.
    - To the forge, please.
  walk_to inn:
    - Bring me to the Drowned Bell.
    - I'm tired. Walk me to the inn, would you?
    - Go to the inn.
    - Meet me at the inn.
    - I want to go to the inn. Lead the way.
  walk_to well:
    - Go stand by the well.
    - Get yourself over to the well.
  walk_to player:
    - Come here.
    - Get over here!
    - Come closer, I can't hear you.
  walk_to mabel:
    - Take me to Mabel.
    - Go and find Mabel.
  interact door open:
    - Open the door.
    - Can you get the door open for me?
    - Please open that door.
    - The door is shut. Open it.
  interact door close:
    - Shut the door behind you.
    - Would you close the door?
  interact lever pull:
    - Pull the lever!
    - Give that lever a pull.
    - Go ahead and yank the lever.
  interact lamp light:
    - Light the lamp.
    - It's dark. Could you light the lamp for me?
  rotate player:
    - Look at me.
    - Face me when I talk to you.
  rotate well:
    - Turn towards the well.
  rotate 180:
    - Turn around.
  rotate -90:
    - Turn left.
  jump:
    - Jump!
    - Can you jump for me?
    - Let's see you hop.
  none:
    - Where is the forge?
    - I followed the river.
    - Do you follow me?
    - I don't follow.
    - How far is the inn?
    - Is the door open?
    - Who opened the door?
    - Don't open the door.
    - I'll wait here.
    - I can't wait to see the forge.
    - My brother took me to the forge once.
    - If I asked, would you take me to the forge?
    - She said, follow me.
    - The cat follows me everywhere.
    - I'm going to the inn later.
    - Take me to the moon.
    - Open the window.
    - Wait, what did you say?
    - Come on. You can't be serious.
    - Don't jump to conclusions.
    - Follow your heart.
    - Tell me about the well.
    - What happens if you pull the lever?
    - Take me to the forge. No, never mind.
    - Stop talking nonsense.
    - Look at the time!
    - Stay safe.
    - Go on.
    - That lamp gives a lovely light.
    - Can you jump higher than a cat?
    - I came here from the forge.
    - You should visit the inn some day.
    - Well, well, well.
    - Stay away from the well.
    - Go to hell.
zh:
  follow player:
    - 跟我来。
    - 跟着我走。
    - 你跟我一起去吧。
    - 能陪我走一趟吗？
    - 跟紧点。
    - 随我来。
    - 婆婆，请跟在我后面。
    - 咱们一块儿走吧。
  follow cat:
    - 跟着那只花猫。
    - 快去追花猫！
  move forward 0:
    - 在这儿等着。
    - 别跟着我了。
    - 站住！
    - 你留在原地。
    - 别动。
    - 在这里等我一下。
    - 停下。
    - 你先待在这儿，我马上回来。
  move back:
    - 退后。
    - 往后退一点。
  move left 3:
    - 向左走三步。
  move forward 2:
    - 往前走两米。
  walk_to forge:
    - 带我去铁匠铺。
    - 能领我到铁匠铺吗？
    - 我们去铁匠铺吧。
    - 铁匠铺在哪？带我过去。
    - 麻烦你带个路，我要去铁匠铺。
  walk_to inn:
    - 去客栈。
    - 送我回客栈吧。
    - 你到客栈等我。
  walk_to well:
    - 走到水井旁边去。
    - 你去水井那边。
  walk_to player:
    - 过来。
    - 到我这儿来。
    - 走近一点。
  interact door open:
    - 开门。
    - 把木门打开。
    - 帮我开一下门好吗？
  interact door close:
    - 把门关上。
    - 请关门。
  interact lever pull:
    - 拉一下拉杆。
    - 把拉杆扳下来。
  interact lamp light:
    - 把油灯点上。
    - 点灯吧。
  rotate player:
    - 看着我。
  rotate well:
    - 面向水井。
  rotate 180:
    - 转过身去。
  rotate -90:
    - 向左转。
  jump:
    - 跳一下。
    - 你跳起来试试。
  none:
    - 铁匠铺在哪里？
    - 我是跟着河走过来的。
    - 门开着吗？
    - 别开门。
    - 我在这儿等你。
    - 昨天他带我去了铁匠铺。
    - 客栈远不远？
    - 如果我迷路了，带我去客栈。
    - 带我去月亮上。
    - 跟我说说这个镇子。
    - 我跟我哥一起来的。
    - 等等，你说什么？
    - 谁把门打开了？
    - 我明天去铁匠铺。
    - 吓我一跳。
    - 你去过客栈吗？
    - 带我去客栈。算了。
    - 这只花猫总跟着我。
    - 开个玩笑。
    - 过来人都这么说。
    - 油灯真亮。
    - 去你的。
