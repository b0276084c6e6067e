"""What is printed: puzzles and square figures alike, before any size is chosen."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from dominosa.core.cells import Cell, Grid, Slot, Solution, cells_of
from dominosa.core.limits import check_givens
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import Tile, TileSet, has_copies, tile_of
from dominosa.core.verdicts import Level

if TYPE_CHECKING:
    from dominosa.render.lessons import Lesson


class Genre(StrEnum):
    """Chooses the default title and the rules, which the language files hold under these names."""

    PUZZLE = "puzzle"
    FIGURE = "figure"
    CHALLENGE = "challenge"
    LAYOUT = "layout"


@dataclass(frozen=True)
class DrawnBoard:
    """Cells, each with a number or with None if the number is still to be found.

    `squares` holds the top left cell of each 2x2 square of a figure. A `finished` board is drawn
    as bare dominoes, and any other as a framed grid. There a figure has its known numbers shaded,
    and a puzzle its dominoes, but for the `unshaded` ones, and the `tinted` cells of its theme.
    """

    numbers: Mapping[Cell, int | None]
    dominoes: tuple[Slot, ...] = ()
    walls: tuple[Slot, ...] = ()
    squares: tuple[Cell, ...] = ()
    unshaded: tuple[Slot, ...] = ()
    finished: bool = False
    tinted: tuple[Cell, ...] = ()

    @cached_property
    def rows(self) -> int:
        return 1 + max(row for row, _ in self.numbers)

    @cached_property
    def columns(self) -> int:
        return 1 + max(column for _, column in self.numbers)

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.columns

    @cached_property
    def highest(self) -> int:
        return max(number or 0 for number in self.numbers.values())

    def laid_tiles(self) -> list[Tile]:
        """The tiles of the dominoes that show both their numbers."""
        halves = [(self.numbers[one], self.numbers[other]) for one, other in self.dominoes]
        return [
            tile_of(one, other) for one, other in halves if one is not None and other is not None
        ]


@dataclass(frozen=True)
class Item:
    """One entry of a sheet or book.

    `tiles` is its checklist. `caption` holds phrases of the language files, each with the count
    that fills its gap. `number` and `date` are given when it takes its place in a document, and
    an answer's `sheet` when a key is grouped by the pages of its puzzles. A `lesson` takes the
    place of the worked example.
    """

    board: DrawnBoard
    tiles: TileSet | None = None
    answer: DrawnBoard | None = None
    genre: Genre = Genre.PUZZLE
    level: Level | None = None
    title: str = ""
    caption: tuple[tuple[str, int], ...] = ()
    number: int | None = None
    date: str = ""
    sheet: int | None = None
    lesson: "Lesson | None" = None

    @property
    def uses_each_tile_once(self) -> bool:
        tiles = self.tiles
        return tiles is None or not (has_copies(tiles) or tiles.partial)

    @property
    def highest(self) -> int:
        """The highest number that is drawn."""
        return max(self.board.highest, self.tiles.order if self.tiles else 0)


def rules_of(items: Iterable[Item]) -> list[Phrase]:
    """The rules of each kind among the items, in words that are true of all their tile sets."""
    sets: dict[Genre, set[TileSet]] = {}
    for item in items:
        sets.setdefault(item.genre, set()).update(filter(None, [item.tiles]))
    return [
        _puzzle_rules(tiles) if genre is Genre.PUZZLE else Phrase(f"rules.{genre}")
        for genre, tiles in sets.items()
    ]


def _puzzle_rules(sets: set[TileSet]) -> Phrase:
    copies = {count for tiles in sets for count in tiles.copies.values()}
    if any(tiles.partial for tiles in sets):
        return Phrase("rules.partial" if copies == {1} else "rules.partial_listed")
    if len(copies) > 1:
        return Phrase("rules.listed")
    return Phrase("rules.copies", count=max(copies)) if copies - {1} else Phrase("rules.puzzle")


def numbers_of(grid: Grid) -> dict[Cell, int | None]:
    return {(row, column): grid[row][column] for row, column in cells_of(grid)}


def puzzle_item(
    puzzle: Puzzle, solution: Solution | None = None, level: Level | None = None
) -> Item:
    """A puzzle with its player's progress, and with its answer if a solution is known."""
    numbers = numbers_of(puzzle.grid)
    answer = DrawnBoard(numbers, tuple(solution), finished=True) if solution else None
    board = DrawnBoard(numbers, puzzle.placed, puzzle.walls, tinted=puzzle.tinted)
    return Item(
        board,
        puzzle.tiles,
        answer,
        level=level,
        title=puzzle.title,
        caption=_unused(board, puzzle.tiles),
    )


def placeholder(cells: Iterable[Cell], tiles: TileSet) -> Item:
    """An item that needs as much room as a puzzle still to be made on these cells."""
    board = DrawnBoard(dict.fromkeys(cells, tiles.order))
    return Item(board, tiles, replace(board, finished=True), caption=_unused(board, tiles))


def _unused(board: DrawnBoard, tiles: TileSet) -> tuple[tuple[str, int], ...]:
    """The caption that tells how many tiles of a partial set are left over."""
    spare = len(tiles) - len(board.numbers) // 2
    return (("caption.unused", spare),) if tiles.partial and spare > 0 else ()


def answer_items(items: Iterable[Item]) -> list[Item]:
    return [
        Item(item.answer, genre=item.genre, number=item.number, sheet=item.sheet)
        for item in items
        if item.answer
    ]


def with_givens(item: Item, count: int) -> Item:
    """The item with so many more dominoes of its answer drawn in: always the same ones."""
    if not count or item.answer is None:
        return item
    check_givens(len(item.board.numbers) // 2, count)
    return drawn_in(item, spare_dominoes(item)[:count])


def spare_dominoes(item: Item) -> list[Slot]:
    """Those of its answer that can still be drawn in, shuffled: always in the same way."""
    board, answer = item.board, item.answer or item.board
    covered = {cell for slot in board.dominoes for cell in slot}
    free = [
        slot for slot in answer.dominoes if covered.isdisjoint(slot) and slot not in board.walls
    ]
    return random.Random(str(list(answer.numbers.values()))).sample(free, len(free))


def drawn_in(item: Item, slots: Sequence[Slot], with_numbers: bool = True) -> Item:
    board, answer = item.board, item.answer or item.board
    shown = {cell: answer.numbers[cell] for slot in slots for cell in slot if with_numbers}
    dominoes = tuple(sorted([*board.dominoes, *slots]))
    return replace(
        item, board=replace(board, numbers={**board.numbers, **shown}, dominoes=dominoes)
    )


def eased_warning(eased: int, total: int) -> str:
    return Phrase("sheet.eased", eased=eased, count=total)
