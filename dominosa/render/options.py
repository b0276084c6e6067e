"""What can be chosen for a sheet. Importing this is quick: it needs no PDF library."""

from dataclasses import dataclass
from datetime import date, timedelta

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike
from dominosa.core.options import check_options, option
from dominosa.core.phrases import ENGLISH, language_codes
from dominosa.core.wording import is_language_file, load_language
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
_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _day_or_today(text: str) -> date:
    return date.today() if text.lower() == "today" else date.fromisoformat(text)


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
    simple_rules: bool | None = option(
        None, "Rules for young children, in large type.", shown_default="with pips up to 4"
    )
    example: bool = option(False, "Add a small worked example.")
    no_level: bool = option(False, "Hide each puzzle's level.")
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
    lang: PathLike = option(ENGLISH, LANG_HELP, metavar="CODE|FILE", file=is_language_file)
    font: PathLike | None = option(None, "A TrueType font to use.", metavar="FILE", file=True)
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
    days: str | None = option(
        None,
        "Date them only on these days, such as mon-sat or wed,sat.",
        metavar="DAYS",
        group=_SERIES,
    )
    until: date | None = option(
        None,
        "Leave the days after this one out of an HTML page.",
        metavar="YYYY-MM-DD|today",
        parse=_day_or_today,
        group=_SERIES,
    )
    split: bool = option(False, "An HTML page for each puzzle, beside an index.", group=_SERIES)
    width_mm: float | None = option(
        None,
        "A picture of each puzzle, cropped to this width.",
        least=15,
        most=WIDEST_MM,
        metavar="MM",
        group=_SERIES,
    )
    height_mm: float | None = option(
        None,
        "A picture of each puzzle, all of this height.",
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
        for name, day in {"start_date": self.start_date, "until": self.until}.items():
            if not isinstance(day, date | None):
                raise InputError(f"{name} is {day!r}; give a datetime.date")
        self._check_combinations()

    @property
    def paper_size(self) -> Size:
        return PAPERS[self.paper or "a4"]

    @property
    def wants_pages(self) -> bool:
        return bool(self.paper or self.per_page or self.full_size)

    @property
    def wants_pictures(self) -> bool:
        return bool(self.width_mm or self.height_mm or self.bare or self.answers == "previous")

    def date_of(self, index: int) -> date | None:
        """The date of a series' puzzle, counted from 0."""
        if self.start_date is None:
            return None
        later = index * self.every
        if self.days:
            waits = sorted((day - self.start_date.weekday()) % 7 for day in _weekdays(self.days))
            weeks, place = divmod(index, len(waits))
            later = 7 * weeks + waits[place]
        try:
            return self.start_date + timedelta(later)
        except OverflowError:
            raise InputError("the dates run past the year 9999; choose an earlier start") from None

    def _check_combinations(self) -> None:
        if self.tile_mm != Sheet.tile_mm and not self.full_size:
            raise InputError("`tile_mm` has no effect without `full_size`")
        if self.every != Sheet.every and not self.start_date:
            raise InputError("`every` has no effect without `start_date`")
        if self.days and not self.start_date:
            raise InputError("`days` has no effect without `start_date`")
        if self.days and self.every != Sheet.every:
            raise InputError("choose either `days` or `every`")
        if self.simple_rules and self.rules is False:
            raise InputError("`simple_rules` has no effect with `rules=False`")
        if self.until and not self.start_date:
            raise InputError("`until` has no effect without `start_date`")
        if self.wants_pages and self.wants_pictures:
            raise InputError(
                "`width_mm`, `height_mm`, `bare` and `answers=previous` give pictures cut to size; "
                "leave out `paper`, `per_page` and `full_size`"
            )
        for name in ("title", "name_date", "rules", "simple_rules", "example"):
            if self.bare and getattr(self, name):
                raise InputError(f"`bare` draws only the grid; leave out `{name}`")


def _weekdays(text: str) -> set[int]:
    """Monday is 0. A span may run over the weekend, as in `sun-thu`."""

    def weekday(name: str) -> int:
        named = [at for at, day in enumerate(_WEEK) if day.startswith(name.strip())]
        if len(named) != 1:
            raise InputError(f"`days` is {text!r:.40}; write it like mon-sat or mon,wed,fri")
        return named[0]

    days: set[int] = set()
    for span in text.lower().replace("\N{EN DASH}", "-").split(","):
        first, last = map(weekday, span.split("-", 1) if "-" in span else (span, span))
        days.update((first + step) % 7 for step in range((last - first) % 7 + 1))
    return days
