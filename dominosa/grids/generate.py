"""Batches of different puzzles, the same for a seed on any number of cores."""

import itertools
import random
import time
from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from dominosa.core.deadline import Deadline
from dominosa.core.errors import DominosaError, GaveUpError, InputError
from dominosa.core.limits import check_givens
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.position import PinsLike
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, one_or_many
from dominosa.core.repeats import TooFewError, distinct
from dominosa.core.tiles import TileSetLike
from dominosa.core.verdicts import Level
from dominosa.core.workers import ordered_map
from dominosa.grids.generator.design import Design, ShapeLike, make_design
from dominosa.grids.generator.level_search import LevelSearch
from dominosa.grids.generator.shuffles import Generated, Shuffler
from dominosa.grids.generator.targets import AUTO, LevelsLike, ScoresLike, Target, make_targets
from dominosa.grids.solve import solver_named
from dominosa.grids.symmetry import CanonicalForm, canonical_form

_MOST_REPEATS_IN_A_ROW = 2_000
# Starting workers takes about a second, so a batch begins alone and calls them in if it is long.
_SECONDS_WORTH_WORKERS = 2.0
_SECONDS_TO_JUDGE_PACE = 0.1
_SECONDS_TO_GATHER = 0.02
_MOST_GATHERED = 32

_Made = tuple[Generated, CanonicalForm]


def generate(
    order: int | None = None,
    level: Level | str = AUTO,
    seed: int | None = None,
    *,
    tiles: TileSetLike | None = None,
    shape: ShapeLike | None = None,
    tall: bool = False,
    pins: PinsLike | str = (),
    tint: bool = True,
    needs: str | None = None,
    verify: bool = True,
    time_limit: float | None = None,
) -> Puzzle:
    """A unique puzzle of exactly that level; of order 6 unless the order, tiles or shape differ.

    It is the first puzzle of `generate_batch` with the same arguments.
    """
    [made] = generate_batch(
        1,
        order=order,
        level=AUTO if level == AUTO else Level(level),
        seed=seed,
        tiles=tiles,
        shape=shape,
        tall=tall,
        pins=pins,
        tint=tint,
        needs=needs,
        verify=verify,
        time_limit=time_limit,
    )
    return made.puzzle


def generate_batch(
    count: int,
    *,
    order: int | None = None,
    level: LevelsLike | None = AUTO,
    score: ScoresLike | None = None,
    rising: bool = False,
    givens: int = 0,
    seed: int | None = None,
    tiles: TileSetLike | None = None,
    shape: ShapeLike | None = None,
    tall: bool = False,
    pins: PinsLike | str = (),
    tint: bool = True,
    needs: str | None = None,
    verify: bool = True,
    exclude: PuzzleLike | Iterable[PuzzleLike] = (),
    jobs: int = 1,
    time_limit: float | None = None,
) -> Generator[Generated, None, None]:
    """Puzzles that differ from each other and from `exclude` even when turned or renumbered.

    `level` is medium unless `needs`, a technique, or `score`, a pair (lowest, highest), calls for
    another. Several levels take turns, each from its `rising` band of scores. With `level=None`
    they are independent shuffles, which may repeat and need not be unique. `pins` fix the numbers
    of cells. `givens` dominoes are placed, and level and score are then of what is left.
    `verify` has CP-SAT confirm each unique solution. A request that is not met raises GaveUpError,
    after the puzzles found so far.
    """
    if not hasattr(count, "__index__") or count < 0:
        raise InputError(f"cannot make {count!r} puzzles")
    verify = verify and level is not None
    if verify:
        solver_named("cpsat")  # importing it does not count against the time limit
    if level is None and (score is not None or rising or givens):
        raise InputError("a shuffle has no level, so no score, band or givens can be asked of it")
    design = make_design(order, tiles, shape, tall, pins, tint)
    if level is None and (design.pins or needs):
        other = NamedOption("needs") if needs else design.pins_option
        raise InputError(
            Phrase("generate.shuffle_has_no_theme", shuffle=NamedOption("shuffle"), other=other)
        )
    if givens:
        check_givens(design.dominoes, givens)
    job = _Job(
        count,
        design,
        () if level is None else make_targets(design, level, score, rising, givens, needs),
        random.getrandbits(64) if seed is None else seed,
        verify,
        Deadline(time_limit),
    )
    seen: set[Hashable] = {canonical_form(as_puzzle(one).grid) for one in one_or_many(exclude)}
    if level is None:
        return _independent(_candidates(job, jobs), count, seen)
    return _in_turn(_candidates(job, jobs), count, len(job.targets), seen)


@dataclass(frozen=True)
class _Job:
    count: int
    design: Design
    targets: tuple[Target, ...]
    seed: int
    verify: bool
    deadline: Deadline

    def run(self, indexes: Iterable[int]) -> Iterator[_Made]:
        """With `verify`, quick puzzles are gathered, since one model proves many as cheaply."""
        searches = [LevelSearch(self.design, target, self.deadline) for target in self.targets]
        makers: Sequence[Shuffler] = searches or [Shuffler(self.design, self.deadline)]
        waiting: list[_Made] = []
        confirmed: set[CanonicalForm] = set()
        since = time.perf_counter()
        for index in indexes:
            try:
                self.deadline.check()
                made = makers[index % len(makers)].make(self.seed, index)
            except GaveUpError:
                yield from self._confirmed(waiting, confirmed)
                raise
            waiting.append((made, canonical_form(made.puzzle.grid)))
            is_full = len(waiting) == _MOST_GATHERED or index + 1 == self.count
            if is_full or not self.verify or time.perf_counter() > since + _SECONDS_TO_GATHER:
                yield from self._confirmed(waiting, confirmed)
                waiting, since = [], time.perf_counter()
        yield from self._confirmed(waiting, confirmed)

    def _confirmed(self, batch: list[_Made], known: set[CanonicalForm]) -> list[_Made]:
        """A repeat is not proved again: it is dropped anyway, and small designs give thousands."""
        if self.verify and (new := [made[:2] for made, form in batch if form not in known]):
            from dominosa.grids.solvers.cpsat import are_unique

            if not are_unique(new, self.deadline):
                raise GaveUpError(f"CP-SAT rejects a puzzle of seed {self.seed}; this is a bug")
            known.update(form for _, form in batch)
        return batch


def _independent(
    candidates: Generator[_Made, None, None], count: int, excluded: set[Hashable]
) -> Generator[Generated, None, None]:
    """Dropping a repeat would favour the grids that only one tiling gives."""
    patience = _MOST_REPEATS_IN_A_ROW + len(excluded)
    with closing(candidates):
        for number in range(count):
            for made, form in itertools.islice(candidates, patience):
                if form not in excluded:
                    yield made
                    break
            else:
                raise TooFewError.after(number, count)


def _in_turn(
    candidates: Generator[_Made, None, None],
    count: int,
    turns: int,
    seen: set[Hashable],
) -> Generator[Generated, None, None]:
    """Each target has its own share of the candidates, so that a repeat keeps to the cycle."""
    # The seed may be the one that made all that is excluded.
    patience = _MOST_REPEATS_IN_A_ROW + len(seen)
    shares = [
        distinct(
            itertools.islice(copy, turn, None, turns),
            len(range(turn, count, turns)),
            itemgetter(1),
            seen=seen,
            patience=patience,
        )
        for turn, copy in enumerate(itertools.tee(candidates, turns))
    ]
    with closing(candidates):
        for number in range(count):
            try:
                made, _ = next(shares[number % turns])
            except TooFewError:
                raise TooFewError.after(number, count) from None  # of all the shares together
            yield made


def _candidates(job: _Job, jobs: int) -> Generator[_Made, None, None]:
    """The puzzles of index 0, 1, 2 and so on without end."""
    alone = job.run(itertools.count())
    done, spent = 0, 0.0
    while jobs == 1 or not _is_worth_workers(spent, done, job.count - done):
        start = time.perf_counter()
        made = next(alone)
        done, spent = done + 1, spent + time.perf_counter() - start
        yield made
    size = max(1, int(_SECONDS_TO_JUDGE_PACE * done / spent))
    runs = (range(start, start + size) for start in itertools.count(done, size))
    with closing(ordered_map(partial(_run_apart, job), runs, jobs)) as results:
        for finished, error in results:
            yield from finished
            if error is not None:
                raise error


def _is_worth_workers(spent: float, timed: int, left: int) -> bool:
    return spent >= _SECONDS_TO_JUDGE_PACE and spent / timed * left >= _SECONDS_WORTH_WORKERS


def _run_apart(job: _Job, indexes: range) -> tuple[list[_Made], DominosaError | None]:
    """An error comes after the puzzles before it, just as it would in one process."""
    finished: list[_Made] = []
    try:
        finished.extend(job.run(indexes))
    except DominosaError as error:
        return finished, error
    return finished, None
