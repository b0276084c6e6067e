"""Reasoning about a clue puzzle as a person does."""
