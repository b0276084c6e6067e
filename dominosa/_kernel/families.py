"""Sharing the squares of a tiled figure among the numbers, as a search for cliques.

The squares that show one number are a *family*. It holds one double, and its other dominoes lead
to different squares. Two families *fit* if they are disjoint and exactly one domino joins them. A
layout, up to renumbering, is a split of the squares into families that all fit each other.

The search branches on the uncovered square that has the fewest candidates. These are kept in a
list while they are many. Once four words can hold a bit for each, they are packed into those.
"""

from array import array
from collections.abc import Iterator, Sequence

from dominosa._kernel.codes import NOTHING, zeros

_WORD = 0xFFFFFFFFFFFFFFFF
_ODD_BITS, _ODD_PAIRS = _WORD // 3, _WORD // 5
_ODD_NIBBLES, _BYTES = _WORD // 17, _WORD // 255
_PACKED = 4 * 64


def _bit_count(word: int) -> int:
    """By arithmetic, since not every processor has an instruction for it."""
    word -= word >> 1 & _ODD_BITS
    word = (word & _ODD_PAIRS) + (word >> 2 & _ODD_PAIRS)
    word = word + (word >> 4) & _ODD_NIBBLES
    return (word * _BYTES & _WORD) >> 56


def _bit(place: int) -> int:
    one = 1  # a variable, so that the shift has its C type
    return one << place


class Families:
    """The layouts of one tiling after another, for up to 64 squares. A set of squares is a mask.

    `links` are the two squares of each slot. `pins` has a number or NOTHING for each square, and
    `apart` the squares that may not be in its family. Each of the first `roaming` of the `unpinned`
    numbers takes any family outside `barred`. The others first appear in the order given.
    """

    def __init__(
        self,
        size: int,
        links: Sequence[tuple[int, int]],
        pins: Sequence[int],
        apart: Sequence[int],
        unpinned: Sequence[int],
        roaming: int,
        barred: int,
    ) -> None:
        self.size, self.squares, self.roaming, self.barred = size, len(pins), roaming, barred
        self.ends = array("i", [square for link in links for square in link])
        self.pins, self.unpinned = array("i", pins), array("i", unpinned)
        self.apart = array("Q", apart)
        alike = [sum([1 << at for at, other in enumerate(pins) if other == pin]) for pin in pins]
        self.together = array("Q", [alike[at] * (pins[at] != NOTHING) for at in range(len(pins))])
        self.masks = self.reaches = array("Q")
        self.members = self.listed = self.images = zeros(0)
        self.reach, self.degree = [0] * 64, [0] * 64
        self.joined = [[0] * 4 for _ in range(64)]
        self.chosen, self.owner, self.number = [0] * 64, [0] * 64, [0] * 64
        self.held, self.uncovered = [0] * 64, [[0] * 64 for _ in range(16)]
        self.holding = [[0] * 4 for _ in range(64)]
        self.beside = [[0] * 4 for _ in range(64)]
        self.fitting = [[0] * 4 for _ in range(256)]
        self.packed, self.left = [0] * 256, [0] * 64
        self.families = self.layouts = self.fixed = 0
        self.found: list[bytes] | None = None

    def search(
        self, tiling: bytes, images: Sequence[int], found: list[bytes] | None
    ) -> Iterator[None]:
        """Count the `layouts` of a tiling, which has a bit for each slot. It pauses very often.

        The numbers of each layout are added to `found`. `images` are permutations of the squares,
        end to end, and `fixed` counts each layout once for every one that only renumbers it.
        """
        self.images, self.found = array("i", images), found
        self.layouts = self.fixed = 0
        self._join(tiling)
        self._list_families()
        return self._branch(0, 0, self.families, 0)

    def _join(self, tiling: bytes) -> None:
        for square in range(self.squares):
            self.reach[square] = self.degree[square] = 0
        for slot in range(len(self.ends) // 2):
            if tiling[slot >> 3] >> (slot & 7) & 1:
                for end in range(2 * slot, 2 * slot + 2):
                    square, other = self.ends[end], self.ends[end ^ 1]
                    self.reach[square] |= _bit(other)
                    self.joined[square][self.degree[square]] = other
                    self.degree[square] += 1

    def _list_families(self) -> None:
        """Each starts from its double, which lies inside one square or across two."""
        self.families = 0
        for one in range(self.squares):
            for other in range(one, self.squares):
                if self.reach[one] & _bit(other):
                    self.chosen[0], self.chosen[1] = one, other
                    mask, reach = _bit(one) | _bit(other), self.reach[one] | self.reach[other]
                    is_clear = one == other or not self.reach[one] & self.reach[other]
                    if is_clear and not self.apart[one] & mask:
                        self._grow(1 if one == other else 2, mask, reach, 0)
        if self.families > len(self.masks):  # they were only counted, for lack of room
            room = 2 * self.families
            self.masks, self.reaches = array("Q", [0]) * room, array("Q", [0]) * room
            self.members = zeros(room * self.size)
            self.listed = zeros(room * (self.squares // self.size + 1))
            self._list_families()

    def _grow(self, members: int, mask: int, reach: int, start: int) -> None:
        if members == self.size:
            self._add(mask, reach)
        elif members < self.size:
            for square in range(start, self.squares):
                grown, further = mask | _bit(square), self.reach[square]
                if not (further & (reach | grown) or self.apart[square] & mask or grown == mask):
                    self.chosen[members] = square
                    self._grow(members + 1, grown, reach | further, square + 1)

    def _add(self, mask: int, reach: int) -> None:
        for member in range(self.size):
            if self.together[self.chosen[member]] & ~mask:
                return
        family = self.families
        self.families += 1
        if family < len(self.masks):
            self.masks[family], self.reaches[family], self.listed[family] = mask, reach, family
            for member in range(self.size):
                self.members[family * self.size + member] = self.chosen[member]

    # While the candidates are many, they are `listed` from `start` to `end`.

    def _branch(self, depth: int, start: int, end: int, covered: int) -> Iterator[None]:
        if depth * self.size == self.squares:
            self._record()
        elif depth >= self.roaming and end - start <= _PACKED:
            self._pack(depth, start, end, covered)
        else:
            for family, mask in self._choices(depth, start, end, covered):
                self.chosen[depth] = family
                further = self._keep_fitting(family, start, end)
                yield from self._branch(depth + 1, end, further, covered | mask)
        yield

    def _choices(self, depth: int, start: int, end: int, covered: int) -> list[tuple[int, int]]:
        self._rank_squares(depth, start, end, covered)
        choices, tightest = [], _bit(self.uncovered[depth][0])
        for at in range(start, end):
            mask = self.masks[self.listed[at]]
            if not mask & self.barred if depth < self.roaming else mask & tightest:
                choices.append((self.listed[at], mask))
        return choices

    def _rank_squares(self, depth: int, start: int, end: int, covered: int) -> None:
        """Sort the uncovered squares by their number of candidates."""
        for square in range(self.squares):
            self.held[square] = 0
        for at in range(start, end):
            for member in range(self.size):
                self.held[self.members[self.listed[at] * self.size + member]] += 1
        ranked = 0
        for square in range(self.squares):
            if not covered & _bit(square):
                at = ranked
                while at and self.held[self.uncovered[depth][at - 1]] > self.held[square]:
                    self.uncovered[depth][at] = self.uncovered[depth][at - 1]
                    at -= 1
                self.uncovered[depth][at] = square
                ranked += 1

    def _keep_fitting(self, family: int, start: int, end: int) -> int:
        """List after `end` those that fit the family, and give the new end."""
        mask, reach, further = self.masks[family], self.reaches[family], end
        for at in range(start, end):
            other = self.listed[at]
            joins = self.masks[other] & reach
            self.listed[further] = other
            further += (joins != 0) & (joins & (joins - 1) | self.masks[other] & mask == 0)
        return further

    # From here on, a set of candidates is four words.

    def _pack(self, depth: int, start: int, end: int, covered: int) -> None:
        self._rank_squares(depth, start, end, covered)
        if not self.held[self.uncovered[depth][0]]:
            return
        for square in range(self.squares):
            for word in range(4):
                self.holding[square][word] = self.beside[square][word] = 0
        for at in range(end - start):
            self.packed[at] = family = self.listed[start + at]
            for member in range(family * self.size, (family + 1) * self.size):
                self.holding[self.members[member]][at >> 6] |= _bit(at & 63)
        for square in range(self.squares):
            for cell in range(4):
                for word in range(4):
                    self.beside[square][word] |= self.holding[self.joined[square][cell]][word]
        for at in range(end - start):
            self._find_fitting(at)
        self._descend(depth, self.uncovered[depth][0], _WORD, _WORD, _WORD, _WORD)

    def _find_fitting(self, at: int) -> None:
        first = self.packed[at] * self.size
        for word in range(4):
            joined = clashing = 0
            for member in range(first, first + self.size):
                square = self.members[member]
                clashing |= self.holding[square][word] | joined & self.beside[square][word]
                joined |= self.beside[square][word]
            self.fitting[at][word] = joined & ~clashing

    def _descend(self, depth: int, square: int, a: int, b: int, c: int, d: int) -> None:
        """Try each of the candidates `a` to `d` that holds the square."""
        for word in range(4):
            choices = a if word == 0 else b if word == 1 else c if word == 2 else d
            choices &= self.holding[square][word]
            while choices:
                at = 64 * word + _bit_count(~choices & (choices - 1))
                choices &= choices - 1
                self.chosen[depth] = self.packed[at]
                if (depth + 1) * self.size == self.squares:
                    self._record()
                    continue
                fit = self.fitting[at]
                e, f, g, h = a & fit[0], b & fit[1], c & fit[2], d & fit[3]
                tightest = self._tightest(depth, e, f, g, h)
                if tightest != NOTHING:
                    self._descend(depth + 1, tightest, e, f, g, h)

    def _tightest(self, depth: int, a: int, b: int, c: int, d: int) -> int:
        """The square to cover after the family just chosen, or NOTHING if one has no candidate.

        A square's four words are laid over each other, which seldom hides a candidate.
        """
        mask, remaining = self.masks[self.chosen[depth]], 0
        for at in range(self.squares - depth * self.size):
            square = self.uncovered[depth][at]
            holders, is_covered = self.holding[square], mask >> square & 1
            left = a & holders[0] | b & holders[1] | c & holders[2] | d & holders[3]
            if not left | is_covered:
                return NOTHING
            self.uncovered[depth + 1][remaining], self.left[remaining] = square, left
            remaining += 1 - is_covered
        least = 64 * 65
        for at in range(remaining):
            least = min(least, 64 * _bit_count(self.left[at]) + at)
            if least < 64 * 2:
                break
        return self.uncovered[depth + 1][least & 63]

    # A layout is complete.

    def _record(self) -> None:
        self.layouts += 1
        if self.found is None and not len(self.images):
            return
        for depth in range(self.squares // self.size):
            self.number[depth] = self.unpinned[depth] if depth < self.roaming else NOTHING
            for member in range(self.size):
                square = self.members[self.chosen[depth] * self.size + member]
                self.owner[square] = depth
                if self.pins[square] != NOTHING:
                    self.number[depth] = self.pins[square]
        for image in range(len(self.images) // self.squares):
            self.fixed += self._keeps_families(image * self.squares)
        if self.found is not None:
            self.found.append(self._numbers())

    def _keeps_families(self, image: int) -> bool:
        for square in range(self.squares):
            fellow = self.members[self.chosen[self.owner[square]] * self.size]
            if self.owner[self.images[image + square]] != self.owner[self.images[image + fellow]]:
                return False
        return True

    def _numbers(self) -> bytes:
        numbers, used = bytearray(self.squares), self.roaming
        for square in range(self.squares):
            if self.number[self.owner[square]] == NOTHING:
                self.number[self.owner[square]] = self.unpinned[used]
                used += 1
            numbers[square] = self.number[self.owner[square]]
        return bytes(numbers)
