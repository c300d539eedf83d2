title: The Tern
setting: The Tern is a cargo starship on the long run between the colonies of the Kessandra Reach.
