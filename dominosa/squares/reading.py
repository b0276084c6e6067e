"""The public names for reading figures. The reader is that of `formats`, for both families."""

from dominosa.core.errors import located
from dominosa.core.files import PathLike, read_bytes
from dominosa.squares.puzzles import AnyFigure


def read(path: PathLike, *, encoding: str | None = None) -> list[AnyFigure]:
    """Everything in a file: figures, clue puzzles, layouts and challenges."""
    return _figures_in(read_bytes(path), str(path), encoding)


def parse(text: str) -> list[AnyFigure]:
    """Like `read`, for the text itself."""
    return _figures_in(text, "the text", None)


def _figures_in(content: bytes | str, name: str, encoding: str | None) -> list[AnyFigure]:
    from dominosa.formats.base import ReadOptions
    from dominosa.formats.reading import good_entries

    figures = []
    for place, entry in good_entries(content, name, ReadOptions(encoding=encoding)):
        with located(place):
            figures.append(entry.any_figure)
    return figures
