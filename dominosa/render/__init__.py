"""Drawings of puzzles, for the terminal and for paper."""
