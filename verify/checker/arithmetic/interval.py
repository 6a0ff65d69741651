"""Intervals over mpmath's outward-rounded + - * /, the only part of mpmath that is used."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from mpmath import libmp

from verify.checker.budget import spend

Operand: TypeAlias = "Interval | Fraction | int"

MAX_MAGNITUDE = 8192
_UNITS = {-1: libmp.fnone, 0: libmp.fzero, 1: libmp.fone}


class Interval:
    """Encloses a real number. `x <= y` is true only if it holds for all the enclosed values."""

    __slots__ = ("high", "low", "precision")

    def __init__(self, low: Any, high: Any, precision: int) -> None:
        # mpmath's sum can round the wrong way if an operand has more bits than the result. So
        # end points never exceed `precision` bits, and an operation takes the larger precision.
        self.low, self.high, self.precision = low, high, precision

    @staticmethod
    def of(x: Fraction | int, precision: int) -> "Interval":
        top, bottom = x.as_integer_ratio()
        shift = max(0, precision + 1 + bottom.bit_length() - top.bit_length()) if bottom > 1 else 0
        spend(12, max(precision, top.bit_length()) // 4, bottom.bit_length() // 2)
        floor, rest = divmod(top << shift, bottom)
        return Interval.dyadic((floor, -shift), (floor + (rest > 0), -shift), precision)

    @staticmethod
    def dyadic(low: tuple[int, int], high: tuple[int, int], precision: int) -> "Interval":
        """From end points given as (m, e), meaning m 2^e."""
        return Interval(
            libmp.from_man_exp(*low, precision, libmp.round_floor),
            libmp.from_man_exp(*high, precision, libmp.round_ceiling),
            precision,
        )

    def fixed(self, bits: int) -> tuple[int, int]:
        """Integers that enclose 2^bits times the interval."""
        infinite = self.low == libmp.fninf or self.high == libmp.finf
        if infinite or max(end[2] + end[3] for end in (self.low, self.high)) > MAX_MAGNITUDE:
            raise ArithmeticError("an enclosure is too large to use")
        low, high = libmp.to_fixed(self.low, bits), -libmp.to_fixed(libmp.mpf_neg(self.high), bits)
        return int(low), int(high)

    def _lift(self, x: Operand) -> "Interval":
        if type(x) is int and x in _UNITS:
            return Interval(_UNITS[x], _UNITS[x], self.precision)
        return x if isinstance(x, Interval) else Interval.of(x, self.precision)

    def _apply(self, operation: Callable[..., Any], other: Operand) -> "Interval":
        y = self._lift(other)
        precision = max(self.precision, y.precision)
        spend(16, precision // 4, precision // 3)
        low, high = operation((self.low, self.high), (y.low, y.high), precision)
        return Interval(low, high, precision)

    def __add__(self, other: Operand) -> "Interval":
        return self._apply(libmp.mpi_add, other)

    def __sub__(self, other: Operand) -> "Interval":
        return self._apply(libmp.mpi_sub, other)

    def __mul__(self, other: Operand) -> "Interval":
        return self._apply(libmp.mpi_mul, other)

    def __truediv__(self, other: Operand) -> "Interval":
        divisor = self._lift(other)
        if divisor > 0 or divisor < 0:
            return self._apply(libmp.mpi_div, divisor)
        raise ZeroDivisionError("a divisor cannot be told from zero at this precision")

    def __rsub__(self, other: Fraction | int) -> "Interval":
        return self._lift(other) - self

    __radd__ = __add__
    __rmul__ = __mul__

    def __le__(self, other: Operand) -> bool:
        return bool(libmp.mpf_le(self.high, self._lift(other).low))

    def __lt__(self, other: Operand) -> bool:
        return bool(libmp.mpf_lt(self.high, self._lift(other).low))

    def __ge__(self, other: Operand) -> bool:
        return self._lift(other) <= self

    def __gt__(self, other: Operand) -> bool:
        return self._lift(other) < self

    def __bool__(self) -> NoReturn:
        raise TypeError("an interval has no truth value")
