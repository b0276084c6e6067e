"""From guesses at cells to a puzzle, by the tile set's arithmetic and a solver."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice, product
from typing import NamedTuple

from dominosa.core.cells import Cell, cell_name
from dominosa.core.errors import InputError
from dominosa.core.inference import nearest_usual_set
from dominosa.core.limits import MAX_ORDER
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet, full_set_size
from dominosa.pictures.candidates import (
    UNSEEN,
    Guess,
    Guesses,
    Numbers,
    corner_of,
    frame_of,
    grid_of,
    gutters,
    is_gridlike,
    is_orderly,
    is_square_figure,
    is_sudoku,
    is_tile_list,
    likeliest,
    main_region,
    outlines,
    readings,
    surplus,
)
from dominosa.pictures.lattice import FEWEST_CELLS

_MOST_CANDIDATES = 4
_MOST_READINGS = 60
_MOST_RIVALS = 5
_MOST_MISPRINTS = 2
_MOST_STRAYS = 3
_RULED_OUT = 4.0  # the cost, over that of the reading taken, from which another is not mentioned
_MOST_NAMED = 12
_MOST_SHOWN = 200
_NO_ACCIDENT = 30  # so many cells do not fit a tile set by chance


class Standing(IntEnum):
    NO_PUZZLE = 0
    DOUBTFUL = 1
    SETTLED = 2
    CLEAR = 3


class Twin(NamedTuple):
    """The set that a grid has if each of its `seen` numbers is really the `meant` one."""

    seen: int
    meant: int
    tiles: TileSet


@dataclass(frozen=True)
class Reading:
    """Numbers by their cells on a lattice. Without tiles, the one doubt says why there are none."""

    numbers: Numbers
    standing: Standing
    tiles: TileSet | None = None
    doubts: tuple[str, ...] = ()
    doubtful: Collection[Cell] = ()
    twin: Twin | None = None


class _Candidate(NamedTuple):
    """Cells that may be a puzzle. `strays` are the legible cells beside them."""

    guesses: Guesses
    tiles: TileSet
    mistakes: int
    strays: int
    is_rare_set: bool
    is_in_block: bool
    """Whether the strays make a rectangle with it, as a tile list beside it does not."""

    @property
    def is_cut_out(self) -> bool:
        """Whether it is a part of something larger, which might fit by chance."""
        return self.strays > _MOST_STRAYS and (self.is_rare_set or len(self.guesses) < _NO_ACCIDENT)

    @property
    def most_doubts(self) -> int:
        """With enough allowance, a dozen letters of prose make a puzzle."""
        cells = len(self.guesses)
        return cells if cells >= _NO_ACCIDENT else cells // 2 - 5

    @property
    def most_misprints(self) -> int:
        """Part of a grid often comes close to some rare set."""
        cells = len(self.guesses)
        return 0 if self.is_rare_set else min(_MOST_MISPRINTS, cells // 12) + cells // 100

    @property
    def may_be_misprinted(self) -> bool:
        unclear = sum(one.is_doubtful for one in self.guesses.values())
        return (
            self.mistakes <= self.most_misprints + unclear
            and len(self.guesses) > FEWEST_CELLS
            and not self.is_cut_out
            and _are_mostly_clear(self.guesses.values())
        )


@dataclass(frozen=True)
class Judge:
    """Decides what was seen. `tiles` is the set that the user states."""

    is_solvable: Callable[[Puzzle], bool]
    tiles: TileSet | None = None

    @property
    def is_partial(self) -> bool:
        return self.tiles is not None and self.tiles.partial

    def settle(self, guesses: Guesses) -> Iterator[Reading]:
        """Each puzzle on a lattice, and each grid that is none. Close grids may share a lattice."""
        left = dict(guesses)
        while True:
            region = main_region([cell for cell, guess in left.items() if guess.legible])
            if len(region) < FEWEST_CELLS - 2:
                return
            numbers = {cell: left[cell].number for cell in region}
            if found := self._side_by_side(numbers, left):
                yield from found
            elif reading := self._reading(numbers, left):
                yield reading
                region = set(reading.numbers)
            for cell in region:
                del left[cell]

    def _side_by_side(self, numbers: Numbers, guesses: Guesses) -> list[Reading]:
        """The puzzles on either side of blank lines, since in pips a gap looks like noughts."""
        gaps = gutters(numbers)
        if not gaps or (self.tiles and self.tiles.can_cover(len(numbers))):
            return []
        cells = set(product(*frame_of(numbers))).intersection(guesses) - gaps
        found = list(self.settle({cell: guesses[cell] for cell in cells}))
        return found if sum(one.standing >= Standing.SETTLED for one in found) > 1 else []

    def _reading(self, numbers: Numbers, guesses: Guesses) -> Reading | None:
        if is_tile_list(numbers) or is_square_figure(numbers):
            return None
        if is_sudoku(numbers) and not self.tiles:
            return None
        candidates, is_table = [], is_orderly(numbers)
        if is_table and self.is_partial and not _is_block(numbers):  # most of a tile list
            return None
        for candidate in self._candidates(numbers, guesses):
            if not candidate.mistakes + candidate.strays and (reading := self._solved(candidate)):
                return reading
            is_suspect = candidate.mistakes or is_table
            if not (is_suspect and is_orderly(likeliest(candidate.guesses))):
                candidates.append(candidate)
        candidates.sort(key=lambda candidate: candidate.mistakes + candidate.strays / 8)
        for candidate in candidates[:_MOST_CANDIDATES]:
            if reading := self._solved(candidate):
                return reading
        for candidate in candidates:
            if candidate.may_be_misprinted:
                return _as_seen(candidate)
        is_clear = _are_mostly_clear([guesses[cell] for cell in numbers])
        return self._refusal(numbers, guesses) if is_clear and is_gridlike(numbers) else None

    def _candidates(self, region: Numbers, guesses: Guesses) -> Iterator[_Candidate]:
        is_block = _is_block(region)
        for cells in outlines(set(region), guesses):
            seen = {cell: guesses[cell] for cell in sorted(cells)}
            numbers, strays = likeliest(seen), len(region.keys() - cells)
            for tiles, is_rare in [(self.tiles, False)] if self.tiles else _likely_sets(numbers):
                mistakes = surplus(numbers, tiles).total()
                candidate = _Candidate(seen, tiles, mistakes, strays, is_rare, is_block)
                most = 0 if candidate.is_cut_out else _MOST_MISPRINTS if is_rare else len(seen) // 4
                is_part = tiles.partial and strays > _MOST_STRAYS  # any part would fit
                if tiles.can_cover(len(seen)) and mistakes <= most and not is_part:
                    yield candidate

    def _solvable(
        self, candidate: _Candidate, most: float = math.inf, but: Numbers | None = None
    ) -> Iterator[tuple[float, Numbers]]:
        guesses, tiles = candidate.guesses, candidate.tiles
        for cost, numbers in islice(readings(guesses, tiles, most), _MOST_READINGS):
            if numbers != but and self.is_solvable(Puzzle(grid_of(numbers), tiles)):
                yield cost, numbers

    def _solved(self, candidate: _Candidate) -> Reading | None:
        """The likeliest reading that has a solution. Close calls that it settles are no doubts."""
        guesses = candidate.guesses
        cost, numbers = next(self._solvable(candidate), (0.0, {}))
        if not numbers or is_tile_list(numbers) or is_square_figure(numbers):
            return None
        unclear = [at for at, one in guesses.items() if one.is_doubtful or one.cost_of(numbers[at])]
        forced = [at for at in unclear if _is_forced(guesses[at], numbers[at])]
        overruled = sum(not guesses[at].is_doubtful for at in forced)
        if len(unclear) > candidate.most_doubts or overruled > max(1, candidate.most_misprints):
            return None
        said = []
        if candidate.is_cut_out and (candidate.is_in_block or len(numbers) == FEWEST_CELLS):
            said.append(_labels_left_out(numbers, candidate.strays))
        if forced:
            said.append(_choices_made(numbers, guesses, forced))
        twin = None if self.tiles else _likely_twin(numbers, candidate)
        alike = [cell for cell in numbers if twin and numbers[cell] == twin.seen]
        if twin:
            said.append(_other_set(numbers, alike, twin))
        standing = Standing.SETTLED if said or unclear else Standing.CLEAR
        # The more close calls there are, the less the other costs can be trusted.
        others = self._solvable(candidate, cost + _RULED_OUT + len(unclear), but=numbers)
        rivals = [other for _, other in islice(others, _MOST_RIVALS)]
        if differing := [at for at in numbers if any(one[at] != numbers[at] for one in rivals)]:
            standing = Standing.DOUBTFUL
            said.append(_cells_to_check(numbers, differing, "seen.rivals"))
        doubtful = {*forced, *alike, *differing}
        return Reading(numbers, standing, candidate.tiles, tuple(said), doubtful, twin)

    def _refusal(self, legible: Numbers, guesses: Guesses) -> Reading:
        """The best reading of every cell with ink, for a person to correct."""
        cells = [at for at in product(*frame_of(legible)) if guesses.get(at, UNSEEN).costs]
        numbers = {cell: guesses[cell].number for cell in cells}
        try:
            Puzzle(grid_of(numbers), self.tiles)
            reason: str = Phrase("seen.no_set", tiles=NamedOption("tiles"))
        except InputError as error:
            reason = error.message
        doubt = Phrase("seen.no_puzzle", read=_shown(numbers), reason=reason)
        doubtful = [cell for cell in cells if guesses[cell].is_doubtful]
        return Reading(numbers, Standing.NO_PUZZLE, None, (doubt,), doubtful)


def _is_block(cells: Collection[Cell]) -> bool:
    rows, columns = frame_of(cells)
    return len(cells) > 0.88 * len(rows) * len(columns)


def _is_forced(guess: Guess, number: int) -> bool:
    return not guess.legible or guess.cost_of(number) > _RULED_OUT


def _likely_twin(numbers: Numbers, candidate: _Candidate) -> Twin | None:
    """The cells of a number may all be misread alike, as blurred 8s are for 0s.

    That turns 1..8 into 0..7, and no count shows it. Since their errors go together, the cells
    are weighed as one.
    """
    seen, meant = _ends_of(candidate.tiles)
    cells = [cell for cell in numbers if numbers[cell] == seen]
    cost = sum(candidate.guesses[cell].cost_of(meant) for cell in cells)
    if cost >= _RULED_OUT * len(cells):
        return None
    pairs = ([meant if half == seen else half for half in tile] for tile in candidate.tiles)
    return Twin(seen, meant, TileSet(pairs))


def _ends_of(tiles: TileSet) -> tuple[int, int]:
    """The number that only this set has, and the one that only its twin from 0 or from 1 has."""
    return (0, tiles.order + 1) if 0 in tiles.halves else (tiles.order, 0)


def _likely_sets(numbers: Numbers) -> Iterator[tuple[TileSet, bool]]:
    """The plain set for so many cells, and any rarer one that is near, with whether it is rare."""
    tally, count, plain = Counter(numbers.values()), math.isqrt(len(numbers)), None
    if 2 * full_set_size(count, doubles=True) == len(numbers) and count <= MAX_ORDER:
        lowest = int(tally[count] > tally[0])
        yield (plain := TileSet.full(lowest + count - 1, lowest=lowest)), False
    if (fit := nearest_usual_set(tally)) and fit.tiles != plain:
        yield fit.tiles, True


def _are_mostly_clear(guesses: Collection[Guess]) -> bool:
    return UNSEEN not in guesses and 5 * sum(one.is_doubtful for one in guesses) <= len(guesses)


def _as_seen(candidate: _Candidate) -> Reading:
    """A grid with no solution: it was misprinted, or misread."""
    numbers = likeliest(candidate.guesses)
    too_often = surplus(numbers, candidate.tiles)
    suspects = [cell for cell, guess in candidate.guesses.items() if guess.is_doubtful]
    suspects += [cell for cell in numbers if numbers[cell] in too_often and cell not in suspects]
    doubt = _cells_to_check(numbers, suspects, "seen.unsolvable")
    return Reading(numbers, Standing.DOUBTFUL, candidate.tiles, (doubt,), suspects)


def _choices_made(numbers: Numbers, guesses: Guesses, cells: Collection[Cell]) -> str:
    names = _names(numbers)

    def choice(cell: Cell) -> Phrase:
        guess = guesses[cell]
        if guess.legible and guess.number != numbers[cell]:
            return Phrase(
                "seen.overruled", cell=names[cell], number=numbers[cell], seen=guess.number
            )
        return Phrase("seen.choice", cell=names[cell], number=numbers[cell])

    return Phrase("seen.forced", choices=Listing(tuple(map(choice, cells))))


def _cells_to_check(numbers: Numbers, cells: Collection[Cell], problem_key: str) -> str:
    named = _listed(numbers, cells) if cells else Phrase("seen.each_cell")
    return Phrase("seen.check", problem=Phrase(problem_key, read=_shown(numbers)), cells=named)


def _labels_left_out(numbers: Numbers, strays: int) -> str:
    return Phrase("seen.labels", read=_shown(numbers), count=strays)


def _other_set(numbers: Numbers, cells: Collection[Cell], twin: Twin) -> str:
    option = NamedOption("tiles", str(twin.tiles))
    return Phrase(
        "seen.other_set",
        seen=twin.seen,
        meant=twin.meant,
        cells=_listed(numbers, cells),
        tiles=option,
    )


def _listed(numbers: Numbers, cells: Collection[Cell]) -> Listing:
    names = _names(numbers)
    return Listing(tuple(names[cell] for cell in cells), most=_MOST_NAMED)


def _shown(numbers: Numbers) -> str:
    grid = grid_of(numbers)
    if len(numbers) > _MOST_SHOWN:
        return Phrase("seen.read", rows=Phrase("rows.shape", count=len(grid), width=len(grid[0])))
    space = " " if max(numbers.values()) > 9 else ""
    rows = (space.join("." if number is None else str(number) for number in row) for row in grid)
    return Phrase("seen.read", rows="/".join(rows))


def _names(cells: Collection[Cell]) -> dict[Cell, str]:
    top, left = corner_of(cells)
    return {(row, column): cell_name((row - top, column - left)) for row, column in cells}
