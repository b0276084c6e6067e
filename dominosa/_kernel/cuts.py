"""In how many ways the numbers on a figure can be cut into a full set of tiles.

The search covers the cells in their order. It turns back as soon as it has passed the last slot
that shows some tile without laying that tile.
"""

from array import array
from collections.abc import Sequence

from dominosa._kernel.codes import zeros


class Cuts:
    """`squares` has the square of each cell, and `partners` the later cells it may pair with.

    Slots are numbered by their first cell, and those of a cell start at `first_slot[cell]`.
    """

    def __init__(
        self, order: int, squares: Sequence[int], partners: Sequence[Sequence[int]]
    ) -> None:
        self.stride = order + 1
        self.cells = len(squares)
        self.square = array("i", squares)
        self.far = array("i", [far for later in partners for far in later])
        self.first_slot = zeros(self.cells + 1)
        for cell in range(self.cells):
            self.first_slot[cell + 1] = self.first_slot[cell] + len(partners[cell])
        self.tile = zeros(len(self.far))
        self.last_slot = zeros(self.stride * self.stride)
        self.is_laid = zeros(self.stride * self.stride)
        self.is_covered = zeros(self.cells)

    def count(self, numbers: bytes) -> int:
        """`numbers` has that of each square."""
        for cell in range(self.cells):
            one = numbers[self.square[cell]]
            for slot in range(self.first_slot[cell], self.first_slot[cell + 1]):
                other = numbers[self.square[self.far[slot]]]
                tile = min(one, other) * self.stride + max(one, other)
                self.tile[slot] = tile
                self.last_slot[tile] = slot
        return self._ways_from(0)

    def _ways_from(self, cell: int) -> int:
        while cell < self.cells and self.is_covered[cell]:
            if self._loses_a_tile(cell):
                return 0
            cell += 1
        if cell == self.cells:
            return 1
        ways = 0
        for slot in range(self.first_slot[cell], self.first_slot[cell + 1]):
            tile = self.tile[slot]
            far = self.far[slot]
            if not (self.is_laid[tile] or self.is_covered[far]):
                self.is_laid[tile] = self.is_covered[far] = 1
                if not self._loses_a_tile(cell):
                    ways += self._ways_from(cell + 1)
                self.is_laid[tile] = self.is_covered[far] = 0
        return ways

    def _loses_a_tile(self, cell: int) -> bool:
        """Whether a tile that is not laid has no slot after those of this cell."""
        for slot in range(self.first_slot[cell], self.first_slot[cell + 1]):
            if self.last_slot[self.tile[slot]] == slot and not self.is_laid[self.tile[slot]]:
                return True
        return False
