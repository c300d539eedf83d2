"""Turns character cards and SillyTavern world-info files into personas and lore."""
