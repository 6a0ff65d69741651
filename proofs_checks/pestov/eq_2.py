"""Eq. 2: splitting a cell can raise the error, though not with the two equal cells of the paper."""

from fractions import Fraction

from sympy import Rational

from proofs_checks.pestov import objects
from proofs_checks.pestov.checker_vote import require_error_from_vote
from proofs_checks.pestov.notation import expanded, p, written
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

WITNESS = (3, 5)
EXAMPLE = (Fraction(1, 100), 3, 5)


def refute() -> Finding:
    n, N = WITNESS
    half = Rational(1, 2)
    excess = expanded(objects.L(p, n) - objects.L(2 * p, N) / 2)
    require(n < N, f"N = {N} > n = {n}")
    difference = f"L(p,{n}) - L(2p,{N})/2"
    # The count is by Sturm's theorem, of the distinct roots in the closed interval.
    require(
        bool(excess.eval(0) == 0 and excess.count_roots(0, half) == 1),
        f"on [0,1/2], {difference} = 0 only at p = 0",
    )
    require(bool(excess.eval(half) > 0), f"{difference} > 0 at p = 1/2")
    return Finding(
        Verdict.REFUTED,
        f"{difference} = {written(excess)}, which is positive on (0,1/2]",
    )


def compare() -> Finding:
    """The claim's L is the checker's. Require that the suite's own L agrees."""
    require_error_from_vote(range(3))
    p0, n, N = EXAMPLE
    before, after = objects.L(p0, n), 4 * p0 * objects.L("1/4", N)
    require(before < after, f"L({p0},{n}) < {4 * p0} L(1/4,{N})")
    return Finding(
        Verdict.INSTANCES, f"for example, L({p0},{n}) = {before} < {after} = {4 * p0} L(1/4,{N})"
    )


CHECKS = (
    Check(
        id="eq-2",
        title="Two equal cells raise the error",
        section=SECTIONS[1],
        source=paper("Eq. 2", 2),
        impact=Impact.CORNER_CASE,
        statement="Given N > n, some small p0 > 0 has L(p0,n) < L(2 p0,N)/2.",
        verdict=Verdict.REFUTED,
        scope=f"(n,N) = ({WITNESS[0]},{WITNESS[1]}), where it holds for no p0 in (0,1/2]",
        method="An exact count of the real roots of the difference, and its sign at 1/2.",
        work=refute,
    ),
    Check(
        id="eq-2-corrected",
        title="Two unequal cells raise the error",
        section=SECTIONS[1],
        source=paper("Eq. 2", 2),
        proof="docs/proofs/corrections.md#eq-2",
        claim=(
            "L(p,n) <= L(p,3) < p*(1 + 3*p) <= p*(1 + 2*4^(-N)) <= 4*p*L(1/4,N) "
            "for odd n in 3..inf, odd N in 1..inf, p in (0, 4^(-N)/2]"
        ),
        scope=(
            "every odd n >= 3 and every odd N. The last term is the error after a split into a "
            "cell of mass 4p where P[Y=1] = 1/4 and a cell where it is 0, each with N labels"
        ),
        corrects="eq-2",
        work=compare,
    ),
)
