"""The rules that rest on the set having no two tiles alike."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.cells import Cell
from dominosa.squares.facts import Border, Options, bits
from dominosa.squares.findings import Finding, Rule


class _Domino(NamedTuple):
    """One that is laid, or the double that must cover a `corner`: a cell with no way out."""

    border: Border
    slots: int
    needs: int
    corner: Cell | None


def twin_tile(options: Options, known: int) -> Iterator[Finding]:
    """Two dominoes on one border would be the same tile, whatever the numbers."""
    taken = options.taken(known)
    for domino in _dominoes(options, known):
        if not (others := domino.border.slots & ~domino.slots & ~known):
            continue
        about = {"slot": domino.slots, "cell": domino.corner}
        if twins := others & taken:
            about = {"slot": domino.slots, "other": twins & -twins}
            needs = domino.needs | twins << options.size
            yield Finding(Rule.TWIN_TILE, 0, needs, ("clue.same_tile",), about)
        elif domino.corner:
            phrases = ("clue.cornered", "clue.second_double")
            yield Finding(Rule.CORNER_DOUBLE, others, domino.needs, phrases, about)
        else:
            yield Finding(Rule.TWIN_TILE, others, domino.needs, ("clue.laid", "clue.twin"), about)


def forced_twin(options: Options, known: int) -> Iterator[Finding]:
    """A domino cannot leave a cell with only another slot of its own border."""
    for cell, slots in options.of_cell.items():
        if (left := slots & ~known).bit_count() == 2:
            for last in bits(left):
                twins = options.border_of[last].slots & ~slots & ~known
                if twins and (struck := twins & options.taking(left ^ last)):
                    phrases, about = ("clue.forced_twin",), {"cell": cell, "slot": last}
                    yield Finding(Rule.FORCED_TWIN, struck, slots ^ left, phrases, about)


def used_tile(options: Options, known: int) -> Iterator[Finding]:
    """A tile that has its place is neither laid on another slot nor made by a number."""
    return _Repeats(options, known).of_tiles(with_blanks=False)


def different_neighbours(options: Options, known: int) -> Iterator[Finding]:
    """The same, with a blank square's number as an unknown: its dominoes have different ends."""
    return _Repeats(options, known).of_tiles(with_blanks=True)


@lru_cache(maxsize=1)  # several rules look at one position
def _dominoes(options: Options, known: int) -> list[_Domino]:
    taken, left = options.taken(known), ~known
    found = [
        _Domino(options.border_of[slot], slot, slot << options.size, None)
        for slot in bits(taken & options.all_slots)
    ]
    for cell, inside, outside in options.ways_out:
        if not outside & left and not inside & known:
            found.append(_Domino(options.border_of[inside & -inside], inside, outside, cell))
    return found


class _Repeats:
    """A square's *mark* is a bit for its number, or one of its own while it is blank.

    A tile is the union of its two marks, so equal unions are equal tiles.
    """

    def __init__(self, options: Options, known: int) -> None:
        self.options, self.known = options, known
        taken = options.taken(known)
        self.written = [numbers & taken for numbers in options.of_square]
        self.first_blank = 1 << len(options.numbers)
        self.marks = [
            pin // options.showing[square][0] or self.first_blank << square
            for square, pin in enumerate(self.written)
        ]
        self.dominoes = {domino.border: domino for domino in _dominoes(options, known)}

    def of_tiles(self, with_blanks: bool) -> Iterator[Finding]:
        marks, left = self.marks, ~self.known
        used = {
            tile: domino
            for (one, other, _), domino in self.dominoes.items()
            if ((tile := marks[one] | marks[other]) >= self.first_blank) == with_blanks
        }
        for border in self.options.borders:
            first = used.get(marks[border.one] | marks[border.other])
            if first and first.border != border and border.slots & left:
                yield self._on_slots(first, border)
        for second in self.dominoes.values():
            one, other, _ = second.border
            for blank, beside in {one: other, other: one}.items():
                if not self.written[blank]:
                    yield from self._by_numbers(used, second, blank, beside)

    def _on_slots(self, first: _Domino, border: Border) -> Finding:
        if second := self.dominoes.get(border):
            return self._finding(first, second, 0, "clue.same_tile")
        return self._finding(first, _Domino(border, 0, 0, None), border.slots, "clue.repeat")

    def _by_numbers(
        self, used: dict[int, _Domino], second: _Domino, blank: int, beside: int
    ) -> Iterator[Finding]:
        far_end = 0 if beside == blank else self.marks[beside]
        for number, pin in enumerate(self.options.showing[blank]):
            if not pin & self.known:
                tile = far_end | 1 << number
                # A double would also repeat one that lies inside the blank square itself.
                first = used.get(tile) or (tile == far_end and used.get(self.marks[blank]))
                if first and first.border != second.border:
                    phrase = "clue.barred_double" if second.corner else "clue.barred"
                    yield self._finding(first, second, pin, phrase)

    def _finding(self, first: _Domino, second: _Domino, gives: int, phrase: str) -> Finding:
        needs = first.needs | second.needs
        for square in (*first.border[:2], *second.border[:2]):
            needs |= self.written[square] << self.options.size
        about: dict[str, object] = {
            "slot": first.slots,
            "cell": first.corner,
            "other": second.slots,
        }
        about |= {"pin": gives, "corner": second.corner}
        ends = sorted(self.marks[square] for square in first.border[:2])
        premise = "clue.cornered" if first.corner else "clue.laid"
        if ends[1] >= self.first_blank:
            rule = Rule.DIFFERENT_NEIGHBOURS
        else:
            rule = Rule.CORNER_DOUBLE if first.corner or second.corner else Rule.USED_TILE
            about["tile"] = tuple(mark.bit_length() - 1 for mark in ends)
            premise += "_tile"
        return Finding(rule, gives, needs, (premise, phrase) if gives else (phrase,), about)
