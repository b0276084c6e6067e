cimport cython

cdef int OPEN, LAID, STRUCK, NOTHING


@cython.final
cdef class Board:
    cdef readonly int width, order, cells, slots, items, primary
    cdef readonly int moves, undecided, head, tail, conflict
    cdef readonly int[::1] numbers, tile_table, copies, near, far, tile, state, cause, position
    cdef readonly int[::1] trail, need, open, first, end, members, place, forced

    cdef void _join(self, int slot, int far) noexcept
    cpdef void reset(self) noexcept
    cdef void _open_slot(self, int slot) noexcept
    cdef void _enrol(self, int item, int slot, int role) noexcept
    cpdef int tile_of(self, int one, int other) noexcept
    cpdef int across(self, int slot, int cell) noexcept
    cdef bint covers(self, int slot, int cell) noexcept
    cdef int first_open(self, int item) noexcept
    cpdef void lay(self, int slot, int cause) noexcept
    cpdef void strike(self, int slot, int cause) noexcept
    cdef void _record(self, int slot, int state, int cause) noexcept
    cdef void _close(self, int item, int slot, int role) noexcept
    cdef void _reopen(self, int item) noexcept
    cdef void _add_need(self, int slot, int change) noexcept
    cdef void _strike_surplus(self, int item) noexcept
    cdef void _review(self, int item) noexcept
    cpdef bint is_unsettled(self) noexcept
    cpdef int lay_forced(self) noexcept
    cpdef bint settle(self) noexcept
    cpdef void undo(self, int moves) noexcept
    cpdef list slots_in(self, int state)
