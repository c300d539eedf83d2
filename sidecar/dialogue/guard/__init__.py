"""Keeps an NPC in character: screens the player's line, then reviews the reply before any of it is released."""
