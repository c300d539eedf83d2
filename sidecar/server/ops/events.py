"""The game's side of the event bus."""
