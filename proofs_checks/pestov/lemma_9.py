"""Lemma 9: the same for the two-sided test, which defines the N(n,t) of the learning rule."""

import verify
from proofs_checks.pestov import closed_form
from proofs_checks.pestov.certified import DEPENDS, replay
from proofs_checks.pestov.sources import paper
from verify.suite import Check, Finding, Verdict, require

CELLS = ((1, "1/20"), (3, "1/3"), (5, "1/20"), (9, "1/4"), (21, "2/5"), (101, "1/10"))


def work() -> Finding:
    closed_form.above_e()
    closed_form.below_e()
    closed_form.mirror()
    table = verify.load_table()
    for n, t in CELLS:
        require(
            table.lookup(n, t).threshold == table.certificate(n, t).threshold,
            f"the table's N({n},{t}) is the one in its certificate",
        )
    return Finding(Verdict.PROVED, replay(9, CELLS, table.certificate))


CHECK = Check(
    id="lemma-9",
    statement=(
        "Let n be odd, 0 < t < 1/2, S = P[tN < Bin(N,p) < (1-t)N], and E the concave envelope of "
        "L(.,N). Once the odd N is large enough, S E(p) + (1-S) L(p,N) <= L(p,n) on all of [0,1]. "
        + closed_form.BOUND.format("t")
    ),
    verdict=Verdict.PROVED,
    scope="every odd n and every t in (0,1/2)",
    method="As for Lemma 8 on [0,1/2], and by symmetry on the rest.",
    depends=(*DEPENDS, "envelope"),
    title="A two-sided test does not raise the error",
    section=closed_form.SECTION,
    source=paper("Lemma 9", 13),
    proof=closed_form.PROOF,
    work=work,
)
