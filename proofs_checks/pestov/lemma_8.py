"""Lemma 8: a one-sided test on N labels may err without raising the error above L(p,n)."""

import verify
from proofs_checks.pestov import closed_form
from proofs_checks.pestov.certified import DEPENDS, replay
from proofs_checks.pestov.sources import paper
from verify.suite import Check, Finding, Verdict

CELLS = ((1, "1/4"), (3, "1/3"), (5, "1/20"), (5, "1"), (7, "3/4"), (9, "1/4"), (21, "2/5"))


def work() -> Finding:
    closed_form.above_e()
    closed_form.below_e()
    return Finding(Verdict.PROVED, replay(8, CELLS, lambda n, t: verify.threshold(n, t, lemma=8)))


CHECK = Check(
    id="lemma-8",
    statement=(
        "Let n be odd, 0 < t <= 1, S = P[Bin(N,p) > tN], and E the concave envelope of L(.,N). "
        "Once the odd N is large enough, S E(p) + (1-S) L(p,N) <= L(p,n) for all p in [0,1/2]. "
        + closed_form.BOUND.format("t")
    ),
    verdict=Verdict.PROVED,
    scope="every odd n and every t in (0,1]",
    method="From just below τ on, the envelope is low enough; before, the test rarely passes.",
    depends=(*DEPENDS, "envelope"),
    title="A one-sided test does not raise the error",
    section=closed_form.SECTION,
    source=paper("Lemma 8", 12),
    proof=closed_form.PROOF,
    work=work,
)
