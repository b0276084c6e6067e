cimport cython


@cython.final
cdef class Cuts:
    cdef int stride, cells
    cdef int[::1] square, far, first_slot, tile, last_slot, is_laid, is_covered

    @cython.locals(cell=int, slot=int, one=int, other=int, tile=int)
    cpdef int count(self, bytes numbers) noexcept
    @cython.locals(ways=int, slot=int, tile=int, far=int)
    cdef int _ways_from(self, int cell) noexcept
    @cython.locals(slot=int)
    cdef inline bint _loses_a_tile(self, int cell) noexcept
