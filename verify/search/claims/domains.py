"""Where a constant leaves the domain of one of its functions."""

from collections.abc import Callable
from contextlib import suppress

from flint import fmpq

from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.terms import Term, number, substituted
from verify.search.claims.balls import MAX_TERMS, Balls, in_order, is_known, whole
from verify.search.claims.enclosures import Enclosures
from verify.search.claims.intervals import Number, ball
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

PRECISION = 480


def undefined_part(constant: Term, work: Work, vanishes: Callable[[Term], bool]) -> Term | None:
    """The first subterm with no value. `vanishes` is asked about a term that may be exactly 0."""
    values, balls = Enclosures({}, work), Balls({}, work)

    def fails(need: Need) -> bool:
        with suppress(ArithmeticError):
            x = values.of(need.term)
            if isinstance(x, fmpq) or x > 0 or x < 0 or need.kind not in (">", "!="):
                return _is_against(x, need.kind)
            return vanishes(need.term)
        return False

    with working_precision(PRECISION):
        for part in in_order(constant):
            work.spend(30)
            ways = FUNCTIONS[part.op].domain(*part.args) if part.args else [[]]
            if all(any(map(fails, needs)) for needs in ways):
                return part
            if part.op == "sum" and not is_known(balls.of(part)):
                body, k, *ends = part.args
                first, last = (whole(balls.of(end)) for end in ends)
                if first is None or last is None or last - first > MAX_TERMS:
                    continue
                for i in range(first, last + 1):
                    term = substituted(body, {k.name: number(i)})
                    if (found := undefined_part(term, work, vanishes)) is not None:
                        return found
    return None


def _is_against(x: Number, kind: str) -> bool:
    if kind == "integer":
        return bool(x.q != 1 if isinstance(x, fmpq) else not ball(x).contains_integer())
    return bool({">": x <= 0, ">=": x < 0, "==": x > 0 or x < 0, "!=": x == 0}[kind])
