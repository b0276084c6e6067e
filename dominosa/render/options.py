"""What can be chosen for a sheet. Importing this is quick: it needs no PDF library."""

from dataclasses import dataclass
from datetime import date

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike
from dominosa.core.options import check_options, option
from dominosa.core.phrases import ENGLISH, language_codes, load_language
from dominosa.render.shapes import INCH, MM, Size

PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
PER_PAGE = (1, 2, 4, 6)
ANSWERS = ("end", "separate", "previous", "none")
SUFFIXES = (".pdf", ".svg", ".png")
WIDEST_MM = 1000
LANG_HELP = f"{', '.join(language_codes())}, or a file of your own wording."

_SERIES = "Options for a series"


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """How to print. Each field is also a flag, and None stands for its default."""

    paper: str | None = option(None, "Paper size.", choices=PAPERS, shown_default="a4")
    per_page: int | None = option(
        None, "Puzzles on a page.", choices=PER_PAGE, shown_default="what suits their size"
    )
    title: str | None = option(None, "The heading of each page.")
    name_date: bool = option(False, "Add a line for a name and a date.")
    rules: bool | None = option(None, "Short rules.", shown_default="on pages")
    checklist: bool = option(True, "The list of tiles to tick off.")
    answers: str | None = option(
        None,
        "At the end, in a file of their own, each under the next puzzle, or left out.",
        choices=ANSWERS,
        shown_default="end; none in a picture",
    )
    givens: int = option(0, "Draw N dominoes in.", least=0)
    pips: bool = option(False, "Show pips instead of digits.")
    large_print: bool = option(False, "Set all text in 16 points or more.")
    full_size: bool = option(False, "Draw cells as large as real tiles.")
    tile_mm: float = option(24, "The short side of a real tile.", least=10, most=60, metavar="MM")
    lang: PathLike = option(ENGLISH, LANG_HELP, metavar="CODE|FILE")
    font: PathLike | None = option(None, "A TrueType font to use.", metavar="FILE")
    dpi: int = option(200, "The resolution of a PNG.", least=30, most=1200)
    first_number: int | None = option(
        None, "Number the puzzles and pictures from N.", least=1, most=999_999, group=_SERIES
    )
    start_date: date | None = option(
        None, "Date the puzzles and pictures from this day.", group=_SERIES
    )
    every: int = option(
        1, "The days from one date to the next.", least=1, most=366, metavar="DAYS", group=_SERIES
    )
    width_mm: float | None = option(
        None,
        "A picture of each puzzle, cropped to this width.",
        least=15,
        most=WIDEST_MM,
        metavar="MM",
        group=_SERIES,
    )
    bare: bool = option(False, "A picture of each grid alone.", group=_SERIES)

    def __post_init__(self) -> None:
        check_options(self)
        if self.lang != ENGLISH:
            with located("lang"):
                load_language(self.lang)
        if not isinstance(self.start_date, date | None):
            raise InputError(f"start_date is {self.start_date!r}; give a datetime.date")
        self._check_combinations()

    @property
    def paper_size(self) -> Size:
        return PAPERS[self.paper or "a4"]

    @property
    def wants_pages(self) -> bool:
        return bool(self.paper or self.per_page or self.full_size)

    @property
    def wants_pictures(self) -> bool:
        return bool(self.width_mm or self.bare or self.answers == "previous")

    def _check_combinations(self) -> None:
        if self.tile_mm != Sheet.tile_mm and not self.full_size:
            raise InputError("`tile_mm` has no effect without `full_size`")
        if self.every != Sheet.every and not self.start_date:
            raise InputError("`every` has no effect without `start_date`")
        if self.wants_pages and self.wants_pictures:
            raise InputError(
                "`width_mm`, `bare` and `answers=previous` give pictures cut to size; "
                "leave out `paper`, `per_page` and `full_size`"
            )
        if self.bare and (self.title or self.name_date or self.rules):
            raise InputError("`bare` draws only the grid; leave out `title`, `name_date`, `rules`")
