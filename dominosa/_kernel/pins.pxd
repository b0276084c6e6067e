cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.planting cimport Planting
from dominosa._kernel.rng cimport Rng

cdef int NOTHING, _PATIENCE_PER_PIN, _MOST_DRAWS, _LONGEST_STROLL, _PINS_PER_POLL


@cython.final
cdef class Pins:
    cdef Planting planting
    cdef Board board
    cdef Rng rng
    cdef object poll
    cdef int count
    cdef int[::1] wanted, cells, faulty

    cdef bint allows(self, int one, int other) noexcept
    cdef bint _may_swap(self, int one, int other) noexcept
    @cython.locals(stalled=int, work=int)
    cpdef bint fit(self) except -1
    cdef void _fetch_number(self, int cell, int faults) noexcept
    cdef void _take_spare(self, int cell, int faults) noexcept
    cdef void _turn_near(self, int cell, int faults) noexcept
    @cython.locals(faults=int)
    cdef int _list_faults(self) noexcept
    cdef bint _has_twin_below(self, int cell) noexcept
    cdef bint _is_pinned_like(self, int other, int cell) noexcept
