from . import bench as bench, games as games, squares as squares
from .actions.hints import explain as explain, grade as grade, hint as hint
from .actions.publish import write as write, write_sheet as write_sheet
from .actions.solve import count as count, solve as solve
from .books.publishing import write_book as write_book
from .core.checker import check as check
from .core.errors import (
    DominosaError as DominosaError,
    GaveUpError as GaveUpError,
    InputError as InputError,
    LimitError as LimitError,
    NoSolutionError as NoSolutionError,
    TileSetError as TileSetError,
    TimeLimitError as TimeLimitError,
)
from .core.puzzle import Puzzle as Puzzle
from .core.tiles import TileSet as TileSet
from .core.verdicts import Level as Level, Verdict as Verdict
from .formats.reading import parse as parse, read as read, read_all as read_all
from .formats.writing import to_text as to_text
from .grids.corrections import (
    Correction as Correction,
    Diagnosis as Diagnosis,
    diagnose as diagnose,
)
from .grids.generate import generate as generate, generate_batch as generate_batch
from .grids.generator.shuffles import Generated as Generated
from .grids.solve import Result as Result, solutions as solutions
from .grids.solvers.cpsat import build_model as build_model
from .kinds.reasoning import (
    Grade as Grade,
    Hint as Hint,
    Mistake as Mistake,
    Step as Step,
    Technique as Technique,
)
from .render.options import Sheet as Sheet

__version__: str
