"""Eq. 3: the expected error of a majority vote, as a polynomial."""

from collections import Counter
from itertools import product

from sympy import Poly, Symbol

from proofs_checks.pestov.notation import b, expanded, expanded_error, i, k, p, q, summand
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict, require
from verify.suite.symbolic import require_identity

ENUMERATED = range(6)


def enumerated_error(n: int) -> Poly:
    """The chance of a string of n+1 labels whose last differs from the majority of the others."""
    strings = product((0, 1), repeat=n + 1)
    wrong = Counter(sum(s) for s in strings if (2 * sum(s[:n]) > n) != s[n])
    return expanded(sum(count * p**j * q ** (n + 1 - j) for j, count in wrong.items()))


def work() -> Finding:
    d = Symbol("d", integer=True, nonnegative=True)
    require_identity(b(0, 0), 1, "b(0,0) = 1, where b(n,i) = C(n,i) p^i q^(n-i)")
    require_identity(b(k + 1, 0), q * b(k, 0), "b(k+1,0) = q b(k,0)")
    require_identity(b(k + 1, k + 1), p * b(k, k), "b(k+1,k+1) = p b(k,k)")
    n = i + 1 + d
    require_identity(
        b(n + 1, i + 1),
        p * b(n, i) + q * b(n, i + 1),
        "b(n+1,i+1) = p b(n,i) + q b(n,i+1), with n = i+1+d",
    )

    n = 2 * (i + d) + 1  # every k >= i
    require_identity(
        summand(n, i),
        p * b(n, i) + q * b(n, n - i),
        "term i of Eq. 3 is p b(n,i) + q b(n,n-i), with k = i+d",
    )
    require_identity(summand(n, i).subs(p, q), summand(n, i), "term i is the same at 1-p as at p")

    for m in ENUMERATED:
        error = enumerated_error(2 * m + 1)
        formula = expanded(sum(summand(2 * m + 1, j) for j in range(m + 1)))
        require(
            error == formula == expanded_error(m),
            f"L(p,{2 * m + 1}) = Eq. 3 = the sum over all strings of {2 * m + 2} labels",
        )
    return Finding(
        Verdict.PROVED,
        f"each step holds with k a symbol; all label strings agree for k <= {ENUMERATED[-1]}",
    )


CHECK = Check(
    id="eq-3",
    statement=(
        "A majority vote among n = 2k+1 independent labels, each 1 with chance p = 1-q, gets a "
        "fresh label wrong with chance L(p,n), the sum over i = 0..k of "
        "C(n,i) (p^(i+1) q^(n-i) + p^(n-i) q^(i+1)). It is symmetric about p = 1/2."
    ),
    verdict=Verdict.PROVED,
    scope="every k >= 0 and every p in [0,1]",
    method="The binomial law by induction, then term by term; compared with enumerated strings.",
    title="The error L(p,n) of a majority vote",
    section=SECTIONS[3],
    source=paper("Eq. 3", 8),
    proof="docs/proofs/lemmas.md#eq-3",
    work=work,
)
