"""The medium rules. Like all that follow, they pass over a tile that is needed more than once."""

from dominosa._kernel.board import Board
from dominosa._kernel.codes import (
    EVEN_REGIONS,
    FORCED_TWIN,
    HOMELESS_TILE,
    KNOWN_TILE,
    NOTHING,
    TWIN_PAIR,
    zeros,
)
from dominosa._kernel.findings import Findings


class MediumRules:
    def __init__(self, board: Board, findings: Findings) -> None:
        self.board = board
        self.findings = findings
        # The cases of a cornered cell, linked by their tile.
        self.cornered = zeros(4 * board.cells)
        self.taken = zeros(4 * board.cells)
        self.fallback = zeros(4 * board.cells)
        self.earlier_alike = zeros(4 * board.cells)
        self.last_case = zeros(board.items)
        # For the depth-first walk that finds bridges, by cell.
        self.visit = zeros(board.cells)
        self.low = zeros(board.cells)
        self.size = zeros(board.cells)
        self.entry = zeros(board.cells)
        self.cursor = zeros(board.cells)
        self.visited = zeros(board.cells)

    def known_tile(self) -> None:
        """A cell whose slots all show one tile takes that tile, so it lies nowhere else.

        Witness: the cell.
        """
        board = self.board
        for cell in range(board.cells):
            if board.open[cell] < 2:
                continue
            tile = self._common_tile(cell, NOTHING)
            if tile == NOTHING:
                continue
            for at in range(board.first[tile], board.end[tile]):
                slot = board.members[at]
                if not board.covers(slot, cell):
                    self.findings.add(slot, KNOWN_TILE, cell, NOTHING)

    def _common_tile(self, cell: int, ignored: int) -> int:
        """The one tile of all the cell's open slots but the ignored one, or NOTHING."""
        board = self.board
        tile = NOTHING
        for at in range(board.first[cell], board.end[cell]):
            slot = board.members[at]
            if slot != ignored:
                if tile != NOTHING and tile != board.tile[slot]:
                    return NOTHING
                tile = board.tile[slot]
        return tile if tile != NOTHING and board.need[tile] == 1 else NOTHING

    def homeless_tile(self) -> None:
        """A tile must lie somewhere, so a slot that overlaps all of its slots is not used.

        A tile of a partial set need not. Witness: the tile.
        """
        board = self.board
        for tile in range(board.cells, board.primary):
            if board.need[tile] == 1 and board.open[tile] >= 2 and self._is_huddled(tile):
                home = board.first_open(tile)
                self._find_blockers(tile, board.near[home])
                self._find_blockers(tile, board.far[home])

    def _is_huddled(self, tile: int) -> bool:
        """Whether the tile's slots start close enough for one slot to overlap them all."""
        board = self.board
        start = board.near[board.first_open(tile)]
        for at in range(board.first[tile] + 1, board.end[tile]):
            if not -2 * board.width <= board.near[board.members[at]] - start <= 2 * board.width:
                return False
        return True

    def _find_blockers(self, tile: int, cell: int) -> None:
        board = self.board
        for at in range(board.first[cell], board.end[cell]):
            slot = board.members[at]
            if board.tile[slot] != tile and self._blocks(slot, tile):
                self.findings.add(slot, HOMELESS_TILE, tile, NOTHING)

    def _blocks(self, slot: int, tile: int) -> bool:
        board = self.board
        for at in range(board.first[tile], board.end[tile]):
            home = board.members[at]
            if not (board.covers(home, board.near[slot]) or board.covers(home, board.far[slot])):
                return False
        return True

    def forced_twin(self) -> None:
        """A slot is not used if it leaves a neighbour nothing but a second copy of its own tile.

        Witness: the neighbour.
        """
        board = self.board
        for index in range(self._find_cornered()):
            cell, tile = self.taken[index], self.fallback[index]
            for at in range(board.first[cell], board.end[cell]):
                slot = board.members[at]
                if board.tile[slot] == tile and not board.covers(slot, self.cornered[index]):
                    self.findings.add(slot, FORCED_TWIN, self.cornered[index], NOTHING)

    def twin_pair(self) -> None:
        """A slot is not used if it leaves two neighbours the same tile, and they cannot share it.

        Witnesses: the neighbours.
        """
        for index in range(self._find_cornered()):
            earlier = self.earlier_alike[index]
            while earlier != NOTHING:
                self._find_twin_makers(earlier, index)
                earlier = self.earlier_alike[earlier]

    def _find_twin_makers(self, index: int, other_index: int) -> None:
        board = self.board
        one, other = self.cornered[index], self.cornered[other_index]
        cell = self.taken[index]
        for at in range(board.first[cell], board.end[cell]):
            slot = board.members[at]
            if (
                board.covers(slot, self.taken[other_index])
                and one != other
                and not (board.covers(slot, one) or board.covers(slot, other))
                and not self._are_joined(one, other)
            ):
                self.findings.add(slot, TWIN_PAIR, one, other)

    def _find_cornered(self) -> int:
        """List the cases where a cell has only one tile to fall back on if a neighbour is taken."""
        board = self.board
        for tile in range(board.cells, board.items):
            self.last_case[tile] = NOTHING
        cases = 0
        for cell in range(board.cells):
            if board.open[cell] < 2 or self._starts_with_three_tiles(cell):
                continue
            for at in range(board.first[cell], board.end[cell]):
                tile = self._common_tile(cell, board.members[at])
                if tile != NOTHING:
                    self.cornered[cases] = cell
                    self.taken[cases] = board.across(board.members[at], cell)
                    self.fallback[cases] = tile
                    self.earlier_alike[cases] = self.last_case[tile]
                    self.last_case[tile] = cases
                    cases += 1
        return cases

    def _starts_with_three_tiles(self, cell: int) -> bool:
        """A quick way to tell that most cells cannot be cornered."""
        board = self.board
        if board.open[cell] < 3:
            return False
        at = board.first[cell]
        one, two = board.tile[board.members[at]], board.tile[board.members[at + 1]]
        three = board.tile[board.members[at + 2]]
        return one != two and two != three and one != three

    def _are_joined(self, cell: int, other: int) -> bool:
        board = self.board
        for at in range(board.first[cell], board.end[cell]):
            if board.covers(board.members[at], other):
                return True
        return False

    def even_regions(self) -> None:
        """The only link between two even regions is not used, as it would leave both odd.

        Witness: the link's cell in the smaller region.
        """
        board = self.board
        for cell in range(board.cells):
            self.visit[cell] = 0
        for root in range(board.cells):
            if board.open[root] == 0 or self.visit[root]:
                continue
            total = self._walk(root)
            for index in range(1, total):
                cell = self.visited[index]
                size = self.size[cell]
                if self.low[cell] == self.visit[cell] and size % 2 == 0 and total % 2 == 0:
                    bridge = self.entry[cell]
                    smaller = cell if 2 * size <= total else board.across(bridge, cell)
                    self.findings.add(bridge, EVEN_REGIONS, smaller, NOTHING)

    def _walk(self, root: int) -> int:
        """Tarjan's walk: a cell's entry is a bridge if nothing below it links to an earlier one."""
        board = self.board
        self._enter(root, NOTHING, 0)
        count = 1
        cell = root
        while cell != root or self.cursor[cell] < board.end[cell]:
            if self.cursor[cell] == board.end[cell]:
                parent = board.across(self.entry[cell], cell)
                self.size[parent] += self.size[cell]
                self.low[parent] = min(self.low[parent], self.low[cell])
                cell = parent
                continue
            slot = board.members[self.cursor[cell]]
            self.cursor[cell] += 1
            if slot != self.entry[cell]:
                other = board.across(slot, cell)
                if self.visit[other]:
                    self.low[cell] = min(self.low[cell], self.visit[other])
                else:
                    self._enter(other, slot, count)
                    count += 1
                    cell = other
        return count

    def _enter(self, cell: int, slot: int, index: int) -> None:
        self.visited[index] = cell
        self.visit[cell] = index + 1
        self.low[cell] = index + 1
        self.size[cell] = 1
        self.entry[cell] = slot
        self.cursor[cell] = self.board.first[cell]
