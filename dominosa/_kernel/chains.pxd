cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.findings cimport Findings

cdef int OPEN, NOTHING, CHAIN_REPEAT, CHAIN_STARVES, CHAIN_EITHER_WAY


@cython.final
cdef class ChainRules:
    cdef Board board
    cdef Findings findings
    cdef int[::1] team, last_met

    cdef void form_teams(self) noexcept
    cdef void _follow(self, int slot, int cell) noexcept
    cdef void _meet_teams(self, int tile) noexcept
    cdef void repeat(self) noexcept
    cdef void starves(self) noexcept
    cdef bint _starves(self, int team, int cell) noexcept
    cdef bint _uses_up(self, int team, int tile) noexcept
    cdef void either_way(self) noexcept
    cdef void _strike_others(self, int tile, int one, int other) noexcept
