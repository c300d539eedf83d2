"""State machines for what must go the designer's way."""
