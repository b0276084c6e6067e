"""Grades, hints and explanations, and the positions that they start from."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from dominosa.actions.read import to_solve
from dominosa.core.cells import Cell, Slot, cell_name, parse_slots
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.position import PinsLike, Progress
from dominosa.core.puzzle import PuzzleLike, SlotsLike
from dominosa.core.tiles import Tile, tile_name
from dominosa.core.words import listing
from dominosa.kinds import Entry, Search
from dominosa.kinds.reasoning import Grade, Hint, Step, named_slots

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure


def grade(
    puzzle: "PuzzleLike | AnyFigure | str",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> Grade:
    """The level of the hardest technique needed, and a score.

    `from_position` grades what the player's moves leave. Out of time, it raises TimeLimitError.
    """
    entry = to_solve(puzzle)
    return entry.kind.grade(entry.subject, Search(None, time_limit, from_position))


def hint(
    puzzle: "PuzzleLike | AnyFigure | str",
    placed: SlotsLike = (),
    walls: SlotsLike = (),
    *,
    numbers: PinsLike = (),
    time_limit: float | None = None,
) -> Hint:
    """Help from a position: the puzzle's own progress, with these moves added.

    It raises NoSolutionError for a puzzle without solutions, and TimeLimitError when out of time.
    """
    slots = (parse_slots(given) if isinstance(given, str) else given for given in (placed, walls))
    entry = with_moves(to_solve(puzzle), Progress(numbers, *slots))
    return entry.kind.hint(entry.subject, time_limit)


def explain(
    puzzle: "PuzzleLike | AnyFigure | str", *, time_limit: float | None = None
) -> tuple[Step, ...]:
    """A whole solve from the start; with several solutions, as much as is forced.

    It raises NoSolutionError for a puzzle without solutions, and TimeLimitError when out of time.
    """
    entry = to_solve(puzzle)
    return tuple(entry.kind.steps(entry.subject, Deadline(time_limit)))


def with_moves(entry: Entry, moves: Progress) -> Entry:
    return entry.at_position(entry.position + moves)


def moves_of(steps: Iterable[Step]) -> Progress:
    """What some steps write, lay and rule out."""
    steps = list(steps)
    return Progress(
        (pin for step in steps for pin in step.written),
        (slot for step in steps for slot in step.placed),
        (slot for step in steps for slot in step.struck),
    )


def tiles_left(entry: Entry) -> int:
    board = entry.item().board
    return len(board.numbers) // 2 - len(board.laid_tiles())


class Whereabouts(NamedTuple):
    """Where a tile can still go or a number stands, and a sentence that says so."""

    text: str
    slots: tuple[Slot, ...] = ()
    cells: tuple[Cell, ...] = ()


def places_of_tile(entry: Entry, tile: Tile) -> Whereabouts:
    """In a position without mistakes."""
    item, name = entry.item(), tile_name(tile)
    if tile not in (item.tiles or ()):
        raise InputError(f"the tile set has no {name}")
    if places := entry.kind.places(entry.subject, tile):
        return Whereabouts(
            Phrase("hint.places", tile=name, slots=named_slots(places, "or")), places
        )
    numbers = item.board.numbers
    laid = [slot for slot in item.board.dominoes if set(map(numbers.get, slot)) == set(tile)]
    return Whereabouts(Phrase("hint.laid", tile=name, slots=named_slots(laid, "and")))


def cells_of_number(entry: Entry, number: int) -> Whereabouts:
    item = entry.item()
    if cells := tuple(cell for cell, shown in item.board.numbers.items() if shown == number):
        return Whereabouts(f"{number} stands at {listing(map(cell_name, cells))}.", cells=cells)
    if entry.kind.is_grid or number > item.highest:
        raise InputError(f"the {entry.kind.name} has no {number}")
    return Whereabouts(f"No square shows {number} yet.")
