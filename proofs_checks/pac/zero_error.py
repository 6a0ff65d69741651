"""The third example: zero training error does not imply zero risk."""

from fractions import Fraction
from typing import Any

from sympy import Rational, Symbol

from proofs_checks.pac.sources import SECTION, example
from verify import Hypotheses, Hypothesis, Law, erm, pac_failure
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity

LAW = Law([("a", 0, "1/2"), ("b", 0, "1/2")])
LIST = Hypotheses(["a", "b"], [(0, 1), (0, 0)], names=["h1", "h0"])
EXAMPLE: tuple[str, int | Fraction] = ("a", 0)
CROSS_CHECKED = 20

k = Symbol("k", integer=True, nonnegative=True)


def probability(m: Any) -> Any:
    """The stated chance that all m examples are (a,0)."""
    return Rational(1, 2) ** m


def risk(h: Hypothesis) -> Fraction:
    return sum((chance for x, y, chance in LAW.rows if h(x) != y), Fraction(0))


def work() -> Finding:
    h1, h0 = LIST
    require(risk(h0) == 0, "R(h0) = 0")
    require(risk(h1) == Fraction(1, 2), "R(h1) = 1/2")
    m = k + 1
    (chance,) = (Rational(p.numerator, p.denominator) for x, y, p in LAW.rows if (x, y) == EXAMPLE)
    require_identity(probability(1), chance, "2^(-1) = P(a,0)")
    require_identity(
        probability(m + 1), probability(m) * chance, "2^(-(m+1)) = 2^(-m) P(a,0), with m = k+1"
    )
    for h in LIST:
        require(h(EXAMPLE[0]) == EXAMPLE[1], f"{h.name}(a) = 0")
    for size in range(1, CROSS_CHECKED + 1):
        require(erm(LIST, [EXAMPLE] * size) is h1, f"ERM((a,0)^{size}) = h1")
        exact = pac_failure(LIST, LAW, "1/4", size)
        require(
            Rational(exact.numerator, exact.denominator) == probability(size),
            f"P[ERM = h1] = 2^(-{size}) at m = {size}",
        )
    return Finding(
        Verdict.PROVED,
        "the chance 2^(-m) holds with m a symbol, neither classifier errs on (a,0), and ERM gives "
        f"that tie to h1; the exact failure probability agrees for m <= {CROSS_CHECKED}",
    )


CHECK = Check(
    id="pac-zero-error",
    statement=(
        "Let (a,0) and (b,0) have probability 1/2 each, let h_0 = 0, and let h_1 be 1 at b alone. "
        "With probability 2^(-m) all m examples are (a,0). Exact ERM on (h_1, h_0) then returns "
        "h_1, with empirical risk 0 and risk 1/2, although h_0 has risk 0."
    ),
    verdict=Verdict.PROVED,
    scope="every m >= 1",
    method=(
        "Induction on m for the probability. The empirical risks do not depend on m, "
        "so one run of ERM settles the tie."
    ),
    title="Zero training error does not imply zero risk",
    section=SECTION,
    source=example("third"),
    proof="docs/proofs/pac.md#zero-training-error",
    work=work,
)
