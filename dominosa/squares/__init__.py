"""Square figures: outlines that a full set of tiles fills with 2x2 squares of equal numbers.

Wherever a function takes a figure, the name of one will do, such as "classic".
"""

from dominosa.core.position import Progress
from dominosa.squares.atlas import all_figures
from dominosa.squares.checker import check
from dominosa.squares.count import CountProgress, Counts, count
from dominosa.squares.deduction.rules import Rule
from dominosa.squares.figure import Figure
from dominosa.squares.generate import challenges, clue_puzzles
from dominosa.squares.grade import grade
from dominosa.squares.hints import explain, hint
from dominosa.squares.inventing import census, invent
from dominosa.squares.puzzles import Challenge, CluePuzzle, Conditions, Layout
from dominosa.squares.reading import parse, read
from dominosa.squares.records import from_json, to_json
from dominosa.squares.solve import Outcome, build_model, distinct_layouts, lay_out, solve
from dominosa.squares.sums import Estimate

__all__ = [
    "Challenge",
    "CluePuzzle",
    "Conditions",
    "CountProgress",
    "Counts",
    "Estimate",
    "Figure",
    "Layout",
    "Outcome",
    "Progress",
    "Rule",
    "all_figures",
    "build_model",
    "census",
    "challenges",
    "check",
    "clue_puzzles",
    "count",
    "distinct_layouts",
    "explain",
    "from_json",
    "grade",
    "hint",
    "invent",
    "lay_out",
    "parse",
    "read",
    "solve",
    "to_json",
]
