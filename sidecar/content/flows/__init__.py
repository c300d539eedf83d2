"""Flows as designers write them: their shape, their faults and their diagrams."""
