cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.rng cimport Rng
from dominosa._kernel.local_repair cimport LocalRepair
from dominosa._kernel.pins cimport Pins
from dominosa._kernel.planting cimport Planting
from dominosa._kernel.reasoner cimport Reasoner

cdef int EASY, OPEN, NOTHING, EVEN_REGIONS, ONLY_PLACE, ONLY_PARTNER
cdef int _ONE_IN, _CELLS_PER_MOVE, _MOST_DRAWS


@cython.final
cdef class Climber:
    cdef Pins pins
    cdef Planting planting
    cdef Reasoner reasoner
    cdef LocalRepair repair
    cdef Board board
    cdef Rng rng
    cdef bint bans_openings, spots_are_openings, is_wide_open
    cdef int level, needed, spot_count, one, other, given_count, most_moves
    cdef readonly int tries_left
    cdef int tries_after_progress, lowest_cost
    cdef int[::1] spots, givens

    cpdef void give(self, slots)
    cpdef void allow(self, int tries, int tries_after_progress) noexcept
    @cython.locals(stalled=int, moves=int, new_cost=int)
    cpdef bint climb(self, int patience) except -1
    @cython.locals(miss=int, new_miss=int, stalled=int)
    cpdef void steer(self, int lowest, int highest, int patience)
    cdef int _miss(self, int lowest, int highest) except -1
    cpdef int score(self) except -1
    cdef void _start(self)
    cdef int _cost(self, int bound) except -1
    cdef bint _was_too_easy(self) except -1
    @cython.locals(at=int)
    cdef void _lay_only_places(self) noexcept
    cdef bint _has_overshot(self) except -1
    cdef bint _is_much_left(self) noexcept
    cdef void _find_openings(self, int enough)
    cdef void _note_spots(self, int cost) noexcept
    cdef void _add_spot(self, int slot) noexcept
    cdef void _move(self) noexcept
    cdef void _draw_move(self) noexcept
    cdef void _choose_decoy(self, int cell, int other) noexcept
    cdef int _cell_like(self, int model) noexcept
