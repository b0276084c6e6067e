"""Drawing dominoes in, and the level of what they leave."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level
from dominosa.core.words import plural
from dominosa.kinds import Entry
from dominosa.render.items import Item, with_givens

if TYPE_CHECKING:
    from dominosa.grids.generator.shuffles import Generated

_SUBSTITUTES_TRIED = 30


def given_away(entry: Entry, count: int, deadline: Deadline) -> Entry:
    """A grid with so many more dominoes placed. They keep its level if any can."""
    from dominosa.grids.grade import add_givens, grade

    if entry.level is None:  # there may be other solutions, and they must suit the printed one
        placed = with_givens(entry.item(), count).board.dominoes
        return replace(entry, subject=replace(entry.subject, placed=placed))
    puzzle = add_givens(entry.subject, count, time_limit=deadline.remaining)
    left = grade(puzzle, from_position=True, time_limit=deadline.remaining)
    return (
        replace(entry, subject=puzzle, level=left.level, score=left.score) if left.level else entry
    )


def eased_warning(eased: int, total: int) -> str:
    return (
        f"the givens make {eased} of {plural(total, 'puzzle')} easier, and "
        "each is printed with the level that is left; give fewer to keep it"
    )


def item_with_givens(entry: Entry, count: int, deadline: Deadline) -> Item:
    if not count:
        return entry.item()
    if isinstance(entry.subject, Puzzle):
        return given_away(entry, count, deadline).item()
    item = with_givens(entry.item(), count)
    if item.level is None:
        return item
    known = {cell: number for cell, number in item.board.numbers.items() if number is not None}
    clues = replace(entry.subject.clues, pins=known, dominoes=item.board.dominoes)
    left = entry.kind.grade(replace(entry.subject, clues=clues), deadline.remaining)
    return replace(item, level=left.level)


class LevelKeeper:
    """Swaps each new puzzle that givens would make easier for one that they would not.

    The others stay, so that a seed gives the same sheet with givens and without, where it can.
    `make` is `generate_batch` for the puzzles' design.
    """

    def __init__(
        self,
        givens: int,
        make: Callable[..., Iterable["Generated"]],
        scores: range | None,
        excluded: Iterable[Puzzle],
        time_limit: float | None,
    ) -> None:
        self._givens, self._make, self._scores = givens, make, scores
        self._deadline = Deadline(time_limit)
        self._seen = {Entry(puzzle).identity for puzzle in excluded}
        self._hopeless: set[Level | None] = set()

    def applied_to(self, entries: Iterable[Entry], warn: Callable[[str], None]) -> Iterator[Entry]:
        eased = total = 0
        for entry in entries:
            chosen = entry if self._serves(entry) else self._substitute(entry)
            if not chosen and entry.identity in self._seen:  # it has stood in for an earlier one
                raise GaveUpError("too few puzzles keep their level; try fewer givens")
            self._seen.add((chosen or entry).identity)
            eased, total = eased + (not chosen), total + 1
            yield chosen or entry
        if eased:
            warn(eased_warning(eased, total))

    def _serves(self, entry: Entry) -> bool:
        return entry.identity not in self._seen and (
            entry.level is Level.EASY
            or given_away(entry, self._givens, self._deadline).level is entry.level
        )

    def _substitute(self, entry: Entry) -> Entry | None:
        from dominosa.grids.grade import grade

        if entry.level in self._hopeless:
            return None
        seed = Random(str(entry.subject.grid)).getrandbits(64)
        try:
            for made in self._make(
                _SUBSTITUTES_TRIED, level=entry.level, givens=self._givens, seed=seed
            ):
                puzzle = replace(made.puzzle, placed=())
                whole = grade(puzzle, time_limit=self._deadline.remaining)
                other = replace(entry, subject=puzzle, solution=made.solution, score=whole.score)
                is_in_range = self._scores is None or whole.score in self._scores
                if whole.level is entry.level and is_in_range and self._serves(other):
                    return other
        except GaveUpError:
            self._deadline.check()
        self._hopeless.add(entry.level)
        return None
