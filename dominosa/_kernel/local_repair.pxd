cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.pins cimport Pins
from dominosa._kernel.planting cimport Planting

cdef int NOTHING, _HARM


@cython.final
cdef class LocalRepair:
    cdef Pins pins
    cdef Planting planting
    cdef Board board
    cdef bint bans_openings
    cdef int merit, swaps
    cdef int[::1] need, decoys_left, decoys, gained, swapped

    cdef void turn_twins(self) noexcept
    cdef void survey(self) noexcept
    cdef bint mend(self, int most) noexcept
    cdef void undo(self) noexcept
    cdef void _exchange(self, int one, int other) noexcept
    cdef void _count_around(self, int one, int other, int change) noexcept
    cdef void _count(self, int cell, int beside, int change) noexcept
    cdef int _worth(self, int tile) noexcept
