"""Proofs about hypergeometric terms, for all values of their parameters.

A term is a sympy expression in rationals, pi, real symbols, + - * /, powers, `factorial`,
`binomial` and `gamma`. Each symbol ranges over all that it is declared to be, or over the open
interval that `between` gives it. Every denominator must be seen not to vanish there, and every
factorial to have a nonnegative argument: write k = i + d where i <= k is needed.

Whatever is not proved raises `RequirementFailed`, which does not mean that it is false. A claim is
the expression as sympy holds it, and sympy turns k/k into 1 before it arrives here: to have every
denominator checked, build the term inside `with sympy.evaluate(False)`. Once the work of a check
has given sympy a float, or a value that is not finite, nothing more is proved in that check.

>>> from sympy import Symbol, binomial
>>> k = Symbol("k", integer=True, nonnegative=True)
>>> require_identity(binomial(2 * k + 2, k + 1), 2 * binomial(2 * k + 1, k), "Pascal's rule")
"""

from collections.abc import Callable

import sympy

from verify.formats.errors import InputError
from verify.suite.formulas import Writer
from verify.suite.ledger import fail, record_step
from verify.suite.polynomials import Expr, symbols_in
from verify.suite.signs import Between
from verify.suite.terms import Rewriter, Unsupported
from verify.suite.watch import NOT_FINITE, losses

__all__ = ["derivative", "proved_sum", "require_identity", "require_positive"]


def require_identity(
    left: Expr, right: Expr, claim: str, *, between: Between | None = None
) -> None:
    """Prove that both sides are defined and equal on the whole domain.

    >>> p = sympy.Symbol("p", real=True)
    >>> require_identity((1 - p**2) / (1 - p), 1 + p, "the quotient", between={p: (0, 1)})
    """
    left, right = _term(left), _term(right)
    _equal(left, right, claim, between)
    writer = Writer(left, right)
    if left == right:
        # The prover was given nothing to decide, so this cannot carry a proof by itself.
        formula, general = f"both sides reduce to {writer.text(left)}", False
    else:
        formula = f"{writer.text(left)} = {writer.text(right)}"
        general = len(symbols_in(left, right)) > 0
    record_step(writer.step(claim, formula, between), general=general)


def require_positive(term: Expr, claim: str, *, between: Between | None = None) -> None:
    """Prove that a term is defined and positive on the whole domain, from its coefficients.

    >>> p = sympy.Symbol("p", real=True)
    >>> require_positive(p - p**2, "the variance is positive", between={p: (0, 1)})
    """
    term = _term(term)
    _prove(lambda: Rewriter(between or {}).is_positive(term), claim)
    writer = Writer(term)
    step = writer.step(claim, f"{writer.text(term)} > 0", between)
    record_step(step, general=len(symbols_in(term)) > 0)


def proved_sum(
    summand: Expr,
    partial_sum: Expr,
    index: Expr,
    last: Expr,
    claim: str,
    *,
    between: Between | None = None,
) -> Expr:
    """Return the sum of `summand` over index = 0..last, after proving its partial sums.

    `partial_sum` is the claimed sum of the terms from 0 to `index`, for every index <= last.
    `index` and `last` are two symbols declared with integer=True, nonnegative=True.

    >>> i, k = sympy.symbols("i k", integer=True, nonnegative=True)
    >>> proved_sum(2 * i + 1, (i + 1) ** 2, i, k, "the sum of the odd numbers")
    (k + 1)**2
    """
    gap = sympy.Dummy("d", integer=True, nonnegative=True)
    if index == last or not all(
        isinstance(x, sympy.Symbol) and x.assumptions0 == gap.assumptions0 for x in (index, last)
    ):
        raise InputError("index and last must be two symbols with integer=True, nonnegative=True")
    summand, partial_sum = _term(summand), _term(partial_sum)
    first = {index: sympy.Integer(0)}
    _equal(_at(partial_sum, first), _at(summand, first), f"{claim} (base)", between)
    before = {last: index + 1 + gap}
    after = {**before, index: index + 1}
    _equal(
        _at(partial_sum, after),
        sympy.Add(_at(partial_sum, before), _at(summand, after), evaluate=False),
        f"{claim} (step)",
        between,
    )
    total = partial_sum.xreplace({index: last})
    terms = (summand, index, last, total)
    writer = Writer(*terms)
    formula = "sum({}, {} = 0..{}) = {}".format(*map(writer.text, terms))
    record_step(writer.step(claim, formula, between, bound=index), general=True)
    return total


def _equal(left: Expr, right: Expr, claim: str, between: Between | None) -> None:
    _prove(lambda: Rewriter(between or {}).are_equal(left, right), claim)


def _at(term: Expr, values: dict[Expr, Expr]) -> Expr:
    """Substitute without simplifying: sympy would cancel a denominator that may vanish."""
    with sympy.evaluate(False):
        return term.xreplace(values)


def derivative(term: Expr, x: Expr) -> Expr:
    """The derivative in x. Unlike sympy's `diff`, it writes (x^k)' without dividing by x.

    >>> x = sympy.Symbol("x", real=True)
    >>> derivative(x**3, x)
    3*x**2
    """
    term = _term(term)
    if term.has(sympy.Float, *NOT_FINITE):  # As a constant it would vanish.
        raise InputError(f"{term} holds a float or a value that is not finite")
    if not isinstance(x, sympy.Symbol):
        raise InputError(f"a derivative is taken in a symbol, not in {x}")
    if not term.has(x):
        return sympy.Integer(0)
    if term == x:
        return sympy.Integer(1)
    parts = term.args
    if term.is_Add:
        return sympy.Add(*(derivative(part, x) for part in parts))
    if term.is_Mul:
        return sympy.Add(
            *(sympy.Mul(*parts[:j], derivative(f, x), *parts[j + 1 :]) for j, f in enumerate(parts))
        )
    if term.is_Pow and not term.exp.has(x):
        return sympy.Mul(term.exp, term.base ** (term.exp - 1), derivative(term.base, x))
    raise InputError(f"there is no rule for the derivative of {term} in {x}")


def _term(value: object) -> Expr:
    if isinstance(value, bool) or not isinstance(value, int | sympy.Expr):
        raise InputError(f"a term is a sympy expression or an int, not a {type(value).__name__}")
    return sympy.sympify(value, strict=True)


def _prove(decide: Callable[[], bool], claim: str) -> None:
    if lost := losses():
        fail(f"{claim} (sympy met {' and '.join(lost)} in this check, which can vanish unseen)")
    try:
        # The rules rely on collected sums, even if the caller has turned evaluation off.
        with sympy.evaluate(True):
            proved = decide()
    except Unsupported as reason:
        fail(f"{claim} ({reason})")
    if not proved:
        fail(claim)
