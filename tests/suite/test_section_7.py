from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

import verify
from proofs_checks import pestov
from proofs_checks.pestov.circle import paper_blocks, section_7
from verify.suite import run

PRINTED, REPAIRED = section_7.CHECKS
REFUSED = ("failed", "undecided")


def alone(check):
    (result,) = run(suites={"pestov": [replace(check, depends=(), corrects=None)]})
    return result


def outcome(check):
    result = alone(check)
    return result.status, result.verdict


def test_the_printed_rule_is_refuted_with_its_figures():
    result = alone(PRINTED)
    assert (result.status, result.verdict) == ("passed", "refuted")
    assert "0.499025130240... at n = 69 to 0.499054579866... at n = 70" in result.detail
    assert "at n = 1719" in result.detail
    assert "at n = 21662031 the error rises by between 135/10^12 and 195/10^12" in result.detail
    assert result.basis == "argument"


def test_the_bracket_for_long_blocks_holds_the_exact_rise_on_short_ones():
    law, rows = section_7.WITNESSES[1]
    schedule = section_7.certified(rows)
    *_, old, new = section_7.errors(law, schedule, "printed")
    masses = [Fraction(sum(atom), 10**5) for atom in law]
    lower, upper = paper_blocks.rise(masses, schedule, stairs=48)
    assert 0 < lower < new - old < upper < 2 * lower


def test_the_rise_with_the_papers_blocks_agrees_with_scipy():
    x, y, z = (float(Fraction(mass)) for mass in section_7.PAPER_MASSES)
    (*_, old), (*_, a, b) = section_7.PAPER_ROWS
    counts, kept = np.arange(a - 7000, a + 7000), binom.cdf(old // 2, old, x)
    chances, votes = binom.pmf(counts, b, z), binom.cdf(b // 2, b - counts, x / (x + y))
    one = chances @ votes + 2 * x * z * (chances @ ((counts < a) * (kept - votes)))
    assert (2 * x - 1) * (one - kept) == pytest.approx(1.64e-10, abs=1e-12)


STEP_2, STEP_3 = section_7.PAPER_ROWS


@pytest.mark.parametrize(
    ("name", "wrong", "reason"),
    [
        ("PAPER_MASSES", ("0.5000001", "0.3999999", "0.1"), "> 0"),
        ("PAPER_MASSES", ("0.5000001", "0.46", "1/27"), "are a law"),
        ("PAPER_ROWS", (STEP_2, (*STEP_3[:4], STEP_3[4] - 2)), "the paper's M"),
        ("PAPER_ROWS", (("1/4", *STEP_2[1:]), STEP_3), "no count of ones passes"),
    ],
)
def test_a_wrong_witness_with_the_papers_blocks_is_refused(monkeypatch, name, wrong, reason):
    monkeypatch.setattr(section_7, name, wrong)
    result = alone(PRINTED)
    assert (result.status, result.verdict) == REFUSED
    assert reason in result.detail


@pytest.fixture
def small_witnesses_only(monkeypatch):
    monkeypatch.setattr(section_7, "rise_with_the_papers_blocks", lambda: "skipped")


def test_the_repaired_rule_holds_on_its_instances():
    result = alone(REPAIRED)
    assert (result.status, result.verdict) == ("passed", "instances")
    assert "0.497220923616... at n = 70" in result.detail


def test_every_dependency_is_in_the_suite():
    assert {*PRINTED.depends, *REPAIRED.depends} <= {check.id for check in pestov.CHECKS}


@pytest.mark.parametrize(("check", "variant"), [(PRINTED, "repaired"), (REPAIRED, "printed")])
def test_the_other_variant_is_refused(small_witnesses_only, monkeypatch, check, variant):
    right = section_7.errors
    monkeypatch.setattr(section_7, "errors", lambda law, steps, _: right(law, steps, variant))
    assert outcome(check) == REFUSED


@pytest.mark.parametrize(
    "row",
    [
        ("4999/10000", "1080/1081", 3, 15, 45),
        ("4999/10000", "1080/1081", 5, 14, 45),
        ("4999/10000", "1079/1080", 5, 15, 45),
        ("1/2", "1080/1081", 5, 15, 45),
    ],
)
def test_a_witness_on_an_inadmissible_schedule_is_refused(small_witnesses_only, monkeypatch, row):
    law, rows = section_7.WITNESSES[0]
    monkeypatch.setattr(section_7, "WITNESSES", ((law, (rows[0], row)),))
    assert outcome(PRINTED) == REFUSED


def test_a_law_under_which_the_error_falls_is_no_witness(small_witnesses_only, monkeypatch):
    rows = section_7.WITNESSES[0][1]
    monkeypatch.setattr(section_7, "WITNESSES", ((((30, 0), (0, 5), (0, 10)), rows),))
    assert outcome(PRINTED) == REFUSED


def test_a_family_in_which_no_split_helps_is_refused(monkeypatch):
    monkeypatch.setattr(section_7, "FAMILIES", ((section_7.WITNESSES[0][1], ((1, 2),)),))
    assert outcome(REPAIRED) == REFUSED


def test_the_witness_steps_extend_to_a_smaller_epsilon():
    rows = section_7.WITNESSES[0][1]
    N = verify.threshold(45, "1/4").threshold
    a = verify.occupancy(4, N, "1/16").sufficient
    b = verify.occupancy(4, a, "1/16").sufficient | 1
    assert verify.certify_schedule([*rows, ("1/4", "1/16", N, a, b)]).steps[-1].k == 4


def test_decimals_are_cut_off_and_not_rounded():
    assert section_7.decimal(Fraction(2, 300)) == "0.006666666666..."
