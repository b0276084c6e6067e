"""The rules for clue puzzles. Each looks at the known facts, and yields what is new."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from dominosa.core.cells import Cell
from dominosa.core.verdicts import Level
from dominosa.kinds import reasoning
from dominosa.squares.deduction.candidates import Border, Candidates, bits


class Rule(reasoning.Rule):
    """A way of reasoning about a figure, with its level and what it adds to a score."""

    _level: Level
    weight: int

    def __new__(cls, name: str, level: Level = Level.EASY, weight: int = 0) -> "Rule":
        rule = str.__new__(cls, name)
        rule._value_, rule._level, rule.weight = name, level, weight  # noqa: SLF001 (our own)
        return rule

    @property
    def level(self) -> Level:
        return self._level

    FREE_CHOICE = "free-choice"
    ONLY_PARTNER = "only-partner", Level.EASY, 1
    LAST_NUMBER = "last-number", Level.EASY, 2
    FULL_NUMBER = "full-number", Level.EASY, 1
    TWIN_TILE = "twin-tile", Level.EASY, 2
    CORNER_DOUBLE = "corner-double", Level.EASY, 2
    USED_TILE = "used-tile", Level.EASY, 3
    FORCED_TWIN = "forced-twin", Level.MEDIUM, 8
    DIFFERENT_NEIGHBOURS = "different-neighbours", Level.MEDIUM, 8
    ONLY_SQUARES = "only-squares", Level.MEDIUM, 10
    ONLY_PLACE = "only-place", Level.MEDIUM, 15
    TRIAL = "trial", Level.HARD, 30
    LONG_TRIAL = "long-trial", Level.EXPERT, 60
    SEARCH = "search", Level.FIENDISH, 500


class Finding(NamedTuple):
    """The facts that a rule `gives`, and those that it `needs`. A contradiction gives none.

    `phrases` are the keys of its sentences, and `about` fills their gaps. A trial has the
    `inner` findings that lead from its supposition to a contradiction.
    """

    rule: Rule
    gives: int
    needs: int
    phrases: tuple[str, ...]
    about: Mapping[str, Any]
    inner: tuple["Finding", ...] = ()


Sweep = Callable[[Candidates, int], Iterator[Finding]]


def only_partner(candidates: Candidates, known: int) -> Iterator[Finding]:
    """Every cell is covered, so a cell with one slot left takes it."""
    taken, left = candidates.taken(known), candidates.left(known)
    for cell, slots in candidates.of_cell.items():
        if not slots & taken and (last := slots & left).bit_count() < 2:
            phrase = "clue.only_partner" if last else "ending.no_partner"
            about = {"cell": cell, "slot": last}
            yield Finding(
                Rule.ONLY_PARTNER, candidates.taking(last), slots ^ last, (phrase,), about
            )


def last_number(candidates: Candidates, known: int) -> Iterator[Finding]:
    """Every square shows a number, so a square with one number left takes it."""
    taken, left = candidates.taken(known), candidates.left(known)
    for numbers in candidates.of_square:
        if not numbers & taken and (last := numbers & left).bit_count() < 2:
            phrase = "clue.last_number" if last else "clue.no_number"
            about = {"square": numbers, "pin": last}
            yield Finding(
                Rule.LAST_NUMBER, candidates.taking(last), numbers ^ last, (phrase,), about
            )


def full_number(candidates: Candidates, known: int) -> Iterator[Finding]:
    """A set has only so many of each number: eight, or two squares, in the 0-6 set."""
    taken = candidates.taken(known)
    for number, squares in enumerate(candidates.of_number):
        shown = squares & taken
        spare = candidates.squares_a_number - shown.bit_count()
        if spare < 0 or (spare == 0 and squares & ~shown & ~known):
            gives = 0 if spare else squares ^ shown
            phrase = "clue.full_number" if gives else "clue.many_squares"
            about = {"numbers": [number], "squares": shown}
            yield Finding(Rule.FULL_NUMBER, gives, shown << candidates.size, (phrase,), about)


def only_squares(candidates: Candidates, known: int) -> Iterator[Finding]:
    """Each number needs all its squares, so it takes those left if there are none to spare."""
    taken = candidates.taken(known)
    for number, squares in enumerate(candidates.of_number):
        left = squares & ~known
        spare = left.bit_count() - candidates.squares_a_number
        if spare < 0 or (spare == 0 and left & ~taken):
            gives = 0 if spare else candidates.taking(left & ~taken)
            phrase = "clue.only_squares" if gives else "clue.few_squares"
            about = {"number": number, "squares": left}
            yield Finding(Rule.ONLY_SQUARES, gives, squares ^ left, (phrase,), about)


def only_place(candidates: Candidates, known: int) -> Iterator[Finding]:
    """Every tile lies somewhere. With one border left for it, the slot or the way round may follow.

    A slot can take a tile if it is not ruled out, and its squares can still show the two numbers.
    """
    starts, ends = [0] * len(candidates.numbers), [0] * len(candidates.numbers)
    left = [[n for n, pin in enumerate(pins) if not pin & known] for pins in candidates.showing]
    between = 0
    open_slots = candidates.all_slots & ~known
    for one, other, slots in candidates.borders:
        if slots := slots & open_slots:
            between |= slots if one != other else 0
            for number in left[one]:
                starts[number] |= slots
            for number in left[other]:
                ends[number] |= slots
    for low, high in combinations_with_replacement(candidates.numbers, 2):
        forwards, backwards = starts[low] & ends[high], starts[high] & ends[low]
        places = (forwards | backwards) & (between if low != high else -1)
        about = {"tile": (low, high), "slot": places}
        if not places:
            needs = _nowhere_else(candidates, known, low, high)
            yield Finding(Rule.ONLY_PLACE, 0, needs, ("ending.no_place",), about)
            continue
        one, other, slots = candidates.border_of[places & -places]
        if places & ~slots:
            continue
        gives = places if places.bit_count() == 1 else 0
        if low == high or not (forwards & places and backwards & places):
            first, second = (low, high) if forwards & places else (high, low)
            gives |= candidates.showing[one][first] | candidates.showing[other][second]
        if gives := gives & ~candidates.taken(known):
            phrases = ("step.only_place",)
            needs = _nowhere_else(candidates, known, low, high)
            yield Finding(Rule.ONLY_PLACE, candidates.taking(gives), needs, phrases, about)


def _nowhere_else(candidates: Candidates, known: int, low: int, high: int) -> int:
    """The facts that keep a tile from the places that it cannot take, the plainest for each."""
    plain, needs = candidates.taking(candidates.taken(known)), 0
    for one, other, slots in candidates.borders:
        if one == other and low != high:
            continue
        for first, second in ((low, high), (high, low)):
            numbers = candidates.showing[one][first] | candidates.showing[other][second]
            reasons = [*bits(numbers & known), *([slots] if slots & known == slots else [])]
            needs |= min(reasons, key=lambda facts: bool(facts & ~plain), default=slots & known)
    return needs


class _Domino(NamedTuple):
    """One that is laid, or the double that must cover a `corner`: a cell with no way out."""

    border: Border
    slots: int
    needs: int
    corner: Cell | None


def twin_tile(candidates: Candidates, known: int) -> Iterator[Finding]:
    """Two dominoes on one border would be the same tile, whatever the numbers."""
    taken, left = candidates.taken(known), candidates.left(known)
    for domino in _dominoes(candidates, known):
        if not (others := (domino.border.slots ^ domino.slots) & left):
            continue
        about = {"slot": domino.slots, "cell": domino.corner}
        if twins := others & taken:
            about = {"slot": domino.slots, "other": twins & -twins}
            needs = domino.needs | twins << candidates.size
            yield Finding(Rule.TWIN_TILE, 0, needs, ("clue.same_tile",), about)
        elif domino.corner:
            phrases = ("clue.cornered", "clue.second_double")
            yield Finding(Rule.CORNER_DOUBLE, others, domino.needs, phrases, about)
        else:
            yield Finding(Rule.TWIN_TILE, others, domino.needs, ("clue.laid", "clue.twin"), about)


def forced_twin(candidates: Candidates, known: int) -> Iterator[Finding]:
    """A domino cannot leave a cell with only another slot of its own border."""
    open_slots = candidates.all_slots & ~known
    for cell, slots in candidates.of_cell.items():
        if (left := slots & open_slots).bit_count() == 2:
            for last in bits(left):
                twins = candidates.border_of[last].slots & open_slots & ~slots
                if twins and (struck := twins & candidates.taking(left ^ last)):
                    phrases, about = ("clue.forced_twin",), {"cell": cell, "slot": last}
                    yield Finding(Rule.FORCED_TWIN, struck, slots ^ left, phrases, about)


def used_tile(candidates: Candidates, known: int) -> Iterator[Finding]:
    """A tile that has its place is neither laid on another slot nor made by a number."""
    return _Repeats(candidates, known).of_tiles(with_blanks=False)


def different_neighbours(candidates: Candidates, known: int) -> Iterator[Finding]:
    """The same, with a blank square's number as an unknown: its dominoes have different ends."""
    return _Repeats(candidates, known).of_tiles(with_blanks=True)


@lru_cache(maxsize=1)  # several rules look at one position
def _dominoes(candidates: Candidates, known: int) -> list[_Domino]:
    taken, left = candidates.taken(known), candidates.left(known)
    found = [
        _Domino(candidates.border_of[slot], slot, slot << candidates.size, None)
        for slot in bits(taken & candidates.all_slots)
    ]
    for cell, inside, outside in candidates.ways_out:
        if not outside & left and not inside & known:
            found.append(_Domino(candidates.border_of[inside & -inside], inside, outside, cell))
    return found


class _Repeats:
    """A square's *mark* is a bit for its number, or one of its own while it is blank.

    A tile is the union of its two marks, so equal unions are equal tiles.
    """

    def __init__(self, candidates: Candidates, known: int) -> None:
        self.candidates, self.known = candidates, known
        taken = candidates.taken(known)
        self.written = [numbers & taken for numbers in candidates.of_square]
        self.first_blank = 1 << len(candidates.numbers)
        self.marks = [
            pin // candidates.showing[square][0] or self.first_blank << square
            for square, pin in enumerate(self.written)
        ]
        self.dominoes = {domino.border: domino for domino in _dominoes(candidates, known)}

    def of_tiles(self, with_blanks: bool) -> Iterator[Finding]:
        marks = self.marks
        left = self.candidates.left(self.known)
        used = {
            tile: domino
            for (one, other, _), domino in self.dominoes.items()
            if ((tile := marks[one] | marks[other]) >= self.first_blank) == with_blanks
        }
        for border in self.candidates.borders:
            first = used.get(marks[border.one] | marks[border.other])
            if first and first.border != border and border.slots & left:
                yield self._on_slots(first, border)
        partners = self._partners(used)
        for second in self.dominoes.values():
            one, other, _ = second.border
            for blank, beside in ((one, other), (other, one)) if one != other else ((one, one),):
                if self.written[blank]:
                    continue
                far_end = 0 if beside == blank else marks[beside]
                repeating = partners.get(far_end, 0)
                if marks[blank] in used:  # a double would repeat the one inside the blank square
                    repeating |= far_end
                numbers = repeating & (self.first_blank - 1)
                if pins := numbers * self.candidates.showing[blank][0] & left:
                    yield from self._by_numbers(used, second, blank, far_end, pins)

    def _partners(self, used: dict[int, _Domino]) -> dict[int, int]:
        """For each mark, those with which it makes a used tile. Under 0 are the used doubles."""
        partners: dict[int, int] = defaultdict(int)
        for domino in used.values():
            one = self.marks[domino.border.one]
            other = self.marks[domino.border.other]
            partners[one] |= other
            partners[other] |= one
            if one == other:
                partners[0] |= one
        return partners

    def _on_slots(self, first: _Domino, border: Border) -> Finding:
        if second := self.dominoes.get(border):
            return self._finding(first, second, 0, "clue.same_tile")
        return self._finding(first, _Domino(border, 0, 0, None), border.slots, "clue.repeat")

    def _by_numbers(
        self, used: dict[int, _Domino], second: _Domino, blank: int, far_end: int, pins: int
    ) -> Iterator[Finding]:
        for pin in bits(pins):
            mark = pin // self.candidates.showing[blank][0]
            first = used.get(far_end | mark) or used[self.marks[blank]]
            if first.border != second.border:
                phrase = "clue.barred_double" if second.corner else "clue.barred"
                yield self._finding(first, second, pin, phrase)

    def _finding(self, first: _Domino, second: _Domino, gives: int, phrase: str) -> Finding:
        needs = first.needs | second.needs
        for square in (*first.border[:2], *second.border[:2]):
            needs |= self.written[square] << self.candidates.size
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


SWEEPS: list[tuple[Level, Sweep]] = [
    (Level.EASY, only_partner),
    (Level.EASY, last_number),
    (Level.EASY, full_number),
    (Level.EASY, twin_tile),
    (Level.EASY, used_tile),
    (Level.MEDIUM, forced_twin),
    (Level.MEDIUM, different_neighbours),
    (Level.MEDIUM, only_squares),
    (Level.MEDIUM, only_place),
]
"""In the order in which they are tried."""
