"""A solution planted on a board: a random tiling of its cells, with the tiles dealt onto it."""

from array import array

from dominosa._kernel.board import Board
from dominosa._kernel.codes import NOTHING, zeros
from dominosa._kernel.rng import Rng


class Planting:
    def __init__(self, board: Board, halves: "array[int]", rng: Rng) -> None:
        """`halves` holds the two numbers of each tile in turn. They are written to the board."""
        self.board = board
        self.halves = halves
        self.rng = rng
        self.size = 0
        self.cells = zeros(board.cells)  # those that are not holes
        self.partner = zeros(board.cells)
        self.beside = zeros(4 * board.cells)  # right, below, left, above; or NOTHING
        self.tile_count = len(halves) // 2
        self.shuffled = zeros(board.cells + self.tile_count)
        self.spares = zeros(2 * self.tile_count)  # the halves of the tiles that were not dealt
        self.spare_count = 0
        self.queue = zeros(board.cells)
        self.came_from = zeros(board.cells)
        self._survey()

    def _survey(self) -> None:
        board = self.board
        for at in range(4 * board.cells):
            self.beside[at] = NOTHING
        for slot in range(board.slots):
            if board.far[slot] != NOTHING:
                self.beside[4 * board.near[slot] + (slot & 1)] = board.far[slot]
                self.beside[4 * board.far[slot] + 2 + (slot & 1)] = board.near[slot]
        for cell in range(board.cells):
            self.came_from[cell] = NOTHING
            if board.numbers[cell] != NOTHING:
                self.cells[self.size] = cell
                self.size += 1

    def tile(self, turns_per_cell: int) -> bool:
        """False if no dominoes can cover the shape."""
        if not self._cover_all():
            return False
        for _ in range(turns_per_cell * self.size):
            self._turn_pair(self.random_cell())
        return True

    def random_cell(self) -> int:
        return self.cells[self.rng.below(self.size)]

    def random_neighbour(self, cell: int) -> int:
        """NOTHING when the step leaves the shape."""
        return self.beside[4 * cell + self.rng.below(4)]

    def _shuffle(self, count: int) -> None:
        for index in range(count):
            other = self.rng.below(index + 1)
            self.shuffled[index] = self.shuffled[other]
            self.shuffled[other] = index

    def _cover_all(self) -> bool:
        for cell in range(self.board.cells):
            self.partner[cell] = NOTHING
        self._shuffle(self.size)
        for index in range(self.size):
            cell = self.cells[self.shuffled[index]]
            if self.partner[cell] == NOTHING and not self._cover(cell):
                return False
        return True

    def _cover(self, start: int) -> bool:
        """Cover a cell, shifting a path of dominoes along towards the nearest bare one."""
        self.queue[0] = start
        queued, done = 1, 0
        bare = NOTHING
        while done < queued and bare == NOTHING:
            cell = self.queue[done]
            done += 1
            turn = self.rng.below(4)
            for side in range(4):
                other = self.beside[4 * cell + ((side + turn) & 3)]
                if other != NOTHING and self.came_from[other] == NOTHING and bare == NOTHING:
                    self.came_from[other] = cell
                    if self.partner[other] == NOTHING:
                        bare = other
                    else:
                        self.queue[queued] = self.partner[other]
                        queued += 1
        is_covered = bare != NOTHING
        while bare != NOTHING:
            cell = self.came_from[bare]
            released = self.partner[cell]
            self.pair(cell, bare)
            bare = released
        for index in range(queued):
            for side in range(4):
                if self.beside[4 * self.queue[index] + side] != NOTHING:
                    self.came_from[self.beside[4 * self.queue[index] + side]] = NOTHING
        return is_covered

    def pair(self, one: int, other: int) -> None:
        self.partner[one] = other
        self.partner[other] = one

    def starts_pair(self, corner: int) -> bool:
        """Whether two dominoes fill the square whose top left cell this is."""
        right, below = self.beside[4 * corner], self.beside[4 * corner + 1]
        if right == NOTHING or below == NOTHING:
            return False
        if self.partner[corner] == right:
            return self.partner[below] == below + 1
        return self.partner[corner] == below and self.partner[right] == below + 1

    def _turn_pair(self, corner: int) -> None:
        """Many such turns even out the tiling's odds."""
        if self.starts_pair(corner):
            right, below = corner + 1, corner + self.board.width
            old = self.partner[corner]
            self.pair(corner, right + below - old)
            self.pair(old, below + 1)

    def deal(self) -> None:
        """Tiles to spare, as in a partial set, are left out at random."""
        self._shuffle(self.tile_count)
        dealt = 0
        for index in range(self.size):
            cell = self.cells[index]
            if cell < self.partner[cell]:
                half = 2 * self.shuffled[dealt] + self.rng.below(2)
                self.board.numbers[cell] = self.halves[half]
                self.board.numbers[self.partner[cell]] = self.halves[half ^ 1]
                dealt += 1
        self.spare_count = 2 * (self.tile_count - dealt)
        for half in range(self.spare_count):
            self.spares[half] = self.halves[2 * self.shuffled[dealt + half // 2] + (half & 1)]

    def exchange(self, one: int, other: int) -> None:
        """Swap the dominoes at two cells, those cells' numbers going to each other.

        The two cells of one domino turn it round. Doing it again undoes it.
        """
        self._swap_numbers(one, other)
        if self.partner[one] != other:
            self._swap_numbers(self.partner[one], self.partner[other])

    def exchange_spare(self, cell: int, half: int) -> None:
        """Swap the domino at a cell for a spare tile, with that half on the cell."""
        for end in range(2):
            place = self.partner[cell] if end else cell
            number = self.board.numbers[place]
            self.board.numbers[place] = self.spares[half ^ end]
            self.spares[half ^ end] = number

    def turn_dealt_pair(self, corner: int, diagonal: int) -> None:
        """Turn the two dominoes of a square, which stay the same tiles. Doing it again undoes it.

        The numbers on one diagonal (0 or 1) change places.
        """
        self._turn_pair(corner)
        self._swap_numbers(corner + diagonal, corner + self.board.width + 1 - diagonal)

    def _swap_numbers(self, one: int, other: int) -> None:
        number = self.board.numbers[one]
        self.board.numbers[one] = self.board.numbers[other]
        self.board.numbers[other] = number

    def slots(self) -> list[int]:
        slots = []
        for index in range(self.size):
            cell = self.cells[index]
            if cell < self.partner[cell]:
                slots.append(2 * cell + (0 if self.partner[cell] == self.beside[4 * cell] else 1))
        return slots
