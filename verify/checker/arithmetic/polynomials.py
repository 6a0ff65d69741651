"""Polynomials over the integers, lowest coefficient first and with no leading zero."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise, zip_longest
from typing import TypeAlias

from verify.checker.budget import spend

Poly: TypeAlias = tuple[int, ...]

# The number of coefficients, times the bits of the largest.
MAX_SIZE = 2**24
# The degree, times the bits of a point.
MAX_POINT_COST = 2**19
# For `is_positive`: the halvings of a piece, the bits kept, and a coefficient not worth keeping.
MAX_HALVINGS, KEPT_BITS, NEGLIGIBLE = 40, 96, 256


def trimmed(coefficients: Iterable[int]) -> Poly:
    result = list(coefficients)
    while result and result[-1] == 0:
        result.pop()
    return tuple(result)


def plus(f: Poly, g: Poly) -> Poly:
    spend(len(f) + len(g), max(_bits(f), _bits(g)))
    return trimmed(a + b for a, b in zip_longest(f, g, fillvalue=0))


def times(f: Poly, g: Poly) -> Poly:
    bits = _bits(f) + _bits(g)
    if (len(f) + len(g) + 100) * bits > MAX_SIZE:
        raise OverflowError(f"a polynomial expands past the limit of {MAX_SIZE} bits")
    result = [0] * (len(f) + len(g))
    short, long = sorted((f, g), key=len)
    spend(16 + len(result) + len(long) * sum(map(bool, short)) // 3, _bits(f), _bits(g))
    for i, a in enumerate(short):
        if a:
            window = slice(i, i + len(long))
            result[window] = [c + a * b for c, b in zip(result[window], long, strict=True)]
    return trimmed(result)


def power(f: Poly, exponent: int) -> Poly:
    result: Poly = (1,)
    for bit in bin(exponent)[2:]:
        result = times(result, result)
        result = times(result, f) if bit == "1" else result
    return result


def quotient(f: Poly, g: Poly) -> Poly | None:
    """f / g, if that is a polynomial over the integers. Neither may be zero."""
    spend(4 + (len(f) + len(g)) // 4)
    rest, result, width = list(f), [], _bits(g)
    # No true quotient is past Mignotte's bound. Giving up can only lead to a rejection.
    most = _bits(f) + 2 * len(f)
    while len(rest) >= len(g):
        c, remainder = divmod(rest[-1], g[-1])
        if remainder or c.bit_length() > most:
            return None
        spend(4 + len(g) // 3, c.bit_length(), width)
        rest[-len(g) :] = [a - c * b for a, b in zip(rest[-len(g) :], g, strict=True)]
        rest.pop()
        result.append(c)
    return None if any(rest) else tuple(reversed(result))


def sign_at(f: Poly, x: Fraction) -> int:
    point = _afford(f, x.numerator, x.denominator)
    spend(8 + len(f), _bits(f) + len(f) * point // 2, point + _bits(f) // 4)
    value, scale = 0, 1
    for c in reversed(f):
        value, scale = value * x.numerator + c * scale, scale * x.denominator
    return (value > 0) - (value < 0)


def most_roots(f: Poly, u: Fraction, v: Fraction) -> int:
    """An upper bound on the number of roots in the open interval (u,v) (Fact C14)."""
    # Read as highest first, that is x -> 1/x; and then x -> 1 + x.
    return sign_changes(_shifted(_moved(f, u, v), 1))


def keeps_sign(f: Poly, u: Fraction, v: Fraction) -> bool:
    """Whether f is seen to have no root in [u,v]. Roots just off the line cost little here."""
    row = _moved(f, u, v)
    sign, drop = 1 if row[0] > 0 else -1, min(row[0].bit_length(), sum(row).bit_length())
    return is_positive([(sign * c << KEPT_BITS) >> drop for c in row])


def is_positive(f: list[int]) -> bool:
    """Whether f is seen to be > 0 on [0,1], by halving it (Fact C15)."""
    pending = [(f, 0)]
    while pending:
        f, halvings = pending.pop()
        while len(f) > 1 and abs(f[-1]) <= NEGLIGIBLE:
            f = [f[0] - NEGLIGIBLE, *f[1:-1]]
        spend(16 + 2 * len(f), _bits(tuple(f)))
        if min(accumulate(f)) > 0:  # By Abel's summation, f is a mean of its partial sums.
            continue
        if f[0] <= 0 or sum(f) <= 0 or halvings == MAX_HALVINGS:
            return False
        spend(len(f) ** 2 // 8, _bits(tuple(f)) + len(f))
        left = [c << (len(f) - i) for i, c in enumerate(f)]
        right = _shifted(left[::-1], 1)[::-1]
        pending += [([c >> len(f) for c in half], halvings + 1) for half in (left, right)]
    return True


def _moved(f: Poly, u: Fraction, v: Fraction) -> list[int]:
    """A positive multiple of f(u + (v - u) x)."""
    start, width, unit = integer_interval(f, u, v)
    point = _bits((start, width, unit))
    spend(32 + len(f) ** 2 // 4, _bits(f) + len(f) * point // 2, point)
    # Highest first: unit^n f(x/unit), then x -> start + x, then x -> width x.
    row = [c * unit**i for i, c in enumerate(reversed(f))]
    return [c * width**i for i, c in enumerate(reversed(_shifted(row, start)))]


def integer_interval(f: Poly, u: Fraction, v: Fraction) -> tuple[int, int, int]:
    """Integers with u = start/unit and v = (start + width)/unit."""
    unit = u.denominator * (v * u.denominator).denominator
    start, width = int(u * unit), int((v - u) * unit)
    _afford(f, start, width, unit)
    return start, width, unit


def sign_changes(coefficients: Iterable[int]) -> int:
    return sum(a != b for a, b in pairwise(c > 0 for c in coefficients if c))


def _shifted(row: list[int], by: int) -> list[int]:
    """The coefficients of f(x + by), both highest first, by repeated synthetic division."""
    for end in range(len(row) if by else 0, 1, -1):
        row[:end] = accumulate(row[:end], None if by == 1 else lambda s, c: s * by + c)
    return row


def _afford(f: Poly, *integers: int) -> int:
    if len(f) * (bits := _bits(integers)) > MAX_POINT_COST:
        raise OverflowError(f"a degree times a point's bits is past the limit of {MAX_POINT_COST}")
    return bits


def _bits(integers: Poly) -> int:
    return max(map(int.bit_length, integers), default=0)
