"""N(n,t) on demand: the search proposes, and the checker decides."""

from verify.checker import check
from verify.checker.thresholds.closed_form import bounds
from verify.formats.cell import Cell, cell_arguments
from verify.formats.certificate import Certificate
from verify.formats.errors import Undecided
from verify.formats.numbers import RationalLike
from verify.search.thresholds.strategy import find_certificate


def threshold(n: int | str, t: RationalLike, lemma: int = 9) -> Certificate:
    """The least odd N0 such that the lemma holds for every odd N >= N0 and every p.

    `t` is a Fraction or a string such as "1/20"; for Lemma 5 it is the paper's ε. The result has
    been replayed by the checker. Its `threshold` is always sufficient, and is N(n,t) itself when
    `exact` is true. Past 300 digits, `lower` and `threshold` are Decimals within 1% of each other.

    >>> threshold(5, "1/20").threshold
    81
    """
    certificate = find_certificate(*cell_arguments(n, t, lemma))
    report = check(certificate)
    if report.checked == 1 and report.rejected == ():
        return certificate
    raise Undecided(f"the search found no proof that replays: {report.rejected[0].reason}")


def closed_form(n: int | str, t: RationalLike, lemma: int = 9) -> Cell:
    """Bounds on N(n,t) from a formula, rounded outward, with no search and no certificate.

    The arguments are those of `threshold`. For n = 2k+1 >= 3 and τ = min(t, k/n), the result's
    `threshold` is max(8k²/τ, 1/(2g²)), where g = L(τ,n)/τ - 1. It is sufficient in all three
    lemmas. Past 300 digits both ends are Decimals.

    >>> closed_form(5, "1/20").threshold
    1151
    """
    n, t, lemma = cell_arguments(n, t, lemma)
    return Cell(lemma, n, t, *bounds(n, t))
