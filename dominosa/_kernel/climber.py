"""Hill-climbing from a planted solution to a puzzle of a wanted level.

A move swaps two dominoes or turns one round, mostly at a *trouble spot*, and is kept unless the
cost rises. The cost is the number of slots that the level's rules leave open, and those are the
trouble spots. A puzzle that may have no easy opening first gets rid of its openings. On a
large board, while much is left open, the repair chooses the moves.
No move changes the number in a pinned cell.

From one puzzle of the level, moves that keep it so then steer towards a band of scores.
"""

from array import array

from dominosa._kernel.codes import (
    EASY,
    EVEN_REGIONS,
    NOTHING,
    ONLY_PARTNER,
    ONLY_PLACE,
    OPEN,
    zeros,
)
from dominosa._kernel.local_repair import LocalRepair
from dominosa._kernel.pins import Pins
from dominosa._kernel.reasoner import Reasoner

# Odds of a move that ignores the trouble spots, and of one that turns a domino round.
_ONE_IN = 16
# From so many cells up, a try may make one more move for each so many.
_CELLS_PER_MOVE = 256
_MOST_DRAWS = 200


class Climber:
    def __init__(
        self, pins: Pins, reasoner: Reasoner, level: int, needed: int, bans_openings: bool
    ) -> None:
        """`needed` is the hardest technique that a puzzle is to need, or NOTHING for any."""
        self.pins = pins
        self.planting = self.pins.planting
        self.reasoner = reasoner
        self.board = self.planting.board
        self.rng = self.planting.rng
        self.level = level
        self.needed = needed
        if needed >= 0:
            self.reasoner.last_rule = needed
        self.bans_openings = bans_openings
        self.repair = LocalRepair(pins, bans_openings)
        self.most_moves = self.planting.size // _CELLS_PER_MOVE
        if self.board.primary < self.board.items:  # one place left does not force a spare tile
            self.most_moves = 0
        self.is_wide_open = False
        self.spots = zeros(self.board.slots + self.board.items)
        self.spot_count = 0
        self.spots_are_openings = False
        self.one = NOTHING  # the cells of the move in hand
        self.other = NOTHING
        self.allow(0, 0)
        self.give(zeros(0))

    def give(self, slots: "array[int]") -> None:
        """The dominoes on these planted slots are laid before any reasoning."""
        self.givens = slots
        self.given_count = len(slots)

    def allow(self, tries: int, tries_after_progress: int) -> None:
        """Set the budget for one puzzle: at first, and at least, after each lowest cost so far."""
        self.tries_left = tries
        self.tries_after_progress = tries_after_progress
        self.lowest_cost = 2 * self.board.slots + self.board.items

    def climb(self, patience: int) -> bool:
        """Improve the planted grid. False after `patience` tries in a row without progress."""
        if self.most_moves:
            self.repair.turn_twins()
        cost = self._cost(2 * self.board.slots + self.board.items)
        self._note_spots(cost)
        stalled, moves = 0, self.most_moves
        while cost:
            if stalled >= patience or self.tries_left == 0:
                return False
            stalled += 1
            self.tries_left -= 1
            if self.is_wide_open and self.repair.mend(moves):
                new_cost = cost + 1 if moves > 1 and self._has_overshot() else self._cost(cost)
                if new_cost > cost:
                    self.repair.undo()
                    moves = (moves + 1) // 2
                    continue
            else:
                self._move()
                new_cost = self._cost(cost)
                if new_cost > cost:
                    self.planting.exchange(self.one, self.other)
                    continue
            moves = min(moves + 1, self.most_moves)
            if new_cost < cost:
                stalled = 0
            cost = new_cost
            if cost < self.lowest_cost:
                self.lowest_cost = cost
                self.tries_left = max(self.tries_left, self.tries_after_progress)
            self._note_spots(cost)
        return True

    def steer(self, lowest: int, highest: int, patience: int) -> None:
        """Bring a puzzle's score into a band, or nearer to it. It stays a puzzle of the level."""
        miss = self._miss(lowest, highest)
        self.spot_count = 0
        stalled = 0
        while miss and stalled < patience and self.tries_left:
            stalled += 1
            self.tries_left -= 1
            self._move()
            new_miss = miss + 1 if self._cost(0) else self._miss(lowest, highest)
            if new_miss > miss:
                self.planting.exchange(self.one, self.other)
            elif new_miss < miss:
                miss, stalled = new_miss, 0

    def _miss(self, lowest: int, highest: int) -> int:
        score = self.score()
        return max(0, lowest - score, score - highest)

    def score(self) -> int:
        """Leaves the board as far as the level's rules get."""
        self._start()
        self.reasoner.rate(self.level)
        return self.reasoner.score

    def _start(self) -> None:
        self.reasoner.spend()
        self.board.reset()
        for index in range(self.given_count):
            self.board.lay(self.givens[index], NOTHING)

    def _cost(self, bound: int) -> int:
        """May stop early, with any cost above the bound, once it is sure to pass that."""
        board, reasoner = self.board, self.reasoner
        self._start()
        if self.bans_openings:
            self._find_openings(max(0, bound - board.slots))
            if board.tail:
                return board.slots + board.tail
        if self.needed == ONLY_PLACE:
            self._lay_only_places()
            return board.undecided
        reasoner.rate(self.level)
        if board.undecided:
            return board.undecided
        # Too easy is no better than being well stuck.
        return board.slots // 4 if self._was_too_easy() else 0

    def _was_too_easy(self) -> bool:
        """Of a puzzle that has just been solved. A rule is used only where easier ones fail."""
        if self.needed == NOTHING:
            return self.reasoner.level < self.level
        if self.needed != ONLY_PARTNER:
            return not self.reasoner.rules_used >> self.needed & 1
        self._start()
        self._lay_only_places()
        return self.board.undecided == 0

    def _lay_only_places(self) -> None:
        """As `Board.settle`, but passing over the cells that have one partner."""
        board = self.board
        at = 0
        while at < board.tail:
            item = board.forced[at]
            at += 1
            while item >= board.cells and board.need[item]:
                board.lay(board.first_open(item), item)

    def _has_overshot(self) -> bool:
        """Whether the level below now gets far too. Single moves would be slow to undo that."""
        if self.level == EASY or self.bans_openings:
            return False
        self._start()
        self.reasoner.deduce(self.level - 1)
        return not self._is_much_left()

    def _is_much_left(self) -> bool:
        return self.board.undecided > self.planting.size // 2

    def _find_openings(self, enough: int) -> None:
        """Queue what the medium rules force. Laying it would cascade, and blur the count."""
        findings = self.reasoner.findings
        rule, idle = 0, 0
        while idle <= EVEN_REGIONS and self.board.tail <= enough:
            self.reasoner.sweep(rule)
            idle = 0 if findings.count else idle + 1
            findings.strike_all()
            rule = (rule + 1) % (EVEN_REGIONS + 1)

    def _note_spots(self, cost: int) -> None:
        board = self.board
        self.spots_are_openings = cost > board.slots
        self.spot_count = 0
        if self.spots_are_openings:
            for at in range(board.tail):
                self._add_spot(board.first_open(board.forced[at]))
        else:
            for slot in range(board.slots):
                if board.state[slot] == OPEN:
                    self._add_spot(slot)
        has_begun = board.tail > 0 and not self.spots_are_openings
        self.is_wide_open = self.most_moves > 0 and has_begun and self._is_much_left()
        if self.is_wide_open:
            self.repair.survey()

    def _add_spot(self, slot: int) -> None:
        self.spots[self.spot_count] = slot
        self.spot_count += 1

    def _move(self) -> None:
        for _ in range(_MOST_DRAWS):
            self._draw_move()
            if self.pins.allows(self.one, self.other):
                self.planting.exchange(self.one, self.other)
                return
        self.other = self.one  # the pins leave next to no move, so none is made

    def _draw_move(self) -> None:
        board, planting, rng = self.board, self.planting, self.rng
        self.one = planting.random_cell()
        self.other = planting.random_cell()
        if self.spot_count and rng.below(_ONE_IN):
            slot = self.spots[rng.below(self.spot_count)]
            self.one = board.near[slot] if rng.below(2) else board.far[slot]
            if self.spots_are_openings and rng.below(4):
                self._choose_decoy(self.one, board.across(slot, self.one))
        if self.one == self.other or not rng.below(_ONE_IN):
            self.other = planting.partner[self.one]

    def _choose_decoy(self, cell: int, other: int) -> None:
        """Put these cells' numbers side by side elsewhere, which gives their tile another slot."""
        beside = self.planting.random_neighbour(self._cell_like(cell))
        if beside != NOTHING:
            self.one = beside
        self.other = self._cell_like(other)

    def _cell_like(self, model: int) -> int:
        while True:
            cell = self.planting.random_cell()
            if self.board.numbers[cell] == self.board.numbers[model]:
                return cell
