# yaml-language-server: $schema=schemas/game.schema.json
title: My Game
language: en
# Every NPC is told this, and it decides what counts as outside the game's world.
setting: Millbrook, a river village in a medieval kingdom.
