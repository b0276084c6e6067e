cimport cython

from dominosa._kernel.board cimport Board
from dominosa._kernel.chains cimport ChainRules
from dominosa._kernel.findings cimport Findings
from dominosa._kernel.groups cimport GroupRules
from dominosa._kernel.medium cimport MediumRules

cdef int OPEN, NOTHING, EASY, FIENDISH, _CELLS_PER_POLL, _MOST_TRIALS
cdef int KNOWN_TILE, HOMELESS_TILE, FORCED_TWIN, TWIN_PAIR, EVEN_REGIONS, CLOSED_GROUP
cdef int DOUBLE_GROUP, CHAIN_REPEAT, CHAIN_STARVES, CHAIN_EITHER_WAY, TRIAL


@cython.final
cdef class Reasoner:
    cdef readonly Board board
    cdef readonly Findings findings
    cdef object poll
    cdef MediumRules medium
    cdef GroupRules groups
    cdef ChainRules chains
    cdef int[::1] levels, weights
    cdef readonly int[::1] is_usable
    cdef public int supposed, last_rule
    cdef int work
    cdef readonly int score, rules_used, level

    cpdef bint rate(self, int reach) except -1
    cdef int _weigh(self, int rule) noexcept
    cpdef bint deduce(self, int reach) except -1
    cpdef int find(self, int reach) except -2
    cpdef void sweep(self, int rule)
    cdef void spend(self)
    @cython.locals(slot=int)
    cdef void _try_all(self, int inner_reach)
