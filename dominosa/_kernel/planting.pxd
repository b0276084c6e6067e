cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.rng cimport Rng

cdef int NOTHING


@cython.final
cdef class Planting:
    cdef Board board
    cdef Rng rng
    cdef int size, tile_count, spare_count
    cdef int[::1] halves, cells, partner, beside, shuffled, spares, queue, came_from

    cdef void _survey(self) noexcept
    cpdef bint tile(self, int turns_per_cell) noexcept
    cdef int random_cell(self) noexcept
    cdef int random_neighbour(self, int cell) noexcept
    cdef void _shuffle(self, int count) noexcept
    cdef bint _cover_all(self) noexcept
    cdef bint _cover(self, int start) noexcept
    cdef void pair(self, int one, int other) noexcept
    cdef bint starts_pair(self, int corner) noexcept
    cdef void _turn_pair(self, int corner) noexcept
    cpdef void deal(self) noexcept
    cdef void exchange(self, int one, int other) noexcept
    cdef void exchange_spare(self, int cell, int half) noexcept
    cdef void turn_dealt_pair(self, int corner, int diagonal) noexcept
    cdef void _swap_numbers(self, int one, int other) noexcept
    cpdef list slots(self)
