cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.findings cimport Findings

cdef int NOTHING
cdef int KNOWN_TILE, HOMELESS_TILE, FORCED_TWIN, TWIN_PAIR, EVEN_REGIONS


@cython.final
cdef class MediumRules:
    cdef Board board
    cdef Findings findings
    cdef int[::1] cornered, taken, fallback, earlier_alike, last_case
    cdef int[::1] visit, low, size, entry, cursor, visited

    cdef void known_tile(self) noexcept
    cdef int _common_tile(self, int cell, int ignored) noexcept
    cdef void homeless_tile(self) noexcept
    cdef bint _is_huddled(self, int tile) noexcept
    cdef void _find_blockers(self, int tile, int cell) noexcept
    cdef bint _blocks(self, int slot, int tile) noexcept
    cdef void forced_twin(self) noexcept
    cdef void twin_pair(self) noexcept
    cdef void _find_twin_makers(self, int index, int other_index) noexcept
    cdef int _find_cornered(self) noexcept
    cdef bint _starts_with_three_tiles(self, int cell) noexcept
    cdef bint _are_joined(self, int cell, int other) noexcept
    cdef void even_regions(self) noexcept
    cdef int _walk(self, int root) noexcept
    cdef void _enter(self, int cell, int slot, int index) noexcept
