"""The rules about groups of cells that show one number and use up the tiles that they can take.

Such groups are found without trying subsets. Match each cell to a tile of its own. From a cell,
follow its tiles to the cells matched to them, and so on: unless that meets an unmatched tile, it
closes on the smallest group that holds the cell and has no tile to spare.

    cell   can make        matched to
    A      2-0, 2-1        2-0           A leads through 2-1 to B, and B back to A: they close,
    B      2-0, 2-1        2-1           so 2-0 and 2-1 lie nowhere else.
    C      2-1, 2-3, 2-4   2-3           C meets the unmatched 2-4, and is in no such group.
"""

from dominosa._kernel.board import Board
from dominosa._kernel.codes import CLOSED_GROUP, DOUBLE_GROUP, NOTHING, zeros
from dominosa._kernel.findings import Findings


class GroupRules:
    def __init__(self, board: Board, findings: Findings) -> None:
        self.board = board
        self.findings = findings
        self.next_alike = zeros(board.cells)  # links the cells of one number
        self.first_alike = zeros(board.order + 1)
        self.mate = zeros(board.items)
        self.reached_from = zeros(board.items)  # by tile
        self.is_reached = zeros(board.items)
        self.group = zeros(board.cells)
        self.group_size = 0
        self.tiles = zeros(board.items)
        self.tile_count = 0
        self.is_loose = zeros(board.cells)  # known to lead to an unmatched tile
        self.circuit = zeros(board.cells)
        self.double_tile = NOTHING
        self.rule = CLOSED_GROUP

    def sweep(self, rule: int) -> None:
        """CLOSED_GROUP, or DOUBLE_GROUP for the groups within which the double could lie."""
        board = self.board
        self.rule = rule
        for number in range(board.order + 1):
            self.first_alike[number] = NOTHING
        for item in range(board.items):
            self.mate[item] = NOTHING
        for cell in range(board.cells - 1, -1, -1):
            if board.open[cell] and self._has_single_tiles(cell):
                self.next_alike[cell] = self.first_alike[board.numbers[cell]]
                self.first_alike[board.numbers[cell]] = cell
        for number in range(board.order + 1):
            self.double_tile = board.tile_of(number, number)
            self._examine(self.first_alike[number])
            self._unmatch(self.first_alike[number])

    def _has_single_tiles(self, cell: int) -> bool:
        board = self.board
        for at in range(board.first[cell], board.end[cell]):
            if board.need[board.tile[board.members[at]]] != 1:
                return False
        return True

    def _can_be_double(self, cell: int) -> bool:
        board = self.board
        for at in range(board.first[cell], board.end[cell]):
            if board.tile[board.members[at]] == self.double_tile:
                return True
        return False

    def _unmatch(self, cell: int) -> None:
        while cell != NOTHING:
            if self.mate[cell] != NOTHING:
                self.mate[self.mate[cell]] = NOTHING
            cell = self.next_alike[cell]

    def _examine(self, first: int) -> None:
        """Look at the cells of one number: those that cannot be the double, and then all."""
        cell = first
        while cell != NOTHING:
            if not self._can_be_double(cell) and not self._match(cell):
                return
            cell = self.next_alike[cell]
        if self.rule == CLOSED_GROUP:
            self._examine_plain(first)
        # The double covers two cells, so one cell may be left without a tile of its own.
        spare = NOTHING
        cell = first
        while cell != NOTHING:
            if self.mate[cell] == NOTHING and not self._match(cell):
                if spare != NOTHING:
                    return
                spare = cell
            cell = self.next_alike[cell]
        if spare == NOTHING:
            self._examine_double()
        else:
            self._examine_circuit(spare)

    def _examine_plain(self, first: int) -> None:
        cell = first
        while cell != NOTHING:
            if self.mate[cell] != NOTHING:
                self.is_loose[cell] = self._close(cell) != NOTHING
                if not self.is_loose[cell]:
                    self._strike_outside(1, 1)
            cell = self.next_alike[cell]
        while first != NOTHING:
            self.is_loose[first] = 0
            first = self.next_alike[first]

    def _examine_circuit(self, spare: int) -> None:
        """The spare cell closes on a group with a tile too few, so the double lies within it."""
        self._close(spare)
        if self.rule == DOUBLE_GROUP:
            self._strike_outside(1, 2)
        size = self.group_size
        for index in range(size):
            self.circuit[index] = self.group[index]
        # Any cell of that group can be the spare one, and each choice shows a group without it.
        # Only one that leaves out a cell of some double can strike anything more.
        for index in range(size):
            cell = self.circuit[index]
            if not self._can_be_double(cell):
                continue
            if cell != spare:
                self.mate[self.mate[cell]] = NOTHING
                self.mate[cell] = NOTHING
                self._match(spare)
                spare = cell
            self._examine_double()

    def _examine_double(self) -> None:
        """The smallest group that has as many tiles as cells, the double among them."""
        if self.double_tile == NOTHING or self.mate[self.double_tile] == NOTHING:
            return
        if self._close(self.mate[self.double_tile]) != NOTHING:
            return
        if not self._holds_double():
            if self.rule == CLOSED_GROUP:
                self._strike_outside(1, 1)
        elif self.rule == DOUBLE_GROUP:
            # Without the double there are too few tiles. With it, some other tile may be left.
            self._strike_outside(0, 1)

    def _holds_double(self) -> bool:
        board = self.board
        for at in range(board.first[self.double_tile], board.end[self.double_tile]):
            if self._cells_inside(board.members[at]) == 2:
                return True
        return False

    def _cells_inside(self, slot: int) -> int:
        return self.is_reached[self.board.near[slot]] + self.is_reached[self.board.far[slot]]

    def _match(self, cell: int) -> bool:
        """Give an unmatched cell a tile, moving others along as needed."""
        tile = self._close(cell)
        if tile == NOTHING:
            return False
        while tile != NOTHING:
            taker = self.reached_from[tile]
            released = self.mate[taker]
            self.mate[taker] = tile
            self.mate[tile] = taker
            tile = released
        return True

    def _close(self, start: int) -> int:
        """Gather the group of a cell. Stops at an unmatched tile and gives it; else NOTHING."""
        board = self.board
        for index in range(self.group_size):
            self.is_reached[self.group[index]] = 0
        for index in range(self.tile_count):
            self.is_reached[self.tiles[index]] = 0
        self.group_size = 0
        self.tile_count = 0
        self._admit(start)
        done = 0
        while done < self.group_size:
            cell = self.group[done]
            done += 1
            for at in range(board.first[cell], board.end[cell]):
                tile = board.tile[board.members[at]]
                if not self.is_reached[tile]:
                    self.reached_from[tile] = cell
                    if self.mate[tile] == NOTHING or self.is_loose[self.mate[tile]]:
                        return tile
                    self.is_reached[tile] = 1
                    self.tiles[self.tile_count] = tile
                    self.tile_count += 1
                    self._admit(self.mate[tile])
        return NOTHING

    def _admit(self, cell: int) -> None:
        if not self.is_reached[cell]:
            self.is_reached[cell] = 1
            self.group[self.group_size] = cell
            self.group_size += 1

    def _strike_outside(self, plain_cells: int, double_cells: int) -> None:
        """Strike the group's tiles where they cover fewer of its cells than they must.

        Witnesses: the group's size, and how many of its cells the double must cover.
        """
        board, findings = self.board, self.findings
        cells = None
        for index in range(self.tile_count):
            tile = self.tiles[index]
            wanted = double_cells if tile == self.double_tile else plain_cells
            for at in range(board.first[tile], board.end[tile]):
                slot = board.members[at]
                if self._cells_inside(slot) >= wanted:
                    continue
                if not findings.is_listed[slot] or self.group_size < findings.witness[slot]:
                    findings.add(slot, self.rule, self.group_size, double_cells)
                    findings.note(slot, self.rule, self.group_size, double_cells)
                    if cells is None:
                        cells = self._group_cells()
                    findings.groups[slot] = cells

    def _group_cells(self) -> list[int]:
        cells = []
        for index in range(self.group_size):
            cells.append(self.group[index])
        cells.sort()
        return cells
