"""Square figures as items to print."""

from dominosa.render.items import Board, Item, Kind, numbers_of
from dominosa.squares import CluePuzzle, Conditions, Figure, Layout
from dominosa.squares.puzzles import AnyFigure


def figure_item(subject: AnyFigure) -> Item:
    """A bare outline, a finished layout, a clue puzzle or an open challenge."""
    if isinstance(subject, Layout):
        return Item(_finished(subject), kind=Kind.LAYOUT, title=subject.figure.name)
    if isinstance(subject, Figure):
        return _to_fill(CluePuzzle(subject, Conditions(), title=subject.name), Kind.CHALLENGE)
    if isinstance(subject, CluePuzzle):
        return _to_fill(subject, Kind.FIGURE)
    puzzle = CluePuzzle(subject.figure, subject.conditions, subject.answer, subject.title)
    return _to_fill(puzzle, Kind.CHALLENGE, ("caption.solutions", subject.solutions))


def _to_fill(puzzle: CluePuzzle, kind: Kind, *caption: tuple[str, int]) -> Item:
    figure, shown = puzzle.figure, puzzle.shown
    numbers = {cell: shown.get(cell) for cell in figure.cells}
    board = Board(numbers, puzzle.clues.dominoes, squares=figure.squares)
    off_rim = [("caption.off_rim", number) for number in puzzle.clues.off_rim]
    answer = _finished(puzzle.answer) if puzzle.answer else None
    return Item(board, figure.tiles, answer, kind, None, puzzle.title, (*off_rim, *caption))


def _finished(layout: Layout) -> Board:
    return Board(numbers_of(layout.grid), layout.dominoes, finished=True)
