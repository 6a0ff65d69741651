"""The statements about arbitrary measures and sigma-algebras, which no finite work decides."""

from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Verdict


def unchecked(
    number: int, page: int, title: str, statement: str, reason: str, *depends: str
) -> Check:
    anchor = "lemmas-26-and-27" if number >= 26 else "the-lemmas-that-stand"
    detail = f"{reason}. docs/proofs/consistency.md goes through its proof, in prose"
    return Check(
        id=f"lemma-{number}",
        title=title,
        section=SECTIONS[5 if number <= 16 else 8],
        source=paper(f"Lemma {number}", page),
        proof=f"docs/proofs/consistency.md#{anchor}",
        statement=statement,
        verdict=Verdict.NOT_CHECKED,
        scope=f"no case: {reason}",
        method="None by machine.",
        depends=depends,
        work=lambda: Finding(Verdict.NOT_CHECKED, detail),
    )


LEMMA_14 = unchecked(
    14,
    18,
    "A law is a monotone image of the uniform",
    "Every Borel probability measure on the circle is the image of the uniform one under a "
    "monotone Borel map.",
    "it needs the quantile function of an arbitrary measure",
)
LEMMA_16 = unchecked(
    16,
    19,
    "Sample points become ε-dense",
    "Let ε > 0. Almost surely, the first k points of an i.i.d. sequence from μ meet every "
    "half-open interval of measure at least ε, once k is large enough.",
    "it is a Borel-Cantelli argument for an arbitrary measure",
    "lemma-14",
)
LEMMA_17 = unchecked(
    17,
    22,
    "The rule updates at every late step",
    "Almost surely, from some step on, the rule tests every cell and updates its hypothesis.",
    "it is a Borel-Cantelli argument over infinitely many steps",
    "lemma-15",
)
LEMMA_18 = unchecked(
    18,
    22,
    "Cells with mixed labels are cut",
    "Let ε > 0. Almost surely, from some step on, every cell I with ε < P[Y = 1 | X in I] < 1-ε is "
    "cut at the next step at all the candidate points in it.",
    "it sums tail bounds over random cells and infinitely many steps",
    "lemma-2",
    "lemma-17",
)
LEMMA_19 = unchecked(
    19,
    23,
    "A mixed interval receives a cut",
    "A half-open interval on which η is neither almost everywhere 0 nor almost everywhere 1 "
    "almost surely receives a cut.",
    "it is about infinite sample paths from an arbitrary law",
    "lemma-16",
    "lemma-18",
)
LEMMA_21 = unchecked(
    21,
    23,
    "Σ_F induces the Borel sets on F",
    "On a closed subset F of the circle, Σ_F induces the Borel sets of F.",
    "it is about the Borel sets of an arbitrary closed set",
)
LEMMA_22 = unchecked(
    22,
    24,
    "The atoms of Σ_F",
    "Let F be closed, with at least two points. The atoms of Σ_F with more than one point are the "
    "[a,b) for which (a,b) is a component of the complement of F.",
    "it takes infinite intersections of intervals with ends in an arbitrary closed set",
)
LEMMA_23 = unchecked(
    23,
    24,
    "Σ_F determines F",
    "Two different closed sets F and G, one of them with at least two points, have Σ_F ≠ Σ_G.",
    "it compares the sigma-algebras of arbitrary closed sets",
)
LEMMA_26 = unchecked(
    26,
    25,
    "η is measurable for the cuts",
    "Almost surely, η equals its conditional expectation given the sigma-algebra of all the cuts.",
    "it is about conditional expectation given a random infinite sigma-algebra",
    "lemma-20-corrected",
    "lemma-21",
    "lemma-25-corrected",
)
LEMMA_27 = unchecked(
    27,
    26,
    "The cell averages converge to η",
    "Almost surely, the averages of η over the cells of step k converge to η.",
    "it rests on the martingale convergence theorem",
    "lemma-26",
)
