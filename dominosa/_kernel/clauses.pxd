cimport cython

from dominosa._kernel.board cimport Board

cdef int LAID, STRUCK, NOTHING, BY_RULE, _LENGTH, _LEVELS, _NEXT, _LITERALS, _FEW_LEVELS


@cython.final
cdef class Clauses:
    cdef Board board
    cdef int used
    cdef int[::1] store, watchers

    cdef int length(self, int clause) noexcept
    cdef int literal(self, int clause, int index) noexcept
    @cython.locals(larger="int[::1]")
    cdef int add(self, int[::1] literals, int length, int levels) except -1
    cdef void _watch(self, int clause, int side) noexcept
    cdef void make_true(self, int literal, int cause) noexcept
    cdef int denial(self, int slot) noexcept
    cdef bint _is_false(self, int literal) noexcept
    @cython.locals(is_pressing=bint)
    cdef int follow(self, int slot) noexcept
    cdef bint _find_new_watch(self, int clause, int side) noexcept
    cdef void forget(self) noexcept
