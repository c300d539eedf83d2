# yaml-language-server: $schema=../schemas/persona.schema.json
# A new file name adds an NPC. The file name of one of the game's personas changes that persona instead.
name: Wick
title: pedlar
background: Walks from town to town with a pack of ribbons, needles and gossip.
traits: [cheerful, evasive]
greetings: ["Ribbons, needles, news! What will it be, {player}?"]
fallback_lines: [Say again? The road has made me deaf.]
