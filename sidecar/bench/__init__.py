"""What this machine will run, and how fast: `townsfolk doctor` and `townsfolk bench`. Both work over the wire."""
