"""Estimates of work, in rough nanoseconds. They depend on the request alone, never on a clock."""

from bisect import bisect_right
from collections.abc import Callable
from decimal import Decimal
from math import comb, isqrt

from verify.exact.work import MAX_WORK as MAX_ROOT_WORK
from verify.formats.errors import InputError
from verify.laws.weights import MAX_DEGREE, Weighted

MAX_N = 10_000
MAX_WORK = 120 * 10**9
MAX_ANSWER_BITS = 2**28


def addition(law: Weighted, n: int) -> int:
    """The cost of adding the weights of two samples of n points."""
    return 150 + law.size(n) // 40 + 20 * n * law.degree


def extension(law: Weighted, n: int) -> int:
    """The cost of multiplying such a weight by that of one point."""
    return addition(law, n) * (law.degree + 1) * (1 + law.bits // 100)


def multiplication(law: Weighted, n: int) -> int:
    words = law.size(n) // 64
    return addition(law, n) + 3 * words * isqrt(words)


def root_allowance(degree: int, n: int) -> int:
    """The work allowed for the roots of the law and of its first n differences of errors.

    It grows with n, since a long curve has many roots to find however plain its law is.
    """
    return min(MAX_WORK, MAX_ROOT_WORK + 20_000 * degree * n**3)


def multisets(atoms: int, max_n: int) -> int:
    """The number of samples of 1 to max_n points, order aside."""
    return comb(max_n + atoms, atoms) - 1


def require_affordable(
    law: Weighted, max_n: int, work: Callable[[int], int], atoms: int | None = None
) -> None:
    """Refuse a request that is too large. `atoms` is given if the rule sums over counts."""

    def excess(n: int) -> str | None:
        if (degree := law.degree * (n + 1)) > MAX_DEGREE:
            return f"the error has degree up to {degree}, and the limit is {MAX_DEGREE}"
        if (bits := n * law.size(n + 1) // 2) > MAX_ANSWER_BITS:
            return (
                f"the errors take about {Decimal(bits * 3 // 10):.1e} digits, and the limit is "
                f"{Decimal(MAX_ANSWER_BITS * 3 // 10):.1e}"
            )
        # Each error is reduced to lowest terms, or has its roots isolated.
        finish = 200 * multiplication(law, n) if law.degree else law.size(n) ** 2 // 1000
        if (cost := work(n) + n * finish) > MAX_WORK:
            return f"it is about {Decimal(cost) / MAX_WORK:.3g} times the limit of work"
        return None

    if reason := excess(max_n):
        fits = bisect_right(range(1, max_n), False, key=lambda n: excess(n) is not None)
        advice = f"n up to {fits} would fit" if fits else "even n = 1 needs a smaller law"
        count = f" ({Decimal(multisets(atoms, max_n)):.1e} multisets)" if atoms else ""
        raise InputError(
            f"n up to {max_n} on {len(law.rows)} support points{count} is too large: {reason}; "
            f"{advice}"
        )
