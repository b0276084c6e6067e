"""Following the rules, and keeping only the steps that a conclusion needs."""

from collections.abc import Iterable

from dominosa._kernel.board import Board
from dominosa._kernel.codes import BY_RULE, LAID, NOTHING, STRUCK, TRIAL
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import Puzzle
from dominosa.grids.explanations import History, Narrator, Reason
from dominosa.kinds.reasoning import UNLIMITED_REACH, Step

_BY_TRIAL = BY_RULE - 1
_DOMINOES_COMPARED = 12
_TRIALS_COMPARED = 12


class Tracer:
    """Runs the kernel's reasoner on a board, and traces each domino back to its reasons."""

    def __init__(self, puzzle: Puzzle, board: Board, deadline: Deadline) -> None:
        self._board = board
        self._deadline = deadline
        self._reasoner = Reasoner(board, deadline.check)
        self._findings = self._reasoner.findings
        self._history = History(puzzle, board)
        self._narrator = Narrator(self._history, self._findings)
        self._trials: dict[int, Reason] = {}

    def spare_from_trial(self, slots: Iterable[int]) -> None:
        """These slots are each in some solution, so trying them would be a waste."""
        is_usable = memoryview(self._reasoner.is_usable)
        for slot in slots:
            is_usable[slot] = 1

    def next_domino(self, reach: int) -> list[Step]:
        """The shortest way found to lay a domino; empty if the rules within reach give none.

        The slots that it strikes are struck on the board, but the domino is not yet laid.
        """
        board = self._board
        start = board.moves
        while not (forced := self._most_visible_forced()):
            self._deadline.check()
            board.settle()  # lays nothing, but drops what the player's own dominoes have met
            rule = self._reasoner.find(reach)
            if rule == NOTHING:
                board.undo(start)
                return []
            if rule == TRIAL:
                self._strike_by_shortest_trial()
            else:
                self._findings.strike_all()
        *strikes, laying = min((self._way_to_lay(item, start) for item in forced), key=_length)
        if board.moves > start:
            board.undo(start)
            for slot in dict.fromkeys(slot for reason in strikes for slot in reason.slots):
                board.strike(slot, NOTHING)
        return [reason.step for reason in (*strikes, laying)]

    def lay_all_forced(self) -> list[Step]:
        start = self._board.moves
        self._board.settle()
        history = self._history
        return [
            self._narrator.laying(slot, history.cause[slot], history.position[slot]).step
            for slot in history.trail[start : self._board.moves]
            if history.state[slot] == LAID
        ]

    def _most_visible_forced(self) -> list[int]:
        """A cell with one partner is easier to see than a tile with one place, and sorts first."""
        board = self._board
        need, forced = memoryview(board.need), memoryview(board.forced)[board.head : board.tail]
        return sorted(item for item in forced if need[item])[:_DOMINOES_COMPARED]

    def _way_to_lay(self, item: int, start: int) -> list[Reason]:
        when = self._board.moves
        laying = self._narrator.laying(self._history.open_slots(item, when)[0], item, when)
        return [*self._trace(laying.rests_on, start)[0], laying]

    def _trace(self, slots: Iterable[int], start: int) -> tuple[list[Reason], list[int]]:
        """The reasons since move `start` behind these slots' fate, and the earlier slots behind."""
        history = self._history
        reasons: dict[int, Reason] = {}
        earlier = []
        seen = set()
        pending = list(slots)
        while pending:
            if (slot := pending.pop()) in seen:
                continue
            seen.add(slot)
            cause, when = history.cause[slot], history.position[slot]
            if when < start:
                earlier.append(slot)
            elif cause >= 0 and history.state[slot] == STRUCK:  # a domino took its cell or tile
                closed = history.closed_slots([cause], when)
                pending += [other for other in closed if history.state[other] == LAID]
            elif cause != NOTHING:
                reasons[when] = reason = self._reason_for(slot)
                seen.update(reason.slots)
                pending += reason.rests_on
        return [reasons[when] for when in sorted(reasons)], earlier

    def _reason_for(self, slot: int) -> Reason:
        cause = self._history.cause[slot]
        if cause == _BY_TRIAL:
            return self._trials[slot]
        if cause == BY_RULE:
            return self._narrator.striking(slot)
        return self._narrator.laying(slot, cause, self._history.position[slot])

    def _take_refuted(self) -> list[int]:
        """The slots that a sweep of trials has found, those refuted in the fewest moves first."""
        findings = self._findings
        moves = memoryview(findings.other_witness)
        refuted = sorted(memoryview(findings.slots)[: findings.count], key=moves.__getitem__)
        findings.clear()
        return refuted

    def _strike_by_shortest_trial(self) -> None:
        trials = map(self._refute, self._take_refuted()[:_TRIALS_COMPARED])
        self._strike_by([min(trials, key=lambda trial: _length([trial]))])

    def _strike_by(self, trials: list[Reason]) -> None:
        for trial in trials:
            self._trials[trial.slots[0]] = trial
            self._board.strike(trial.slots[0], _BY_TRIAL)

    def _refute(self, slot: int) -> Reason:
        """Go through a trial that the kernel has made, this time taking notes."""
        board = self._board
        start = board.moves
        self._reasoner.supposed += 1
        board.lay(slot, NOTHING)
        while board.settle():
            if self._reasoner.find(UNLIMITED_REACH) == TRIAL:
                self._strike_by([self._refute(inner) for inner in self._take_refuted()])
            else:
                self._findings.strike_all()
        blamed = self._history.closed_slots([board.conflict], board.moves)
        reasons, earlier = self._trace(blamed, start)
        trial = self._narrator.refuting(slot, [reason.step for reason in reasons], earlier)
        board.undo(start)
        self._reasoner.supposed -= 1
        return trial


def _length(reasons: list[Reason]) -> int:
    return sum(reason.step.line_count for reason in reasons)
