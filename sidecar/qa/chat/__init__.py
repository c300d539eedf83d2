"""`townsfolk chat`: a conversation, its slash commands, and its two faces, a terminal and a pipe."""
