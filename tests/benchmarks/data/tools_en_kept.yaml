# Model-written and model-labelled, and kept aside from tuning. The format is that of tools_en_tuning.yaml.
- name: Vex
  title: street doctor and fixer
  tools:
    - name: install_implant
      description: Surgically fit a piece of cyberware.
      parameters:
        properties: {implant: {enum: [optic_scanner, reflex_booster, dermal_armor]}, anesthetic: {type: boolean}}
        required: [implant]
    - name: buy_ammo
      description: Sell ammunition to the player.
      parameters:
        properties: {kind: {enum: [pistol, shotgun, rifle]}, boxes: {type: integer, minimum: 1, maximum: 25}}
        required: [kind, boxes]
    - name: forge_id
      description: Make a fake identity card under a given name.
      parameters: {properties: {alias: {type: string}}, required: [alias]}
    - {name: clear_bounty, description: Wipe the player's police record.}
  calls:
    - [Put the reflex booster in me., install_implant, {implant: reflex_booster}]
    - ["I'm ready for the dermal armor. Skip the anesthetic.", install_implant, {implant: dermal_armor, anesthetic: false}]
    - ["Hook me up with that optic scanner, with anesthetic please", install_implant, {implant: optic_scanner, anesthetic: true}]
    - [Twelve boxes of shotgun shells., buy_ammo, {kind: shotgun, boxes: 12}]
    - ["Running low. Toss me 3 boxes for the rifle.", buy_ammo, {kind: rifle, boxes: 3}]
    - ["lemme get a box of pistol rounds", buy_ammo, {kind: pistol, boxes: 1}]
    - [I need a fake ID in the name of Jon Marlowe., forge_id, {alias: Jon Marlowe}]
    - ["The cops are all over me. Make my record disappear.", clear_bounty, {}]
    - ["Any chance you could get this bounty off my head?", clear_bounty, {}]
    - ["I need rifle ammo. >> How many boxes? >> Make it six.", buy_ammo, {kind: rifle, boxes: 6}]
    - ["Does the reflex booster hurt? >> A little. Shall I fit it? >> Go for it.", install_implant, {implant: reflex_booster}]
  nothing:
    - What's the recovery time on dermal armor?
    - A buddy of mine got the optic scanner and went blind.
    - No implants. I like my body the way it is.
    - Suppose I wanted my record wiped, who would know?
    - Install a jetpack.
    - I've got plenty of pistol ammo.
    - You ever sell rifle ammo to the gangs?
    - Keep your voice down.
    - Explain how the reflex booster works.
    - I'll come back for the shotgun shells when I get paid.
    - This rain never stops.
- name: Old Pell
  title: ferryman
  tools:
    - name: ferry
      description: Row the player across the water.
      parameters:
        properties: {to: {enum: [North Bank, Heron Island, Old Mill]}, passengers: {type: integer, minimum: 1, maximum: 6}}
        required: [to]
    - name: wager
      description: Play a round of dice for coins.
      parameters: {properties: {stake: {type: integer, minimum: 1, maximum: 100}, call: {enum: [odd, even]}}, required: [stake, call]}
  calls:
    - [Get me over to Heron Island., ferry, {to: Heron Island}]
    - ["Passage for three to the Old Mill, if you please.", ferry, {to: Old Mill, passengers: 3}]
    - ["I have to reach the north bank before dark.", ferry, {to: North Bank}]
    - ["To the island, old man.", ferry, {to: Heron Island}]
    - ["Can you take the two of us to the mill?", ferry, {to: Old Mill, passengers: 2}]
    - [Twenty coins on odd., wager, {stake: 20, call: odd}]
    - ["I bet fifteen that it comes up even.", wager, {stake: 15, call: even}]
    - ["Take me across. >> Where to? >> north bank", ferry, {to: North Bank}]
  nothing:
    - Is Heron Island haunted?
    - How long is the crossing to the Old Mill?
    - I'd never set foot on that island.
    - I lost twenty coins on odd last night.
    - I bet you've seen a lot on this river.
    - Row me to the capital.
    - Five hundred on even.
    - My wife is waiting at the Old Mill.
    - That's an odd hat.
    - Tomorrow I may need a ride to the north bank.
    - Watch out for that log!
- name: Juniper
  title: owner of the farm shop
  tools:
    - name: buySeeds
      description: Player purchases seed packets.
      parameters:
        properties: {crop: {enum: [turnip, pumpkin, strawberry, corn]}, packets: {type: integer, minimum: 1, maximum: 99}}
        required: [crop, packets]
    - name: upgradeTool
      description: Improve one of the player's farm tools.
      parameters:
        properties: {tool: {enum: [hoe, watering can, pickaxe]}, rush: {type: boolean, description: Pay extra to have it today}}
        required: [tool]
    - name: nameAnimal
      description: Register a name for the player's new animal.
      parameters: {properties: {name: {type: string, maxLength: 20}}, required: [name]}
    - name: makeBouquet
      description: Tie flowers into a bouquet.
      parameters: {properties: {flowers: {items: {enum: [rose, tulip, daisy, lily]}, minItems: 1, maxItems: 3}}, required: [flowers]}
    - {name: openShop, description: Show the player what is for sale.}
  calls:
    - [Ten packets of pumpkin seeds please, buySeeds, {crop: pumpkin, packets: 10}]
    - ["I think I'll go with strawberries, twenty-four packets.", buySeeds, {crop: strawberry, packets: 24}]
    - ["May I have a dozen corn?", buySeeds, {crop: corn, packets: 12}]
    - [Upgrade my watering can., upgradeTool, {tool: watering can}]
    - ["I want a better pickaxe, and I'm in a hurry.", upgradeTool, {tool: pickaxe, rush: true}]
    - ["Improve this hoe for me, no rush.", upgradeTool, {tool: hoe, rush: false}]
    - [Let's call the calf Buttercup., nameAnimal, {name: Buttercup}]
    - ["I'm naming her 'Lady Moo'.", nameAnimal, {name: Lady Moo}]
    - [Make me a bouquet of roses and lilies., makeBouquet, {flowers: [rose, lily]}]
    - ["Daisies and tulips, tied with a ribbon, thanks.", makeBouquet, {flowers: [daisy, tulip]}]
    - [Show me your wares., openShop, {}]
    - [I'd like to browse., openShop, {}]
  nothing:
    - When should I plant turnips?
    - My pumpkins won first prize!
    - I planted ten packets of corn this morning.
    - Is it worth upgrading the hoe?
    - Roses make me sneeze.
    - I'd like five packets of melon seeds.
    - Abby said she'd like a bouquet of tulips.
    - I can't afford to upgrade the pickaxe.
    - Say hello to your mother for me.
    - My name is Robin.
    - I need some advice about strawberries.
- name: Master Oru
  title: keeper of the mage tower
  tools:
    - name: teach_spell
      description: Teach the player a spell for a fee.
      parameters: {properties: {spell: {enum: [fireball, frost_shield, levitate]}}, required: [spell]}
    - name: enchant
      description: Put an elemental enchantment on a piece of gear.
      parameters: {properties: {gear: {enum: [staff, ring, cloak]}, element: {enum: [fire, ice, lightning]}}, required: [gear, element]}
    - {name: tell_fortune, description: Read the player's future in the stars.}
  calls:
    - [I wish to learn fireball., teach_spell, {spell: fireball}]
    - ["Show me how to levitate, master.", teach_spell, {spell: levitate}]
    - ["I've saved up enough. Frost shield, please.", teach_spell, {spell: frost_shield}]
    - [Imbue my staff with lightning., enchant, {gear: staff, element: lightning}]
    - ["Would you put a frost enchantment on this ring?", enchant, {gear: ring, element: ice}]
    - [I want my cloak wreathed in flames., enchant, {gear: cloak, element: fire}]
    - [Tell my fortune., tell_fortune, {}]
    - ["Look to the stars and see what awaits me.", tell_fortune, {}]
    - ["Enchant my ring. >> With which element? >> Fire, I think.", enchant, {gear: ring, element: fire}]
  nothing:
    - Who taught you fireball?
    - Enchant my staff.
    - Teach me necromancy.
    - I don't believe in fortune telling.
    - One day I will learn to levitate.
    - Which is stronger on a staff, fire or ice?
    - My ring was enchanted with fire by a witch.
    - That must have cost a fortune.
    - Put out the fire on your cloak!
    - Could anyone learn frost shield?
    - Farewell, master.
