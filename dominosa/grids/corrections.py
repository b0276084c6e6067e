"""Why a grid has no solution, and the smallest changes that give it one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from dominosa._kernel.board import Board
from dominosa.core.cells import Cell, cell_name, cells_of
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.messages import NamedOption
from dominosa.core.parity import unbalanced_region
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, tally_of
from dominosa.core.tiles import TileSet, tile_name
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.grids.solvers.boards import board_of, cell_id
from dominosa.grids.solvers.native import completions

SECONDS_TO_DIAGNOSE = 2.0
_MOST_CHANGES = 4
_MOST_NAMED = 6


class Change(NamedTuple):
    cell: Cell
    old: int
    new: int


_Candidates = Iterator[tuple[Change, ...]]


@dataclass(frozen=True)
class Correction:
    """Changes that make a grid solvable, and the verdict on the grid that they give."""

    changes: tuple[Change, ...]
    verdict: Verdict

    @property
    def text(self) -> Phrase:
        one, other = self.changes[0], self.changes[-1]
        is_swap = len(self.changes) == 2 and (one.old, one.new) == (other.new, other.old)
        parts = tuple(
            f"{cell_name(cell)} ({old})"
            if is_swap
            else Phrase("diagnosis.from_to", cell=cell_name(cell), old=old, new=new)
            for cell, old, new in self.changes
        )
        outcome = Phrase(f"diagnosis.{self.verdict}")
        key = "diagnosis.swap" if is_swap else "diagnosis.change"
        return Phrase(key, cells=Listing(parts), outcome=outcome)

    def __str__(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class Diagnosis:
    """Sentences on what is wrong, and corrections, those that give a unique puzzle first.

    `complete` is false if time ran out before all corrections of the smallest kind were tried.
    """

    problems: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()
    complete: bool = True


def diagnose(puzzle: PuzzleLike, *, time_limit: float | None = SECONDS_TO_DIAGNOSE) -> Diagnosis:
    """What is wrong with a grid that has no solution. For any other grid, nothing."""
    puzzle = as_puzzle(puzzle)
    deadline = Deadline(time_limit)
    if region := unbalanced_region(puzzle.grid):
        start, dark, light = cell_name(region.start), region.dark, region.light
        fault = Phrase("diagnosis.colours", cell=start, dark=dark, light=light)
        return Diagnosis((fault,))  # no change of numbers would mend it
    board = board_of(puzzle)
    shown, held = Counter(tally_of(puzzle)), Counter(puzzle.tiles.halves)
    if puzzle.tiles.partial:
        problems = list(_miscounts(shown, held, shown - held, "at_most"))
    else:
        wrong = (shown - held) + (held - shown)
        problems = [*_miscounts(shown, held, wrong), *_homeless_tiles(puzzle, board)]
    found: list[Correction] = []
    complete = True
    try:
        if not problems:
            if next(completions(board, deadline), None) is not None:
                return Diagnosis()
            problems = [Phrase("diagnosis.no_cover" if puzzle.tiles.partial else "diagnosis.stuck")]
        for candidates in _candidates(puzzle, shown - held, held - shown):
            for changes in () if found else candidates:
                if (verdict := _verdict_after(board, changes, deadline)) is not Verdict.NONE:
                    found.append(Correction(changes, verdict))
        problems += _partial_reading(puzzle, deadline)
    except TimeLimitError:
        complete = False
    found.sort(key=lambda correction: correction.verdict is not Verdict.UNIQUE)
    return Diagnosis(tuple(problems), tuple(found), complete)


def _partial_reading(puzzle: Puzzle, deadline: Deadline) -> Iterator[str]:
    """Some tiles of a full set may have been taken for a smaller set with mistakes."""
    full = TileSet.full(puzzle.order, lowest=min(*tally_of(puzzle), 1, puzzle.order))
    if len(full) > len(puzzle.tiles) and full.holds(tally_of(puzzle)):
        wider = Puzzle(puzzle.grid, TileSet(full, partial=True))
        if next(completions(board_of(wider), deadline), None) is not None:
            yield Phrase("diagnosis.if_partial", option=NamedOption("tiles", str(wider.tiles)))


def _miscounts(
    shown: Counter[int], held: Counter[int], wrong: Counter[int], bound: str = "exactly"
) -> Iterator[str]:
    for due in sorted({held[number] for number in wrong}, reverse=True):
        numbers = [number for number in sorted(wrong) if held[number] == due]
        counts = tuple(Phrase("diagnosis.appears", number=n, count=shown[n]) for n in numbers)
        subject = "each" if len(numbers) > 1 else "it"
        rule = Phrase(f"diagnosis.{subject}_{bound}" if due else "diagnosis.never", count=due)
        yield Phrase("diagnosis.miscount", counts=Listing(counts, most=_MOST_NAMED), rule=rule)


def _homeless_tiles(puzzle: Puzzle, board: Board) -> Iterator[str]:
    places = memoryview(board.open)[board.cells :]
    held = puzzle.tiles.copies
    for lack, is_total in (("no_place", True), ("few_places", False)):
        tiles = [
            tile_name(tile)
            for tile, found in zip(held, places, strict=True)
            if found < held[tile] and (found == 0) == is_total
        ]
        if tiles:
            yield Phrase(f"diagnosis.{lack}", tiles=Listing(tuple(tiles), most=_MOST_NAMED))


def _candidates(puzzle: Puzzle, surplus: Counter[int], lacking: Counter[int]) -> list[_Candidates]:
    """The kinds of correction to try, the smallest first."""
    if surplus:
        return [_changes(puzzle, surplus, lacking)]
    # Only with a partial set can numbers be lacking while none is in surplus.
    olds = sorted(tally_of(puzzle)) if lacking else []
    single = (_changes(puzzle, Counter([old]), lacking) for old in olds)
    return [chain.from_iterable(single), _swaps(puzzle)]


def _changes(puzzle: Puzzle, surplus: Counter[int], lacking: Counter[int]) -> _Candidates:
    """Every way to turn the surplus numbers into lacking ones."""
    if surplus.total() > _MOST_CHANGES:
        return
    olds = sorted(surplus.elements())
    cells = list(cells_of(puzzle.grid))
    suspects = [[cell for cell in cells if puzzle.number_at(cell) == old] for old in olds]
    others = sorted(lacking.keys() - surplus.keys())
    for picked in product(*suspects):
        if all(one < other for one, other in pairwise(zip(olds, picked, strict=True))):
            for news in product(others, repeat=len(olds)):
                if all(news.count(new) <= lacking[new] for new in news):
                    yield tuple(sorted(map(Change, picked, olds, news)))


def _swaps(puzzle: Puzzle) -> _Candidates:
    """Every swap of two different numbers; near cells first, as the likelier slip."""
    numbers = {cell: puzzle.number_at(cell) for cell in cells_of(puzzle.grid)}
    offsets = [
        offset
        for offset in product(range(puzzle.height), range(1 - puzzle.width, puzzle.width))
        if offset > (0, 0)
    ]
    for down, across in sorted(offsets, key=lambda offset: offset[0] + abs(offset[1])):
        for cell, number in numbers.items():
            other = cell[0] + down, cell[1] + across
            if numbers.get(other, number) != number:
                yield Change(cell, number, numbers[other]), Change(other, numbers[other], number)


def _verdict_after(board: Board, changes: tuple[Change, ...], deadline: Deadline) -> Verdict:
    numbers = memoryview(board.numbers)
    for cell, _, new in changes:
        numbers[cell_id(board, cell)] = new
    board.reset()
    for cell, old, _ in changes:
        numbers[cell_id(board, cell)] = old
    return verdict_for(len(list(islice(completions(board, deadline), 2))))
