"""Making the puzzle that one seed and one index stand for."""

import hashlib
from array import array
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from dominosa._kernel.chance import Chance
from dominosa._kernel.climber import Climber
from dominosa._kernel.planting import Planting
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.cells import Solution
from dominosa.core.errors import GaveUpError, NoSolutionError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level
from dominosa.generator.design import Design
from dominosa.solvers.boards import grid_of, make_board, slots_from

# Effort is counted in tries, not seconds, so that a seed fails or succeeds on every machine alike.
_PATIENCE_PER_CELL = 10
_TRIES_PER_CELL = 2_000
_MOST_CELLS_TRIED = 8_000_000
_TRIES_AFTER_PROGRESS = 1_000
_FEWEST_NUMBERS_WITHOUT_OPENING = 7


class Generated(NamedTuple):
    """A plain shuffle has no level and no score."""

    puzzle: Puzzle
    solution: Solution
    level: Level | None
    score: int | None

    def _repr_svg_(self) -> str:
        from dominosa.render.notebook import generated_svg

        return generated_svg(self)


class Workshop:
    """Makes puzzles of one design and level. With no level, it only shuffles."""

    def __init__(self, design: Design, level: Level | None, poll: Callable[[], None]) -> None:
        self._tiles = design.tiles
        self._level = level
        self._board = make_board(design.shape, design.tiles)
        self._chance = Chance()
        halves = array("i", chain.from_iterable(design.tiles))
        self._planting = Planting(self._board, halves, self._chance)
        self._reasoner = Reasoner(self._board, poll)
        rank = 0 if level is None else level.rank
        bans_openings = (
            rank >= Level.HARD.rank
            and design.is_full_rectangle
            and len(design.tiles.halves) >= _FEWEST_NUMBERS_WITHOUT_OPENING
        )
        self._climber = Climber(self._planting, self._reasoner, rank, bans_openings)

    def make(self, seed: int, index: int) -> Generated:
        digest = hashlib.blake2b(f"{seed}/{index}".encode(), digest_size=8).digest()
        self._chance.seed(int.from_bytes(digest) >> 1)
        self._plant()
        score = None if self._level is None else self._climb(self._level)
        puzzle = Puzzle(grid_of(self._board), self._tiles)
        return Generated(
            puzzle, slots_from(self._board, self._planting.slots()), self._level, score
        )

    def _plant(self) -> None:
        if not self._planting.plant():
            raise NoSolutionError("dominoes cannot cover this shape")

    def _climb(self, level: Level) -> int:
        """Brings the grid to the level, starting over when stuck. Gives its score."""
        cells = 2 * len(self._tiles)
        tries = min(_TRIES_PER_CELL * cells, _MOST_CELLS_TRIED // cells)
        # At the first two levels progress leads to a puzzle, however large, so it is followed.
        self._climber.allow(tries, _TRIES_AFTER_PROGRESS if level < Level.HARD else 0)
        while not self._climber.climb(_PATIENCE_PER_CELL * cells):
            if not self._climber.tries_left:
                advice = "another size or shape" if level is Level.EASY else "an easier level"
                raise GaveUpError(
                    f"gave up looking for a puzzle of level {level} on these {cells:,} cells; "
                    f"there may be none, so try {advice}"
                )
            self._plant()
        self._board.reset()
        self._reasoner.rate(level.rank)
        return self._reasoner.score
