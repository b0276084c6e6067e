"""The rules for clue puzzles. Each looks at the known facts, and yields what is new."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from dominosa.core.verdicts import Level
from dominosa.squares.facts import Options, bits
from dominosa.squares.findings import Finding, Rule
from dominosa.squares.twins import (
    different_neighbours,
    forced_twin,
    twin_tile,
    used_tile,
)

Sweep = Callable[[Options, int], Iterator[Finding]]


def only_partner(options: Options, known: int) -> Iterator[Finding]:
    """Every cell is covered, so a cell with one slot left takes it."""
    taken, left = options.taken(known), ~known
    for cell, slots in options.of_cell.items():
        if not slots & taken and (last := slots & left).bit_count() < 2:
            phrase = "clue.only_partner" if last else "ending.no_partner"
            about = {"cell": cell, "slot": last}
            yield Finding(Rule.ONLY_PARTNER, options.taking(last), slots ^ last, (phrase,), about)


def last_number(options: Options, known: int) -> Iterator[Finding]:
    """Every square shows a number, so a square with one number left takes it."""
    taken, left = options.taken(known), ~known
    for numbers in options.of_square:
        if not numbers & taken and (last := numbers & left).bit_count() < 2:
            phrase = "clue.last_number" if last else "clue.no_number"
            about = {"square": numbers, "pin": last}
            yield Finding(Rule.LAST_NUMBER, options.taking(last), numbers ^ last, (phrase,), about)


def full_number(options: Options, known: int) -> Iterator[Finding]:
    """A set has only so many of each number: eight, or two squares, in the 0-6 set."""
    taken = options.taken(known)
    for number, squares in enumerate(options.of_number):
        shown = squares & taken
        spare = options.squares_a_number - shown.bit_count()
        if spare < 0 or (spare == 0 and squares & ~shown & ~known):
            gives = 0 if spare else squares ^ shown
            phrase = "clue.full_number" if gives else "clue.many_squares"
            about = {"numbers": [number], "squares": shown}
            yield Finding(Rule.FULL_NUMBER, gives, shown << options.size, (phrase,), about)


def only_squares(options: Options, known: int) -> Iterator[Finding]:
    """Each number needs all its squares, so it takes those left if there are none to spare."""
    taken = options.taken(known)
    for number, squares in enumerate(options.of_number):
        left = squares & ~known
        spare = left.bit_count() - options.squares_a_number
        if spare < 0 or (spare == 0 and left & ~taken):
            gives = 0 if spare else options.taking(left & ~taken)
            phrase = "clue.only_squares" if gives else "clue.few_squares"
            about = {"number": number, "squares": left}
            yield Finding(Rule.ONLY_SQUARES, gives, squares ^ left, (phrase,), about)


def only_place(options: Options, known: int) -> Iterator[Finding]:
    """Every tile lies somewhere. With one border left for it, the slot or the way round may follow.

    A slot can take a tile if it is not ruled out, and its squares can still show the two numbers.
    """
    starts, ends = [0] * len(options.numbers), [0] * len(options.numbers)
    left = [[n for n, pin in enumerate(pins) if not pin & known] for pins in options.showing]
    between = 0
    for one, other, slots in options.borders:
        if slots := slots & ~known:
            between |= slots if one != other else 0
            for number in left[one]:
                starts[number] |= slots
            for number in left[other]:
                ends[number] |= slots
    for low, high in combinations_with_replacement(options.numbers, 2):
        forwards, backwards = starts[low] & ends[high], starts[high] & ends[low]
        places = (forwards | backwards) & (between if low != high else -1)
        about = {"tile": (low, high), "slot": places}
        if not places:
            needs = _nowhere_else(options, known, low, high)
            yield Finding(Rule.ONLY_PLACE, 0, needs, ("ending.no_place",), about)
            continue
        one, other, slots = options.border_of[places & -places]
        if places & ~slots:
            continue
        gives, phrases = places if places.bit_count() == 1 else 0, ["step.only_place"]
        if low == high or not (forwards & places and backwards & places):
            first, second = (low, high) if forwards & places else (high, low)
            gives |= options.showing[one][first] | options.showing[other][second]
        if gives := gives & ~options.taken(known):
            phrases += ["clue.so_written"] if options.pins_in(gives) else []
            needs = _nowhere_else(options, known, low, high)
            yield Finding(Rule.ONLY_PLACE, options.taking(gives), needs, tuple(phrases), about)


def _nowhere_else(options: Options, known: int, low: int, high: int) -> int:
    """The facts that keep a tile from the places that it cannot take, the plainest for each."""
    plain, needs = options.taking(options.taken(known)), 0
    for one, other, slots in options.borders:
        if one == other and low != high:
            continue
        for first, second in ((low, high), (high, low)):
            numbers = options.showing[one][first] | options.showing[other][second]
            reasons = [*bits(numbers & known), *([slots] if slots & known == slots else [])]
            needs |= min(reasons, key=lambda facts: bool(facts & ~plain), default=slots & known)
    return needs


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
