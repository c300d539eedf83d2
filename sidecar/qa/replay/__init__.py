"""Turns the log in a save into a scenario that expects what the player saw."""
