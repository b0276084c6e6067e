"""Tiles, puzzles, the independent checker, and what every other package needs."""
