"""Counting a narrow part in one pass over its slots.

A state says what each cell and tile still needs; ways of reaching the same state are merged. It is
one integer with a field for each item and a guard bit above each field, so that laying a slot is a
subtraction, and taking more than is left shows as a cleared guard.
"""

from collections.abc import Sequence

from dominosa._kernel.board import Board
from dominosa.core.deadline import Deadline

_MEMORY_BUDGET = 150_000_000
_BYTES_PER_STATE = 250

_Items = tuple[int, int, int]


def sweep(board: Board, slots: Sequence[int], most_states: int, deadline: Deadline) -> int | None:
    """The solutions of a part of a settled board, or None if it takes too many states at once."""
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
    most_states = min(most_states, _MEMORY_BUDGET // (_BYTES_PER_STATE + bits))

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
