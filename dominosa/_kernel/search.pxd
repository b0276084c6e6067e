cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.clauses cimport Clauses

cdef int OPEN, LAID, STRUCK, NOTHING, BY_RULE, _MOST_COUNTED
cdef int _STEPS_PER_POLL, _CONFLICTS_PER_RESTART, _FIRST_STORE_LIMIT, _LAST_STORE_LIMIT


@cython.final
cdef class Search:
    cdef Board board
    cdef Clauses clauses
    cdef object poll, aid
    cdef bint is_at_solution, has_solution
    cdef int depth, floor, followed, steps, conflicts, restarts, store_limit, length, unresolved
    cdef int front, top_rank, candidate, in_vain
    cdef readonly long long all_conflicts, all_decisions
    cdef int[::1] decided_at, level, phase, seen, learned, after, before, rank

    @cython.locals(slot=int)
    cdef void _prefer(self, list slots)
    cpdef bint next_solution(self) except -1
    cpdef bint solution_with(self, int slot) except -1
    cdef bint _search(self, int wanted) except -1
    cdef int _propagate(self) noexcept
    cdef void _decide(self, int literal) noexcept
    cdef bint _reverse_decision(self) noexcept
    cpdef void back_to(self, int depth) noexcept
    cdef void _keep_phases(self, int start) noexcept
    cdef void _restart(self) noexcept
    cdef void _learn(self, int broken)
    cdef void _blame(self, int cause, int state, int moves) noexcept
    cdef void _mark(self, int slot) noexcept
    cdef void _jump_back(self)
    cdef int _count_levels(self) noexcept
    cdef void _move_to_front(self, int slot) noexcept
    cdef void _put_in_front(self, int slot) noexcept
    cdef void _renumber(self) noexcept
