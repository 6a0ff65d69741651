"""Theorem 12: a condition under which a rule with random partitions is consistent."""

from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict

REASON = (
    "it is a limit over general laws and random partitions. The printed statement omits a "
    "hypothesis that its proof uses: each partition must be independent of the sample that labels "
    "it. Without that, take μ without atoms and η = 1/4, and make one cell of the sample points "
    "labelled 0: the other cell votes 1, and the error tends to 3/4. "
    "docs/proofs/consistency.md proves it with that hypothesis, in prose"
)

CHECK = Check(
    id="theorem-12",
    title="When random partitions are consistent",
    section=SECTIONS[4],
    source=paper("Theorem 12", 15),
    proof="docs/proofs/consistency.md#theorem-12",
    statement=(
        "Let P_k be random partitions and D_k samples. If E(η | P_k) -> η in probability, and the "
        "number of points of D_k in the cell of X tends to infinity in probability, then the "
        "histogram classifier's expected error tends to the Bayes error."
    ),
    verdict=Verdict.NOT_CHECKED,
    scope="none: a limit in probability, which needs P_k to be independent of D_k",
    method="None by machine.",
    depends=("lemma-3",),
    work=lambda: Finding(Verdict.NOT_CHECKED, REASON),
)
