"""Hill-climbing from a planted solution to a puzzle of a wanted level.

A move swaps two dominoes or turns one round, mostly at a *trouble spot*, and is kept unless the
cost rises. The cost is the number of slots that the level's rules leave open, and those are the
trouble spots. A puzzle that may have no easy opening first gets rid of its openings.
"""

from dominosa._kernel.codes import EVEN_REGIONS, NOTHING, OPEN, zeros
from dominosa._kernel.planting import Planting
from dominosa._kernel.reasoner import Reasoner

# Odds of a move that ignores the trouble spots, and of one that turns a domino round.
_ONE_IN = 16


class Climber:
    def __init__(
        self, planting: Planting, reasoner: Reasoner, level: int, bans_openings: bool
    ) -> None:
        self.planting = planting
        self.reasoner = reasoner
        self.board = self.planting.board
        self.chance = self.planting.chance
        self.level = level
        self.bans_openings = bans_openings
        self.spots = zeros(self.board.slots + self.board.items)
        self.spot_count = 0
        self.spots_are_openings = False
        self.one = NOTHING  # the cells of the move in hand
        self.other = NOTHING
        self.allow(0, 0)

    def allow(self, tries: int, tries_after_progress: int) -> None:
        """Set the budget for one puzzle: at first, and at least, after each lowest cost so far."""
        self.tries_left = tries
        self.tries_after_progress = tries_after_progress
        self.lowest_cost = 2 * self.board.slots + self.board.items

    def climb(self, patience: int) -> bool:
        """Improve the planted grid. False after `patience` tries in a row without progress."""
        cost = self._cost(2 * self.board.slots + self.board.items)
        self._note_spots(cost)
        stalled = 0
        while cost:
            if stalled >= patience or self.tries_left == 0:
                return False
            stalled += 1
            self.tries_left -= 1
            self._choose_move()
            self.planting.exchange(self.one, self.other)
            new_cost = self._cost(cost)
            if new_cost > cost:
                self.planting.exchange(self.one, self.other)
                continue
            if new_cost < cost:
                stalled = 0
            cost = new_cost
            if cost < self.lowest_cost:
                self.lowest_cost = cost
                self.tries_left = max(self.tries_left, self.tries_after_progress)
            self._note_spots(cost)
        return True

    def _cost(self, bound: int) -> int:
        """May stop early, with any cost above the bound, once it is sure to pass that."""
        board, reasoner = self.board, self.reasoner
        reasoner.spend()
        board.reset()
        if self.bans_openings:
            self._find_openings(max(0, bound - board.slots))
            if board.tail:
                return board.slots + board.tail
        reasoner.rate(self.level)
        if board.undecided == 0 and reasoner.level < self.level:
            return board.slots // 4  # too easy: no better than being well stuck
        return board.undecided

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

    def _add_spot(self, slot: int) -> None:
        self.spots[self.spot_count] = slot
        self.spot_count += 1

    def _choose_move(self) -> None:
        board, planting, chance = self.board, self.planting, self.chance
        self.one = planting.random_cell()
        self.other = planting.random_cell()
        if self.spot_count and chance.below(_ONE_IN):
            slot = self.spots[chance.below(self.spot_count)]
            self.one = board.near[slot] if chance.below(2) else board.far[slot]
            if self.spots_are_openings and chance.below(4):
                self._choose_decoy(self.one, board.across(slot, self.one))
        if self.one == self.other or not chance.below(_ONE_IN):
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
