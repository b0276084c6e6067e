cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.findings cimport Findings

cdef int NOTHING, CLOSED_GROUP, DOUBLE_GROUP


@cython.final
cdef class GroupRules:
    cdef Board board
    cdef Findings findings
    cdef int group_size, tile_count, double_tile, rule
    cdef int[::1] next_alike, first_alike, mate, reached_from, is_reached, group, tiles, circuit
    cdef int[::1] is_loose

    cdef void sweep(self, int rule)
    cdef bint _has_single_tiles(self, int cell) noexcept
    cdef bint _can_be_double(self, int cell) noexcept
    cdef void _unmatch(self, int cell) noexcept
    cdef void _examine(self, int first)
    cdef void _examine_plain(self, int first)
    cdef void _examine_circuit(self, int spare)
    cdef void _examine_double(self)
    cdef bint _holds_double(self) noexcept
    cdef int _cells_inside(self, int slot) noexcept
    cdef bint _match(self, int cell) noexcept
    cdef int _close(self, int start) noexcept
    cdef void _admit(self, int cell) noexcept
    cdef void _strike_outside(self, int plain_cells, int double_cells)
    cdef list _group_cells(self)
