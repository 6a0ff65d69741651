"""Lemma 1: a consistent rule may delay its updates."""

from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict

REASON = (
    "it is about convergence in probability for any rule and law, and has no finite content. "
    "docs/proofs/consistency.md goes through its proof, in prose"
)

CHECK = Check(
    id="lemma-1",
    title="A consistent rule may delay its updates",
    section=SECTIONS[2],
    source=paper("Lemma 1", 7),
    proof="docs/proofs/consistency.md#the-lemmas-that-stand",
    statement=(
        "Let F(n) <= n be random, with F(n) - n -> 0 in probability. If a rule is consistent, so "
        "is the rule that applies it to the first F(n) of n points."
    ),
    verdict=Verdict.NOT_CHECKED,
    scope="none: a limit in probability",
    method="None by machine.",
    work=lambda: Finding(Verdict.NOT_CHECKED, REASON),
)
