"""Making the shuffle that one seed and one index stand for."""

import hashlib
from array import array
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

from dominosa._kernel.planting import Planting
from dominosa._kernel.rng import Rng
from dominosa._kernel.trees import TreeTiler
from dominosa._kernel.worms import WormTiler
from dominosa.core.cells import Grid, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, rearranged
from dominosa.core.verdicts import Level
from dominosa.grids.generator.design import Design
from dominosa.grids.solvers.boards import grid_of, make_board, slots_from

_SQUARED_IMBALANCE_PER_MIX = 24


class Generated(NamedTuple):
    """A plain shuffle has no level and no score."""

    puzzle: Puzzle
    solution: Solution
    level: Level | None
    score: int | None

    def _repr_svg_(self) -> str:
        from dominosa.render.notebook import generated_svg

        return generated_svg(self)


class Shuffler:
    """Makes plain shuffles of one design."""

    def __init__(self, design: Design, deadline: Deadline) -> None:
        self._design = design
        self._deadline = deadline
        self._board = make_board(design.shape, design.tiles)
        self._rng = Rng()
        halves = array("i", chain.from_iterable(design.tiles))
        self._planting = Planting(self._board, halves, self._rng)
        self._trees = TreeTiler(self._planting)
        self._worms = WormTiler(self._planting)
        self._last: Puzzle | None = None

    def make(self, seed: int, index: int) -> Generated:
        digest = hashlib.blake2b(f"{seed}/{index}".encode(), digest_size=8).digest()
        self._rng.seed(int.from_bytes(digest) >> 1)
        return self._make()

    def _make(self) -> Generated:
        if self._design.is_rectangle:
            self._trees.tile()
        else:
            self._cover(turns_per_cell=0)
            for _ in range(self._mixes):
                self._deadline.check()
                self._worms.mix()
        self._planting.deal()
        return self._made(None, None)

    @cached_property
    def _mixes(self) -> int:
        """Long staircases freeze the dominoes beside them, where worms get on only by diffusion."""
        return 1 + _colour_imbalance(self._design.shape) ** 2 // _SQUARED_IMBALANCE_PER_MIX

    def _cover(self, turns_per_cell: int) -> None:
        if not self._planting.tile(turns_per_cell):
            raise NoSolutionError(Phrase("generate.no_tiling", shape=NamedOption("shape")))

    def _first_puzzle(self, grid: Grid) -> Puzzle:
        """Later ones differ from it only in their grid."""
        return Puzzle(grid, self._design.tiles)

    def _made(self, level: Level | None, score: int | None) -> Generated:
        grid, tiles = grid_of(self._board), self._design.tiles
        # A partial set shows other numbers each time, which a puzzle has to count anew.
        self._last = (
            rearranged(self._last, grid)
            if self._last and not tiles.partial
            else self._first_puzzle(grid)
        )
        return Generated(self._last, self._solution(), level, score)

    def _solution(self) -> Solution:
        return slots_from(self._board, self._planting.slots())


def _colour_imbalance(shape: Grid) -> int:
    """How far dark less light cells ranges, over the parts above and left of each cell."""
    by_column = [0] * len(shape[0])
    lowest = highest = 0
    for row, cells in enumerate(shape):
        for column, cell in enumerate(cells):
            if cell is not None:
                by_column[column] += 1 if (row + column) % 2 else -1
        sums = list(accumulate(by_column))
        lowest = min(lowest, *sums)
        highest = max(highest, *sums)
    return highest - lowest
