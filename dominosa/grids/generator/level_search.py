"""Bringing a shuffle to a level, and to a band of scores."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from dominosa._kernel.climber import Climber
from dominosa._kernel.codes import NOTHING, ONLY_PARTNER, ONLY_PLACE
from dominosa._kernel.pins import Pins
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.cells import Grid, Slot, neighbours
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Number, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Level, Verdict
from dominosa.grids.generator.design import Design
from dominosa.grids.generator.pin_checks import refuse_clashing_pins
from dominosa.grids.generator.shuffles import Generated, Shuffler
from dominosa.grids.generator.targets import ANY_SCORE, Target, is_fair, rising_band
from dominosa.grids.solve import solve
from dominosa.grids.solvers.boards import cell_id, slot_id
from dominosa.kinds.reasoning import RULES, Technique

_TURNS_PER_CELL = 4
# Effort is counted in tries, not seconds, so that a seed fails or succeeds on every machine alike.
_PATIENCE_PER_CELL = 10
_TRIES_PER_CELL = 2_000
_MORE_TRIES_FOR_RARITIES = 6
_MOST_CELLS_TRIED = 40_000_000
_TRIES_AFTER_PROGRESS = 1_000
_MOST_CELLS_STEERED = 100_000
_RISING_PUZZLES_COMPARED = 4
_FEWEST_NUMBERS_WITHOUT_OPENING = 7
_MISFITS_BEFORE_PROOF = 100
_MOST_MISFITS = 3_000
_KERNEL_CODES: dict[Technique | None, int] = {
    None: NOTHING,
    Technique.ONLY_PLACE: ONLY_PLACE,
    Technique.ONLY_PARTNER: ONLY_PARTNER,
    **{technique: code for code, technique in enumerate(RULES)},
}


class LevelSearch(Shuffler):
    """Makes puzzles of one design and target."""

    def __init__(self, design: Design, target: Target, deadline: Deadline) -> None:
        super().__init__(design, deadline)
        self._target = target
        self._cells = cells = 2 * design.dominoes
        self._patience = _PATIENCE_PER_CELL * cells
        self._steering_patience = min(self._patience, _MOST_CELLS_STEERED // cells)
        if design.pins and target.level < Level.HARD:  # they leave some tilings no way out
            self._patience = cells
        tries = _TRIES_PER_CELL * cells
        if target.needs or (design.named and not target.givens and not target.has_fixed_band):
            tries *= _MORE_TRIES_FOR_RARITIES
        self._tries = min(tries, _MOST_CELLS_TRIED // cells)
        # At the first two levels progress leads to a puzzle, however large, so it is followed.
        self._tries_after_progress = _TRIES_AFTER_PROGRESS if target.level < Level.HARD else 0
        bans_openings = (
            target.level >= Level.HARD
            and design.is_full_rectangle
            and len(design.tiles.halves) >= _FEWEST_NUMBERS_WITHOUT_OPENING
            and not target.givens
            and not design.pins  # which may leave no way to avoid one
        )
        reasoner = Reasoner(self._board, deadline.check)
        self._pins = Pins(self._planting, self._wanted_numbers(), deadline.check)
        self._can_be_planted = False
        self._misfits = 0  # plantings for the puzzle in hand that the pins did not fit
        needed = _KERNEL_CODES[target.needs]
        self._climber = Climber(self._pins, reasoner, target.level.rank, needed, bans_openings)

    def _wanted_numbers(self) -> "array[int]":
        wanted = array("i", [NOTHING]) * self._board.cells
        for cell, number in self._design.pins:
            wanted[cell_id(self._board, cell)] = number
        return wanted

    def _first_puzzle(self, grid: Grid) -> Puzzle:
        design = self._design
        tinted = [cell for cell, _ in design.pins] if design.tint else []
        return Puzzle(grid, design.tiles, tinted=tinted, needs=self._target.needs or "")

    def _make(self) -> Generated:
        target, found = self._target, self._puzzles()
        compared = {}
        for made in islice(found, _RISING_PUZZLES_COMPARED if target.is_rising else None):
            miss = target.band.miss(made.score)
            is_unfair = target.is_rising and not is_fair(made.puzzle, target.level, self._deadline)
            if not (miss or is_unfair):
                return made
            compared[is_unfair, miss] = made
        if target.is_rising and compared:
            return compared[min(compared)]
        raise GaveUpError(self._why_not())

    def _puzzles(self) -> Iterator[Generated]:
        """Puzzles of the level, each from a new shuffle, until the tries run out."""
        target, climber = self._target, self._climber
        climber.allow(self._tries, self._tries_after_progress)
        self._misfits = 0
        for _ in range(self._tries):
            if not self._plant():
                return
            givens = self._choose_givens() if target.givens else None
            if climber.climb(self._patience):
                if target.band != ANY_SCORE:
                    climber.steer(*target.band, self._steering_patience)
                made = self._made(target.level, climber.score())
                if not givens:
                    yield made
                elif self._is_unique(made):  # solving ignores the givens
                    yield made._replace(puzzle=replace(made.puzzle, placed=givens))
            if not climber.tries_left:
                return

    def _plant(self) -> bool:
        """A new shuffle that shows the pins. False if none is found, though there is one."""
        while self._misfits < _MOST_MISFITS:
            self._cover(_TURNS_PER_CELL)
            self._planting.deal()
            if self._pins.fit():
                self._can_be_planted = True
                return True
            self._deadline.check()
            self._misfits += 1
            if self._misfits == _MISFITS_BEFORE_PROOF and not self._can_be_planted:
                self._refuse_clash()
        return False

    def _refuse_clash(self) -> None:
        design = self._design
        option = design.pins_option
        refuse_clashing_pins(design.pins, design.shape, design.tiles, option, self._deadline)
        self._can_be_planted = True

    def _choose_givens(self) -> tuple[Slot, ...]:
        slots = list(self._solution())
        Random(self._rng.below(2**30)).shuffle(slots)
        order = slots if self._target.level is Level.EASY else _outermost_first(slots)
        givens = tuple(sorted(islice(order, self._target.givens)))
        self._climber.give(array("i", [slot_id(self._board, slot) for slot in givens]))
        return givens

    def _is_unique(self, made: Generated) -> bool:
        result = solve(made.puzzle, "native", time_limit=self._deadline.remaining)
        return result.verdict is Verdict.UNIQUE

    def _why_not(self) -> str:
        """The option that is most likely at fault comes first."""
        target = self._target
        wanted = [NamedOption("level", target.level.value)]
        advice: object = Phrase("generate.easier_level")
        if target.level is Level.EASY:
            advice = Phrase("generate.another_size")
        if target.level is Level.EASY and self._design.tiles.partial:
            advice = NamedOption("level", Level.MEDIUM.value)
        if target.needs:
            wanted = [NamedOption("needs", target.needs.value)]
            advice = Phrase("generate.other_technique")
        if self._design.pins:
            wanted.append(self._design.pins_option)
            advice = Listing((advice, Phrase("generate.fewer_pins")), "or")
        if target.givens:
            wanted.insert(0, NamedOption("givens", target.givens))
            advice = Phrase("generate.fewer_givens")
        if target.has_fixed_band:
            usual = rising_band(target.level, self._design.dominoes - target.givens)
            wanted.insert(0, NamedOption("score", str(target.band)))
            advice = Phrase("generate.nearer_score", usual=str(usual))
        return Phrase(
            "generate.not_found",
            wanted=Listing(tuple(wanted)),
            cells=Number(self._cells),
            advice=advice,
        )


def _outermost_first(solution: Sequence[Slot]) -> Iterator[Slot]:
    """Scattered givens hem their neighbours in, and so leave an easy puzzle. These leave room."""
    left, bare = list(solution), {cell for slot in solution for cell in slot}

    def exposure(slot: Slot) -> int:
        return sum(len(bare.intersection(neighbours(cell))) for cell in slot)

    while left:
        left.remove(slot := min(left, key=exposure))
        bare.difference_update(slot)
        yield slot
