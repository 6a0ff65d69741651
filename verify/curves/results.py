"""What `verify.curve` returns. Neither result says anything past its last n."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from verify.curves.regions import ParameterInterval


@dataclass(frozen=True)
class Curve:
    """`errors[n - 1]` is the expected error on n points.

    `rises` holds each n with error(n + 1) > error(n).

    >>> from verify import curve
    >>> result = curve("majority", [(0, 0, "1/4"), (0, 1, "3/4")], 3)
    >>> result.errors[3 - 1], result.rises
    (Fraction(21, 64), ())
    """

    rule: str
    errors: tuple[Fraction, ...] = field(repr=False)
    rises: tuple[int, ...]

    def __bool__(self) -> NoReturn:
        raise TypeError("a curve has no truth value: read .errors or .rises")


@dataclass(frozen=True)
class ParametricCurve:
    """`errors[n - 1]` is the expected error on n points, as coefficients, lowest first.

    `domain` is the set of parameters that give a law. `regions[n]` is the part of it on which
    error(n + 1) > error(n), for each n in `rises`. At every other n that part is empty.

    >>> from verify import curve
    >>> result = curve("1nn", [(0, 0, "1-p"), (1, 0, "3*p/4"), (1, 1, "p/4")], 5)
    >>> result.rises
    (1, 3, 4)
    >>> print(*result.regions[4])
    (0, ~0.414213562373)
    """

    rule: str
    errors: tuple[tuple[Fraction, ...], ...] = field(repr=False)
    rises: tuple[int, ...]
    domain: tuple[ParameterInterval, ...] = field(repr=False)
    regions: Mapping[int, tuple[ParameterInterval, ...]] = field(repr=False, hash=False)

    def __bool__(self) -> NoReturn:
        raise TypeError("a curve has no truth value: read .errors, .rises or .regions")
