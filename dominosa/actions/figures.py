"""Finding square figures: in the atlas, in a census of centred rows, or by invention."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

from dominosa import squares
from dominosa.core.options import check_options, option, parse_span
from dominosa.core.progress import Listener
from dominosa.core.words import plural
from dominosa.formats.base import Size, parse_size
from dominosa.kinds import Entry
from dominosa.squares import Challenge, Conditions, Counts, Figure, Layout, atlas
from dominosa.squares.figure import CELL, ORDERS
from dominosa.squares.inventing import drawn_from
from dominosa.squares.named import as_figure
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.squares.solvers.native import HIGHEST_ORDER


@dataclass(frozen=True, kw_only=True)
class FigureQuery:
    count: int = option(1, "How many new ones.", least=1)
    all: bool = option(False, "List the atlas of the 0-6 set instead.")
    recompute: bool = option(False, "Like --all, but find every figure afresh.")
    symmetry: str | None = option(None, "Only those with this one.", choices=atlas.SYMMETRIES)
    holes: range | None = option(
        None, "Only those with so many holes.", parse=parse_span, metavar="MIN..MAX"
    )
    within: Size | None = option(
        None, "Only those that fit these cells.", parse=parse_size, metavar="8x10"
    )
    solutions: range | None = option(
        None, "Only those with so many.", parse=parse_span, metavar="MIN..MAX"
    )
    census: bool = option(False, "List every solvable figure of centred rows instead.")
    max_rows: int = option(7, "Rows, in a census.", least=1)
    max_width: int = option(7, "Squares a row, likewise.", least=1)
    order: int = option(
        atlas.ORDER,
        "The highest number on the tiles.",
        choices=[order for order in ORDERS if order <= HIGHEST_ORDER],
    )

    def __post_init__(self) -> None:
        check_options(self)

    @property
    def lists_atlas(self) -> bool:
        return self.all or self.recompute


@dataclass(frozen=True)
class Listed:
    """A figure that was found. Only a small one has its counts."""

    figure: Figure
    heading: str
    counts: Counts | None

    @cached_property
    def layout(self) -> Layout:
        return squares.lay_out(self.figure)

    def outline(self) -> Entry:
        """Its text reads back as the figure."""
        tally = ""
        if counts := self.counts:
            tally = (
                f"{plural(counts.solutions, 'solution')}, "
                f"{plural(counts.arrangements, 'arrangement')}, "
                f"{plural(counts.patterns or 0, 'pattern')}, {counts.distinct} distinct"
            )
        return Entry(Figure(self.figure.outline, self.heading), remark=tally)

    def proof(self) -> Entry:
        """A layout, with the counts."""
        return Entry(self.layout, extras=asdict(self.counts) if self.counts else {})

    def challenge(self) -> Entry:
        """The outline, to be filled."""
        figure, counts = self.figure, self.counts
        if counts is None:
            return Entry(figure)
        return Entry(Challenge(figure, Conditions(), counts.solutions, self.layout, figure.name))


def figure_in_word(word: str) -> Figure:
    """A name, or an outline with / between its rows. It is never taken for a file."""
    return Figure(word.split("/")) if CELL in word else as_figure(word)


def find_figures(
    query: FigureQuery,
    listener: Listener,
    seed: int = 0,
    jobs: int = 1,
    time_limit: float | None = None,
) -> Iterator[Listed]:
    known: dict[Figure, Counts] = {}
    found: Iterable[Figure]
    if query.census:
        found = squares.census(
            query.max_rows, query.max_width, order=query.order, time_limit=time_limit
        )
    elif query.order == atlas.ORDER:
        among = None
        if query.recompute:
            among = atlas.recompute(
                jobs, time_limit, lambda shares: listener.track(shares, atlas.SHARES, "Searching")
            )
        known = from_atlas(query, among)
        found = known if query.lists_atlas else drawn_from(known, query.count, seed, time_limit)
    else:
        invented = squares.invent(
            query.count,
            seed=seed,
            order=query.order,
            symmetry=query.symmetry,
            time_limit=time_limit,
        )
        found = listener.track(invented, query.count, "Inventing")
    for number, figure in enumerate(found, 1):
        counts = known.get(figure)
        if counts is None and figure.order <= LISTABLE_ORDER:
            counts = squares.count(figure, solver="native")
        yield Listed(figure, figure.name or f"figure {number}", counts)


def from_atlas(
    query: FigureQuery, among: dict[Figure, Counts] | None = None
) -> dict[Figure, Counts]:
    """Those that pass the query's filters."""
    return squares.all_figures(
        symmetry=query.symmetry,
        holes=query.holes,
        within=query.within,
        solutions=query.solutions,
        among=among,
    )
