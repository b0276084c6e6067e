"""Making the puzzle that one seed and one index stand for."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from dominosa._kernel.board import Board
from dominosa._kernel.chance import Chance
from dominosa._kernel.climber import Climber
from dominosa._kernel.planting import Planting
from dominosa._kernel.reasoner import Reasoner
from dominosa._kernel.trees import TreeTiler
from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, NoSolutionError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level, Verdict
from dominosa.core.words import plural
from dominosa.generator.aims import Aim, Band, is_fair, rising_band
from dominosa.generator.design import Design
from dominosa.solvers import solve
from dominosa.solvers.boards import grid_of, make_board, slots_from

_TURNS_PER_CELL = 4
_TURNS_PER_CELL_OF_SHUFFLE = 100
# Effort is counted in tries, not seconds, so that a seed fails or succeeds on every machine alike.
_PATIENCE_PER_CELL = 10
_TRIES_PER_CELL = 2_000
_MOST_CELLS_TRIED = 40_000_000
_TRIES_AFTER_PROGRESS = 1_000
_MOST_CELLS_STEERED = 100_000
_RISING_PUZZLES_COMPARED = 4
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


class Shuffler:
    """Makes plain shuffles of one design."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._board = make_board(design.shape, design.tiles)
        self._chance = Chance()
        halves = array("i", chain.from_iterable(design.tiles))
        self._planting = Planting(self._board, halves, self._chance)

    def make(self, seed: int, index: int) -> Generated:
        digest = hashlib.blake2b(f"{seed}/{index}".encode(), digest_size=8).digest()
        self._chance.seed(int.from_bytes(digest) >> 1)
        return self._make()

    def _make(self) -> Generated:
        if self._design.is_rectangle:
            TreeTiler(self._planting).tile()
            self._planting.deal()
        else:
            self._plant(_TURNS_PER_CELL_OF_SHUFFLE)
        return self._made(None, None)

    def _plant(self, turns_per_cell: int) -> None:
        if not self._planting.tile(turns_per_cell):
            raise NoSolutionError("dominoes cannot cover this shape")
        self._planting.deal()

    def _made(
        self, level: Level | None, score: int | None, givens: Sequence[int] = ()
    ) -> Generated:
        board = self._board
        puzzle = Puzzle(grid_of(board), self._design.tiles, placed=slots_from(board, givens))
        return Generated(puzzle, slots_from(board, self._planting.slots()), level, score)


class Workshop(Shuffler):
    """Brings shuffles of one design to one aim."""

    def __init__(self, design: Design, aim: Aim, deadline: Deadline) -> None:
        super().__init__(design)
        self._aim, self._deadline = aim, deadline
        self._cells = 2 * design.dominoes
        bans_openings = (
            aim.level >= Level.HARD
            and design.is_full_rectangle
            and len(design.tiles.halves) >= _FEWEST_NUMBERS_WITHOUT_OPENING
            and not aim.givens
        )
        reasoner = Reasoner(self._board, deadline.check)
        self._climber = Climber(self._planting, reasoner, aim.level.rank, bans_openings)

    def _make(self) -> Generated:
        aim, found = self._aim, self._puzzles()
        compared = {}
        for made in islice(found, _RISING_PUZZLES_COMPARED if aim.is_rising else None):
            miss = aim.band.miss(made.score)
            is_unfair = aim.is_rising and not is_fair(made.puzzle, aim.level, self._deadline)
            if not (miss or is_unfair):
                return made
            compared[is_unfair, miss] = made
        if aim.is_rising and compared:
            return compared[min(compared)]
        raise GaveUpError(self._excuse())

    def _puzzles(self) -> Iterator[Generated]:
        """Puzzles of the level, each from a new shuffle, until the tries run out."""
        aim, climber, cells = self._aim, self._climber, self._cells
        tries, patience = (
            min(_TRIES_PER_CELL * cells, _MOST_CELLS_TRIED // cells),
            _PATIENCE_PER_CELL * cells,
        )
        # At the first two levels progress leads to a puzzle, however large, so it is followed.
        climber.allow(tries, _TRIES_AFTER_PROGRESS if aim.level < Level.HARD else 0)
        for _ in range(tries):
            self._plant(_TURNS_PER_CELL)
            givens = self._choose_givens()
            if climber.climb(patience):
                if aim.band != Band():
                    climber.steer(*aim.band, min(patience, _MOST_CELLS_STEERED // cells))
                made = self._made(aim.level, climber.score(), givens)
                if not givens or self._is_unique_without_givens(made):
                    yield made
            if not climber.tries_left:
                return

    def _choose_givens(self) -> Sequence[int]:
        if not self._aim.givens:
            return ()
        self._board.reset()
        slots = self._planting.slots()
        Random(self._chance.below(2**30)).shuffle(slots)
        if self._aim.level > Level.EASY:
            slots = list(islice(_outermost_first(self._board, slots), self._aim.givens))
        givens = array("i", sorted(slots[: self._aim.givens]))
        self._climber.give(givens)
        return givens

    def _is_unique_without_givens(self, made: Generated) -> bool:
        result = solve(made.puzzle, "native", time_limit=self._deadline.remaining)
        return result.verdict is Verdict.UNIQUE

    def _excuse(self) -> str:
        aim = self._aim
        wanted = f"level {aim.level}"
        advice = "another size or shape" if aim.level is Level.EASY else "an easier level"
        if aim.givens:
            wanted, advice = f"{wanted} after {plural(aim.givens, 'given')}", "fewer givens"
        if aim.band != Band() and not aim.is_rising:
            usual = rising_band(aim.level, self._design.dominoes - aim.givens)
            wanted, advice = f"{wanted} with a score in {aim.band}", f"a score nearer {usual}"
        return (
            f"gave up looking for a puzzle of {wanted} on these {self._cells:,} cells; "
            f"there may be none, so try {advice}"
        )


def _outermost_first(board: Board, slots: list[int]) -> Iterator[int]:
    """Scattered givens hem their neighbours in, and so leave an easy puzzle. These leave room."""
    bare = {cell for slot in slots for cell in (board.near[slot], board.far[slot])}

    def exposure(slot: int) -> int:
        ends = board.near[slot], board.far[slot]
        sides = (
            side for end in ends for side in board.members[board.first[end] : board.first[end + 1]]
        )
        return sum(board.near[side] in bare and board.far[side] in bare for side in sides)

    while slots:
        slots.remove(slot := min(slots, key=exposure))
        bare -= {board.near[slot], board.far[slot]}
        yield slot
