"""The options of a theme, which `generate`, a book's section and the app share."""

from dataclasses import dataclass

from dominosa.core.options import option
from dominosa.core.puzzle import Puzzle
from dominosa.grids.generator.outlines import is_outline
from dominosa.grids.generator.shapes import named_shapes
from dominosa.kinds.reasoning import Technique

_THEME = "Options for a theme"


def is_shape_file(shape: str | Puzzle) -> bool:
    """Whether it can only be a file's name: it is neither an outline nor a single word."""
    return isinstance(shape, str) and not is_outline(shape) and not shape.isalpha()


@dataclass(frozen=True, kw_only=True)
class Theme:
    """No file is opened for these. A front end that may do so reads a shape's file first."""

    shape: str | Puzzle | None = option(
        None,
        f"One of {', '.join(named_shapes())}. Or an outline like ####/#20#/####, in which a "
        "number is fixed; or a file with an outline, or with a puzzle whose shape to copy.",
        metavar="NAME|OUTLINE|FILE",
        shown_default="a rectangle",
        file=is_shape_file,
        group=_THEME,
    )
    pins: str = option(
        "",
        "Fix the numbers in cells, like r4c3=2,r4c4=0.",
        metavar="CELL=N",
        repeated_as="pin",
        group=_THEME,
    )
    tint: bool = option(True, "Tint the cells with fixed numbers.", group=_THEME)
    needs: str | None = option(
        None,
        "The hardest technique needed, which sets the level.",
        choices=tuple(technique.value for technique in Technique),
        metavar="TECHNIQUE",
        group=_THEME,
    )
