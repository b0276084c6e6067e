cimport cython

cdef int NOTHING, _SHEET, _FIRST, _SHARED_DEPTH


@cython.final
cdef class Census:
    cdef int size, doubles_left, shares, placed, turn, share, stamp
    cdef bint is_numbered
    cdef list found
    cdef int[::1] corner, joined, number, family, owner, mate, blocked, claimed, claimant
    cdef int[::1] cornered, part, step, sites

    cpdef list run(self, int share)
    @cython.locals(cell=int, other=int, side=int, at=int)
    cdef void _grow(self, int laid) noexcept
    @cython.locals(best=int, fewest=int, spare=int, square=int, part=int, cell=int)
    @cython.locals(cornered=int, inside=int, outside=int, sites=int, side=int, other=int)
    cdef int _tightest_cell(self) noexcept
    @cython.locals(served=int, at=int, cell=int)
    cdef bint _can_serve(self, int cornered, int spare) noexcept
    @cython.locals(site=int, at=int)
    cdef bint _claims_a_square(self, int cell) noexcept
    cdef inline bint _may_pair(self, int cell, int other) noexcept
    cdef void _lay(self, int cell, int other, int laid) noexcept
    cdef void _place(self, int corner) noexcept
    cdef void _remove(self) noexcept
    @cython.locals(part=int, column=int)
    cdef void _mark(self, int corner, int owner, int change) noexcept
    @cython.locals(one=int, two=int, pair=int, reach=int, earlier=int, shared=int)
    cdef void _pair_off(self, int number, int done) noexcept
    @cython.locals(square=int, part=int, cell=int)
    cdef void _record(self) noexcept
