"""Keeping a puzzle from appearing twice, even turned, mirrored or renumbered."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from dominosa import squares
from dominosa.books.recipe import read_recipe
from dominosa.books.saving import Companions
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.symmetry import CanonicalForm, canonical_form
from dominosa.formats import read_all
from dominosa.render.figures import figure_item
from dominosa.squares.puzzles import AnyFigure


class Seen:
    """The puzzles and square figures that a book may no longer use."""

    def __init__(self) -> None:
        self.puzzles: dict[CanonicalForm, Puzzle] = {}
        self._figures: set[Hashable] = set()

    def __len__(self) -> int:
        return len(self.puzzles) + len(self._figures)

    def admit(self, subject: Puzzle | AnyFigure) -> bool:
        """Whether it is new. From now on it is not."""
        known = len(self)
        if isinstance(subject, Puzzle):
            self.puzzles[canonical_form(subject.grid)] = subject
        else:
            self._figures.add(_figure_form(subject))
        return len(self) > known

    def exclude(self, path: Path) -> None:
        """Take in a file of puzzles or square figures. Some grids can be read as either."""
        subjects: list[Puzzle | AnyFigure] = []
        with suppress(InputError):
            subjects += squares.read(path)
        try:
            subjects += read_all(path)
        except InputError:
            if not subjects:
                raise
        for subject in subjects:
            self.admit(subject)


def puzzle_files_of(name: str) -> Iterator[Path]:
    """The files that `exclude` means: a book or its resolved recipe stands for what was saved."""
    path = Path(name)
    if path.suffix.lower() == ".toml":
        recipe = read_recipe(path)
        if not recipe.is_resolved:
            raise InputError(f"{name} does not fix its puzzles; give the book's .resolved.toml")
        yield from dict.fromkeys(Path(str(section.saved)) for section in recipe.sections)
    elif path.suffix.lower() == ".pdf":
        companions = Companions.of(path)
        if not companions.recipe.is_file():
            raise InputError(f"{name}: its {companions.recipe.name} is not beside it")
        yield from puzzle_files_of(str(companions.recipe))
    else:
        yield path


def _figure_form(subject: AnyFigure) -> Hashable:
    item = figure_item(subject)
    board = item.board
    covered = {cell for slot in board.dominoes for cell in slot}
    rows = [[(row, column) for column in range(board.columns)] for row in range(board.rows)]
    unknown = {cell: -1 for cell, number in board.numbers.items() if number is None}
    numbers = tuple(tuple(unknown.get(at, board.numbers.get(at)) for at in row) for row in rows)
    dominoes = tuple(
        tuple(at in covered if at in board.numbers else None for at in row) for row in rows
    )
    return canonical_form(numbers), canonical_form(dominoes), len(item.caption)
