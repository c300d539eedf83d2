# What the model is asked about a doubtful line. `examples` is computed once; only `ask` is read for each line.
order:
  examples: |+
    What the clerk says next.

    Customer: One ticket to York.
    Clerk: Right away.

    Customer: Tickets cost too much.
    Clerk: Is that so?

    Customer: My aunt baked a cake.
    Clerk: Is that so?

    Customer: That cake will do nicely.
    Clerk: Right away.

    Customer: Engines to half power.
    Clerk: Right away.

    Customer: Two engines failed.
    Clerk: Is that so?

  ask: "Customer: {line}\nClerk:"
  answers: [" Right", " Is"]
  control: Cabbages bore me.
asks:
  examples: |+
    Does the customer ask for this service?

    Service: Shoe a horse.
    Customer: Put new irons on my mare.
    Answer: yes

    Service: Shoe a horse.
    Customer: Feed my horse.
    Answer: no

    Service: Sell a cake.
    Customer: Cut that cake in half.
    Answer: no

    Service: Cut hair.
    Customer: Take a little off the top.
    Answer: yes

    Service: Ring the bell.
    Customer: I need a new coat.
    Answer: no

  ask: "Service: {purpose}\nCustomer: {line}\nAnswer:"
  control: Count the clouds.
same:
  examples: |+
    Do the two words name the same thing?

    sofa / couch: yes
    pear / apple: no
    Rome / Paris: no
    hound / dog: yes
    flute / drum: no
    spade / shovel: yes
    gin / rum: no

  ask: "{line} / {purpose}:"
  control: Tuesday
copy:
  examples: |+
    Copy the words that fill the field, or write none.

    Text: Book me a table at the Blue Boar for Friday.
    Task: Reserve a table.
    Field: restaurant
    Value: Blue Boar

    Text: I want to put up a notice.
    Task: Post a notice.
    Field: text
    Value: none

    Text: Find me a cheap flat in Leeds.
    Task: Search for homes.
    Field: type
    Value: flat

  ask: "Text: {line}\nTask: {purpose}\nField: {field}\nValue:"
fill:
  examples: |+
    Fill in the fields from the text, as JSON. Leave out any that it does not give.

    Task: Reserve a table.
    Fields: place (string): The restaurant; guests (integer): How many; day (string, optional): When
    Text: Book the Blue Boar for 4 of us.
    JSON: {"place": "Blue Boar", "guests": 4}

  ask: "Task: {purpose}\nFields: {field}\nText: {line}\nJSON:"
