"""Solving as a person does: always by the easiest rule that finds anything."""

from collections.abc import Callable

from dominosa._kernel.board import Board
from dominosa._kernel.chains import ChainRules
from dominosa._kernel.codes import (
    CHAIN_EITHER_WAY,
    CHAIN_REPEAT,
    CHAIN_STARVES,
    CLOSED_GROUP,
    DOUBLE_GROUP,
    EASY,
    EVEN_REGIONS,
    FIENDISH,
    FORCED_TWIN,
    HOMELESS_TILE,
    KNOWN_TILE,
    NOTHING,
    OPEN,
    RULE_LEVELS,
    RULE_WEIGHTS,
    TRIAL,
    TWIN_PAIR,
    zeros,
)
from dominosa._kernel.findings import Findings
from dominosa._kernel.groups import GroupRules
from dominosa._kernel.medium import MediumRules

_CELLS_PER_POLL = 20_000
_MOST_TRIALS = 10


class Reasoner:
    def __init__(self, board: Board, poll: Callable[[], None]) -> None:
        """`poll` is called now and then, and stops the work by raising."""
        self.board = board
        self.poll = poll
        self.findings = Findings(board)
        self.medium = MediumRules(board, self.findings)
        self.groups = GroupRules(board, self.findings)
        self.chains = ChainRules(board, self.findings)
        self.levels = RULE_LEVELS
        self.is_usable = zeros(board.slots)  # known to be in a solution, so not worth a trial
        self.supposed = 0  # how many trials deep the board is
        self.last_rule = TRIAL  # those after it are not tried
        self.work = 0
        self.weights = RULE_WEIGHTS
        self.score = 0
        self.rules_used = 0
        self.level = EASY

    def rate(self, reach: int) -> bool:
        """Like `deduce`, and sets `score`, `rules_used` (a bit for each) and `level`."""
        board, findings = self.board, self.findings
        self.score = 0
        self.rules_used = 0
        self.level = EASY
        while True:
            while board.is_unsettled():
                laid = board.lay_forced()
                if laid:  # the fewer dominoes a round offers, the longer it takes to spot one
                    self.score += laid + 2 + 8 // laid
            if board.conflict != NOTHING:
                return False
            rule = self.find(reach)
            if rule == NOTHING:
                return True
            self.score += self._weigh(rule)
            self.rules_used |= 1 << rule
            self.level = max(self.level, self.levels[rule])
            findings.strike_all()

    def _weigh(self, rule: int) -> int:
        """A trial counts for each that is made, on average, until one works; deep ones more."""
        if rule != TRIAL:
            return self.weights[rule]
        depth = 1 + self.findings.witness[self.findings.slots[0]]
        weight = self.weights[rule] * depth
        return min(weight * self.board.undecided // self.findings.count, weight * _MOST_TRIALS)

    def deduce(self, reach: int) -> bool:
        """Follow the rules within reach for as long as they give anything. False on a conflict."""
        while self.board.settle():
            if self.find(reach) == NOTHING:
                return True
            self.findings.strike_all()
        return False

    def find(self, reach: int) -> int:
        """Sweep with each rule in turn until one has findings. Gives that rule, or NOTHING."""
        if self.board.undecided == 0:
            return NOTHING
        for rule in range(TRIAL):
            if self.levels[rule] > reach or rule > self.last_rule:
                return NOTHING
            self.sweep(rule)
            if self.findings.count:
                return rule
        for inner_reach in range(reach - FIENDISH + 1):
            self._try_all(inner_reach)
            if self.findings.count:
                return TRIAL
        return NOTHING

    def sweep(self, rule: int) -> None:
        self.spend()
        if rule >= CHAIN_REPEAT:
            self.chains.form_teams()
        if rule == KNOWN_TILE:
            self.medium.known_tile()
        elif rule == HOMELESS_TILE:
            self.medium.homeless_tile()
        elif rule == FORCED_TWIN:
            self.medium.forced_twin()
        elif rule == TWIN_PAIR:
            self.medium.twin_pair()
        elif rule == EVEN_REGIONS:
            self.medium.even_regions()
        elif CLOSED_GROUP <= rule <= DOUBLE_GROUP:
            self.groups.sweep(rule)
        elif rule == CHAIN_REPEAT:
            self.chains.repeat()
        elif rule == CHAIN_STARVES:
            self.chains.starves()
        elif rule == CHAIN_EITHER_WAY:
            self.chains.either_way()

    def spend(self) -> None:
        """Account for one pass over the board."""
        self.work += self.board.cells
        if self.work >= _CELLS_PER_POLL:
            self.work = 0
            self.poll()

    def _try_all(self, inner_reach: int) -> None:
        """A slot is not used if laying it leads to a conflict.

        Witnesses: how far the rules had to reach, and how many moves it took.
        """
        board = self.board
        moves = board.moves
        refuted = []
        for slot in range(board.slots):
            if board.state[slot] == OPEN and (self.supposed or not self.is_usable[slot]):
                self.spend()
                self.supposed += 1
                board.lay(slot, NOTHING)
                if not self.deduce(inner_reach):
                    refuted.append((slot, board.moves - moves))
                board.undo(moves)
                self.supposed -= 1
        for slot, length in refuted:
            self.findings.add(slot, TRIAL, inner_reach, length)
