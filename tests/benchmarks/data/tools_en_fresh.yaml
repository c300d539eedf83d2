# Model-written and model-labelled after tools_en_later.yaml was tuned on. The format is that of tools_en_tuning.yaml.
- name: Marta
  title: harbour chandler
  tools:
    - name: sell_supplies
      description: Sell ship's supplies to the player.
      parameters:
        properties: {item: {enum: [rope, tar, canvas, lantern]}, quantity: {type: integer, minimum: 1, maximum: 50}}
        required: [item, quantity]
    - name: mend_sail
      description: Mend one of the player's sails.
      parameters: {properties: {sail: {enum: [mainsail, jib, topsail]}}, required: [sail]}
    - name: rent_berth
      description: Rent the player a berth for some nights.
      parameters: {properties: {nights: {type: integer, minimum: 1, maximum: 30}}, required: [nights]}
    - name: buy_fish
      description: Buy the player's catch.
      parameters: {properties: {fish: {enum: [cod, herring, eel]}, crates: {type: integer, minimum: 1, maximum: 40}}, required: [fish, crates]}
  calls:
    - ["Three lanterns, Marta.", sell_supplies, {item: lantern, quantity: 3}]
    - ["I'll be needing ten coils of rope.", sell_supplies, {item: rope, quantity: 10}]
    - ["Could you let me have two barrels of tar?", sell_supplies, {item: tar, quantity: 2}]
    - ["Wrap up a lantern for me.", sell_supplies, {item: lantern, quantity: 1}]
    - ["The storm shredded my jib. Can you stitch it?", mend_sail, {sail: jib}]
    - ["My mainsail needs patching.", mend_sail, {sail: mainsail}]
    - ["See what you can do with this topsail, it's in tatters.", mend_sail, {sail: topsail}]
    - ["I want a berth for four nights.", rent_berth, {nights: 4}]
    - ["We'd like to tie up here for a week.", rent_berth, {nights: 7}]
    - ["Book me a berth. >> For how long? >> Just two nights.", rent_berth, {nights: 2}]
    - ["I've got twelve crates of herring to sell.", buy_fish, {fish: herring, crates: 12}]
    - ["Take these five crates of cod off my hands.", buy_fish, {fish: cod, crates: 5}]
    - ["Will you buy three crates of eel from me?", buy_fish, {fish: eel, crates: 3}]
  nothing:
    - Is that canvas any good?
    - We lost two lanterns overboard.
    - The herring are running early this year.
    - My jib held up fine.
    - Tar stinks.
    - What does a berth cost?
    - I might sell my cod in Eastport.
    - Don't bother with the topsail.
- name: Fenwick
  title: guild clerk
  tools:
    - name: accept_contract
      description: Assign a contract to the player.
      parameters: {properties: {contract: {enum: [wolf cull, lost caravan, haunted mill]}}, required: [contract]}
    - name: deposit_gold
      description: Deposit the player's gold in the guild vault.
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
    - name: withdraw_gold
      description: Withdraw gold from the player's account.
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
    - name: renew_licence
      description: Renew the player's guild licence.
  calls:
    - ["I'll take the wolf cull.", accept_contract, {contract: wolf cull}]
    - ["Put my name down for the haunted mill.", accept_contract, {contract: haunted mill}]
    - ["Leave the lost caravan to me.", accept_contract, {contract: lost caravan}]
    - ["Give me the mill job.", accept_contract, {contract: haunted mill}]
    - ["Stick 300 gold in the vault for me.", deposit_gold, {amount: 300}]
    - ["I'd like to deposit two hundred and fifty.", deposit_gold, {amount: 250}]
    - ["Keep these 80 coins safe for me.", deposit_gold, {amount: 80}]
    - ["I need to take out 120 gold.", withdraw_gold, {amount: 120}]
    - ["Let me have fifty from my account.", withdraw_gold, {amount: 50}]
    - ["Withdraw 1,000.", withdraw_gold, {amount: 1000}]
    - ["My licence has run out, please renew it.", renew_licence, {}]
    - ["I'm here to get my licence renewed.", renew_licence, {}]
    - ["Extend my licence another year.", renew_licence, {}]
  nothing:
    - Who posted the wolf cull?
    - I put 300 in last month.
    - The haunted mill sounds like a death trap.
    - How safe is the vault?
    - When does my licence expire?
    - Somebody else can have the caravan.
    - You look like you need a holiday.
    - If I had 500 gold I'd deposit it.
- name: Juno
  title: night-market street doctor
  tools:
    - name: install_implant
      description: Install an implant in the player.
      parameters: {properties: {implant: {enum: [optics, reflex booster, subdermal armor]}}, required: [implant]}
    - name: sell_stims
      description: Sell stims to the player.
      parameters: {properties: {doses: {type: integer, minimum: 1, maximum: 12}}, required: [doses]}
    - name: treat_wounds
      description: Treat the player's wounds.
    - name: wipe_record
      description: Erase the player's police record.
  calls:
    - ["Hook me up with new optics.", install_implant, {implant: optics}]
    - ["I'm ready for the reflex booster.", install_implant, {implant: reflex booster}]
    - ["Put the subdermal armor in, doc.", install_implant, {implant: subdermal armor}]
    - ["gimme 4 stims", sell_stims, {doses: 4}]
    - ["Half a dozen doses of stim, quick.", sell_stims, {doses: 6}]
    - ["Can I grab a couple of stims?", sell_stims, {doses: 2}]
    - ["I'm bleeding out here, do something!", treat_wounds, {}]
    - ["Patch me up.", treat_wounds, {}]
    - ["Took a bullet. Could you dig it out?", treat_wounds, {}]
    - ["Make my record go away.", wipe_record, {}]
    - ["I need my police file scrubbed.", wipe_record, {}]
    - ["Can you wipe my record tonight?", wipe_record, {}]
  nothing:
    - Do the optics hurt going in?
    - I'm off stims for good.
    - The last doc botched my reflex booster.
    - It's only a scratch, leave it.
    - My record is spotless.
    - How many stims is too many?
    - Armor is for cowards.
    - Play me a record.
