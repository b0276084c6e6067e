"""Counting solutions without listing them.

What propagation leaves open falls into independent parts, whose counts multiply. A narrow part is
swept. From a wide one, the slots that no solution uses are struck, and if it is still wide the
count branches on a slot and splits again.
"""

from array import array
from collections.abc import Callable, Generator, Sequence
from itertools import islice

from dominosa._kernel.board import Board
from dominosa._kernel.codes import NOTHING
from dominosa._kernel.parts import Parts
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.progress import report
from dominosa.core.puzzle import Puzzle, is_plausible, without_progress
from dominosa.core.search_counts import tell_search
from dominosa.grids.solve import COUNTERS, VARIANTS, solver_module
from dominosa.grids.solvers import native
from dominosa.grids.solvers.boards import board_at_position
from dominosa.kinds.problem import check_solver

_FEW_SOLUTIONS = 32  # so few are listed sooner than they are counted
_QUICK_SWEEP_STATES = 1_000
_FULL_SWEEP_STATES = 400_000
_LARGEST_REMEMBERED = 2_000
_BRANCHES_PER_REPORT = 1_000
_MEMO_BUDGET = 250_000_000
_BYTES_PER_MEMO_ENTRY = 200
_SWEEP_BUDGET = 150_000_000
_BYTES_PER_STATE = 250

_Items = tuple[int, int, int]  # a slot's two cells, and its tile
_Range = tuple[int, int]
# A count in progress. It yields the parts that it depends on, and is sent their counts.
_Counting = Generator[_Range, int, int]


def count(
    puzzle: Puzzle,
    solver: str = "auto",
    *,
    from_position: bool = False,
    time_limit: float | None = None,
) -> int:
    """What `dominosa.count` does for a grid."""
    check_solver(solver, (*COUNTERS, *VARIANTS))
    counter: Callable[[Puzzle, Deadline], int] = _count_natively
    if solver not in ("auto", "native"):
        counter = solver_module(solver).count  # imported before the clock starts
    deadline = Deadline(time_limit)
    deadline.check()
    if not is_plausible(puzzle):
        return 0
    return counter(puzzle if from_position else without_progress(puzzle), deadline)


def _count_natively(puzzle: Puzzle, deadline: Deadline) -> int:
    listed = 0
    try:
        for _ in islice(native.solutions(puzzle, deadline), _FEW_SOLUTIONS):
            listed += 1
        if listed < _FEW_SOLUTIONS or (board := board_at_position(puzzle)) is None:
            return listed
        return PartCounter(board, deadline).total()
    except TimeLimitError as error:
        raise TimeLimitError(at_least=max(listed, error.at_least)) from None


class PartCounter:
    """Counts the solutions of a board that has some, and uses the board up.

    A part of more than `largest_sweep` slots is always branched on. Once out of time every part
    counts 0, which gives a lower bound.
    """

    def __init__(self, board: Board, deadline: Deadline, largest_sweep: int = 20_000) -> None:
        self.largest_sweep = largest_sweep
        self.board = board
        self.deadline = deadline
        self.parts = Parts(board)
        self.is_out_of_time = False
        self.memo: dict[bytes, int] = {}
        self.memo_bytes = 0
        self.stage = ""

    def total(self) -> int:
        self.board.settle()
        product = 1
        wide = []
        for part in self._split(0, self.board.slots):
            if (found := self._sweep(part, _QUICK_SWEEP_STATES)) is None:
                wide.append(part)
            else:
                product *= max(1, found)
        parts = self._pruned(wide)
        for number, part in enumerate(parts, 1):
            self.stage = f"counting part {number:,} of {len(parts):,}"
            report(self.stage)
            found = self._sweep(part, _FULL_SWEEP_STATES)
            product *= max(1, self._by_branching(part) if found is None else found)
        if self.is_out_of_time:
            raise TimeLimitError(at_least=product)
        return product

    def _split(self, start: int, stop: int) -> list[_Range]:
        return sorted(self.parts.split(start, stop), key=lambda part: part[1] - part[0])

    def _pruned(self, wide: list[_Range]) -> list[_Range]:
        if not wide or self.is_out_of_time:
            return []
        slots = [slot for part in wide for slot in self.parts.sorted_slots(*part)]
        try:
            native.strike_unusable(self.board, slots, self.deadline)
        except TimeLimitError:
            self.is_out_of_time = True
            return []
        return [piece for part in wide for piece in self._split(*part)]

    def _sweep(self, part: _Range, most_states: int) -> int | None:
        if self.is_out_of_time or part[1] - part[0] > self.largest_sweep:
            return None
        try:
            slots = self.parts.sorted_slots(*part)
            return _sweep_slots(self.board, slots, most_states, self.deadline)
        except TimeLimitError:
            self.is_out_of_time = True
            return None

    def _by_branching(self, part: _Range) -> int:
        """Runs the recursion on a list, since it may go deeper than Python's own stack."""
        stack = [self._branch(part)]
        answer: int | None = None
        branches = 0
        while True:
            try:
                needed = next(stack[-1]) if answer is None else stack[-1].send(answer)
            except StopIteration as finished:
                stack.pop()
                answer = int(finished.value)
                if not stack:
                    tell_search(branches=branches + 1)
                    return answer
            else:
                stack.append(self._branch(needed))
                answer = None
                branches += 1
                if branches % _BRANCHES_PER_REPORT == 0:
                    report(f"{self.stage}, {branches:,} branches")

    def _branch(self, part: _Range) -> _Counting:
        if (known := self.memo.get(self._key(part))) is not None:
            return known
        board = self.board
        slot, moves = self.parts.branching_slot(*part), board.moves
        total = 0
        for move in (board.lay, board.strike):
            self.is_out_of_time |= not self.deadline.remaining
            if self.is_out_of_time:
                return total
            move(slot, NOTHING)
            if board.settle():
                product = 1
                for piece in self._split(*part):
                    product *= yield piece
                    if not product:
                        break
                total += product
            board.undo(moves)
        self._remember(part, total)
        return total

    def _key(self, part: _Range) -> bytes:
        """All that a part's count depends on. Empty for a part too large to be met twice."""
        if part[1] - part[0] > _LARGEST_REMEMBERED:
            return b""
        slots = self.parts.sorted_slots(*part)
        return array("i", slots + self.parts.needs(slots)).tobytes()

    def _remember(self, part: _Range, total: int) -> None:
        if key := self._key(part):
            if self.memo_bytes > _MEMO_BUDGET:
                self.memo.clear()
                self.memo_bytes = 0
            self.memo[key] = total
            self.memo_bytes += len(key) + _BYTES_PER_MEMO_ENTRY


def _sweep_slots(
    board: Board, slots: Sequence[int], most_states: int, deadline: Deadline
) -> int | None:
    """The solutions of a part of a settled board, or None if it takes too many states at once.

    This is a transfer-matrix count, in one pass over the slots. A state says what each cell and
    tile still needs. It is one integer with a field for each item and a guard bit above each field,
    so that laying a slot is a subtraction, and taking more than is left clears a guard.
    """
    steps = _narrowest_order(board, slots)
    last_step = {item: index for index, items in enumerate(steps) for item in items}
    need = board.need
    unit, field = {}, {}
    start = guards = bits = 0
    for item in last_step:
        needed = need[item]
        unit[item] = 1 << bits
        bits += needed.bit_length() + 1
        guard = 1 << (bits - 1)
        field[item] = guard - unit[item]
        guards |= guard
        start |= guard | needed * unit[item]
    most_states = min(most_states, _SWEEP_BUDGET // (_BYTES_PER_STATE + bits))

    ways = {start: 1}
    for index, items in enumerate(steps):
        deadline.check()
        taken = sum([unit[item] for item in items])
        ending = [item for item in items if last_step[item] == index]
        due = sum([field[item] for item in ending if item < board.primary])
        checked = guards | due
        after = {state: count for state, count in ways.items() if not state & due}
        for state, count in ways.items():
            state -= taken
            if state & checked == guards:
                after[state] = after.get(state, 0) + count
        if ending and ending[-1] >= board.primary:
            after = _forgetting(field[ending[-1]], after)
        if len(after) > most_states:
            return None
        ways = after
    return sum(ways.values())


def _forgetting(field: int, ways: dict[int, int]) -> dict[int, int]:
    """Past its last slot, it no longer matters what is left of a tile of a partial set."""
    merged: dict[int, int] = {}
    for state, count in ways.items():
        merged[state & ~field] = merged.get(state & ~field, 0) + count
    return merged


def _narrowest_order(board: Board, slots: Sequence[int]) -> list[_Items]:
    """The slots' items, by rows or by columns: whichever keeps fewer items waiting."""
    near, far, tile, width = board.near, board.far, board.tile, board.width
    by_rows = [(near[slot], far[slot], tile[slot]) for slot in slots]
    by_columns = sorted(by_rows, key=lambda items: items[0] % width)
    return min(by_rows, by_columns, key=_waiting)


def _waiting(steps: list[_Items]) -> int:
    first: dict[int, int] = {}
    last = {}
    for index, items in enumerate(steps):
        for item in items:
            first.setdefault(item, index)
            last[item] = index
    return sum(last.values()) - sum(first.values())
