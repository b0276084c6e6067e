"""Generate, print, solve and count domino puzzles.

The public API is `__all__`, here and in `dominosa.squares`, `dominosa.games` and `dominosa.bench`.
Every other module is private, and may change.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.0.0"

__all__ = [
    "Correction",
    "Diagnosis",
    "DominosaError",
    "GaveUpError",
    "Generated",
    "Grade",
    "Hint",
    "InputError",
    "Level",
    "LimitError",
    "Mistake",
    "NoSolutionError",
    "Puzzle",
    "Result",
    "Sheet",
    "Step",
    "Technique",
    "TileSet",
    "TileSetError",
    "TimeLimitError",
    "Verdict",
    "build_model",
    "check",
    "count",
    "diagnose",
    "explain",
    "generate",
    "generate_batch",
    "grade",
    "hint",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "to_text",
    "write",
    "write_book",
    "write_sheet",
]

_HOMES = {
    "books.publishing": "write_book",
    "core.checker": "check",
    "core.errors": "DominosaError GaveUpError InputError LimitError NoSolutionError "
    "TileSetError TimeLimitError",
    "core.puzzle": "Puzzle",
    "core.tiles": "TileSet",
    "core.verdicts": "Level Verdict",
    "formats": "parse read read_all to_text",
    "generator": "Generated generate generate_batch",
    "logic": "Grade Hint Mistake Step Technique explain grade hint",
    "render.options": "Sheet",
    "publish.saving": "write write_sheet",
    "solvers": "Correction Diagnosis Result count diagnose solutions solve",
    "solvers.cpsat": "build_model",
}

if TYPE_CHECKING:
    from dominosa.books.publishing import write_book
    from dominosa.core.checker import check
    from dominosa.core.errors import (
        DominosaError,
        GaveUpError,
        InputError,
        LimitError,
        NoSolutionError,
        TileSetError,
        TimeLimitError,
    )
    from dominosa.core.puzzle import Puzzle
    from dominosa.core.tiles import TileSet
    from dominosa.core.verdicts import Level, Verdict
    from dominosa.formats import parse, read, read_all, to_text
    from dominosa.generator import Generated, generate, generate_batch
    from dominosa.logic import Grade, Hint, Mistake, Step, Technique, explain, grade, hint
    from dominosa.publish.saving import write, write_sheet
    from dominosa.render.options import Sheet
    from dominosa.solvers import Correction, Diagnosis, Result, count, diagnose, solutions, solve
    from dominosa.solvers.cpsat import build_model
else:

    def __getattr__(name: str) -> object:
        """Imports a name on first use, so that a command loads only what it needs."""
        if name in ("bench", "games", "squares"):
            return importlib.import_module(f"dominosa.{name}")
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"dominosa.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'dominosa' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__", "bench", "games", "squares"]
