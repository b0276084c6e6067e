"""Square figures: outlines that a full set of tiles fills with 2x2 squares of equal numbers."""

from dominosa.squares.conditions import Conditions
from dominosa.squares.figure import Figure
from dominosa.squares.layout import Layout
from dominosa.squares.puzzles import Challenge, CluePuzzle

__all__ = ["Challenge", "CluePuzzle", "Conditions", "Figure", "Layout"]
