"""A budget for isolating roots, in rough nanoseconds. Work is counted, never timed."""

from math import isqrt

from flint import fmpz_poly

MAX_WORK = 10**10
# The degree, times the bits of a point. The checker would replay nothing longer.
MAX_POINT_COST = 2**19
# The bits of a polynomial that has been moved to an interval.
MAX_SIZE = 2**29


class Budget:
    """Pays for each step before it is taken, and raises OverflowError at a limit."""

    def __init__(self, limit: int = MAX_WORK) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise OverflowError(
                f"isolating the real roots is past the limit of {self.limit:.1e} units of work"
            )

    def gcd(self, f: fmpz_poly) -> None:
        self.spend(10_000 + len(f) * (1000 + 10 * f.height_bits()))

    def factoring(self, f: fmpz_poly) -> None:
        self.spend(len(f) * (len(f) + 250) * (f.height_bits() + 100) * 3 // 2)

    def value(self, f: fmpz_poly, bits: int) -> None:
        """One value of f, at a point of this many bits."""
        self._point(f, bits)
        self.spend(len(f) * (100 + bits * (80 + len(f) // 4) + f.height_bits() // 8))

    def count(self, f: fmpz_poly, bits: int) -> None:
        """One use of Descartes' rule, between points of this many bits."""
        self._point(f, bits)
        size = len(f) * (len(f) * bits + f.height_bits())
        if size > MAX_SIZE:
            raise OverflowError(f"a polynomial on an interval is past the limit of {MAX_SIZE} bits")
        self.spend(3000 * len(f) + size * (4 + len(f) // 200 + isqrt(bits) // 8))

    def _point(self, f: fmpz_poly, bits: int) -> None:
        if len(f) * bits > MAX_POINT_COST:
            raise OverflowError(
                f"a degree times a point's bits is past the limit of {MAX_POINT_COST}"
            )
        self.spend(10_000 + bits * (100 + bits // 64))  # choosing the point
