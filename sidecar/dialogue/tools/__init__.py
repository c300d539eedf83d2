"""Calls into the game: which tool a line asks for, with what arguments, and what came of it."""
