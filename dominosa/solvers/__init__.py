"""Solving, counting and correcting puzzles."""
