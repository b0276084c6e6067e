cimport cython

ctypedef unsigned long long bits

cdef int NOTHING, _PACKED
cdef bits _WORD, _ODD_BITS, _ODD_PAIRS, _ODD_NIBBLES, _BYTES

cdef int _bit_count(bits word) noexcept
@cython.locals(one=bits)
cdef bits _bit(int place) noexcept


@cython.final
cdef class Families:
    cdef int size, squares, roaming, families
    cdef readonly long long layouts, fixed
    cdef bits barred
    cdef list found
    cdef int[::1] ends, pins, unpinned, members, listed, images
    cdef bits[::1] apart, together, masks, reaches
    cdef int[64] degree, chosen, owner, number, held
    cdef int[256] packed
    cdef int[64][4] joined
    cdef int[16][64] uncovered
    cdef bits[64] reach, left
    cdef bits[64][4] holding, beside
    cdef bits[256][4] fitting

    @cython.locals(square=int, other=int, slot=int, end=int)
    cdef void _join(self, bytes tiling)
    @cython.locals(one=int, other=int, mask=bits, reach=bits, is_clear=bint, room=int)
    cdef void _list_families(self)
    @cython.locals(square=int, grown=bits, further=bits)
    cdef void _grow(self, int members, bits mask, bits reach, int start) noexcept
    @cython.locals(member=int, family=int)
    cdef void _add(self, bits mask, bits reach) noexcept
    @cython.locals(at=int, mask=bits, tightest=bits)
    cdef list _choices(self, int depth, int start, int end, bits covered)
    @cython.locals(square=int, at=int, member=int, ranked=int)
    cdef void _rank_squares(self, int depth, int start, int end, bits covered) noexcept
    @cython.locals(mask=bits, reach=bits, joins=bits, further=int, at=int, other=int)
    cdef int _keep_fitting(self, int family, int start, int end) noexcept
    @cython.locals(square=int, word=int, at=int, family=int, member=int, cell=int)
    cdef void _pack(self, int depth, int start, int end, bits covered) noexcept
    @cython.locals(first=int, word=int, member=int, square=int, joined=bits, clashing=bits)
    cdef void _find_fitting(self, int at) noexcept
    @cython.locals(word=int, at=int, tightest=int, choices=bits)
    @cython.locals(e=bits, f=bits, g=bits, h=bits)
    cdef void _descend(self, int depth, int square, bits a, bits b, bits c, bits d) noexcept
    @cython.locals(at=int, square=int, remaining=int, least=int, is_covered=int)
    @cython.locals(mask=bits, left=bits)
    cdef inline int _tightest(self, int depth, bits a, bits b, bits c, bits d) noexcept
    @cython.locals(depth=int, member=int, square=int, image=int)
    cdef void _record(self) noexcept
    @cython.locals(square=int, fellow=int)
    cdef bint _keeps_families(self, int image) noexcept
    @cython.locals(numbers=bytearray, used=int, square=int)
    cdef bytes _numbers(self)
