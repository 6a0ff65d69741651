"""Decides a piecewise rational goal, by finding every point at which a sign can change."""

from collections.abc import Callable
from fractions import Fraction
from itertools import chain

from flint import fmpz_poly

from verify.checker.arithmetic.polynomials import Poly, quotient
from verify.checker.claims import exact
from verify.checker.claims.exact import Branches
from verify.checker.language.terms import Goal
from verify.exact.rationals import inside, simplest
from verify.exact.roots import Root, irreducible_factors, isolate, narrowed, separated
from verify.exact.work import Budget
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import Factor, Proof
from verify.search.claims.outcomes import Refuted, Stuck

# A polynomial of degree 400 with as many roots just off the real line takes over a third of this.
MAX_ROOT_WORK = 10**11

# Raises Refuted if the user's own goal fails at the point. The goal at hand may be a stronger one.
Probe = Callable[[Fraction], object]


def decide_exactly(goal: Goal, a: Fraction, b: Fraction, probe: Probe, own: bool) -> Proof:
    """`own` says that the goal is equivalent to the user's."""
    branches, least = Branches(goal.margin), 1 if goal.strict else 0
    failed: list[tuple[Fraction, Fraction]] = []

    def visit(x: Fraction, u: Fraction, v: Fraction) -> None:
        if branches.at(x)[0].sign_at(x) < least:
            probe(x)
            failed.append((u, v))

    for x in (a, b, inside(a, b)):
        visit(x, x, x)
    budget = Budget(MAX_ROOT_WORK)
    factors, roots = _all_factors(branches, a, b, visit, budget) if a < b else ((), [])
    if failed:
        raise Stuck(*failed[0], "the two sides are too close to tell apart")

    for root in roots if goal.strict else ():
        if quotient(branches.at(root.low)[0].top, root.factor) is not None:
            if len(root.factor) == 2:
                probe(Fraction(-root.factor[0], root.factor[1]))
            elif own:
                raise _irrational_witness(root, factors, budget)
            raise Stuck(root.low, root.high, "the two sides may meet")
    return Proof("exact", factors=factors)


def _irrational_witness(root: Root, factors: tuple[Factor, ...], budget: Budget) -> Refuted:
    """The root in a bracket that is narrow enough to read, also among the factors' own."""
    wide = root
    while root.high - root.low > Fraction(1, 10**6):
        root = narrowed(root, budget)
    updated = tuple(
        f._replace(roots=tuple(root[:2] if ends == wide[:2] else ends for ends in f.roots))
        for f in factors
    )
    return Refuted(AlgebraicNumber(root.factor, root.low, root.high), updated)


def _all_factors(
    branches: Branches,
    a: Fraction,
    b: Fraction,
    visit: Callable[[Fraction, Fraction, Fraction], None],
    budget: Budget,
) -> tuple[tuple[Factor, ...], list[Root]]:
    """New roots make new cells, in which a max may take another side, with new polynomials."""
    grids: dict[Poly, tuple[Fraction, ...]] = {}
    roots: list[Root] = []
    seen: set[Poly] = set()
    while True:
        met: list[Poly] = []
        ends = [a, *(end for root in roots for end in root[:2]), b]
        samples = exact.samples([exact.Root(*root) for root in roots], a, b)
        for x, u, v in zip(samples, ends[::2], ends[1::2], strict=True):
            visit(simplest(u, v), u, v)
            visit(x, u, v)
            ratio, switches = branches.at(x)
            met += [f for f in (*switches, ratio.top) if f not in seen]
        if not met:
            break
        seen.update(met)
        parts = (irreducible_factors(fmpz_poly(list(f)), budget) for f in dict.fromkeys(met))
        for factor in chain.from_iterable(parts):
            if factor not in grids:
                grids[factor], found = isolate(factor, a, b, budget)
                roots += found
        roots = separated(roots, budget)
    factors = tuple(
        Factor(f, grid, tuple(root[:2] for root in roots if root.factor == f))
        for f, grid in grids.items()
    )
    return factors, roots
