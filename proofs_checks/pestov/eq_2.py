"""Eq. 2: splitting a cell can raise the error, though not with the two equal cells of the paper."""

from fractions import Fraction

from sympy import Rational, symbols

from proofs_checks.pestov import objects
from proofs_checks.pestov.checker_vote import error_from_vote, require_error_from_vote
from proofs_checks.pestov.notation import Expr, b, expanded, k, p, written
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require
from verify.suite.symbolic import require_identity, require_positive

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


def small_enough(N: Expr) -> Expr:
    return Rational(1, 4) ** N / 2


def prove() -> Finding:
    N, quarter = 2 * k + 1, Rational(1, 4)
    above = p * (1 + 3 * p)
    require_positive(above - objects.L(p, 3), "L(p,3) < p(1+3p)", between={p: (0, quarter)})
    require_identity(b(N, N, quarter), 2 * small_enough(N), "P[Bin(N,1/4) = N] = 4^(-N)")
    require_error_from_vote(range(3))
    T, slack = symbols("T slack", nonnegative=True)
    split = 4 * p * error_from_vote(T).subs(p, quarter).subs(T, 2 * p + slack)
    require_positive(
        split - above,
        "4p L(1/4,N) > p(1+3p) if P[the vote is 1] = 2p + slack",
        between={p: (0, quarter)},
    )

    p0, n, N = EXAMPLE
    before, after = objects.L(p0, n), 4 * p0 * objects.L("1/4", N)
    require(before < after, f"L({p0},{n}) < {4 * p0} L(1/4,{N})")
    return Finding(
        Verdict.PROVED,
        f"the bounds hold with N a symbol; for example, L({p0},{n}) = {before} < {after} = "
        f"{4 * p0} L(1/4,{N})",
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
        statement=(
            "For odd n >= 3, odd N and 0 < p0 <= 4^(-N)/2, L(p0,n) < 4 p0 L(1/4,N). So the error "
            "rises on splitting into a cell of mass 4 p0 where P[Y=1] = 1/4 and a cell where it "
            "is 0, although each then votes on N labels."
        ),
        verdict=Verdict.PROVED,
        scope="every odd n >= 3 and every odd N",
        method="L(p0,n) <= L(p0,3) < p0 (1 + 3 p0), while 4 L(1/4,N) >= 1 + 2 * 4^(-N).",
        depends=("lemma-2", "checker-vote"),
        corrects="eq-2",
        work=prove,
    ),
)
