"""A request for new grids, and the choice of puzzles that keep their level with givens."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError
from dominosa.core.messages import NamedOption
from dominosa.core.options import option, parse_span
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.core.words import listing
from dominosa.grids.generate import generate_batch
from dominosa.grids.generator.design import Design, make_design
from dominosa.grids.generator.shuffles import Generated
from dominosa.grids.generator.targets import AUTO, parse_levels
from dominosa.grids.generator.theme import Theme
from dominosa.grids.givens import given_away
from dominosa.grids.grade import grade
from dominosa.kinds import Entry, Request, entry_of
from dominosa.render.items import eased_warning

_SUBSTITUTES_TRIED = 30


@dataclass(frozen=True, kw_only=True)
class NewGrids(Theme, Request):
    makes = Puzzle

    order: int | None = option(
        None, "The highest number; 6 gives 7 rows of 8.", least=0, shown_default="6"
    )
    level: tuple[Level, ...] | None = option(
        None,
        f"The hardest reasoning needed: {listing(Level, 'or')}. Several take turns, and rise in "
        "score.",
        parse=parse_levels,
        metavar="A,B,...",
        shown_default="medium",
    )
    score: range | None = option(
        None, "Only scores in this range.", parse=parse_span, metavar="MIN..MAX"
    )
    tall: bool = option(False, "Stand the grid upright: 8 rows of 7.")
    tiles: TileSet | None = option(
        None,
        "Another tile set, like 1..6, '0..6 no-doubles', '0..6 x2' or 0-0,0-1,2-5.",
        parse=TileSet.parse,
        metavar="SET",
    )
    shuffle: bool = option(False, "Only shuffle the tiles: unique or not, no level.")
    no_verify: bool = option(False, "Skip CP-SAT's second check of uniqueness.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shuffle and (self.level or self.score):
            shuffle = NamedOption("shuffle")
            other = NamedOption("level" if self.level else "score")
            raise InputError(Phrase("generate.shuffle_has_no_level", shuffle=shuffle, other=other))

    @cached_property
    def design(self) -> Design:
        return make_design(self.order, self.tiles, self.shape, self.tall, self.pins, self.tint)


def new_entries(request: NewGrids, listener: Listener) -> Generator[Entry, None, None]:
    batch = _batch(
        request,
        request.count,
        level=None if request.shuffle else request.level or AUTO,
        score=(request.score[0], request.score[-1]) if request.score else None,
        seed=request.seed,
        exclude=request.exclude,
        jobs=request.jobs,
    )
    with closing(batch):
        entries: Iterator[Entry] = map(entry_of, batch)
        if request.givens and not request.shuffle:
            entries = _LevelKeeper(request).applied_to(entries, listener.warn)
        yield from entries


def _batch(request: NewGrids, count: int, **options: Any) -> Generator[Generated, None, None]:
    return generate_batch(
        count,
        shape=request.design,
        needs=request.needs,
        verify=not request.no_verify,
        time_limit=request.time_limit,
        **options,
    )


class _LevelKeeper:
    """Swaps each new puzzle that givens would make easier for one that they would not.

    The others stay, so that a seed gives the same sheet with givens and without, where it can.
    """

    def __init__(self, request: NewGrids) -> None:
        self._request = request
        self._deadline = Deadline(request.time_limit)
        self._seen = {entry.identity for entry in request.exclude}
        self._hopeless: set[Level | None] = set()

    def applied_to(self, entries: Iterable[Entry], warn: Callable[[str], None]) -> Iterator[Entry]:
        eased = total = 0
        for entry in entries:
            chosen = entry if self._serves(entry) else self._substitute(entry)
            if not chosen and entry.identity in self._seen:  # it has stood in for an earlier one
                givens = NamedOption("givens", self._request.givens)
                raise GaveUpError(Phrase("generate.too_few_keep_level", givens=givens))
            self._seen.add((chosen or entry).identity)
            eased, total = eased + (not chosen), total + 1
            yield chosen or entry
        if eased:
            warn(eased_warning(eased, total))

    def _serves(self, entry: Entry) -> bool:
        if entry.identity in self._seen:
            return False
        needs = self._request.needs
        if entry.level is Level.EASY and not needs:
            return True
        given = given_away(entry, self._request.givens, self._deadline)
        if given.level is not entry.level or not needs:
            return given.level is entry.level
        left = grade(given.puzzle, from_position=True, time_limit=self._deadline.remaining)
        return needs in left.techniques

    def _substitute(self, entry: Entry) -> Entry | None:
        if entry.level in self._hopeless:
            return None
        request, seed = self._request, Random(str(entry.puzzle.grid)).getrandbits(64)
        try:
            for made in _batch(
                request, _SUBSTITUTES_TRIED, level=entry.level, givens=request.givens, seed=seed
            ):
                puzzle = replace(made.puzzle, placed=())
                whole = grade(puzzle, time_limit=self._deadline.remaining)
                other = replace(entry, subject=puzzle, solution=made.solution, score=whole.score)
                is_in_range = request.score is None or whole.score in request.score
                if whole.level is entry.level and is_in_range and self._serves(other):
                    return other
        except GaveUpError:
            self._deadline.check()
        self._hopeless.add(entry.level)
        return None
