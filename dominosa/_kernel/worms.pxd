cimport cython

from dominosa._kernel.planting cimport Planting

cdef int NOTHING, _SHORTEST_LIMIT, _LONGEST_LIMIT_PER_CELL, _STEPS_PER_CELL, _FEWEST_WORMS, _ROUNDS


@cython.final
cdef class WormTiler:
    cdef Planting planting
    cdef int[::1] moved, old_partner
    cdef int moved_count

    @cython.locals(limit=int, worms=int)
    cpdef void mix(self) noexcept
    cdef void _crawl(self, int limit) noexcept
    @cython.locals(others=int, chosen=int)
    cdef int _next_partner(self, int head, int last) noexcept
    cdef void _remember(self, int cell) noexcept
    cdef void _finish(self, bint takes_back) noexcept
