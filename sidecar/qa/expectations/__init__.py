"""Holds what came of a step to what it expects. Each failure is a sentence that says what happened instead."""
