triggers:
  - means: {en: [I need a room., "Can I stay the night?"], zh: [我要住店。, 有空房吗？]}
slots:
  room:
    values:
      - {id: attic, text: {en: attic, zh: 阁楼}, also: [loft, garret]}
      - {id: double, text: {en: double room, zh: 双人房}}
      - {id: suite, text: {en: river suite, zh: 临河套房}}
    ask: Which room?
  nights: {type: number, min: 1, max: 14, words: [night, 晚, 天], ask: "For how many nights?"}
  guests: {type: number, min: 1, max: 4, default: 1, words: [guest, of us, 人]}
  breakfast: {type: yes_no, words: [breakfast], ask: "With breakfast?"}
  name: {type: text, ask: "And your name?"}
on:
  - {means: cancel, to: left}
states:
  room:
    needs: room
    next: nights
    on:
      - {means: {en: ["How much is a room?", "What are your prices?"], zh: [房间多少钱？]}, say: From 4 gold., option: prices}
      - {means: {en: [That is too expensive., "Can I have a discount?"], zh: [太贵了。, 能便宜点吗？]}, say: "No.", option: haggle}
  nights: {needs: nights, next: breakfast}
  breakfast: {needs: breakfast, next: name}
  name: {needs: name, next: confirming}
  confirming:
    say: "The {slots.room} for {slots.nights} nights, for {slots.guests}. Breakfast: {slots.breakfast}. Is that right?"
    on: [{means: yes, to: booked}, {means: no, clear: room, to: room}]
  booked: {say: Here is the key., end: true}
  left: {say: Good night., end: true}
