"""Generate, print, solve and count domino puzzles."""

__version__ = "1.0.0"
