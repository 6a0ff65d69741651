"""Lemma 11: splitting after a test does not raise the error, if the counts are tested rightly.

The printed lemma conditions on every cell of P being filled even when the unsplit domain votes,
which biases that vote. The corrected form tests the counts on the partition that votes.
"""

from fractions import Fraction
from itertools import product

from proofs_checks.pestov import objects
from proofs_checks.pestov.samples import (
    Law,
    binomial_chance,
    chance_of_one,
    chance_of_passing,
    decimal,
    filled,
    laws,
    merged,
    require_threshold,
    vote_error,
)
from proofs_checks.pestov.sources import SECTIONS, paper
from verify.suite import Check, Finding, Impact, Verdict, require

# (weights of the labels 0 and 1 in each cell, n, ε, N, size of τ).
# The first is a case of lemma-11-every-n, and the second needs only three points.
WITNESSES = (
    (((30, 0), (0, 1), (0, 1)), 3, "1/4", 101, 303),
    (((4, 0), (0, 1), (0, 1)), 1, "1/4", 1, 3),
    (((9, 0), (0, 1)), 3, "1/4", 5, 10),
)

# For each number of cells: the weights of a cell's labels, and the values of (n, ε, N).
FAMILIES = {
    2: (
        (0, 1, 3, 96),
        ((1, "1/4", 1), (1, "1/4", 3), (3, "1/10", 5), (3, "1/3", 5), (5, "1/4", 7)),
    ),
    3: ((0, 1, 4), ((1, "1/4", 1), (1, "1/4", 3), (3, "1/3", 3))),
}
SPARE_POINTS = (-1, 0, 1)


def printed_error(law: Law, epsilon: Fraction, N: int, size: int) -> Fraction:
    """The lemma's left side. It is 0 if the cells cannot be filled."""
    event, passes = filled(law, size, N), chance_of_passing(N, epsilon, chance_of_one(law))
    return Fraction(objects.mixture(passes, event.split_error, event.unsplit_error))


def require_left_side() -> None:
    """Compare the left side with a sum that follows the lemma's words, where the test can pass."""
    law, epsilon, N, size = ((9, 0), (0, 1)), Fraction(1, 4), 5, 10
    p, event = chance_of_one(law), filled(law, size, N)
    left = sum(
        binomial_chance(N, p, [ones])
        * (event.split_error if epsilon < Fraction(ones, N) < 1 - epsilon else event.unsplit_error)
        for ones in range(N + 1)
    )
    require(
        printed_error(law, epsilon, N, size) == left,
        f"S E[error | split] + (1-S) E[error | unsplit] = the sum over ς, for the weights {law}",
    )


def shown(error: Fraction) -> str:
    return str(error) if error.denominator < 10**12 else decimal(error)


def refute() -> Finding:
    require_left_side()
    found = []
    for law, n, epsilon, N, size in WITNESSES:
        require_threshold(n, Fraction(epsilon), N)
        new, old = printed_error(law, Fraction(epsilon), N, size), vote_error(law, n)
        total = sum(map(sum, law))
        masses = ", ".join(str(Fraction(sum(cell), total)) for cell in law)
        labels = ", ".join(str(chance_of_one((cell,))) for cell in law)
        case = (
            f"cells of masses ({masses}) with η = ({labels}), n = {n}, ε = {epsilon}, N = {N} and "
            f"{size} points in τ"
        )
        require(new > old, f"E[error | filled] = {shown(new)} > L(p,n) = {shown(old)} for {case}")
        found.append(f"{case} give {shown(new)} > {shown(old)}")
    return Finding(Verdict.REFUTED, "; ".join(found))


def corrected_error(law: Law, old: Fraction, epsilon: Fraction, N: int, size: int) -> Fraction:
    def error_with(partition: Law) -> Fraction:
        event = filled(partition, size, N)
        return event.chance * event.split_error + (1 - event.chance) * old

    passes = chance_of_passing(N, epsilon, chance_of_one(law))
    return Fraction(objects.mixture(passes, error_with(law), error_with(merged(law))))


def enumerate_corrected() -> Finding:
    require_left_side()
    cases = risky = 0
    for cells, (weights, settings) in FAMILIES.items():
        for n, text, N in settings:
            epsilon = Fraction(text)
            require_threshold(n, epsilon, N)
            for law, spare in product(laws(cells, weights), SPARE_POINTS):
                old, size = vote_error(law, n), cells * N + spare
                require(
                    corrected_error(law, old, epsilon, N, size) <= old,
                    f"E[error] <= L({chance_of_one(law)},{n}) for the weights {law}, "
                    f"ε = {epsilon}, N = {N} and {size} points",
                )
                cases += 1
                if n == 3 and filled(law, size, N).split_error > old:
                    risky += chance_of_passing(N, epsilon, chance_of_one(law)) > 0
    require(risky > 0, "in some case, P[split] > 0 and E[error | split] > L(p,3)")
    return Finding(
        Verdict.INSTANCES,
        f"{cases} cases hold; in {risky} with n = 3, a possible split would raise the error",
    )


CHECKS = (
    Check(
        id="lemma-11",
        title="A tested split does not raise the error",
        section=SECTIONS[4],
        source=paper("Lemma 11", 15),
        impact=Impact.THEOREM,
        statement=(
            "Let σ, ς and τ be independent samples, σ of size n and ς of size N >= N(n,ε). Let Q "
            "be the partition P if the share of ones in ς is in (ε,1-ε), and trivial if not. Given "
            "that every cell of P holds N points of τ or more, the expected error of the histogram "
            "classifier of Q and τ is at most that of the majority vote of σ."
        ),
        verdict=Verdict.REFUTED,
        scope="three fixed partitions, with odd n and N; lemma-11-every-n covers every N",
        method="An exact sum over all samples, grouped by their counts, and a certified N(n,ε).",
        work=refute,
    ),
    Check(
        id="lemma-11-corrected",
        title="The same, counting in the cells that vote",
        section=SECTIONS[4],
        source=paper("Lemma 11", 15),
        proof="docs/proofs/repair.md#lemma-11-corrected",
        statement=(
            "In Lemma 11, let n and N be odd, and P be independent of (σ,ς,τ). Use the histogram "
            "classifier of Q and τ if every cell of Q holds N points of τ or more, and otherwise "
            "keep the vote of σ. Then the expected error, with no conditioning, is at most L(p,n)."
        ),
        verdict=Verdict.INSTANCES,
        scope="; ".join(
            f"{cells} cells, label weights from {weights}, (n,ε,N) = "
            + ", ".join(f"({n},{epsilon},{N})" for n, epsilon, N in settings)
            for cells, (weights, settings) in FAMILIES.items()
        )
        + "; τ within one point of N a cell",
        method=(
            "An exact sum over all samples, for each law and fixed partition. An independent "
            "random partition is a mixture of fixed ones."
        ),
        corrects="lemma-11",
        work=enumerate_corrected,
    ),
)
