# As acts_first.yaml, but written after the rules were finished, and the figures in docs/bodies.md are from its first run.
en:
  follow player:
    - follow me tobin
    - Come with me, I have something to show you.
    - Alright old man, come along now.
    - Would you like to come with me?
    - I want you to follow me everywhere.
    - Stay with me.
    - Let's move, stay on my heels.
    - Can you escort me?
    - You'd better stick close.
    - ok follow me again
    - Join my party.
    - Come on, this way!
  follow cat:
    - Tail that cat.
    - Keep after the cat, don't lose it.
  move forward 0:
    - wait here pls
    - Stay right where you are.
    - Stop!
    - Don't follow me anymore.
    - Hold here.
    - I'll be right back, stay put.
    - Can you just stand there for a minute?
    - Quit following me around.
    - Do not move a muscle.
    - Take a break here.
  move back:
    - Back up!
    - Please step aside, you're in the doorway.
    - Move it!
  move forward 5:
    - Walk five steps forward.
  walk_to forge:
    - Please take me to the forge.
    - can u lead me to the forge
    - I'd like to see the forge, lead the way.
    - Go to the forge.
    - Guide me to the forge, my sword needs mending.
    - We should go to the forge.
    - Bring us over to the smithy.
    - Time to head to the forge.
    - I'd love it if you showed me to the forge.
  walk_to inn:
    - Show me where the inn is.
    - Take me to the tavern.
    - Let's get back to the inn.
    - Run ahead to the inn and get us a room.
    - I need a bed. Take me to the Drowned Bell.
  walk_to well:
    - Walk over to that well.
    - Meet me by the well.
  walk_to player:
    - Come here, Tobin.
    - Come back!
    - Hey, over here!
  walk_to mabel:
    - Take me to see Mabel.
    - Go over to Mabel.
  interact door open:
    - Open this door.
    - open door
    - Could you open the wooden door, please?
    - My hands are full, get the door.
  interact door close:
    - Shut that door!
    - Please close the door when you're done.
  interact lever pull:
    - Pull that lever over there.
    - Use the lever.
    - On three, pull the lever.
  interact lamp light:
    - Would you light the oil lamp?
    - Light that lamp, I can't see a thing.
  rotate player:
    - Look at me when I'm speaking.
  rotate door:
    - Face the door.
  rotate 180:
    - Turn around, I need to change.
  rotate -90:
    - Look to your left.
  jump:
    - Go on, jump.
    - Can you do a jump?
  none:
    - How do I get to the inn?
    - Is the forge far from here?
    - Why are you following me?
    - I think someone is following me.
    - Did you open the door?
    - The door won't open.
    - What does the lever do?
    - I waited here all morning.
    - Nice lamp.
    - Have you been to the forge today?
    - I'm heading to the inn, see you.
    - Mabel took me to the well.
    - Never pull that lever.
    - Come now, don't be shy.
    - Take care.
    - Stop lying to me.
    - Bear with me.
    - Wait a minute, that's not what you said.
    - Let me open the door.
    - Can I follow you?
    - Should we go to the forge or the inn?
    - Tell Mabel to come here.
    - Get lost.
    - Talk to me.
    - Go ahead, I'm listening.
    - Look, I'm sorry.
    - Turn it down a notch.
    - Would you ever leave this town?
    - Is that your cat?
    - You can stay at the inn for six gold?
    - Take me on as an apprentice.
    - Jumping is bad for your knee.
    - Show me some respect.
    - Thanks for taking me to the forge.
zh:
  follow player:
    - 婆婆，跟我来一下。
    - 跟我走吧，我带你去个好地方。
    - 你跟着我，别走丢了。
    - 快跟上我！
    - 和我一起走好吗？
    - 请随我走一趟。
    - 你陪我去趟河边吧。
    - 从现在起跟着我。
  follow cat:
    - 跟上那只猫。
  move forward 0:
    - 你在这儿等我。
    - 别再跟着我了。
    - 站在这里别动。
    - 快停下！
    - 你就留在这儿吧。
    - 原地等待。
    - 不要跟过来。
    - 你先在这儿歇着。
  move back:
    - 退后一点！
    - 麻烦让一下。
  move right 2:
    - 往右走两步。
  walk_to forge:
    - 请带我去铁匠铺。
    - 能带我去一趟铁匠铺吗？
    - 我的剑坏了，带我去铁匠铺吧。
    - 你去铁匠铺一趟。
    - 走，去铁匠铺。
    - 给我带路去铁匠铺。
  walk_to inn:
    - 带我去沉钟客栈。
    - 我们回客栈吧。
    - 我想找个地方住，领我去旅店。
  walk_to well:
    - 到水井那里去。
  walk_to player:
    - 快过来！
    - 婆婆你来一下。
  interact door open:
    - 请把门打开。
    - 帮忙开个门。
    - 麻烦你打开那扇木门。
  interact door close:
    - 把门关好。
    - 关上门。
  interact lever pull:
    - 把那个拉杆拉下来。
    - 扳动拉杆。
  interact lamp light:
    - 帮我把油灯点着。
  rotate player:
    - 你看着我的眼睛。
  rotate 180:
    - 向后转！
  jump:
    - 你能跳一下吗？
  none:
    - 客栈怎么走？
    - 铁匠铺几点开门？
    - 你为什么跟着我？
    - 我刚从客栈过来。
    - 这门打不开。
    - 拉杆是干什么用的？
    - 我等了你半天。
    - 你去不去客栈？
    - 千万别拉那个拉杆。
    - 我可以跟着你吗？
    - 跟我聊聊天吧。
    - 来一碗姜茶。
    - 我先走了。
    - 让我想想。
    - 那只猫会跳吗？
    - 谢谢你带我来客栈。
    - 我来开门。
    - 水井里有水吗？
    - 别跟我开玩笑。
    - 他让我在这里等。
    - 回客栈的路真难走。
    - 你说下去。
