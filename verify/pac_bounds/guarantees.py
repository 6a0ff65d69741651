"""How many examples finite-list ERM needs: under every law, and under a given one."""

import re
import reprlib
from collections import deque
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NoReturn

from verify.formats.errors import InputError, Undecided
from verify.formats.notation import short_repr
from verify.formats.numbers import MAX_DIGITS, MAX_LEVEL_DIGITS, RationalLike, integer, rational
from verify.laws.hypotheses import Hypotheses, expect_hypotheses
from verify.laws.law import Law
from verify.pac_bounds import bounds
from verify.pac_bounds.bounds import WRITTEN_OUT, Power
from verify.pac_bounds.problem import Problem, horizon, reduce
from verify.pac_bounds.selection import read_tolerance
from verify.pac_bounds.walk import failures, reach


@dataclass(frozen=True, kw_only=True)
class PacSizes:
    """Sizes from which ERM's excess risk is above ε with chance at most δ.

    `textbook` and `sharp` serve every law (every realizable one, if `realizable`) and every list
    of q classifiers. The text has no size for a realizable law with a tolerance.

    The rest is about a given law. `sufficient` serves it by a tail bound, and `least` is the least
    size that serves it together with all larger ones, or None if the exact sums are too long.
    `failures` has pairs (m, exact chance), for m among least - 1, least, sharp and textbook.
    """

    q: str
    epsilon: Fraction
    delta: Fraction
    tolerance: Fraction
    realizable: bool
    textbook: int | None
    sharp: int
    sufficient: int | None = None
    least: int | None = None
    failures: tuple[tuple[int, Fraction], ...] = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("sample sizes have no truth value: read .textbook or .sharp")

    def __repr__(self) -> str:
        # Python refuses to print the longest of the exact chances.
        names = ("textbook", "sharp", "least")
        sizes = ", ".join(f"{name}={short_repr(getattr(self, name))}" for name in names)
        return f"<PacSizes q={self.q}, epsilon={self.epsilon}, delta={self.delta}: {sizes}>"


def pac(
    hypotheses: int | str | Hypotheses,
    epsilon: RationalLike,
    delta: RationalLike,
    *,
    realizable: bool = False,
    tolerance: RationalLike = 0,
    law: Law | None = None,
) -> PacSizes:
    """Sample sizes for a list, or for a number of distinct classifiers such as 8 or "2^1000000".

    >>> sizes = pac("2^10", "1/10", "1/20", realizable=True)
    >>> sizes.textbook, sizes.sharp
    (100, 95)
    """
    epsilon, eta = _levels(epsilon, tolerance)
    delta = _level(delta, "delta", MAX_DIGITS)
    if not isinstance(realizable, bool):
        raise InputError("realizable must be True or False")
    q = _count(len(hypotheses.distinct()) if isinstance(hypotheses, Hypotheses) else hypotheses)
    problem = None
    if law is not None:
        problem = reduce(expect_hypotheses(hypotheses), law, epsilon, eta)
        if realizable and problem.least_risk > 0:
            raise InputError(
                f"the law is not realizable by the list: the least risk is {problem.least_risk}"
            )
    written = q
    if q.exponent * (q.base.bit_length() - 1) <= WRITTEN_OUT:
        written = Power(q.base**q.exponent, 1)
    sizes = PacSizes(
        q=str(q.base) if q.exponent == 1 else f"{q.base}^{q.exponent}",
        epsilon=epsilon,
        delta=delta,
        tolerance=eta,
        realizable=realizable,
        textbook=bounds.textbook(written, epsilon, delta, eta, realizable),
        sharp=bounds.sharp(written, epsilon, delta, eta, realizable),
    )
    return sizes if problem is None else _under_the_law(sizes, problem)


def pac_failure(
    hypotheses: Hypotheses,
    law: Law,
    epsilon: RationalLike,
    m: int | str,
    *,
    tolerance: RationalLike = 0,
) -> Fraction:
    """The exact chance that ERM's excess risk is above ε, on m examples from the law.

    Raises `Undecided`, before any long work, if m is past the limit for this list and law.

    >>> law = Law([("a", 0, "1/2"), ("b", 0, "1/2")])
    >>> pac_failure(Hypotheses(["a", "b"], [(0, 1), (0, 0)]), law, "1/4", 10)
    Fraction(1, 1024)
    """
    problem = reduce(expect_hypotheses(hypotheses), law, *_levels(epsilon, tolerance))
    if (m := integer(m, "m")) < 1:
        raise InputError("m, the sample size, must be at least 1")
    if not any(problem.bad):
        return Fraction(0)
    if m > (limit := reach(problem)):
        raise Undecided(f"m is too large: for this list and law, exact sums reach m = {limit}")
    return Fraction(deque(failures(problem, m), maxlen=1)[0], problem.total**m)


def _under_the_law(sizes: PacSizes, problem: Problem) -> PacSizes:
    general = {m for m in (sizes.sharp, sizes.textbook) if m is not None}
    if not any(problem.bad):
        zeros = tuple((m, Fraction(0)) for m in sorted({1, *general}))
        return replace(sizes, sufficient=1, least=1, failures=zeros)
    delta, limit = sizes.delta, reach(problem)
    sufficient = horizon(problem, delta, sizes.sharp)
    last = max((m for m in (sufficient, *general) if m <= limit), default=0)
    least, power = 1, 1
    kept: dict[int, int] = {}
    edge: dict[int, int] = {}  # the last size that misses δ, and the next
    for m, mass in enumerate(failures(problem, last), start=1):
        power *= problem.total
        if m in general:
            kept[m] = mass
        if mass * delta.denominator <= delta.numerator * power:
            edge |= {m: mass} if m == least else {}
        else:
            least, edge = m + 1, {m: mass}
    chances = [(m, Fraction(mass, problem.total**m)) for m, mass in sorted((kept | edge).items())]
    return replace(
        sizes,
        sufficient=sufficient,
        least=least if last >= sufficient else None,
        failures=tuple(chances),
    )


def _levels(epsilon: object, tolerance: object) -> tuple[Fraction, Fraction]:
    level, eta = _level(epsilon, "epsilon", MAX_LEVEL_DIGITS), read_tolerance(tolerance)
    if eta >= level:
        raise InputError("the tolerance must be less than epsilon")
    return level, _level(eta, "the tolerance", MAX_LEVEL_DIGITS) if eta else eta


def _level(value: object, name: str, digits: int) -> Fraction:
    if not 0 < (level := rational(value, name)) < 1:
        raise InputError(f"{name} is out of range: it needs 0 < {name} < 1")
    if level.denominator > 10**digits:
        raise InputError(f"the denominator of {name} is limited to 10^{digits}")
    return level


def _count(value: object) -> Power:
    name = "the number of hypotheses"
    parts = re.split(r"\^|\*\*", value) if isinstance(value, str) else [value]
    if len(parts) > 2:
        raise InputError(f"{name} must be like 1024 or 2^10, not {reprlib.repr(value)}")
    base = integer(parts[0], name)
    exponent = integer(parts[1], f"the exponent in {name}") if parts[1:] else 1
    if base < 1:
        raise InputError(f"{name} must be at least 1")
    if not 0 <= exponent <= 10**MAX_LEVEL_DIGITS:
        raise InputError(f"the exponent in {name} must be from 0 to 10^{MAX_LEVEL_DIGITS}")
    if base.bit_length() <= WRITTEN_OUT:
        return Power(base, exponent)
    if base.bit_count() == 1:
        return Power(2, exponent * (base.bit_length() - 1))
    raise InputError(f"{name} has more than {WRITTEN_OUT} bits: write it as a power, like 3^10000")
