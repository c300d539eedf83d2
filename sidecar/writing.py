"""Kinds of writing, as ranges for a regular expression's character class."""

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# Written without spaces between words. Saves index their text by this, so a change to it needs a migration.
UNSPACED = f"\u3040-\u30ff{HAN}"
