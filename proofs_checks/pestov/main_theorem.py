"""The paper's result, which its abstract states. It has no number."""

from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict

REASON = (
    "the rule as printed is not monotone (section-7). With two changes it is monotone and "
    "universally consistent, by the prose proofs in docs/proofs/repair.md and "
    "docs/proofs/consistency.md. No machine has checked those proofs, so the theorem is not "
    "reported as proved"
)

CHECK = Check(
    id="main-theorem",
    title="A consistent rule whose error never rises",
    section=SECTIONS[1],
    source=paper("Abstract", 1),
    proof="docs/proofs/repair.md#the-main-theorem",
    statement=(
        "On a standard Borel space there is a deterministic, universally consistent learning rule "
        "whose expected error does not rise with the sample size, under any law."
    ),
    verdict=Verdict.NOT_CHECKED,
    scope="none by machine: it is proved in prose, for the repaired rule",
    method="None by machine. The rows that it depends on have their own verdicts.",
    depends=(
        "lemma-2",
        "lemma-9",
        "lemma-15",
        "section-7-corrected",
        "theorem-12",
        "lemma-17",
        "lemma-27",
    ),
    work=lambda: Finding(Verdict.NOT_CHECKED, REASON),
)
