"""The state of play in SQLite: what was said, what each NPC remembers, and the slots that it is saved to."""
