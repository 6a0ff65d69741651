"""What Lemmas 5, 8 and 9 share: a cell counts once the checker has replayed its certificate."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import verify
from verify.suite import require

Cells = Sequence[tuple[int, str]]

# The checker's bounds rest on these.
DEPENDS = (
    "lemma-2",
    "lemma-4",
    "checker-vote",
    "checker-binomial",
    "checker-beta",
    "checker-student",
)


def replay(
    lemma: int, cells: Cells, source: Callable[[int, Fraction], "verify.Certificate"]
) -> str:
    """Hold the closed form against an accepted certificate of each cell's least threshold."""
    values = []
    for n, text in cells:
        t, name = Fraction(text), f"N({n},{text})"
        certificate = source(n, t)
        require(
            (certificate.lemma, certificate.n, certificate.t) == (lemma, n, t),
            f"the certificate is for {name} in Lemma {lemma}",
        )
        report = verify.check(certificate)
        require(
            report.checked == 1 and len(report.rejected) == 0,
            "; ".join([f"the checker accepts {name}", *map(str, report.rejected)]),
        )
        require(certificate.exact, f"{name} is the least threshold")
        bounds = verify.closed_form(n, t, lemma)
        require(
            bounds.lower <= certificate.threshold <= bounds.threshold,
            f"{bounds.lower} <= {name} = {certificate.threshold} <= {bounds.threshold}",
        )
        values.append(f"{name} = {certificate.threshold}")
    return "the closed form agrees with the replayed " + "; ".join(values)
