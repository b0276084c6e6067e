"""Every way to lay the 0-6 set in squares, found by growing the dominoes and not the outline.

The first square in reading order is fixed. The open cell with the fewest options is then paired,
either with an open cell or with a cell of a new square. Two squares share at most one domino, and
a square holds at most one, which is a double. When all is covered, the squares are paired off
into numbers. Cells are places on a sheet of `WIDTH` columns, and a square is its top left cell.
"""

from array import array

from dominosa._kernel.codes import NOTHING, zeros

WIDTH = 72
_SHEET = 40 * WIDTH
_FIRST = 4 * WIDTH + WIDTH // 2
_SHARED_DEPTH = 9

Found = tuple[list[int], list[int], list[tuple[int, int]]]
"""The squares, a number for each, and the dominoes."""


class Census:
    """The groups of `size` squares that dominoes hold together, with at most `doubles` inside.

    The search is dealt out in `shares`. Without `is_numbered`, it gives the bare tilings.
    """

    def __init__(self, size: int, doubles: int, shares: int, is_numbered: bool) -> None:
        self.size, self.doubles_left, self.shares = size, doubles, shares
        self.is_numbered = is_numbered
        self.placed = self.turn = self.share = self.stamp = 0
        self.found: list[Found] = []
        self.corner, self.joined = zeros(size), zeros(size)
        self.number, self.family = zeros(size), zeros(size)
        self.cornered = zeros(4 * size)
        self.owner, self.mate = zeros(_SHEET), zeros(_SHEET)
        self.blocked, self.claimed, self.claimant = zeros(_SHEET), zeros(_SHEET), zeros(_SHEET)
        self.part = array("i", [0, 1, WIDTH, WIDTH + 1])
        # A step to each side, and for each the two new squares that could hold the cell there.
        self.step = array("i", [1, -1, WIDTH, -WIDTH])
        self.sites = array(
            "i", [1, 1 - WIDTH, -2, -2 - WIDTH, WIDTH, WIDTH - 1, -2 * WIDTH, -2 * WIDTH - 1]
        )
        for cell in range(_SHEET):
            self.owner[cell] = NOTHING
            self.blocked[cell] = cell < _FIRST
        self._place(_FIRST)

    def run(self, share: int) -> list[Found]:
        self.share, self.turn, self.found = share, 0, []
        self._grow(0)
        return self.found

    def _grow(self, laid: int) -> None:
        if laid == min(_SHARED_DEPTH, self.size):
            self.turn += 1
            if self.turn % self.shares != self.share:
                return
        if laid == 2 * self.placed:
            if self.placed == self.size:
                self._pair_off(0, 0)
            return
        cell = self._tightest_cell()
        if cell == NOTHING:
            return
        for side in range(4):
            other = cell + self.step[side]
            if self.owner[other] != NOTHING:
                if self._may_pair(cell, other):
                    self._lay(cell, other, laid)
            elif self.placed < self.size:
                for at in range(2 * side, 2 * side + 2):
                    if not self.blocked[cell + self.sites[at]]:
                        self._place(cell + self.sites[at])
                        self._lay(cell, other, laid)
                        self._remove()

    def _tightest_cell(self) -> int:
        """NOTHING at a dead end, as when the open cells call for more squares than are left."""
        best, fewest, spare, cornered = NOTHING, 9, self.size - self.placed, 0
        self.stamp += 1
        for square in range(self.placed - 1, -1, -1):
            for part in range(4):
                cell = self.corner[square] + self.part[part]
                if self.mate[cell]:
                    continue
                inside = outside = sites = 0
                for side in range(4):
                    other = cell + self.step[side]
                    if self.owner[other] == square:
                        inside += self._may_pair(cell, other)
                    elif self.owner[other] != NOTHING:
                        outside += self._may_pair(cell, other)
                    elif self.placed < self.size:
                        sites += not self.blocked[cell + self.sites[2 * side]]
                        sites += not self.blocked[cell + self.sites[2 * side + 1]]
                if inside and not outside:
                    self.cornered[cornered] = cell
                    cornered += 1
                elif not outside:
                    spare -= self._claims_a_square(cell)
                    if spare < 0 or not sites:
                        return NOTHING
                if inside + outside + sites < fewest:
                    best, fewest = cell, inside + outside + sites
        return best if self._can_serve(cornered, spare + self.doubles_left) else NOTHING

    def _can_serve(self, cornered: int, spare: int) -> bool:
        """A cornered cell takes a new square or a double, and one double may serve its square."""
        served = NOTHING
        for at in range(cornered):
            cell = self.cornered[at]
            if self.owner[cell] != served and self._claims_a_square(cell):
                served = self.owner[cell]
                spare -= 1
        return spare >= 0

    def _claims_a_square(self, cell: int) -> bool:
        """Whether no new square could serve both this cell and one that has claimed before it."""
        square = self.owner[cell]
        for at in range(8):
            site = cell + self.sites[at]
            if self.claimed[site] == self.stamp and self.claimant[site] != square:
                return False
        for at in range(8):
            site = cell + self.sites[at]
            if not self.blocked[site]:
                self.claimed[site], self.claimant[site] = self.stamp, square
        return True

    def _may_pair(self, cell: int, other: int) -> bool:
        one, two = self.owner[cell], self.owner[other]
        if self.mate[other] or self.joined[one] >> two & 1:
            return False
        return one != two or self.doubles_left > 0

    def _lay(self, cell: int, other: int, laid: int) -> None:
        """Lay a domino, search on, and take it back."""
        one, two = self.owner[cell], self.owner[other]
        self.mate[cell], self.mate[other] = other, cell
        self.joined[one] |= 1 << two
        self.joined[two] |= 1 << one
        self.doubles_left -= one == two
        self._grow(laid + 1)
        self.doubles_left += one == two
        self.joined[one] &= ~(1 << two)
        self.joined[two] &= ~(1 << one)
        self.mate[cell] = self.mate[other] = 0

    def _place(self, corner: int) -> None:
        self.corner[self.placed] = corner
        self._mark(corner, self.placed, 1)
        self.placed += 1

    def _remove(self) -> None:
        self.placed -= 1
        self._mark(self.corner[self.placed], NOTHING, -1)

    def _mark(self, corner: int, owner: int, change: int) -> None:
        for part in range(4):
            self.owner[corner + self.part[part]] = owner
        for column in range(corner - 1, corner + 2):
            self.blocked[column + self.step[3]] += change
            self.blocked[column] += change
            self.blocked[column + self.step[2]] += change

    def _pair_off(self, number: int, done: int) -> None:
        """A number's two squares hold one double, and share one domino with each other number."""
        if 2 * number == self.size or not self.is_numbered:
            self._record()
            return
        one = 0
        while done >> one & 1:
            one += 1
        for two in range(one + 1, self.size):
            pair = 1 << one | 1 << two
            reach = self.joined[one] | self.joined[two]
            if done & pair or self.joined[one] & self.joined[two] or not reach & pair:
                continue
            if self.joined[one] >> one & self.joined[two] >> two & 1:
                continue
            for earlier in range(number):
                shared = reach & self.family[earlier]
                if not shared or shared & (shared - 1):
                    break
            else:
                self.family[number] = pair
                self.number[one] = self.number[two] = number
                self._pair_off(number + 1, done | pair)

    def _record(self) -> None:
        dominoes = []
        for square in range(self.size):
            for part in range(4):
                cell = self.corner[square] + self.part[part]
                if cell < self.mate[cell]:
                    dominoes.append((cell, self.mate[cell]))
        self.found.append((list(self.corner), list(self.number), dominoes))
