"""Random numbers that are the same on every machine, compiled or not."""

_MODULUS, _OTHER_MODULUS = 2147483563, 2147483399


class Rng:
    """L'Ecuyer's combination of two multiplicative generators, whose products fit in 63 bits."""

    def __init__(self) -> None:
        self.one = 1
        self.other = 1

    def seed(self, value: int) -> None:
        """`value` is below 2**63."""
        self.one = 1 + value % (_MODULUS - 1)
        self.other = 1 + value // _MODULUS % (_OTHER_MODULUS - 1)

    def below(self, bound: int) -> int:
        # Written out, the moduli are constants that a compiler divides by quickly.
        self.one = self.one * 40014 % 2147483563
        self.other = self.other * 40692 % 2147483399
        return ((self.one + self.other) & 2147483647) * bound >> 31
