"""Guesses at what a sum has still to gain, which make an induction go through."""

from collections.abc import Iterator
from fractions import Fraction

from verify.checker.language.goals import Goal
from verify.checker.language.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    make,
    replaced,
    substituted,
    subterms,
    variable,
)
from verify.search.claims.algebra import product, written_factors
from verify.search.claims.plans import Tools

MAX_DEGREE = 6


def tails(goal: Goal, n: str, tools: Tools) -> Iterator[Term]:
    """Each comes with the weight that its sum has in the margin."""
    for part in subterms(goal.margin):
        if part.op == "sum" and n in part.args[3].free - part.args[0].free:
            body, k, _, last = part.args
            this, following = (substituted(body, {k.name: x}) for x in (last, last + 1))
            weight = tools.simplest(goal.margin - replaced(goal.margin, {part: part + 1}))
            if (rest := _geometric(body, k.name, tools)) is not None:
                yield weight * substituted(rest, {k.name: last + 1})
            if k.name not in (scale := tools.simplest(body * k**2)).free and body is not 1 / k**2:
                yield weight * scale * (PI**2 / 6 - make("sum", 1 / k**2, k, ONE, last))
            yield weight * following / (1 - following / this)
            for c in (1, 2, Fraction(1, 2), 4):
                yield from (c * weight * last * this, c * weight * this)
            yield 2 * weight * (last + 1) * following


def ratio_and_rest(body: Term, k: str, tools: Tools) -> tuple[Term, Term]:
    """The growth in one step of the factors with k in their exponent; and the other factors."""
    factors = written_factors(body)
    powers = [(g, j) for g, j in factors if g.op in ("pow", "exp") and k in g.args[-1].free]
    r = product((make(g.op, *g.args[:-1], _change(g.args[-1], k, tools)), j) for g, j in powers)
    return tools.simplest(r), product(row for row in factors if row not in powers)


def _change(term: Term, k: str, tools: Tools) -> Term:
    return tools.spread(substituted(term, {k: variable(k) + 1}) - term)


def _geometric(body: Term, k: str, tools: Tools) -> Term | None:
    """The sum from k on of P(k) r^k, for a polynomial P, by summing by parts."""
    (r, P), total = ratio_and_rest(body, k, tools), ZERO
    powers = body / P
    for j in range(0 if k in r.free or r.value == 1 else MAX_DEGREE):
        total, P = total + P * r**j / (1 - r) ** (j + 1), _change(P, k, tools)
        if P is ZERO:
            return tools.simplest(total * powers)
    return None
