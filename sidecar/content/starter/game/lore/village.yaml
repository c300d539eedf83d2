# yaml-language-server: $schema=../schemas/lore.schema.json
# An entry reaches the prompt when the player's line has one of its keywords, or is close to it in meaning.
- text: The old mill has stood empty since the flood ten years ago.
  keywords: [mill, flood]
