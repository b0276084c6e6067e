cimport cython

from dominosa._kernel.board cimport Board

cdef int OPEN, BY_RULE


@cython.final
cdef class Findings:
    cdef Board board
    cdef readonly int count
    cdef readonly int[::1] slots, is_listed, rule, since, witness, other_witness
    cdef readonly dict groups

    cdef void add(self, int slot, int rule, int witness, int other_witness) noexcept
    cdef void note(self, int slot, int rule, int witness, int other_witness) noexcept
    cpdef void strike_all(self) noexcept
    cpdef void clear(self) noexcept
