"""The native search: backtracking that learns a clause from each conflict.

It lists solutions without storing them: once a decision's solutions are all found, the decision is
reversed and the search never jumps back over it (it is below the *floor*).
"""

from collections.abc import Callable

from dominosa._kernel.board import Board
from dominosa._kernel.clauses import Clauses
from dominosa._kernel.codes import BY_RULE, LAID, NOTHING, OPEN, STRUCK, zeros

_MOST_COUNTED = 2_000_000_000  # within a C int
_STEPS_PER_POLL = 256
_CONFLICTS_PER_RESTART = 64
_FIRST_STORE_LIMIT, _LAST_STORE_LIMIT = 100_000, 16_000_000


class Search:
    def __init__(
        self, board: Board, poll: Callable[[], None], aid: Callable[[int], list[int]]
    ) -> None:
        """`poll` is called now and then, and stops the search by raising.

        `aid` is called at each restart, with the conflicts since the last solution. It may strike
        slots that no completion of the board uses, and gives the slots to try first, if any.
        """
        self.board = board
        self.poll = poll
        self.aid = aid
        self.in_vain = 0
        self.clauses = Clauses(board)
        self.depth = 0
        self.floor = 0
        self.is_at_solution = False
        self.has_solution = False
        self.followed = board.moves  # the moves that the clauses have seen
        self.steps = 0
        self.conflicts = 0  # since the last restart
        self.all_conflicts = 0
        self.all_decisions = 0
        self.restarts = 0
        self.store_limit = _FIRST_STORE_LIMIT
        self.decided_at = zeros(board.slots + 1)  # where each level starts in the trail
        self.level = zeros(board.slots)
        self.phase = zeros(board.slots)  # the move to prefer, as the last bit of a literal
        self.seen = zeros(board.slots)
        self.learned = zeros(board.slots + 1)
        self.length = 0
        self.unresolved = 0

        # Slots are decided in the order of a linked list; those of a conflict go to its front.
        self.after = zeros(board.slots)
        self.before = zeros(board.slots)
        self.rank = zeros(board.slots)
        self.front = NOTHING
        self.top_rank = 0
        for slot in range(self.board.slots - 1, -1, -1):
            if self.board.state[slot] == OPEN:
                self._put_in_front(slot)
        self.candidate = self.front  # no slot before it is open

    def _prefer(self, slots: list[int]) -> None:
        """Try laying these open slots first, in this order."""
        for index in range(len(slots) - 1, -1, -1):
            slot = slots[index]
            self._move_to_front(slot)
            self.phase[slot] = 0
        self.candidate = self.front

    def next_solution(self) -> bool:
        """Bring the board to a solution not met before. False when there are no more."""
        if self.is_at_solution and not self._reverse_decision():
            return False
        self.is_at_solution = self._search(NOTHING)
        return self.is_at_solution

    def solution_with(self, slot: int) -> bool:
        """Bring the board to any solution that lays the slot. Not to be mixed with listing."""
        self.back_to(0)
        return self._search(slot)

    def _search(self, wanted: int) -> bool:
        board = self.board
        while True:
            self.steps = (self.steps + 1) % _STEPS_PER_POLL
            if self.steps == 0:
                self.poll()
            broken = self._propagate()
            if broken != NOTHING:
                self.all_conflicts += 1
                if self.depth > self.floor:
                    self._learn(broken)
                elif not self._reverse_decision():
                    return False
            elif wanted != NOTHING and board.state[wanted] == STRUCK:
                return False
            elif board.undecided == 0:
                self._keep_phases(0)
                self.has_solution = True
                self.in_vain = 0
                return True
            elif self.conflicts >= _CONFLICTS_PER_RESTART + self.restarts:
                self._restart()
                self._prefer(self.aid(self.in_vain))
            elif wanted != NOTHING and board.state[wanted] == OPEN:
                self._decide(2 * wanted)
            else:
                while board.state[self.candidate] != OPEN:
                    self.candidate = self.after[self.candidate]
                self._decide(2 * self.candidate + self.phase[self.candidate])

    def _propagate(self) -> int:
        """Make all forced moves. Gives what is broken, in the form of a cause, or NOTHING."""
        board = self.board
        broken = NOTHING
        while broken == NOTHING and board.settle() and self.followed < board.moves:
            slot = board.trail[self.followed]
            self.followed += 1
            self.level[slot] = self.depth
            broken = self.clauses.follow(slot)
        for at in range(self.followed, board.moves):
            self.level[board.trail[at]] = self.depth
        return board.conflict if broken == NOTHING else BY_RULE - broken

    def _decide(self, literal: int) -> None:
        self.decided_at[self.depth] = self.board.moves
        self.depth += 1
        self.all_decisions += 1
        self.clauses.make_true(literal, NOTHING)

    def _reverse_decision(self) -> bool:
        if self.depth == 0:
            return False
        opposite = self.clauses.denial(self.board.trail[self.decided_at[self.depth - 1]])
        self.back_to(self.depth - 1)
        self.floor = self.depth
        self.clauses.make_true(opposite, NOTHING)
        return True

    def back_to(self, depth: int) -> None:
        """Take back all but the first so many decisions."""
        if depth >= self.depth:
            return
        board = self.board
        self._keep_phases(self.decided_at[depth])
        for at in range(self.decided_at[depth], board.moves):
            slot = board.trail[at]
            if self.rank[slot] > self.rank[self.candidate]:
                self.candidate = slot
        board.undo(self.decided_at[depth])
        self.followed = board.moves
        self.depth = depth

    def _keep_phases(self, start: int) -> None:
        """Prefer the latest moves; once there is a solution, its moves, as others lie near it."""
        if not self.has_solution:
            for at in range(start, self.board.moves):
                slot = self.board.trail[at]
                self.phase[slot] = 0 if self.board.state[slot] == LAID else 1

    def _restart(self) -> None:
        self.back_to(self.floor)
        self.conflicts = 0
        self.restarts += 1
        if self.clauses.used > self.store_limit:
            self.clauses.forget()
            self.store_limit = min(self.store_limit + self.store_limit // 16, _LAST_STORE_LIMIT)

    def _learn(self, broken: int) -> None:
        """Trace a conflict back to one move of this level, and jump to where it can be reversed."""
        board = self.board
        self.conflicts += 1
        self.in_vain = min(self.in_vain + 1, _MOST_COUNTED)
        self.length = 1
        self.unresolved = 0
        self._blame(broken, STRUCK, board.moves)
        at = board.moves
        while True:
            at -= 1
            slot = board.trail[at]
            if self.seen[slot]:
                self.seen[slot] = 0
                self.unresolved -= 1
                if self.unresolved == 0:
                    break
                self._blame(board.cause[slot], LAID + STRUCK - board.state[slot], at)
        self.learned[0] = self.clauses.denial(slot)
        self._jump_back()

    def _blame(self, cause: int, state: int, moves: int) -> None:
        """Mark the moves, among the first so many, through which a clause or item had its effect.

        An item lays because of its struck slots and strikes because of its laid ones: `state`.
        """
        board = self.board
        if cause >= 0:
            for at in range(board.end[cause], board.first[cause + 1]):
                slot = board.members[at]
                if board.state[slot] == state and board.position[slot] < moves:
                    self._mark(slot)
        else:
            for index in range(self.clauses.length(BY_RULE - cause)):
                slot = self.clauses.literal(BY_RULE - cause, index) >> 1
                if board.position[slot] < moves:
                    self._mark(slot)

    def _mark(self, slot: int) -> None:
        board = self.board
        if self.seen[slot] or self.level[slot] == 0:
            return
        cause = board.cause[slot]
        if self.level[slot] < self.depth and board.state[slot] == STRUCK and cause >= 0:
            # One laid slot stands for all that it struck, which makes for far shorter clauses.
            self._blame(cause, LAID, board.position[slot])
            return
        self.seen[slot] = 1
        self._move_to_front(slot)
        if self.level[slot] == self.depth:
            self.unresolved += 1
        else:
            self.learned[self.length] = self.clauses.denial(slot)
            self.length += 1

    def _jump_back(self) -> None:
        depth = 0
        for index in range(1, self.length):
            literal = self.learned[index]
            self.seen[literal >> 1] = 0
            if self.level[literal >> 1] > depth:
                depth = self.level[literal >> 1]
                self.learned[index] = self.learned[1]
                self.learned[1] = literal
        cause = NOTHING
        if self.length > 1:
            cause = BY_RULE - self.clauses.add(self.learned, self.length, self._count_levels())
        self.back_to(max(depth, self.floor))
        self.clauses.make_true(self.learned[0], cause)

    def _count_levels(self) -> int:
        levels = 0
        for index in range(self.length):
            decision = self.board.trail[self.decided_at[self.level[self.learned[index] >> 1] - 1]]
            levels += 1 - self.seen[decision]
            self.seen[decision] = 1
        for index in range(self.length):
            decision = self.board.trail[self.decided_at[self.level[self.learned[index] >> 1] - 1]]
            self.seen[decision] = 0
        return levels

    def _move_to_front(self, slot: int) -> None:
        if slot == self.front:
            return
        before, after = self.before[slot], self.after[slot]
        self.after[before] = after
        if after != NOTHING:
            self.before[after] = before
        self._put_in_front(slot)

    def _put_in_front(self, slot: int) -> None:
        if self.top_rank == _MOST_COUNTED:
            self._renumber()
        self.after[slot] = self.front
        if self.front != NOTHING:
            self.before[self.front] = slot
        self.front = slot
        self.top_rank += 1
        self.rank[slot] = self.top_rank

    def _renumber(self) -> None:
        self.top_rank = self.board.slots
        rank = self.top_rank
        slot = self.front
        while slot != NOTHING:
            self.rank[slot] = rank
            rank -= 1
            slot = self.after[slot]
