cimport cython

from dominosa._kernel.board cimport Board

cdef int OPEN, NOTHING


@cython.final
cdef class Parts:
    cdef Board board
    cdef int size
    cdef int[::1] slots, found, slot_seen, item_seen

    cpdef list split(self, int start, int stop)
    cdef void _gather(self, int seed) noexcept
    cdef void _visit(self, int item) noexcept
    cpdef list sorted_slots(self, int start, int stop)
    @cython.locals(slot=int)
    cpdef list needs(self, list slots)
    cpdef int branching_slot(self, int start, int stop) noexcept
