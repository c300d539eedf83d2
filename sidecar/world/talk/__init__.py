"""Groups, talk between NPCs and gossip."""
