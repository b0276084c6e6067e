"""Whether difficulty rises, by a yardstick that shares no rule and no code with the grader.

*Refutation effort*, in the spirit of Pelánek (Difficulty Rating of Sudoku Puzzles, 2014): lay what
is forced. When stuck, try each wrong slot and count the rounds of forced moves until it fails.
Settle the cell or tile whose wrong slots cost least in all, and add those costs up.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean, median

from benchmarks.tables import Cells, Table
from dominosa import Generated, Level, generate_batch
from dominosa.core.cells import cells_of

# What a wrong slot costs if forced moves alone never show it to be wrong.
_UNREFUTED = 20
# Five books of 30 puzzles a level, since one alone varies by some five points.
PUZZLES_A_LEVEL = 150
TABLE = Table("difficulty", ("", *Level))


def measure() -> Iterator[Table | Cells]:
    yield TABLE
    made = [
        list(generate_batch(PUZZLES_A_LEVEL, level=level, rising=True, seed=1, verify=False))
        for level in Level
    ]
    gauges = {
        "refutation effort": [[Yardstick(one).effort() for one in batch] for batch in made],
        "score": [[one.score or 0 for one in batch] for batch in made],
    }
    for gauge, values in gauges.items():
        yield f"median {gauge}", *(f"{median(batch):g}" for batch in values)
        chances = (chance_of_beating(harder, easier) for easier, harder in pairwise(values))
        yield f"beats the level before, by {gauge}", "", *(f"{chance:.0%}" for chance in chances)


def chance_of_beating(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """A tie counts half."""
    return mean((one > other) + (one == other) / 2 for one in ours for other in theirs)


class Yardstick:
    """For one copy of each tile. A slot is a bit, and a position the slots not yet ruled out."""

    def __init__(self, made: Generated) -> None:
        puzzle, cells = made.puzzle, list(cells_of(made.puzzle.grid))
        pairs = [
            ((r, c), far) for r, c in cells for far in ((r, c + 1), (r + 1, c)) if far in cells
        ]
        slots = [slot for slot in pairs if puzzle.tile_at(slot) in puzzle.tiles]
        bits = {slot: 1 << index for index, slot in enumerate(slots)}
        needs: dict[object, int] = defaultdict(int)
        for slot, bit in bits.items():
            for item in (*slot, str(puzzle.tile_at(slot))):
                needs[item] |= bit
        self._needs = list(needs.values())
        self._answer = sum(map(bits.__getitem__, made.solution))
        self._spared = dict.fromkeys(bits.values(), sum(bits.values()))
        for need in self._needs:
            for bit in _each(need):
                self._spared[bit] &= ~need | bit
        self._start = sum(bits.values())
        for slot in puzzle.placed:
            self._start &= self._spared[bits[slot]]

    def effort(self) -> int:
        total, (position, _) = 0, self._follow(self._start)
        while wrong := position & ~self._answer:
            costs = {bit: self._cost(position & self._spared[bit]) for bit in _each(wrong)}
            least, slot = min(
                (sum(map(costs.__getitem__, _each(need & wrong))), need & self._answer)
                for need in self._needs
                if need & wrong
            )
            total += least
            position, _ = self._follow(position & self._spared[slot])
        return total

    def _cost(self, position: int) -> int:
        position, rounds = self._follow(position)
        return _UNREFUTED if position else 1 + rounds

    def _follow(self, position: int) -> tuple[int, int]:
        """Where forced moves lead, with 0 for a dead end, and in how many rounds."""
        rounds = 0
        while all(left := [need & position for need in self._needs]):
            before = position
            for slots in left:
                position &= self._spared.get(slots, position)
            if position == before:
                return position, rounds
            rounds += 1
        return 0, rounds


def _each(bits: int) -> Iterator[int]:
    while bits:
        yield bits & -bits
        bits &= bits - 1
