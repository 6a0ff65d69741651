"""Lemma 11 is not saved by taking N large: one law refutes it at every N."""

from fractions import Fraction

from sympy import Rational, Symbol

from proofs_checks.pestov import objects
from proofs_checks.pestov.lemma_11 import printed_error, require_left_side
from proofs_checks.pestov.notation import Expr, k
from proofs_checks.pestov.samples import vote_error
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, rely_on_prose, require
from verify.suite.symbolic import require_identity, require_positive

ABOVE, BELOW = Fraction(21, 32), Fraction(3, 8)
# (n, ε, N), at which the bounds are also compared with a sum over all samples.
EXAMPLES = ((1, "1/4", 1), (3, "1/4", 5), (3, "49/100", 8), (5, "1/20", 81))


def light_mass(epsilon: Expr) -> Expr:
    return epsilon / 8


def work() -> Finding:
    rely_on_prose()
    e, N = Symbol("epsilon", real=True), k + 1
    domain, p, markov = {e: (0, Rational(1, 2))}, 2 * light_mass(e), Rational(1, 4)
    require_positive(2 * N - Rational(3, 2) * N, "2N ones are a majority of 3N labels")
    require_positive(
        2 * (N + 1) - 1 - (3 * (N + 1) - 1) / 2, "for N >= 2, 2N - 1 ones are a majority of 3N - 1"
    )
    require_identity(
        N * p / objects.window(e, N)[0], markov, "Markov's bound on P[Q = P]", between=domain
    )
    require_positive(
        objects.mixture(markov, 0, 1 - p) - Rational(ABOVE),
        f"(1 - 1/4)(1 - p) > {ABOVE}",
        between=domain,
    )
    require_positive(Rational(BELOW) - 3 * p, f"3p < {BELOW}", between=domain)
    require_left_side()
    for n, text, size in EXAMPLES:
        d = light_mass(Fraction(text))
        law = ((d.denominator - 2 * d.numerator, 0), (0, d.numerator), (0, d.numerator))
        require(
            printed_error(law, Fraction(text), size, 3 * size) > ABOVE
            and vote_error(law, n) < BELOW,
            f"E[error | filled] > {ABOVE} and L(p,{n}) < {BELOW} for ε = {text} and N = {size}",
        )
    return Finding(
        Verdict.PROVED,
        f"the bounds hold with ε and N symbols, and exact sums agree in {len(EXAMPLES)} examples",
    )


CHECK = Check(
    id="lemma-11-every-n",
    title="Lemma 11 fails however large N is",
    section=SECTIONS[4],
    source=paper("Lemma 11", 15),
    proof="docs/proofs/repair.md#lemma-11-fails-for-every-n",
    statement=(
        "In Lemma 11, let P have three cells of masses (1-ε/4, ε/8, ε/8) with η = (0, 1, 1), and "
        f"let τ have 3N points. Then the lemma's left side is above {ABOVE}, and its right side is "
        f"below {BELOW}. So its inequality fails."
    ),
    verdict=Verdict.PROVED,
    scope="every ε in (0,1/2), every n >= 1 and every N >= 1",
    method=(
        "Filled cells make the whole domain vote 1. Markov's inequality bounds the chance of a "
        "split by 1/4, and L(p,n) by 3p, where p = ε/4."
    ),
    work=work,
)
