"""Short rationals in an interval, and the way between Python's rationals and FLINT's."""

from fractions import Fraction

from flint import fmpq


def to_fmpq(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The rational of least denominator in [low, high], from their continued fractions.

    >>> simplest(Fraction("3.14"), Fraction("3.15"))
    Fraction(22, 7)
    """
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest(-high, -low)
    (p, q), (r, s) = low.as_integer_ratio(), high.as_integer_ratio()
    a, b, c, d = 1, 0, 0, 1
    while (whole := -(-p // q)) * s > r:
        whole -= 1
        a, b, c, d = a * whole + b, a, c * whole + d, c
        p, q, r, s = s, r - whole * s, q, p - whole * q
    return Fraction(a * whole + b, c * whole + d)


def inside(u: Fraction, v: Fraction) -> Fraction:
    """A simple point in the middle half of [u,v]. Touching zeros tend to be simple."""
    quarter = (v - u) / 4
    return simplest(u + quarter, v - quarter)
