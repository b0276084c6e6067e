"""Tilings of a rectangle, each exactly as likely as any other.

Call a cell a *node* if its row and column are both even or both odd, and the others *links*. Each
domino joins a node to a link, and so points at the next node of its sort, or out of the rectangle.
The arrows of the even nodes form a spanning tree that is rooted outside, and each such tree
belongs to just one tiling (Temperley's bijection). Wilson's algorithm draws the tree.
"""

from dominosa._kernel.codes import NOTHING, zeros
from dominosa._kernel.planting import Planting


class TreeTiler:
    def __init__(self, planting: Planting) -> None:
        self.planting = planting
        self.arrow = zeros(self.planting.board.cells)  # by node: a side, as in `beside`

    def tile(self) -> None:
        """The board has no holes, and an even number of cells."""
        planting = self.planting
        width, cells = planting.board.width, planting.board.cells
        for cell in range(cells):
            planting.partner[cell] = NOTHING
        for cell in range(cells):
            if cell // width % 2 == 0 and cell % width % 2 == 0:
                self._join_tree(cell)
        for cell in range(cells):
            self._pair_forced(cell)

    def _join_tree(self, start: int) -> None:
        """Walk at random until the tree is met. Leaving a node again erases the loop."""
        planting = self.planting
        node = start
        while node != NOTHING and planting.partner[node] == NOTHING:
            side = planting.rng.below(4)
            if planting.beside[4 * node + side] != NOTHING:
                self.arrow[node] = side
                node = planting.beside[4 * planting.beside[4 * node + side] + side]
        node = start
        while node != NOTHING and planting.partner[node] == NOTHING:
            link = planting.beside[4 * node + self.arrow[node]]
            planting.pair(node, link)
            node = planting.beside[4 * link + self.arrow[node]]

    def _pair_forced(self, cell: int) -> None:
        """The odd nodes and the links left over form a tree too, which is paired from its tips."""
        planting = self.planting
        while cell != NOTHING and planting.partner[cell] == NOTHING:
            side = self._only_way(cell)
            if side == NOTHING:
                return
            link = planting.beside[4 * cell + side]
            planting.pair(cell, link)
            cell = planting.beside[4 * link + side]

    def _only_way(self, cell: int) -> int:
        way = NOTHING
        for side in range(4):
            other = self.planting.beside[4 * cell + side]
            if other != NOTHING and self.planting.partner[other] == NOTHING:
                if way != NOTHING:
                    return NOTHING
                way = side
        return way
