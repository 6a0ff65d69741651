"""The search for Coq's evidence, against exact sums. These tests need no Coq."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import comb, lcm

import pytest

import verify
from verify.formats.errors import Undecided
from verify.search.kernel import proof
from verify.search.kernel.evidence import find_evidence
from verify.search.kernel.grids import JobCover, Start
from verify.search.precision import working_precision
from verify.search.thresholds.cover import Problem
from verify.search.thresholds.functions import Work, real


def chance(N, p, passes):
    a, b = p.as_integer_ratio()
    ways = (comb(N, i) * a**i * (b - a) ** (N - i) for i in range(N + 1) if passes(i))
    return Fraction(sum(ways), b**N)


def error(p, N):
    return p + (1 - 2 * p) * chance(N, p, lambda i: 2 * i > N)


def passing(lemma, t, p, N):
    if lemma == 5:
        return 1
    return chance(N, p, lambda i: t * N < i and (lemma == 8 or i < (1 - t) * N))


@pytest.mark.parametrize(
    ("n", "t", "lemma"),
    [(5, "1/20", 9), (13, "3/7", 9), (3, "1/3", 9), (7, "3/4", 8), (5, "1/20", 5), (5, "2/5", 5)],
)
def test_the_witness_fails_just_below_the_threshold(n, t, lemma):
    cell = verify.threshold(n, t, lemma)
    evidence, N = find_evidence(cell), cell.threshold - 2
    p, r = evidence.p, evidence.r
    S, chord = passing(lemma, cell.t, p, N), p * error(r, N) / r
    assert (cell.t if lemma == 5 else 0) <= p <= r
    assert S * chord + (1 - S) * error(p, N) > error(p, n)


@pytest.mark.parametrize(
    ("n", "t", "lemma", "ending"),
    [
        (5, "1/20", 9, "Chain"),
        (151, "5/17", 9, "Chain"),
        (3, "1/1000000", 8, "Chain"),
        (21, "0.123457", 9, "Tail"),
        (5, "0.999999", 8, "Tail"),
    ],
)
def test_a_few_jobs_cover_every_size_whatever_the_denominator(n, t, lemma, ending):
    cell = verify.threshold(n, t, lemma)
    jobs = find_evidence(cell).jobs
    assert (jobs[0].first, jobs[-1].kind) == (cell.threshold, ending)
    assert all(after.first == before.last + 2 for before, after in pairwise(jobs))
    assert len(jobs) < 20
    if ending == "Chain":
        start = max([cell.threshold, *(job.last + 2 for job in jobs if job.kind != "Chain")])
        assert jobs[-1].last + 2 - start == lcm(2, cell.t.denominator)


@pytest.mark.parametrize("t", [Fraction(1, 20), Fraction(3, 7), Fraction(5, 6)])
@pytest.mark.parametrize("kind", ["Block", "Chain", "Tail"])
def test_the_bound_of_a_job_is_above_the_exact_chance_at_its_sizes(kind, t):
    first, period = 41, lcm(2, t.denominator)
    last = first if kind == "Tail" else first + 4
    block = range(first, last + 2, 2)
    sizes = {
        "Block": block,
        "Chain": [N + shift * period for N in block for shift in (0, 1, 5)],
        "Tail": range(first, 141, 2),
    }[kind]
    with working_precision(128):
        cover = JobCover(Start(Problem(5, t, 8, 20, Work()), first), kind, last)
        ratios = [
            real(passing(8, t, p, N))
            / real(Fraction(N + 1, first + 1)).sqrt()
            / cover.E(real(p))[0]
            for N in sizes
            for p in (t / 4, t / 2, min(t, Fraction(49, 100)))
        ]
        assert all(ratio < 1 for ratio in ratios)
        assert any(100 * ratio > 1 for ratio in ratios)


@pytest.mark.parametrize(("lemma", "threshold"), [(9, 79), (9, 41), (8, 79), (5, 289)])
def test_no_evidence_is_found_for_a_threshold_that_is_too_low(lemma, threshold):
    cell = replace(verify.threshold(5, "1/20", lemma), lower=1, threshold=threshold)
    with pytest.raises(Undecided, match="margin"):
        proof(cell)


def test_a_cell_out_of_reach_says_why(monkeypatch):
    far = verify.threshold(10001, "1/4")
    with pytest.raises(Undecided, match="n up to 200001"):
        proof(replace(far, n=200_003))
    with pytest.raises(Undecided, match="100000 digits"):
        proof(replace(far, threshold=Decimal("1.0e+100000")))
    with pytest.raises(Undecided, match="no witness"):
        proof(replace(verify.threshold(5, "1/20"), witness=None))
    monkeypatch.setattr("verify.search.kernel.sweep.MAX_JOBS", 3)
    with pytest.raises(Undecided, match="over 3 grids"):
        proof(verify.threshold(21, "0.123457"))


def test_a_proof_holds_only_numbers_and_the_words_of_the_checker():
    cells = [verify.threshold(5, "1/20"), verify.threshold(10001, "1/4")]
    words = set(re.findall(r"\b[A-Za-z]\w*", "".join(f"{proof(cell)}\n" for cell in cells)))
    assert words == {
        *("Proof", "apply", "vm_cast_no_check", "eq_refl", "true", "Qed", "Z", "Some"),
        *("threshold_checked", "far_bracket_checked", "Evidence", "Job", "Piece"),
        *("Block", "Chain", "Tail"),
    }
