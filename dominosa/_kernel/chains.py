"""The rules about chains.

A cell with two open slots uses one and not the other. Such links sort the slots of a chain into two
*teams*, of which one is laid whole and the other not at all. Teams `2 * n` and `2 * n + 1` oppose
each other. To strike a team it is enough to strike one of its slots.
"""

from dominosa._kernel.board import Board
from dominosa._kernel.codes import (
    CHAIN_EITHER_WAY,
    CHAIN_REPEAT,
    CHAIN_STARVES,
    NOTHING,
    OPEN,
    zeros,
)
from dominosa._kernel.findings import Findings


class ChainRules:
    def __init__(self, board: Board, findings: Findings) -> None:
        self.board = board
        self.findings = findings
        self.team = zeros(board.slots)
        self.last_met = zeros(2 * board.slots)  # by team: its slot of the tile in hand

    def form_teams(self) -> None:
        board = self.board
        for slot in range(board.slots):
            self.team[slot] = NOTHING
        for slot in range(board.slots):
            if board.state[slot] == OPEN and self.team[slot] == NOTHING:
                self.team[slot] = 2 * slot
                self._follow(slot, board.near[slot])
                self._follow(slot, board.far[slot])

    def _follow(self, slot: int, cell: int) -> None:
        board = self.board
        while board.open[cell] == 2:
            rival = board.members[board.first[cell]] + board.members[board.first[cell] + 1] - slot
            if self.team[rival] != NOTHING:
                return
            self.team[rival] = self.team[slot] ^ 1
            slot = rival
            cell = board.across(slot, cell)

    def _meet_teams(self, tile: int) -> None:
        """Set `last_met` for the teams of the tile's slots, and for their opponents."""
        board = self.board
        for at in range(board.first[tile], board.end[tile]):
            self.last_met[self.team[board.members[at]] ^ 1] = NOTHING
        for at in range(board.first[tile], board.end[tile]):
            self.last_met[self.team[board.members[at]]] = board.members[at]

    def repeat(self) -> None:
        """A team that shows a tile twice is not laid.

        Witness: the other slot of that tile.
        """
        board = self.board
        for tile in range(board.cells, board.items):
            if board.need[tile] != 1:
                continue
            self._meet_teams(tile)
            for at in range(board.first[tile], board.end[tile]):
                slot = board.members[at]
                if self.last_met[self.team[slot]] != slot:
                    self.findings.add(slot, CHAIN_REPEAT, self.last_met[self.team[slot]], NOTHING)

    def starves(self) -> None:
        """A team that uses up every tile of a cell that it does not cover is not laid.

        Witness: the cell.
        """
        board = self.board
        for cell in range(board.cells):
            if board.open[cell] < 2:
                continue
            tile = board.tile[board.first_open(cell)]
            if board.need[tile] != 1:
                continue
            for at in range(board.first[tile], board.end[tile]):
                slot = board.members[at]
                if self._starves(self.team[slot], cell):
                    self.findings.add(slot, CHAIN_STARVES, cell, NOTHING)

    def _starves(self, team: int, cell: int) -> bool:
        board = self.board
        for at in range(board.first[cell], board.end[cell]):
            slot = board.members[at]
            if self.team[slot] == team or not self._uses_up(team, board.tile[slot]):
                return False
        return True

    def _uses_up(self, team: int, tile: int) -> bool:
        board = self.board
        for at in range(board.first[tile], board.end[tile]):
            if self.team[board.members[at]] == team:
                return board.need[tile] == 1
        return False

    def either_way(self) -> None:
        """A tile with a slot in both teams of a chain lies in the chain, whichever team is laid.

        Witnesses: those two slots.
        """
        board = self.board
        for tile in range(board.cells, board.items):
            if board.need[tile] != 1 or board.open[tile] < 3:
                continue
            self._meet_teams(tile)
            for at in range(board.first[tile], board.end[tile]):
                slot = board.members[at]
                if self.last_met[self.team[slot] ^ 1] != NOTHING:
                    self._strike_others(tile, slot, self.last_met[self.team[slot] ^ 1])

    def _strike_others(self, tile: int, one: int, other: int) -> None:
        board = self.board
        for at in range(board.first[tile], board.end[tile]):
            slot = board.members[at]
            if slot != one and slot != other:
                self.findings.add(slot, CHAIN_EITHER_WAY, one, other)
