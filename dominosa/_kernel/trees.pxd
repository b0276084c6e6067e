cimport cython

from dominosa._kernel.planting cimport Planting

cdef int NOTHING


@cython.final
cdef class TreeTiler:
    cdef Planting planting
    cdef int[::1] arrow

    cpdef void tile(self) noexcept
    cdef void _join_tree(self, int start) noexcept
    cdef void _pair_forced(self, int cell) noexcept
    cdef int _only_way(self, int cell) noexcept
