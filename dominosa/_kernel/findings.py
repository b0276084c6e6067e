"""What one sweep of a rule has found: slots to strike, each with a note of why.

Nothing is struck until the sweep is over, so that no finding leans on another of the same sweep.
"""

from dominosa._kernel.board import Board
from dominosa._kernel.codes import BY_RULE, OPEN, zeros


class Findings:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.count = 0
        self.slots = zeros(board.slots)
        self.is_listed = zeros(board.slots)
        # The note on a slot. What its two witnesses are depends on the rule.
        self.rule = zeros(board.slots)
        self.since = zeros(board.slots)  # how many moves had been made
        self.witness = zeros(board.slots)
        self.other_witness = zeros(board.slots)
        self.groups: dict[int, list[int]] = {}  # the cells, for the rules about groups

    def add(self, slot: int, rule: int, witness: int, other_witness: int) -> None:
        if not self.is_listed[slot]:
            self.is_listed[slot] = 1
            self.slots[self.count] = slot
            self.count += 1
            self.note(slot, rule, witness, other_witness)

    def note(self, slot: int, rule: int, witness: int, other_witness: int) -> None:
        self.rule[slot] = rule
        self.since[slot] = self.board.moves
        self.witness[slot] = witness
        self.other_witness[slot] = other_witness

    def strike_all(self) -> None:
        for at in range(self.count):
            if self.board.state[self.slots[at]] == OPEN:
                self.board.strike(self.slots[at], BY_RULE)
        self.clear()

    def clear(self) -> None:
        """Empty the list. The notes stay."""
        for at in range(self.count):
            self.is_listed[self.slots[at]] = 0
        self.count = 0
