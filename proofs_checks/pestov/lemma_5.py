"""Lemma 5: away from 0 and 1, the envelope for a large N lies below L(p,n)."""

import verify
from proofs_checks.pestov import closed_form
from proofs_checks.pestov.certified import DEPENDS, replay
from proofs_checks.pestov.sources import paper
from verify.suite import Check, Finding, Verdict

CELLS = ((1, "1/10"), (3, "1/4"), (5, "1/20"), (9, "1/10"), (21, "1/3"))


def work() -> Finding:
    closed_form.above_e()
    return Finding(Verdict.PROVED, replay(5, CELLS, lambda n, t: verify.threshold(n, t, lemma=5)))


CHECK = Check(
    id="lemma-5",
    statement=(
        "For odd n and ε > 0, once the odd N is large enough, the concave envelope of L(.,N) is at "
        "most L(p,n) for all p in [ε, 1-ε]. " + closed_form.BOUND.format("ε")
    ),
    verdict=Verdict.PROVED,
    scope="every odd n and every ε > 0",
    method="The envelope's slope at 0 is 1 + O(1/√N), which falls below L(τ,n)/τ.",
    depends=(*DEPENDS, "envelope"),
    title="A large vote's envelope lies below L(p,n)",
    section=closed_form.SECTION,
    source=paper("Lemma 5", 10),
    proof=closed_form.PROOF,
    work=work,
)
