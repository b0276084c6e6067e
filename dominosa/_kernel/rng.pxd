cimport cython

cdef long long _MODULUS, _OTHER_MODULUS


@cython.final
cdef class Rng:
    cdef long long one, other

    cpdef void seed(self, long long value) noexcept
    cpdef int below(self, int bound) noexcept
