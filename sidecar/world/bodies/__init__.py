"""Where NPCs stand, what they notice and what they do."""
