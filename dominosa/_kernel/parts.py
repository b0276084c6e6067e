"""Splitting the open slots into parts that share no cell and no tile."""

from dominosa._kernel.board import Board
from dominosa._kernel.codes import NOTHING, OPEN, zeros


class Parts:
    """A part is a range of `slots`. Splitting reorders it in place, so depth costs no memory."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.slots = zeros(board.slots)
        self.found = zeros(board.slots)
        self.slot_seen = zeros(board.slots)
        self.item_seen = zeros(board.items)
        self.size = 0
        for slot in range(self.board.slots):
            self.slots[slot] = slot

    def split(self, start: int, stop: int) -> list[tuple[int, int]]:
        """The parts that the open slots of a range fall into."""
        board = self.board
        parts = []
        self.size = 0
        for at in range(start, stop):
            if board.state[self.slots[at]] == OPEN and not self.slot_seen[self.slots[at]]:
                begin = self.size
                self._gather(self.slots[at])
                parts.append((start + begin, start + self.size))
        for at in range(start, stop):
            slot = self.slots[at]
            if self.slot_seen[slot]:
                self.slot_seen[slot] = 0
                self.item_seen[board.near[slot]] = 0
                self.item_seen[board.far[slot]] = 0
                self.item_seen[board.tile[slot]] = 0
            else:
                self.found[self.size] = slot
                self.size += 1
        for at in range(start, stop):
            self.slots[at] = self.found[at - start]
        return parts

    def _gather(self, seed: int) -> None:
        board = self.board
        done = self.size
        self._visit(board.near[seed])
        while done < self.size:
            slot = self.found[done]
            done += 1
            self._visit(board.near[slot])
            self._visit(board.far[slot])
            self._visit(board.tile[slot])

    def _visit(self, item: int) -> None:
        board = self.board
        if self.item_seen[item]:
            return
        self.item_seen[item] = 1
        for at in range(board.first[item], board.end[item]):
            slot = board.members[at]
            if not self.slot_seen[slot]:
                self.slot_seen[slot] = 1
                self.found[self.size] = slot
                self.size += 1

    def sorted_slots(self, start: int, stop: int) -> list[int]:
        slots = []
        for at in range(start, stop):
            slots.append(self.slots[at])
        slots.sort()
        return slots

    def needs(self, slots: list[int]) -> list[int]:
        """How many more are needed of each slot's tile."""
        needs = []
        for index in range(len(slots)):
            slot = slots[index]
            needs.append(self.board.need[self.board.tile[slot]])
        return needs

    def branching_slot(self, start: int, stop: int) -> int:
        """The first slot among those whose cell or tile has the fewest to spare."""
        board = self.board
        best, fewest = NOTHING, board.slots
        for at in range(start, stop):
            slot = self.slots[at]
            tile = board.tile[slot]
            spare = min(board.open[board.near[slot]], board.open[board.far[slot]]) - 1
            if tile < board.primary:
                spare = min(spare, board.open[tile] - board.need[tile])
            if spare < fewest or (spare == fewest and slot < best):
                best, fewest = slot, spare
        return best
