"""One turn of talk, from the player's line to the record of what was said. turn.py tells it top to bottom."""
