"""Tools that play the game's side of the wire: `chat`, scenarios, replay, the probe and their reports."""
