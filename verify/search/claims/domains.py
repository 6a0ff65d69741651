"""Whether a constant keeps to the domains of its functions."""

from collections.abc import Callable
from contextlib import suppress

from flint import fmpq

from verify.checker.language.functions import FUNCTIONS, Domain, Need
from verify.checker.language.terms import Term, number, substituted
from verify.search.claims.balls import MAX_TERMS, Balls, in_order, is_known, whole
from verify.search.claims.enclosures import Enclosures
from verify.search.claims.intervals import Number, ball
from verify.search.claims.outcomes import Work
from verify.search.precision import working_precision

PRECISION = 480


def is_defined(constant: Term, values: Enclosures) -> bool:
    """A sum's terms are left to its own enclosure, which fails unless they are defined."""
    return all(
        any(all(_is_for(values.of(term), kind) for term, kind in needs) for needs in _ways(part))
        for part in in_order(constant)
    )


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
            if all(any(map(fails, needs)) for needs in _ways(part)):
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


def _ways(term: Term) -> Domain:
    return FUNCTIONS[term.op].domain(*term.args) if term.args else [[]]


def _is_for(x: Number, kind: str) -> bool:
    if kind == "integer":
        return whole(x) is not None
    return bool({">": x > 0, ">=": x >= 0, "==": x == 0, "!=": x > 0 or x < 0}[kind])


def _is_against(x: Number, kind: str) -> bool:
    if kind == "integer":
        return bool(x.q != 1 if isinstance(x, fmpq) else not ball(x).contains_integer())
    return bool({">": x <= 0, ">=": x < 0, "==": x > 0 or x < 0, "!=": x == 0}[kind])
