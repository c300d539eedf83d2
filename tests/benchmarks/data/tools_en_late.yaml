# Model-written and model-labelled once the rules were tuned. The format is that of tools_en_tuning.yaml.
- name: Yrsa
  title: fletcher and hunter
  tools:
    - name: sell_arrows
      description: Sell arrows to the player.
      parameters:
        properties: {tip: {enum: [bodkin, broadhead, fire]}, count: {type: integer, minimum: 5, maximum: 100}}
        required: [tip, count]
    - name: restring_bow
      description: Put a new string on the player's bow.
      parameters: {properties: {bow: {enum: [shortbow, longbow, crossbow]}, waxed: {type: boolean}}, required: [bow]}
    - name: buy_pelts
      description: Buy furs from the player.
      parameters:
        properties: {animal: {enum: [fox, bear, rabbit]}, count: {type: integer, minimum: 1, maximum: 30}}
        required: [animal, count]
    - name: guide_player
      description: Lead the player to a hunting ground.
      parameters: {properties: {place: {enum: [Elk Ridge, the Fens, Widow's Wood]}}, required: [place]}
  calls:
    - ["Twenty broadheads, please.", sell_arrows, {tip: broadhead, count: 20}]
    - [I'd like to buy forty bodkin arrows., sell_arrows, {tip: bodkin, count: 40}]
    - ["Can you spare a dozen fire arrows? I'll pay.", sell_arrows, {tip: fire, count: 12}]
    - ["My quiver's empty. Give me 30 bodkins.", sell_arrows, {tip: bodkin, count: 30}]
    - ["Restring my longbow, would you?", restring_bow, {bow: longbow}]
    - ["The string on my crossbow snapped. Can you replace it?", restring_bow, {bow: crossbow}]
    - ["I need a new waxed string on this shortbow.", restring_bow, {bow: shortbow, waxed: true}]
    - [I want to sell you six fox furs., buy_pelts, {animal: fox, count: 6}]
    - ["Buy these two bear pelts off me.", buy_pelts, {animal: bear, count: 2}]
    - [Lead me to Elk Ridge., guide_player, {place: Elk Ridge}]
    - ["Could you take me to the Fens?", guide_player, {place: the Fens}]
    - ["I need broadheads. >> How many? >> Fifteen should be enough.", sell_arrows, {tip: broadhead, count: 15}]
  nothing:
    - What's the difference between bodkin and broadhead?
    - I missed with twenty arrows this morning.
    - My longbow is fine as it is.
    - Do you buy rabbit furs?
    - A bear chased me out of Widow's Wood.
    - I'm staying well clear of the Fens.
    - I may want fire arrows after the thaw.
    - Sell me ten poison arrows.
    - You string a bow faster than anyone I know.
    - My cousin is looking for a crossbow.
    - Tell me how you track a fox.
    - It's getting dark.
- name: Concierge Bell
  title: concierge of a 1920s hotel
  tools:
    - name: room_service
      description: Send food up to the guest's room.
      parameters: {properties: {items: {items: {enum: [oysters, champagne, coffee, club sandwich]}, minItems: 1}}, required: [items]}
    - name: wake_up_call
      description: Arrange a wake-up call at a given hour.
      parameters: {properties: {hour: {type: integer, minimum: 1, maximum: 12}}, required: [hour]}
    - name: send_telegram
      description: Send a telegram.
      parameters: {properties: {text: {type: string, maxLength: 80}}, required: [text]}
    - name: extend_stay
      description: Add nights to the guest's booking.
      parameters: {properties: {nights: {type: integer, minimum: 1, maximum: 10}}, required: [nights]}
    - {name: fetch_car, description: Have the guest's car brought round.}
  calls:
    - [Send up oysters and champagne., room_service, {items: [oysters, champagne]}]
    - ["I'd kill for a coffee and a sandwich.", room_service, {items: [coffee, club sandwich]}]
    - ["Just coffee in my room, thank you.", room_service, {items: [coffee]}]
    - ["Wake me at seven, please.", wake_up_call, {hour: 7}]
    - [I'll need a wake-up call at 6., wake_up_call, {hour: 6}]
    - ['Send a telegram saying "Arriving Tuesday".', send_telegram, {text: Arriving Tuesday}]
    - ["Take a telegram: all is discovered", send_telegram, {text: all is discovered}]
    - [I've decided to stay three more nights., extend_stay, {nights: 3}]
    - ["Could you add two nights to my booking?", extend_stay, {nights: 2}]
    - [Have my car brought round., fetch_car, {}]
    - ["Get the car, Bell. I'm leaving.", fetch_car, {}]
  nothing:
    - Are the oysters fresh?
    - No wake-up call for me.
    - I woke at five because of the plumbing.
    - Has a telegram come for me?
    - The colonel ordered champagne at midnight.
    - Don't let anyone touch my car.
    - If the case drags on I'll stay two more nights.
    - Coffee keeps me up.
    - Send up a lobster.
    - I need to see the guest register.
    - Splendid lobby you have here.
- name: Grub
  title: goblin mechanic
  tools:
    - name: upgrade_part
      description: Upgrade a part of the player's airship.
      parameters: {properties: {part: {enum: [engine, hull, cannons]}, tier: {type: integer, minimum: 1, maximum: 5}}, required: [part]}
    - name: paint_ship
      description: Paint the airship.
      parameters: {properties: {colour: {enum: [green, purple, orange]}, stripes: {type: boolean}}, required: [colour]}
    - name: place_bet
      description: Bet on a racer.
      parameters:
        properties: {racer: {enum: [Zip, Madame Boom, Rusty]}, gold: {type: integer, minimum: 1, maximum: 300}}
        required: [racer, gold]
    - {name: join_party, description: Join the player's crew.}
  calls:
    - [Upgrade the engine to tier three., upgrade_part, {part: engine, tier: 3}]
    - ["I want a tougher hull.", upgrade_part, {part: hull}]
    - ["Those cannons are pathetic. Improve them.", upgrade_part, {part: cannons}]
    - ["Paint her purple, with stripes.", paint_ship, {colour: purple, stripes: true}]
    - ["Make the ship orange. No stripes.", paint_ship, {colour: orange, stripes: false}]
    - [Put 75 gold on Madame Boom., place_bet, {racer: Madame Boom, gold: 75}]
    - ["A hundred on Zip to win!", place_bet, {racer: Zip, gold: 100}]
    - ["I'll wager sixty on Rusty.", place_bet, {racer: Rusty, gold: 60}]
    - ["Come fly with us, Grub.", join_party, {}]
    - [I want you on my crew., join_party, {}]
    - ["What would a better engine do? >> Go faster. Want me to upgrade it? >> Sure.", upgrade_part, {part: engine}]
  nothing:
    - Who's favourite, Zip or Rusty?
    - I lost 50 gold on Zip last time.
    - The engine is making a funny noise.
    - Green doesn't suit an airship.
    - I'm never betting again.
    - My crew thinks you're mad.
    - Put a thousand on Rusty.
    - Step away from the cannons.
    - We upgraded the hull in Brasstown.
    - How long would it take to paint her green?
    - See you around, Grub.
