"""What the solvers are timed on."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from dominosa.core.cells import cells_of
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level, Verdict
from dominosa.formats.models import exported_problem
from dominosa.grids.generate import generate_batch
from dominosa.grids.solve import solve
from dominosa.kinds import Entry
from dominosa.squares import Challenge, CluePuzzle, Figure, Layout
from dominosa.squares.named import NAMED

Subject = Puzzle | Figure | Layout | CluePuzzle | Challenge

_ORDERS = (3, 6, 9, 12, 20, 30)
_SHUFFLED_ORDERS = (6, 9)
_FIGURES = ("classic", "bobbin")
_PUZZLES_PER_GROUP = 5
_ENDLESS = 10**9
_HARD_ORDERS = (20, 30, 40, 50, 70, 100)
_HARD_SETS = ("0..6 x2", "0..6 x6", "0..9 x2", "0..12 x2")
_HARD_PUZZLES_PER_GROUP = 3


@dataclass(frozen=True)
class Case:
    """A puzzle or a square figure. The cases of a `group` share a line of the table."""

    name: str
    subject: Subject
    group: str

    def __post_init__(self) -> None:
        if not isinstance(self.subject, Subject):
            raise InputError(f"{self.name}: the subject of a case is a Puzzle or a Figure")

    @property
    def order(self) -> int:
        return _order(self.subject)

    @cached_property
    def model_size(self) -> tuple[int, int]:
        """The variables and constraints of the model that `convert` exports."""
        problem = exported_problem(Entry(self.subject))
        return len(problem.meanings), len(problem.constraints)


def case_of(name: str, entry: Entry) -> Case:
    """In a group with the others of its kind and order, unless it comes from an exported suite."""
    subject, told = entry.subject, entry.extras
    group = f"{'' if isinstance(subject, Puzzle) else 'figures of '}order {_order(subject)}"
    return Case(str(told.get("case", name)), subject, str(told.get("group", group)))


def entry_of_case(case: Case) -> Entry:
    return Entry(case.subject, extras={"case": case.name, "group": case.group})


def suite(seed: int = 0) -> list[Case]:
    """Puzzles of several orders and all levels, ambiguous and unsolvable grids, and figures."""
    groups: dict[str, Iterable[Puzzle]] = {}
    for order in _ORDERS:
        for level in Level if order == 6 else [Level.MEDIUM]:
            groups[f"order {order} {level}"] = _made(seed, level, order)
    rng = random.Random(seed)
    for order in _SHUFFLED_ORDERS:
        shuffles = _made(seed, None, order)
        groups[f"order {order} ambiguous"] = _with_verdict(shuffles, Verdict.MULTIPLE)
        swapped = (_with_swap(puzzle, rng) for puzzle in _made(seed, Level.HARD, order))
        groups[f"order {order} unsolvable"] = _with_verdict(swapped, Verdict.NONE)
    figures = [Case(f"figure {name}", NAMED[name], "square figures") for name in _FIGURES]
    return _cases(groups, _PUZZLES_PER_GROUP) + figures


def hard_suite(seed: int = 0) -> list[Case]:
    """Plain shuffles, which no rule of deduction helps with: large ones, and sets with copies."""
    groups = {f"order {order} shuffle": _made(seed, None, order) for order in _HARD_ORDERS}
    groups |= {f"{tiles} shuffle": _made(seed, None, tiles=tiles) for tiles in _HARD_SETS}
    return _cases(groups, _HARD_PUZZLES_PER_GROUP)


def _made(
    seed: int, level: Level | None, order: int | None = None, tiles: str | None = None
) -> Iterator[Puzzle]:
    batch = generate_batch(_ENDLESS, order=order, tiles=tiles, level=level, seed=seed, verify=False)
    return (one.puzzle for one in batch)


def _cases(groups: Mapping[str, Iterable[Puzzle]], size: int) -> list[Case]:
    return [
        Case(f"{group} #{number}", puzzle, group)
        for group, puzzles in groups.items()
        for number, puzzle in enumerate(islice(puzzles, size), 1)
    ]


def _order(subject: Subject) -> int:
    return (subject if isinstance(subject, Puzzle | Figure) else subject.figure).order


def _with_verdict(puzzles: Iterable[Puzzle], verdict: Verdict) -> Iterator[Puzzle]:
    return (puzzle for puzzle in puzzles if solve(puzzle, "native").verdict is verdict)


def _with_swap(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    """Two cells exchanged: the numbers still add up, so only a search finds the fault."""
    grid = [list(row) for row in puzzle.grid]
    (row, column), (other_row, other_column) = rng.sample(list(cells_of(puzzle.grid)), 2)
    grid[row][column] = puzzle.grid[other_row][other_column]
    grid[other_row][other_column] = puzzle.grid[row][column]
    return Puzzle(grid, puzzle.tiles)
