"""The town around the turns: flows, skills, events, bodies and talk between NPCs."""
