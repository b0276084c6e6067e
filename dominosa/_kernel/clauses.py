"""The clauses that a search has learned, each watched at two of its literals.

Literal `2 * slot` says that the slot is laid, and `2 * slot + 1` that it is struck. A clause is a
run in one array: its length, its quality, the next clause in each of two watch lists, and then its
literals, the watched ones first. As the cause of a move, the clause at `at` is `BY_RULE - at`.
"""

from array import array

from dominosa._kernel.board import Board
from dominosa._kernel.codes import BY_RULE, LAID, NOTHING, STRUCK, zeros

_LENGTH, _LEVELS, _NEXT, _LITERALS = 0, 1, 2, 4
_FEW_LEVELS = 3


class Clauses:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.store = zeros(256)
        self.used = 1  # so that 0 can end a watch list
        self.watchers = zeros(2 * board.slots)

    def length(self, clause: int) -> int:
        return self.store[clause + _LENGTH]

    def literal(self, clause: int, index: int) -> int:
        return self.store[clause + _LITERALS + index]

    def add(self, literals: "array[int]", length: int, levels: int) -> int:
        """Keep a clause of two literals or more, set at so many decision levels."""
        clause = self.used
        self.used += _LITERALS + length
        if self.used > len(self.store):
            larger = zeros(2 * self.used)
            for at in range(clause):
                larger[at] = self.store[at]
            self.store = larger
        self.store[clause + _LENGTH] = length
        self.store[clause + _LEVELS] = levels
        for index in range(length):
            self.store[clause + _LITERALS + index] = literals[index]
        self._watch(clause, 0)
        self._watch(clause, 1)
        return clause

    def _watch(self, clause: int, side: int) -> None:
        literal = self.literal(clause, side)
        self.store[clause + _NEXT + side] = self.watchers[literal]
        self.watchers[literal] = 2 * clause + side

    def make_true(self, literal: int, cause: int) -> None:
        if literal & 1:
            self.board.strike(literal >> 1, cause)
        else:
            self.board.lay(literal >> 1, cause)

    def denial(self, slot: int) -> int:
        """The false literal of a slot that is not open."""
        return 2 * slot + (1 if self.board.state[slot] == LAID else 0)

    def _is_false(self, literal: int) -> bool:
        return self.board.state[literal >> 1] == (LAID if literal & 1 else STRUCK)

    def follow(self, slot: int) -> int:
        """Make the moves that the move at this slot forces. Gives a broken clause, or NOTHING."""
        denied = self.denial(slot)
        watch = self.watchers[denied]
        self.watchers[denied] = 0
        broken = NOTHING
        while watch:
            clause, side = watch >> 1, watch & 1
            watch = self.store[clause + _NEXT + side]
            other = self.literal(clause, 1 - side)
            is_pressing = broken == NOTHING and not self._is_false(other ^ 1)
            if is_pressing and not self._find_new_watch(clause, side):
                if self._is_false(other):
                    broken = clause
                else:
                    self.make_true(other, BY_RULE - clause)
            self._watch(clause, side)
        return broken

    def _find_new_watch(self, clause: int, side: int) -> bool:
        start = clause + _LITERALS
        for at in range(start + 2, start + self.length(clause)):
            literal = self.store[at]
            if not self._is_false(literal):
                self.store[at] = self.store[start + side]
                self.store[start + side] = literal
                return True
        return False

    def forget(self) -> None:
        """Drop about half: all but the best of the older clauses. No cause may be used after."""
        for literal in range(len(self.watchers)):
            self.watchers[literal] = 0
        used = self.used
        self.used = 1
        clause = 1
        while clause < used:
            size = _LITERALS + self.length(clause)
            levels = self.store[clause + _LEVELS]
            if (levels <= _FEW_LEVELS and 4 * self.used < used) or 3 * clause > 2 * used:
                for index in range(size):
                    self.store[self.used + index] = self.store[clause + index]
                self._watch(self.used, 0)
                self._watch(self.used, 1)
                self.used += size
            clause += size
