# Model-written and model-labelled after tools_en_late.yaml was tuned on. The format is that of tools_en_tuning.yaml.
- name: Odo
  title: stablemaster
  tools:
    - name: rent_horse
      description: Rent a horse to the player for some days.
      parameters:
        properties: {horse: {enum: [pony, courser, draught horse]}, days: {type: integer, minimum: 1, maximum: 14}}
        required: [horse, days]
    - name: shoe_horse
      description: Fit new shoes on the player's horse.
    - name: sell_feed
      description: Sell sacks of feed to the player.
      parameters: {properties: {feed: {enum: [oats, hay, barley]}, sacks: {type: integer, minimum: 1, maximum: 20}}, required: [feed, sacks]}
    - name: groom_horse
      description: Brush and wash the player's horse.
  calls:
    - ["I'll hire the courser for three days.", rent_horse, {horse: courser, days: 3}]
    - ["Any chance of borrowing a pony for the week?", rent_horse, {horse: pony, days: 7}]
    - ["Saddle up a draught horse, I need it two days.", rent_horse, {horse: draught horse, days: 2}]
    - ["My mare threw a shoe. Could you sort her out?", shoe_horse, {}]
    - ["New shoes for my horse, please.", shoe_horse, {}]
    - ["I'd like my horse shod.", shoe_horse, {}]
    - ["Load four sacks of oats onto my cart.", sell_feed, {feed: oats, sacks: 4}]
    - ["Put me down for six sacks of hay.", sell_feed, {feed: hay, sacks: 6}]
    - ["Barley. Two sacks.", sell_feed, {feed: barley, sacks: 2}]
    - ["I'm after a sack of oats.", sell_feed, {feed: oats, sacks: 1}]
    - ["Give my horse a good brushing.", groom_horse, {}]
    - ["She's filthy, would you wash her down for me?", groom_horse, {}]
    - ["How much is hay? >> Two coppers a sack. >> Fine, five sacks then.", sell_feed, {feed: hay, sacks: 5}]
  nothing:
    - Is the courser fast?
    - I groomed him myself this morning.
    - Hay makes me sneeze.
    - That pony bit me!
    - What would three days with the pony run me?
    - No oats for him, he's too fat.
    - These shoes are killing my feet.
    - Can you help me with a riddle?
- name: Sister Vale
  title: temple healer
  tools:
    - name: cure
      description: Cure the player of an ailment.
      parameters: {properties: {ailment: {enum: [poison, curse, fever]}}, required: [ailment]}
    - name: bless_item
      description: Bless one of the player's items.
      parameters: {properties: {item: {enum: [sword, shield, amulet]}}, required: [item]}
    - name: donate
      description: Accept a donation of gold from the player.
      parameters: {properties: {gold: {type: integer, minimum: 1, maximum: 1000}}, required: [gold]}
    - name: resurrect
      description: Bring a dead companion back to life.
      parameters: {properties: {companion: {enum: [Bram, Elsie]}}, required: [companion]}
  calls:
    - ["I've been poisoned, help me!", cure, {ailment: poison}]
    - ["Lift this curse from me.", cure, {ailment: curse}]
    - ["Can you do anything about this fever?", cure, {ailment: fever}]
    - ["Rid me of the poison, sister.", cure, {ailment: poison}]
    - ["I ask your blessing on my shield.", bless_item, {item: shield}]
    - ["I was told you could bless this amulet. Would you?", bless_item, {item: amulet}]
    - ["Sanctify my blade.", bless_item, {item: sword}]
    - ["Here's fifty gold for the temple.", donate, {gold: 50}]
    - ["Please accept these 20 coins.", donate, {gold: 20}]
    - ["I'd like to give a hundred gold to the poor.", donate, {gold: 100}]
    - ["Bring Bram back, I beg you.", resurrect, {companion: Bram}]
    - ["Elsie is dead. Revive her!", resurrect, {companion: Elsie}]
    - ["Raise Bram from the dead.", resurrect, {companion: Bram}]
  nothing:
    - Bless you, sister.
    - My fever broke last night.
    - Can curses be inherited?
    - I only have fifty gold left.
    - Bram would have liked this place.
    - Curse this rain.
    - Let Elsie rest in peace.
    - Who blessed that shield on the wall?
- name: K-9
  title: dock computer
  tools:
    - name: refuel
      description: Pump fuel into the player's ship.
      parameters: {properties: {tons: {type: integer, minimum: 1, maximum: 500}}, required: [tons]}
    - name: install_module
      description: Install a module on the player's ship.
      parameters: {properties: {module: {enum: [cargo rack, shield booster, mining laser]}}, required: [module]}
    - name: request_launch
      description: Clear the player's ship for departure.
    - name: pay_fine
      description: Pay off the player's outstanding fines.
  calls:
    - ["Fuel, eighty tons.", refuel, {tons: 80}]
    - ["Top her off with 120 tons.", refuel, {tons: 120}]
    - ["We're running dry, so 200 tons of fuel as fast as you can.", refuel, {tons: 200}]
    - ["Fit a mining laser.", install_module, {module: mining laser}]
    - ["Slap a cargo rack on her.", install_module, {module: cargo rack}]
    - ["I want the shield booster put in.", install_module, {module: shield booster}]
    - ["Requesting permission to depart.", request_launch, {}]
    - ["We're ready for takeoff, clear us.", request_launch, {}]
    - ["Permission to launch?", request_launch, {}]
    - ["Let me settle my fines.", pay_fine, {}]
    - ["I'm here about my fine, I want to pay it.", pay_fine, {}]
    - ["Go ahead and clear what I owe in fines.", pay_fine, {}]
  nothing:
    - We burned eighty tons getting here.
    - Does the mining laser overheat?
    - Everything's fine.
    - The last dock installed it upside down.
    - I refuse to pay that fine.
    - When did the freighter launch?
    - Hold off on the fuel.
    - Nice cargo rack.
