"""Decides a piecewise rational goal, by finding every point at which a sign can change."""

from collections.abc import Callable
from fractions import Fraction

from verify.checker.arithmetic.polynomials import Poly, quotient
from verify.checker.claims.exact import Branches, Root, samples
from verify.checker.language.terms import Goal
from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import Factor, Proof
from verify.search.claims.outcomes import Refuted, Stuck, inside, simplest
from verify.search.claims.roots import irreducible_factors, isolate, narrowed, separated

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
    factors, roots = _all_factors(branches, a, b, visit) if a < b else ((), [])
    if failed:
        raise Stuck(*failed[0], "the two sides are too close to tell apart")

    for root in roots if goal.strict else ():
        if quotient(branches.at(root.low)[0].top, root.factor) is not None:
            if len(root.factor) == 2:
                probe(Fraction(-root.factor[0], root.factor[1]))
            elif own:
                raise _irrational_witness(root, factors)
            raise Stuck(root.low, root.high, "the two sides may meet")
    return Proof("exact", factors=factors)


def _irrational_witness(root: Root, factors: tuple[Factor, ...]) -> Refuted:
    """The root in a bracket that is narrow enough to read, also among the factors' own."""
    wide = root
    while root.high - root.low > Fraction(1, 10**6):
        root = narrowed(root)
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
) -> tuple[tuple[Factor, ...], list[Root]]:
    """New roots make new cells, in which a max may take another side, with new polynomials."""
    grids: dict[Poly, tuple[Fraction, ...]] = {}
    roots: list[Root] = []
    seen: set[Poly] = set()
    while True:
        met: list[Poly] = []
        ends = [a, *(end for root in roots for end in root[:2]), b]
        for x, u, v in zip(samples(roots, a, b), ends[::2], ends[1::2], strict=True):
            visit(simplest(u, v), u, v)
            visit(x, u, v)
            ratio, switches = branches.at(x)
            met += [f for f in (*switches, ratio.top) if f not in seen]
        if not met:
            break
        seen.update(met)
        for factor in (part for f in dict.fromkeys(met) for part in irreducible_factors(f)):
            if factor not in grids:
                grids[factor], found = isolate(factor, a, b)
                roots += found
        roots = separated(roots)
    factors = tuple(
        Factor(f, grid, tuple(root[:2] for root in roots if root.factor == f))
        for f, grid in grids.items()
    )
    return factors, roots
