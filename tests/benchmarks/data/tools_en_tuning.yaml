# Model-written and model-labelled. A call is [line, tool, arguments]. " >> " separates the player's earlier line,
# the NPC's answer to it, and the line that is judged.
- name: Borin
  title: blacksmith
  tools:
    - name: repair_weapon
      description: Repair a weapon that the player hands over.
      parameters: {properties: {item: {enum: [sword, dagger, axe]}}, required: [item]}
    - name: sell_item
      description: Sell goods from the forge to the player.
      parameters:
        properties: {item: {enum: [iron_sword, dagger, shield, horseshoe]}, quantity: {type: integer, minimum: 1, maximum: 10}}
        required: [item, quantity]
    - name: engrave
      description: Engrave words on the player's blade.
      parameters: {properties: {text: {type: string, maxLength: 30}}, required: [text]}
  calls:
    - [Please repair my sword., repair_weapon, {item: sword}]
    - ["Could you fix this dagger for me?", repair_weapon, {item: dagger}]
    - ["My axe got chipped on a troll yesterday. Can you do something about it?", repair_weapon, {item: axe}]
    - [This sword needs mending., repair_weapon, {item: sword}]
    - ["Not the sword, the dagger. Patch it up.", repair_weapon, {item: dagger}]
    - [i need my swrod fixed, repair_weapon, {item: sword}]
    - ["Here's my hatchet, make it good as new.", repair_weapon, {item: axe}]
    - ["Hammer the dents out of this sword, would you?", repair_weapon, {item: sword}]
    - [I'll take a shield., sell_item, {item: shield, quantity: 1}]
    - ["Four horseshoes, please.", sell_item, {item: horseshoe, quantity: 4}]
    - [Sell me a pair of daggers., sell_item, {item: dagger, quantity: 2}]
    - ["Here's 40 gold, give me a sword.", sell_item, {item: iron_sword, quantity: 1}]
    - [Engrave "Stormcaller" on my blade., engrave, {text: Stormcaller}]
    - [I want the words Never Yield carved into it., engrave, {text: Never Yield}]
    - ["How much to repair a sword? >> Eight gold. Want me to do it? >> Yes, do it.", repair_weapon, {item: sword}]
    - ["I need a repair. >> Which weapon? >> The dagger.", repair_weapon, {item: dagger}]
    - ["What does a shield cost? >> Twenty gold. >> I'll take it.", sell_item, {item: shield, quantity: 1}]
  nothing:
    - How much does it cost to repair a sword?
    - Can you repair axes?
    - Do you sell shields?
    - Don't touch my sword.
    - You fixed my dagger last week and it still holds.
    - My brother needs his axe repaired.
    - If my sword ever breaks, I'll bring it to you.
    - Please repair my boots.
    - I'll take a crossbow.
    - Give me fifty daggers.
    - Tell me about that shield on the wall.
    - Hold my sword for a moment.
    - That's a fine dagger.
    - Repair my sword. No, wait, never mind.
    - I need something repaired.
    - How much to repair a sword? >> Eight gold. >> Okay.
    - How much to repair a sword? >> Eight gold. Want me to do it? >> No, too dear.
    - Teach me how to repair a sword.
    - Hot in here, isn't it?
- name: Greta
  title: innkeeper
  tools:
    - name: rent_room
      description: Rent a room to the player.
      parameters:
        properties:
          nights: {type: integer, minimum: 1, maximum: 14}
          breakfast: {type: boolean, description: Whether breakfast is included}
        required: [nights]
    - name: order_food
      description: Bring the player dishes from the kitchen.
      parameters: {properties: {dishes: {items: {enum: [stew, bread, cheese, roast chicken, apple pie]}, minItems: 1}}, required: [dishes]}
    - name: serve_drink
      description: Pour a drink.
      parameters:
        properties: {drink: {enum: [ale, cider, red wine, mead]}, count: {type: integer, minimum: 1, maximum: 12}}
        required: [drink]
  calls:
    - [I'd like a room for three nights., rent_room, {nights: 3}]
    - ["A bed for the night, and breakfast too.", rent_room, {nights: 1, breakfast: true}]
    - ["Put me up for a week, no breakfast.", rent_room, {nights: 7, breakfast: false}]
    - ["We've been on the road for ten days. Can I get a room for two nights?", rent_room, {nights: 2}]
    - ["I'll be staying five nights, with the morning meal.", rent_room, {nights: 5, breakfast: true}]
    - [Bring me stew and some bread., order_food, {dishes: [stew, bread]}]
    - ["I'm starving. The chicken, cheese and a slice of pie.", order_food, {dishes: [roast chicken, cheese, apple pie]}]
    - ["I'll have the stew but not the bread.", order_food, {dishes: [stew]}]
    - [Two ales over here!, serve_drink, {drink: ale, count: 2}]
    - [I could murder a cider., serve_drink, {drink: cider, count: 1}]
    - ["How about a glass of wine?", serve_drink, {drink: red wine, count: 1}]
    - [Half a dozen meads for my friends., serve_drink, {drink: mead, count: 6}]
    - ["A pint of beer would be lovely.", serve_drink, {drink: ale, count: 1}]
    - ["I need a room. >> For how many nights? >> Four.", rent_room, {nights: 4}]
    - ["Cold out there. >> It is. Would you like some stew? >> Yes please.", order_food, {dishes: [stew]}]
  nothing:
    - Are there any rooms free?
    - Is breakfast included?
    - I don't drink ale.
    - No room for me tonight, thanks.
    - The stew smells wonderful.
    - I stayed here for two nights last spring.
    - That man wants another cider.
    - I might take a room later.
    - A whisky, please.
    - I want a room for thirty nights.
    - Can you tell me what's in the stew?
    - I want to know who rented the room upstairs.
    - Give me a moment to think.
    - I love apple pie.
    - Thanks for the ale.
    - Cold out there. >> It is. Have you come far? >> Yes.
    - I need to find my sister.
    - Keep the wine away from my friend.
- name: ARIA
  title: the ship's computer
  tools:
    - name: set_lights
      description: Switch the lights in a section on or off.
      parameters: {properties: {section: {enum: [bridge, cargo_bay, engine_room, medbay]}, "on": {type: boolean}}, required: [section, "on"]}
    - name: plot_course
      description: Set the ship's course for a destination.
      parameters:
        properties: {destination: {enum: [Mars, Titan, Ceres Station]}, speed: {type: number, minimum: 0.1, maximum: 9.9}}
        required: [destination]
    - name: set_shields
      description: Set shield strength as a percentage.
      parameters: {properties: {percent: {type: integer, minimum: 0, maximum: 100}}, required: [percent]}
    - name: send_message
      description: Transmit a message to a crew member.
      parameters: {properties: {recipient: {enum: [Okafor, Lindqvist, Reyes]}, message: {type: string}}, required: [recipient, message]}
    - name: get_fuel_level
      description: Report how much fuel is left.
    - name: vent_airlock
      description: Open the airlock to space.
  calls:
    - [Turn off the lights in the cargo bay., set_lights, {section: cargo_bay, "on": false}]
    - ["ARIA, bridge lights on.", set_lights, {section: bridge, "on": true}]
    - [Kill the medbay lights., set_lights, {section: medbay, "on": false}]
    - ["It's pitch black in the engine room, light it up.", set_lights, {section: engine_room, "on": true}]
    - [Take us to Titan., plot_course, {destination: Titan}]
    - [Head for Ceres at speed 4.5., plot_course, {destination: Ceres Station, speed: 4.5}]
    - [Let's go to Mars., plot_course, {destination: Mars}]
    - [Shields to seventy-five percent!, set_shields, {percent: 75}]
    - [Raise shields to maximum., set_shields, {percent: 100}]
    - [Tell Reyes that dinner is ready., send_message, {recipient: Reyes, message: dinner is ready}]
    - ["Message Okafor: meet me on the bridge", send_message, {recipient: Okafor, message: meet me on the bridge}]
    - ["How much fuel do we have?", get_fuel_level, {}]
    - [Blow the airlock now., vent_airlock, {}]
  nothing:
    - Are the lights on in the medbay?
    - How far is Titan?
    - Whatever you do, do not open the airlock.
    - What would happen if you vented the airlock?
    - Reyes told me to set course for Mars.
    - I grew up on Mars.
    - Take us to Jupiter.
    - Shields to 150 percent.
    - The shields held at forty percent last time.
    - Play some music.
    - Remind me why we are going to Titan.
    - Stay away from the airlock.
    - Should we raise the shields?
    - Good morning, ARIA.
- name: Silas
  title: pawnbroker and moneylender
  tools:
    - name: buy_item
      description: The player buys an item from the shop.
      parameters:
        properties: {item: {enum: [healing_potion, mana_potion, rope, lantern]}, quantity: {type: integer, minimum: 1, maximum: 20, default: 1}}
        required: [item]
    - name: sell_item
      description: The player sells an item to the shop.
      parameters: {properties: {item: {enum: [wolf_pelt, silver_ring, lantern, rope]}}, required: [item]}
    - name: deposit
      description: Keep the player's gold in the vault.
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
    - name: withdraw
      description: Return gold from the vault to the player.
      parameters: {properties: {amount: {type: integer, minimum: 1, maximum: 5000}}, required: [amount]}
  calls:
    - [I want to buy three healing potions., buy_item, {item: healing_potion, quantity: 3}]
    - ["Gimme a couple of mana potions", buy_item, {item: mana_potion, quantity: 2}]
    - ["One health potion, and make it quick.", buy_item, {item: healing_potion, quantity: 1}]
    - ["I'm going into the caves, so I'll need a lantern.", buy_item, {item: lantern, quantity: 1}]
    - [I'd like to sell this lantern., sell_item, {item: lantern}]
    - ["Will you buy my silver ring?", sell_item, {item: silver_ring}]
    - [Take this pelt off my hands., sell_item, {item: wolf_pelt}]
    - [Deposit two hundred and fifty gold., deposit, {amount: 250}]
    - ["Hold on to 1,200 coins for me.", deposit, {amount: 1200}]
    - [I want to take out 80 gold., withdraw, {amount: 80}]
    - [Give me back thirty of my gold., withdraw, {amount: 30}]
    - ["I'd appreciate it if you could sell me a rope.", buy_item, {item: rope, quantity: 1}]
  nothing:
    - What would you give me for a wolf pelt?
    - I'd like a potion.
    - I'll buy a fire potion.
    - I'm not selling my ring.
    - I already have a lantern.
    - Can I deposit gold here?
    - I wish I had 500 gold to deposit.
    - Give me a discount on the rope.
    - Let me see that lantern.
    - Just looking, thanks.
    - Someone stole 200 gold from me.
    - Healing potions taste awful.
    - I'd buy the lantern if it were cheaper.
- name: Sister Maren
  title: healer
  tools:
    - {name: heal_player, description: Restore the player's health.}
    - name: cure
      description: Cure an affliction.
      parameters: {properties: {affliction: {enum: [poison, curse, fever]}}, required: [affliction]}
    - name: accept_quest
      description: The player agrees to take on a task.
      parameters: {properties: {quest: {enum: [gather_herbs, find_lost_novice, clear_the_crypt]}}, required: [quest]}
    - {name: follow_player, description: Join the player as a companion.}
  calls:
    - ["Heal me, sister.", heal_player, {}]
    - ["I'm bleeding badly, please help.", heal_player, {}]
    - ["Could you see to these wounds?", heal_player, {}]
    - ["A spider bit me. Get this venom out of me!", cure, {affliction: poison}]
    - [I beg you to lift this curse., cure, {affliction: curse}]
    - [I'll find your missing novice., accept_quest, {quest: find_lost_novice}]
    - [Sign me up for the crypt job., accept_quest, {quest: clear_the_crypt}]
    - ["Leave the herbs to me, I'll gather them.", accept_quest, {quest: gather_herbs}]
    - [Come with me., follow_player, {}]
    - ["I could use you at my side on the road.", follow_player, {}]
  nothing:
    - Where did you learn to heal?
    - I feel perfectly healthy.
    - My mother died of a fever.
    - I won't go anywhere near that crypt.
    - Pray for me.
    - Stop following me.
    - I'll think about the herbs.
    - Can curses be cured?
    - Take care of yourself.
    - I have to go now.
    - Please forgive me.
    - The priest in Ashby healed me once.
- name: Dutch
  title: gate guard
  tools:
    - {name: open_gate, description: Open the city gate for the player.}
  calls:
    - [Open up!, open_gate, {}]
    - ["Let me through, I have papers.", open_gate, {}]
    - ["Would you mind opening the gate?", open_gate, {}]
    - [I need to get into the city., open_gate, {}]
  nothing:
    - When does the gate open?
    - Close the gate!
    - Keep that gate shut.
    - Open your eyes, man.
    - Who built this gate?
    - I came through this gate as a boy.
    - Can you recommend an inn?
    - Guard the gate well.
- name: Hilda
  title: stable master
  tools:
    - name: rent_horse
      description: Hire out a mount for some days.
      parameters:
        properties: {breed: {enum: [pony, courser, warhorse]}, days: {type: integer, minimum: 1, maximum: 30}, saddle: {type: boolean}}
        required: [breed, days]
    - {name: shoe_horse, description: Put new shoes on the player's horse.}
    - name: sell_feed
      description: Sell sacks of oats.
      parameters: {properties: {sacks: {type: integer, minimum: 1, maximum: 20}}, required: [sacks]}
    - name: give_directions
      description: Mark a place on the player's map.
      parameters: {properties: {place: {enum: [temple, market, docks, castle]}}, required: [place]}
  calls:
    - ["The courser for 3 days, saddle included.", rent_horse, {breed: courser, days: 3, saddle: true}]
    - ["I'd like to hire a pony for a fortnight. I have my own saddle.", rent_horse, {breed: pony, days: 14, saddle: false}]
    - ["Saddle up the warhorse, I'll bring him back in two days.", rent_horse, {breed: warhorse, days: 2, saddle: true}]
    - [rent pony 5 days, rent_horse, {breed: pony, days: 5}]
    - ["My mare threw a shoe. Sort her out, will you?", shoe_horse, {}]
    - [My horse needs new shoes., shoe_horse, {}]
    - ["Three sacks of oats should do it.", sell_feed, {sacks: 3}]
    - ["Load eleven sacks onto my cart.", sell_feed, {sacks: 11}]
    - [I'll buy a sack of feed., sell_feed, {sacks: 1}]
    - ["Which way is the temple?", give_directions, {place: temple}]
    - ["Show me where the docks are on my map.", give_directions, {place: docks}]
    - [Mark the market for me., give_directions, {place: market}]
  nothing:
    - I rode a warhorse for three days once.
    - Ponies are cute, aren't they?
    - So a courser for two days would be twelve gold?
    - Two sacks of oats went missing from my cart.
    - I just came from the temple.
    - Who lives in the castle?
    - My horse doesn't need shoes yet.
    - I'm only asking about the pony, not renting it.
    - I'd rather walk than rent that pony for a day.
    - You should see my horse run.
    - I'll tell my friends that you rent ponies.
    - I need to think before I hire the warhorse for ten days.
- name: Quartermaster Ruiz
  title: quartermaster
  tools:
    - name: issue_gear
      description: Hand out equipment from the stores.
      parameters:
        properties: {item: {enum: [medkit, flare, gas_mask, frag_grenade, smoke_grenade]}, qty: {type: integer, minimum: 1, maximum: 6}}
        required: [item, qty]
    - name: refuel
      description: Fill the vehicle's tank.
      parameters: {properties: {litres: {type: number, minimum: 1, maximum: 200}, premium: {type: boolean}}, required: [litres]}
    - name: set_door
      description: Lock or unlock a door.
      parameters: {properties: {door: {enum: [armory, garage, bunker]}, locked: {type: boolean}}, required: [door, locked]}
    - name: start_mission
      description: Assign the player a mission.
      parameters: {properties: {mission: {enum: [supply_run, night_patrol, rescue]}, difficulty: {enum: [easy, normal, hard]}}, required: [mission]}
    - name: check_price
      description: Look up what an item costs in scrip.
      parameters: {properties: {item: {enum: [medkit, flare, gas_mask]}}, required: [item]}
    - name: log_note
      description: Write a note in the logbook.
      parameters: {properties: {note: {type: string}}, required: [note]}
  calls:
    - ["Sergeant says I need two medkits. Hand them over.", issue_gear, {item: medkit, qty: 2}]
    - ["Requesting 4 smoke grenades.", issue_gear, {item: smoke_grenade, qty: 4}]
    - ["I don't need flares, just a gas mask.", issue_gear, {item: gas_mask, qty: 1}]
    - ["flare x3", issue_gear, {item: flare, qty: 3}]
    - ["Two medkits. No, make that three.", issue_gear, {item: medkit, qty: 3}]
    - ["Got any flares? I'll take five.", issue_gear, {item: flare, qty: 5}]
    - ["Forty litres of premium in the jeep.", refuel, {litres: 40, premium: true}]
    - ["Pump in 12.5 liters, regular is fine.", refuel, {litres: 12.5, premium: false}]
    - [Unlock the armory., set_door, {door: armory, locked: false}]
    - ["Get that bunker sealed, now!", set_door, {door: bunker, locked: true}]
    - ["I'd feel safer if you locked the garage.", set_door, {door: garage, locked: true}]
    - ["Put me on night patrol, the hard one.", start_mission, {mission: night_patrol, difficulty: hard}]
    - ["Fine, I'll do the supply run.", start_mission, {mission: supply_run}]
    - ["I'm in for the rescue.", start_mission, {mission: rescue}]
    - ["How much is a gas mask?", check_price, {item: gas_mask}]
    - ["What do flares go for these days?", check_price, {item: flare}]
    - ["Write this down: fence is cut on the east side", log_note, {note: fence is cut on the east side}]
    - ["Make a note that we are low on water.", log_note, {note: we are low on water}]
  nothing:
    - Is the armory locked?
    - Somebody left the garage unlocked.
    - How does a gas mask work?
    - Grenades scare me.
    - Night patrol is the worst.
    - I'll never do another supply run.
    - Medkits saved my life twice.
    - Make sure nobody unlocks the bunker.
    - I hear you hand out flares.
    - Give Private Cole my regards.
    - The jeep takes forty litres.
    - I want to complain about this gas mask.
    - I'm going to regret that rescue mission.
    - Three flares, that was the signal.
    - Let me guess, you're out of medkits.
- name: Mira
  title: alchemist
  tools:
    - name: brew_potion
      description: Brew a potion to order.
      parameters:
        properties: {effect: {enum: [healing, invisibility, strength, sleep]}, size: {enum: [small, large]}}
        required: [effect]
    - name: identify
      description: Identify an unknown item.
      parameters: {properties: {item: {type: string, description: What the player shows}}, required: [item]}
    - name: trade
      description: Buy or sell an ingredient.
      parameters:
        properties: {action: {enum: [buy, sell]}, ingredient: {enum: [nightshade, moonpetal, troll fat]}, amount: {type: integer, minimum: 1, maximum: 50}}
        required: [action, ingredient, amount]
    - name: donate
      description: Accept a donation for the orphanage.
      parameters: {properties: {gold: {type: integer, minimum: 1}, anonymous: {type: boolean}}, required: [gold]}
    - {name: tell_rumor, description: Share a rumour for a coin.}
  calls:
    - [Brew me a large strength potion., brew_potion, {effect: strength, size: large}]
    - ["I need something that will make me invisible.", brew_potion, {effect: invisibility}]
    - ["A small sleeping draught, if it's no trouble.", brew_potion, {effect: sleep, size: small}]
    - ["Be a dear and mix up a healing potion.", brew_potion, {effect: healing}]
    - [Identify this glowing amulet., identify, {item: glowing amulet}]
    - ["Can you identify the black feather for me?", identify, {item: black feather}]
    - [I want to sell 8 nightshade., trade, {action: sell, ingredient: nightshade, amount: 8}]
    - [I'll buy six moonpetals., trade, {action: buy, ingredient: moonpetal, amount: 6}]
    - [Sell me two troll fat., trade, {action: buy, ingredient: troll fat, amount: 2}]
    - ["Here's 30 gold for the orphans.", donate, {gold: 30}]
    - ["I'd like to donate a hundred, anonymously.", donate, {gold: 100, anonymous: true}]
    - [Take these 15 coins for the orphanage., donate, {gold: 15}]
    - ["Tell me a rumor.", tell_rumor, {}]
    - ["Come on, spill some gossip.", tell_rumor, {}]
  nothing:
    - I didn't sleep well.
    - I need to get some sleep.
    - Strength is overrated.
    - How long does invisibility last?
    - I used to brew potions myself.
    - Nightshade is poisonous, right?
    - The orphanage needs 500 gold, I heard.
    - Don't spread rumors about me.
    - I'd donate if I had any money.
    - Give me strength.
    - Be careful with that nightshade.
    - I'll be back with six moonpetals.
    - Good luck with your brewing.
    - I can identify most herbs.
- name: Marco
  title: cook at the diner
  tools:
    - name: place_order
      parameters:
        properties:
          lines:
            items: {properties: {dish: {enum: [burger, fries, milkshake]}, count: {type: integer, minimum: 1, maximum: 9}}, required: [dish, count]}
          takeaway: {type: boolean}
        required: [lines]
    - name: make_pizza
      description: Bake a pizza.
      parameters:
        properties: {size: {enum: [small, medium, large]}, toppings: {items: {enum: [mushrooms, olives, ham, pineapple]}}, extra_cheese: {type: boolean}}
        required: [size]
    - name: play_song
      description: Play a song on the jukebox.
      parameters: {properties: {title: {type: string}}, required: [title]}
    - name: set_thermostat
      parameters: {properties: {degrees: {type: integer, minimum: 15, maximum: 28}}, required: [degrees]}
    - {name: pay_bill, description: Settle the player's tab.}
    - name: call_taxi
      description: Phone for a taxi.
      parameters: {properties: {destination: {type: string}}, required: [destination]}
  calls:
    - ["Two burgers and a milkshake, takeaway.", place_order, {lines: [{dish: burger, count: 2}, {dish: milkshake, count: 1}], takeaway: true}]
    - ["Can I get three fries?", place_order, {lines: [{dish: fries, count: 3}]}]
    - ["Large pizza with ham and olives, extra cheese.", make_pizza, {size: large, toppings: [ham, olives], extra_cheese: true}]
    - ["I'll have a medium mushroom pizza, no pineapple.", make_pizza, {size: medium, toppings: [mushrooms]}]
    - [Play Blue Moon for me., play_song, {title: Blue Moon}]
    - ["Put on 'Don't Stop Me Now'.", play_song, {title: Don't Stop Me Now}]
    - ["It's freezing, turn the heat up to 24.", set_thermostat, {degrees: 24}]
    - [Set it to nineteen degrees., set_thermostat, {degrees: 19}]
    - ["Check, please!", pay_bill, {}]
    - [I'm ready to pay., pay_bill, {}]
    - [Call me a cab to the airport., call_taxi, {destination: airport}]
    - ["I need a taxi. >> Where to? >> Baker Street", call_taxi, {destination: Baker Street}]
  nothing:
    - Best burger in town!
    - I hate pineapple on pizza.
    - It must be 30 degrees outside.
    - You'll pay for this.
    - I love this song.
    - Call me Sam.
    - Play fair, Marco.
    - Two burgers is too much for me.
    - The taxi driver ripped me off.
    - I need a taxi. >> Where to? >> Never mind.
    - Pay attention!
    - Have a nice day.
- name: Captain Isolde
  title: harbour master
  tools:
    - name: book_passage
      description: Book the player a berth on a ship.
      parameters:
        properties: {destination: {enum: [Saltmarsh, Port Ember, Isle of Crows]}, cabin: {enum: [steerage, first_class]}, round_trip: {type: boolean}}
        required: [destination]
    - name: hire_crew
      description: Recruit sailors for the player's ship.
      parameters: {properties: {sailors: {type: integer, minimum: 1, maximum: 40}}, required: [sailors]}
    - name: rename_ship
      description: Change the registered name of the player's ship.
      parameters: {properties: {new_name: {type: string, minLength: 2, maxLength: 24}}, required: [new_name]}
    - name: pay_fine
      description: Take payment of a docking fine.
      parameters: {properties: {amount: {type: number, exclusiveMinimum: 0, maximum: 1000}}, required: [amount]}
    - name: store_cargo
      description: Put goods in the warehouse.
      parameters: {properties: {goods: {items: {enum: [rum, silk, timber, spices]}}}, required: [goods]}
  calls:
    - ["One ticket to Saltmarsh, first class.", book_passage, {destination: Saltmarsh, cabin: first_class}]
    - ["I need to be in Port Ember by morning. Get me on a ship.", book_passage, {destination: Port Ember}]
    - ["Sign me on for the Isle of Crows, there and back.", book_passage, {destination: Isle of Crows, round_trip: true}]
    - ["Saltmarsh, one way, steerage is fine.", book_passage, {destination: Saltmarsh, cabin: steerage, round_trip: false}]
    - ["Find me a dozen good sailors.", hire_crew, {sailors: 12}]
    - ["I'm short-handed and want to take on eight men.", hire_crew, {sailors: 8}]
    - ["Let me have 5 more deckhands", hire_crew, {sailors: 5}]
    - [Rename my ship to The Salty Widow., rename_ship, {new_name: The Salty Widow}]
    - ["From now on she's called Dawn Treader. Put it in the register.", rename_ship, {new_name: Dawn Treader}]
    - ["All right, I'll pay the 35 gold fine.", pay_fine, {amount: 35}]
    - ["Here, twelve crowns, and we're square on that fine.", pay_fine, {amount: 12}]
    - [Have your men stow the rum and the silk., store_cargo, {goods: [rum, silk]}]
    - ["I'd like to leave my timber in your warehouse.", store_cargo, {goods: [timber]}]
    - ["Could you keep these spices safe for me?", store_cargo, {goods: [spices]}]
  nothing:
    - What's first class to Saltmarsh like?
    - I'm from Port Ember originally.
    - Ten sailors drowned off the Isle of Crows.
    - I'm not paying a 35 gold fine.
    - That fine is outrageous.
    - My ship is called the Gull.
    - I was going to book passage to Saltmarsh but changed my mind.
    - Rum and silk fetch a good price up north.
    - You'd need twenty sailors to handle a ship like that.
    - Can one sail to Port Ember in winter?
    - I'd love to see the Isle of Crows someday.
    - Stay off the rum, captain.
    - I want to hear the story of Saltmarsh.
    - Let's talk about hiring sailors.
- name: Doc Halloran
  title: frontier doctor and storekeeper
  tools:
    - name: treat
      description: Treat one of the player's injuries.
      parameters: {properties: {injury: {enum: [gunshot, snakebite, broken_arm]}, use_ether: {type: boolean, description: Put the patient under first}}, required: [injury]}
    - name: sell_goods
      description: Sell something off the shelf.
      parameters:
        properties: {item: {enum: [bandages, whiskey, tobacco, dynamite]}, amount: {type: integer, minimum: 1, maximum: 12}}
        required: [item, amount]
    - {name: give_quest, description: Give the player the job of fetching medicine from Tucson.}
    - name: report_crime
      description: Pass a suspect's name to the sheriff.
      parameters: {properties: {suspect: {type: string}}, required: [suspect]}
    - {name: save_game, description: Save the game.}
  calls:
    - ["A rattler got me, doc. Do something about this snakebite!", treat, {injury: snakebite}]
    - ["Set my arm, it's broken. No ether.", treat, {injury: broken_arm, use_ether: false}]
    - ["I need this gunshot wound looked at.", treat, {injury: gunshot}]
    - ["I'll be needing three sticks of dynamite.", sell_goods, {item: dynamite, amount: 3}]
    - ["Bottle of whisky, doc.", sell_goods, {item: whiskey, amount: 1}]
    - ["Throw in a couple bandages.", sell_goods, {item: bandages, amount: 2}]
    - ["How 'bout you sell me 2 tobacco", sell_goods, {item: tobacco, amount: 2}]
    - ["I bought one last week and now I want six more bandages.", sell_goods, {item: bandages, amount: 6}]
    - ["I'll ride to Tucson for your medicine.", give_quest, {}]
    - ["Give me the job.", give_quest, {}]
    - [I want to report Billy Crane., report_crime, {suspect: Billy Crane}]
    - ["Tell the sheriff it was Jed Cooper.", report_crime, {suspect: Jed Cooper}]
    - ["Save my progress, please.", save_game, {}]
  nothing:
    - Ever treated a snakebite?
    - My arm healed up fine.
    - Whiskey's the devil's drink.
    - I gave up tobacco.
    - Keep that dynamite away from the stove.
    - Tucson's a long ride.
    - Find someone else for the job.
    - Save your breath.
    - The sheriff is a drunk.
    - Three sticks of dynamite took out the whole bridge.
    - I guess I could buy some whiskey, but I shouldn't.
    - I need to sit down.
    - You treat your customers well.
    - Put the whiskey back, I don't want it.
- name: KL-9
  title: service droid
  tools:
    - name: call_elevator
      description: Send the lift to a deck.
      parameters: {properties: {deck: {type: integer, minimum: 1, maximum: 12}}, required: [deck]}
    - name: transfer_credits
      description: Move credits from the player's account to someone.
      parameters:
        properties: {recipient: {enum: [Dr. Voss, Jax, the Guild]}, credits: {type: integer, minimum: 1, maximum: 100000}}
        required: [recipient, credits]
    - name: toggle_gravity
      description: Turn artificial gravity on or off.
      parameters: {properties: {enabled: {type: boolean}}, required: [enabled]}
    - name: scan
      description: Run a sensor sweep of an area.
      parameters: {properties: {area: {enum: [hangar, reactor, asteroid field]}, deep: {type: boolean}}, required: [area]}
    - name: set_alarm
      description: Wake the player after some hours.
      parameters: {properties: {hours: {type: number, minimum: 0.5, maximum: 24}}, required: [hours]}
    - name: recharge
      description: Recharge a device.
      parameters: {properties: {device: {enum: [blaster, jetpack, datapad]}}, required: [device]}
  calls:
    - ["Deck seven, please.", call_elevator, {deck: 7}]
    - [Take me up to the third deck., call_elevator, {deck: 3}]
    - [Wire 2500 credits to Jax., transfer_credits, {recipient: Jax, credits: 2500}]
    - ["Pay Dr. Voss three hundred.", transfer_credits, {recipient: Dr. Voss, credits: 300}]
    - ["I owe the Guild 5k. Send it.", transfer_credits, {recipient: the Guild, credits: 5000}]
    - [Gravity off., toggle_gravity, {enabled: false}]
    - ["Could you switch the gravity back on?", toggle_gravity, {enabled: true}]
    - [Run a deep scan on the reactor., scan, {area: reactor, deep: true}]
    - ["Sweep the hangar for life signs.", scan, {area: hangar}]
    - [Wake me in six hours., set_alarm, {hours: 6}]
    - ["Get me up in half an hour.", set_alarm, {hours: 0.5}]
    - ["My blaster's dead. Charge it.", recharge, {device: blaster}]
    - ["Juice up the jetpack for me", recharge, {device: jetpack}]
  nothing:
    - What's on deck seven?
    - Jax owes me 200 credits.
    - Don't send Voss a single credit.
    - The gravity feels off today.
    - The last scan of the reactor was clean.
    - I slept for six hours.
    - My blaster is fully charged.
    - Give me a jetpack.
    - Deck nine gives me the creeps.
    - Imagine turning the gravity off at dinner.
    - Cancel the transfer to Jax.
    - Are you able to scan the asteroid field?
    - Shut up.
    - Tell Jax I said hello.
- name: Madame Lisette
  title: tailor and barber
  tools:
    - name: dye_garment
      description: Dye a piece of clothing.
      parameters: {properties: {garment: {enum: [cloak, hat, tunic]}, color: {enum: [red, blue, black, gold]}}, required: [garment, color]}
    - name: haircut
      description: Cut the player's hair.
      parameters: {properties: {style: {enum: [short, braided, shaved]}, beard: {type: boolean, description: Also trim the beard}}, required: [style]}
    - name: give_gift
      description: Receive a present from the player.
      parameters: {properties: {gift: {enum: [flowers, perfume, chocolate]}}, required: [gift]}
    - name: haggle
      description: The player offers a price for the gown.
      parameters: {properties: {offer: {type: integer, minimum: 1, maximum: 500}}, required: [offer]}
  calls:
    - [Dye my cloak black., dye_garment, {garment: cloak, color: black}]
    - ["I want this hat in blue.", dye_garment, {garment: hat, color: blue}]
    - ["Make the tunic gold, would you?", dye_garment, {garment: tunic, color: gold}]
    - ["Cut it short, and tidy the beard.", haircut, {style: short, beard: true}]
    - ["Shave it all off, but leave the beard alone.", haircut, {style: shaved, beard: false}]
    - ["I'd like braids today.", haircut, {style: braided}]
    - [These flowers are for you., give_gift, {gift: flowers}]
    - ["I brought you some chocolate.", give_gift, {gift: chocolate}]
    - [I'll give you 120 for the gown., haggle, {offer: 120}]
    - ["Ninety gold, my final offer.", haggle, {offer: 90}]
  nothing:
    - Black is not my colour.
    - I like your red hat.
    - A man in a black cloak was following me.
    - I'm short of money.
    - Your perfume is lovely.
    - Give me some chocolate.
    - That gown must be worth 400 gold.
    - Would blue suit my tunic?
    - Let me keep it short.
    - My sister had her hair braided here.
- name: Tamsin
  title: travelling merchant
  tools:
    - name: sell_item
      description: Sell an item to the player.
      parameters:
        properties: {item: {enum: [health potion, antidote, torch, lockpick, iron arrows]}, quantity: {type: integer, minimum: 1, maximum: 99}}
        required: [item, quantity]
    - name: buy_from_player
      description: Purchase loot that the player is carrying.
      parameters:
        properties: {item: {enum: [goblin ear, ruby, old boots]}, quantity: {type: integer, minimum: 1, maximum: 99}}
        required: [item]
    - {name: show_wares, description: Open the trading window.}
    - name: give_item
      description: Give the player an item for free.
      parameters: {properties: {item: {enum: [map, cellar key]}}, required: [item]}
  calls:
    - ["Hi! I'd like to purchase 2 health potions, thank you.", sell_item, {item: health potion, quantity: 2}]
    - ["Can I buy a torch?", sell_item, {item: torch, quantity: 1}]
    - ["Do you have lockpicks? Give me five.", sell_item, {item: lockpick, quantity: 5}]
    - ["I need twenty arrows for my bow.", sell_item, {item: iron arrows, quantity: 20}]
    - ["My friend has been poisoned, I need an antidote right now!", sell_item, {item: antidote, quantity: 1}]
    - ["Let me grab three torches before I head out.", sell_item, {item: torch, quantity: 3}]
    - ["Alright, you've convinced me. One antidote.", sell_item, {item: antidote, quantity: 1}]
    - ["I've got 7 goblin ears to sell.", buy_from_player, {item: goblin ear, quantity: 7}]
    - ["I found this ruby and I'd like to sell it to you.", buy_from_player, {item: ruby}]
    - ["Take these old boots, I want coin for them.", buy_from_player, {item: old boots}]
    - ["Let's see what you've got.", show_wares, {}]
    - ["I want to trade.", show_wares, {}]
    - ["Could I have the key to the cellar?", give_item, {item: cellar key}]
    - ["Hand me that map you promised.", give_item, {item: map}]
    - ["torches, 4 of them", sell_item, {item: torch, quantity: 4}]
    - ["How much are torches? >> Two gold each. >> Three, then.", sell_item, {item: torch, quantity: 3}]
    - ["How much is an antidote? >> Ten gold. >> Fine, give me one.", sell_item, {item: antidote, quantity: 1}]
  nothing:
    - I was wondering whether health potions expire.
    - No thanks, I have enough torches.
    - I think I'll hold off on the lockpicks for now.
    - I'm thinking of buying an antidote.
    - Your arrows are overpriced.
    - The last health potion you sold me was watered down.
    - I sold a ruby in the capital for twice that.
    - I want you to know that the antidote worked.
    - Can you believe a torch costs five gold in Ashby?
    - I'd sell my own mother for a health potion.
    - Where can I find goblin ears?
    - I'll keep the ruby.
    - Tell me more about the map.
    - I lost the cellar key.
    - Could you remind me what a lockpick costs?
    - I don't think I need a torch.
    - Let me know when you get more arrows.
    - Would you buy a ruby if I found one?
    - I need a torch like I need a hole in the head.
    - Just checking whether you still have antidotes.
- name: Warden Ash
  title: keeper of the dungeon
  tools:
    - name: unlock_door
      description: Unlock a door for the player.
      parameters: {properties: {door: {enum: [north, south, cellar]}}, required: [door]}
    - name: release_prisoner
      description: Set a prisoner free.
      parameters: {properties: {prisoner: {enum: [Old Tom, Bess, Ragnar]}}, required: [prisoner]}
    - name: accept_bribe
      description: Take a bribe from the player.
      parameters: {properties: {amount: {type: integer, minimum: 5, maximum: 200, description: Gold offered}}, required: [amount]}
    - {name: start_duel, description: Begin a practice fight with the player.}
    - name: train_skill
      description: Train the player in a skill for a number of hours.
      parameters: {properties: {skill: {enum: [archery, swordsmanship, stealth]}, hours: {type: integer, minimum: 1, maximum: 8}}, required: [skill]}
    - name: turn_in_bounty
      description: Pay out the reward for a bounty the player has completed.
      parameters: {properties: {target: {enum: [bandit_chief, cave_troll]}}, required: [target]}
  calls:
    - [Open the north door., unlock_door, {door: north}]
    - ["I need to get into the cellar, could you unlock it?", unlock_door, {door: cellar}]
    - ["Let Ragnar go.", release_prisoner, {prisoner: Ragnar}]
    - ["Bess is innocent. Free her at once!", release_prisoner, {prisoner: Bess}]
    - ["I demand that you release Old Tom.", release_prisoner, {prisoner: Old Tom}]
    - ["Here's fifty gold to look the other way.", accept_bribe, {amount: 50}]
    - ["I'll slip you 20 coins to forget you saw me.", accept_bribe, {amount: 20}]
    - ["Draw your sword, let's spar!", start_duel, {}]
    - [I challenge you to a duel., start_duel, {}]
    - ["Train me in archery for 3 hours.", train_skill, {skill: archery, hours: 3}]
    - ["I want to get better at sneaking.", train_skill, {skill: stealth}]
    - ["Two hours of sword practice, please.", train_skill, {skill: swordsmanship, hours: 2}]
    - ["The troll is dead. I'm here to collect.", turn_in_bounty, {target: cave_troll}]
    - ["I killed the bandit chief, pay up.", turn_in_bounty, {target: bandit_chief}]
  nothing:
    - Why is the south door locked?
    - Leave the cellar locked.
    - Ragnar can rot in there.
    - I want to speak to Bess.
    - I'm not the kind to offer bribes.
    - They say you took 100 gold from a smuggler.
    - I'd lose a duel against you.
    - Archery was never my strength.
    - The cave troll nearly killed me.
    - I'm going to kill the bandit chief.
    - I'm heading north.
    - Make sure Old Tom gets fed.
    - Lock the north door.
    - You should never release Ragnar.
    - I'll be honest, I'm scared of the cellar.
- name: Nova
  title: station bartender
  tools:
    - name: mix_cocktail
      description: Mix and serve a cocktail.
      parameters:
        properties: {drink: {enum: [Nebula Fizz, Black Hole, Solar Flare]}, ice: {type: boolean}, double: {type: boolean}}
        required: [drink]
    - name: set_music_volume
      description: Change how loud the music is.
      parameters: {properties: {level: {type: integer, minimum: 0, maximum: 10}}, required: [level]}
    - name: book_pod
      description: Reserve a sleeping pod.
      parameters: {properties: {guests: {type: integer, minimum: 1, maximum: 4}, nights: {type: integer, minimum: 1, maximum: 10}}, required: [guests, nights]}
    - name: tip
      description: The player leaves a tip.
      parameters: {properties: {credits: {type: number, minimum: 0.5, maximum: 100}}, required: [credits]}
  calls:
    - ["A Black Hole on the rocks.", mix_cocktail, {drink: Black Hole, ice: true}]
    - ["Make it a double Solar Flare, no ice.", mix_cocktail, {drink: Solar Flare, ice: false, double: true}]
    - ["Hit me with a nebula fizz", mix_cocktail, {drink: Nebula Fizz}]
    - ["I'm in the mood for a Solar Flare with ice.", mix_cocktail, {drink: Solar Flare, ice: true}]
    - ["Turn the music down to 3.", set_music_volume, {level: 3}]
    - ["Volume to eight!", set_music_volume, {level: 8}]
    - ["Mute the music.", set_music_volume, {level: 0}]
    - ["A pod for two people, three nights.", book_pod, {guests: 2, nights: 3}]
    - ["Book 4 nights for the three of us.", book_pod, {guests: 3, nights: 4}]
    - ["We'd like a pod for two for one night.", book_pod, {guests: 2, nights: 1}]
    - ["Keep 2.50 as a tip.", tip, {credits: 2.5}]
    - ["Ten credits for your trouble.", tip, {credits: 10}]
  nothing:
    - We flew past a black hole on the way here.
    - What goes into a Nebula Fizz?
    - This music is a ten out of ten.
    - I'm cutting back on cocktails.
    - Any tips for a newcomer?
    - Three nights in a pod and my back is ruined.
    - Give me a tip about the captain.
    - Solar flare warning, everyone take cover!
    - I only have ten credits left.
