"""Proving many grids unique at once, which is several times quicker than one by one.

The native search finds each solution. One CP-SAT model then proves that none of the grids has
another. Whatever is not settled this way is left as it was, to be solved by itself.
"""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from dominosa.core.cells import Solution, cells_of, has_holes
from dominosa.core.deadline import Deadline
from dominosa.core.errors import DominosaError, TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.grids.solve import Result, solve
from dominosa.kinds import Entry

Other = TypeVar("Other")
"""What a reader gives in place of an entry, such as an error."""
_Solved = tuple[Puzzle, Solution]

_MOST_GATHERED = 32
_SECONDS_TO_GATHER = 0.1  # so that the results of slow input, such as photos, come as it is read
_SECONDS_TO_PROVE = 0.5
_MOST_CELLS = 1_000


def with_proofs(
    named: Iterable[tuple[str, Entry | Other]], time_limit: float | None = None
) -> Iterator[tuple[str, Entry | Other]]:
    """The same entries with their names. Those that are settled have a `proof`."""
    seconds = _SECONDS_TO_PROVE if time_limit is None else min(_SECONDS_TO_PROVE, time_limit)
    for batch in _batches(named):
        proofs = _proofs([_plain_grid(entry) for _, entry in batch], seconds)
        for place, (name, entry) in enumerate(batch):
            if place in proofs and isinstance(entry, Entry):
                entry = replace(entry, proof=proofs[place])
            yield name, entry


def proved_result(entry: Entry) -> Result | None:
    """What `with_proofs` has found, unless the entry has got another subject since."""
    if entry.proof is None:
        return None
    puzzle, solution = entry.proof
    return Result(Verdict.UNIQUE, solution).about(puzzle) if puzzle is entry.subject else None


def _batches(items: Iterable[Other]) -> Iterator[list[Other]]:
    """An error in reading comes after all that was read before it."""
    batch: list[Other] = []
    due = time.monotonic() + _SECONDS_TO_GATHER
    try:
        for item in items:
            batch.append(item)
            if len(batch) == _MOST_GATHERED or time.monotonic() > due:
                yield batch
                batch = []
                due = time.monotonic() + _SECONDS_TO_GATHER
    except DominosaError:
        yield batch
        raise
    yield batch


def _plain_grid(entry: object) -> Puzzle | None:
    """Its puzzle, if that is a grid of a usual size on which no move is made."""
    if not isinstance(entry, Entry) or not isinstance(entry.subject, Puzzle):
        return None
    puzzle = entry.subject
    if puzzle.placed or puzzle.walls or puzzle.height * puzzle.width > _MOST_CELLS:
        return None
    return puzzle


def _proofs(puzzles: Sequence[Puzzle | None], seconds: float) -> dict[int, _Solved]:
    """Some of the puzzles with their only solutions, by their places."""
    by_shape: dict[Hashable, dict[int, Puzzle]] = defaultdict(dict)
    for place, puzzle in enumerate(puzzles):
        if puzzle:
            by_shape[_shape_of(puzzle)][place] = puzzle
    groups = [group for group in by_shape.values() if len(group) > 1]
    if not groups:
        return {}
    from dominosa.grids.solvers.cpsat import are_unique  # before the clock starts

    deadline = Deadline(seconds)
    proofs: dict[int, _Solved] = {}
    with suppress(TimeLimitError):
        for group in groups:
            claims = _unique_by_native_search(group, deadline)
            if claims and are_unique(list(claims.values()), deadline):
                proofs |= claims
    return proofs


def _shape_of(puzzle: Puzzle) -> Hashable:
    if has_holes(puzzle.grid):
        return tuple(cells_of(puzzle.grid))
    return puzzle.height, puzzle.width


def _unique_by_native_search(puzzles: dict[int, Puzzle], deadline: Deadline) -> dict[int, _Solved]:
    claims = {}
    for place, puzzle in puzzles.items():
        result = solve(puzzle, "native", time_limit=deadline.remaining)
        if result.verdict is Verdict.UNIQUE and result.solution:
            claims[place] = puzzle, result.solution
    return claims
