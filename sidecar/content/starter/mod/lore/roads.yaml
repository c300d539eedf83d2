# yaml-language-server: $schema=../schemas/lore.schema.json
- text: The south road is washed out, and carts must go round by the ford.
  keywords: [road, ford]
  known_by: [pedlar]
