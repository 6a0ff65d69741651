"""The exact learning curve of a built-in rule or of a learner in Python (docs/guide/curves.md)."""

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from flint import fmpq_poly

from verify.curves import RULES, closed_forms
from verify.curves.budget import MAX_N, root_allowance
from verify.curves.erm import erm_errors
from verify.curves.learners import LOSSES, Learner, Loss, learner_errors
from verify.curves.regions import Domain
from verify.curves.results import Curve, ParametricCurve
from verify.exact.rationals import to_fraction
from verify.formats.documents import StrPath
from verify.formats.errors import InputError
from verify.formats.numbers import RationalLike, integer
from verify.laws.families import read_family
from verify.laws.hypotheses import Hypotheses, expect_hypotheses
from verify.laws.law import Law
from verify.laws.weights import Value, Weighted, to_polynomial, weighted
from verify.pac_bounds.selection import read_tolerance

if TYPE_CHECKING:
    from verify.schedules import Schedule


def curve(
    rule: str | Learner,
    law: Law | StrPath | Iterable[Iterable[object]],
    max_n: int | str,
    *,
    loss: str | Loss | None = None,
    hypotheses: Hypotheses | None = None,
    tolerance: RationalLike | None = None,
    schedule: "Schedule | None" = None,
) -> Curve | ParametricCurve:
    """The exact expected error on n = 1, ..., max_n points, and each n at which it rises.

    `rule` is "majority", "histogram", "1nn", "erm" (with `hypotheses` and `tolerance`),
    "circle-repaired" or "circle-printed" (with `schedule`). Or it is a learner, which takes a tuple
    of (x, y, count) and returns a rational or a function of x, scored by `loss(prediction, y)`.

    `law` is a Law, its rows or its file. If a probability is a polynomial in a parameter, the
    result is a ParametricCurve. Too large a request is refused: at once, or when isolating the
    roots of its polynomials reaches a limit.

    >>> result = curve("majority", [(0, 0, "1/4"), (0, 1, "3/4")], 3)
    >>> [str(error) for error in result.errors], result.rises
    (['3/8', '3/8', '21/64'], ())
    >>> result = curve("1nn", [(0, 0, "p/2"), (0, 1, "p/2"), (1, 1, "1-p")], 2)
    >>> print(*result.domain)
    [0, 1]
    """
    if not callable(rule) and not (isinstance(rule, str) and rule in RULES):
        raise InputError(
            f"the rule must be a function or one of {', '.join(RULES)}, not {reprlib.repr(rule)}"
        )
    name = rule if isinstance(rule, str) else str(getattr(rule, "__name__", "learner"))
    given = {"loss": loss, "hypotheses": hypotheses, "tolerance": tolerance, "schedule": schedule}
    for option, value in given.items():
        if value is not None and option not in (RULES[rule] if isinstance(rule, str) else ["loss"]):
            raise InputError(f"{name} takes no {option}")
    if not 1 <= (M := integer(max_n, "the largest n")) <= MAX_N:
        raise InputError(f"the largest n must be from 1 to {MAX_N}")
    rows = read_family(law)
    weights = weighted(rows)
    if not weights.degree:
        errors = _errors(rule, weights, M, **given)
        rises = (n for n, (old, new) in enumerate(pairwise(errors), start=1) if new > old)
        return Curve(name, tuple(map(to_fraction, errors)), tuple(rises))

    with _within_limits("the law is too large"):
        domain = Domain([to_polynomial(chance) for _, _, chance in rows])
    if not domain.intervals:
        raise InputError("at every value of the parameter, some probability is negative")
    errors = [fmpq_poly(error) for error in _errors(rule, weights, M, **given)]
    regions = {}
    for n, (old, new) in enumerate(pairwise(errors), start=1):
        domain.budget.limit = root_allowance(weights.degree, n)
        with _within_limits(f"n up to {M} is too large", f"; n up to {n} would fit"):
            if region := domain.where_positive(new - old):
                regions[n] = region
    coefficients = tuple(tuple(map(to_fraction, error.coeffs())) for error in errors)
    return ParametricCurve(
        name, coefficients, tuple(regions), domain.intervals, MappingProxyType(regions)
    )


@contextmanager
def _within_limits(refusal: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OverflowError as error:
        raise InputError(f"{refusal}: {error}{advice}") from None


def _errors(rule: str | Learner, law: Weighted, max_n: int, **given: Any) -> list[Value]:
    if callable(rule):
        loss = "zero-one" if given["loss"] is None else given["loss"]
        if not callable(loss := LOSSES.get(loss) if isinstance(loss, str) else loss):
            raise InputError(f"the loss must be a function or one of {', '.join(LOSSES)}")
        return learner_errors(law, max_n, rule, loss)
    if rule == "erm":
        if given["hypotheses"] is None:
            raise InputError("erm needs a list of hypotheses")
        eta = read_tolerance(0 if given["tolerance"] is None else given["tolerance"])
        return erm_errors(law, max_n, expect_hypotheses(given["hypotheses"]), eta)
    if rule.startswith("circle"):
        from verify.curves.circle_curve import circle_curve

        return circle_curve(law, max_n, given["schedule"], rule == "circle-repaired")
    closed = {
        "majority": closed_forms.majority,
        "histogram": closed_forms.histogram,
        "1nn": closed_forms.nearest_neighbour,
    }
    return closed[rule](law, max_n)
