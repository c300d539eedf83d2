"""Makes the folder that a game ships: an interpreter, libraries, models, content and licence notices."""
