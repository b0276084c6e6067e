cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.chance cimport Chance
from dominosa._kernel.planting cimport Planting
from dominosa._kernel.reasoner cimport Reasoner

cdef int OPEN, NOTHING, EVEN_REGIONS, _ONE_IN


@cython.final
cdef class Climber:
    cdef Planting planting
    cdef Reasoner reasoner
    cdef Board board
    cdef Chance chance
    cdef bint bans_openings, spots_are_openings
    cdef int level, spot_count, one, other
    cdef readonly int tries_left
    cdef int tries_after_progress, lowest_cost
    cdef int[::1] spots

    cpdef void allow(self, int tries, int tries_after_progress) noexcept
    cpdef bint climb(self, int patience) except -1
    cdef int _cost(self, int bound) except -1
    cdef void _find_openings(self, int enough)
    cdef void _note_spots(self, int cost) noexcept
    cdef void _add_spot(self, int slot) noexcept
    cdef void _choose_move(self) noexcept
    cdef void _choose_decoy(self, int cell, int other) noexcept
    cdef int _cell_like(self, int model) noexcept
