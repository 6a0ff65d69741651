"""The rows say where they stand in the journal's text, and where their prose is."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from proofs_checks import pestov
from proofs_checks.pestov import lemma_11_every_n, sources
from verify.suite import Impact, run

ROOT = Path(__file__).parents[2]
CHECKS = {check.id: check for check in pestov.CHECKS}
# The first and last page of each section of the PDF.
PAGES = {1: (1, 6), 2: (6, 8), 3: (8, 13), 4: (14, 16), 5: (16, 19), 7: (21, 22), 8: (22, 26)}


def test_each_row_of_the_paper_cites_a_page_of_its_section():
    pages = {sources.SECTIONS[number]: span for number, span in PAGES.items()}
    for check in pestov.CHECKS:
        assert check.title, check.id
        if check.source.text == sources.JOURNAL:
            first, last = pages[check.section]
            assert first <= check.source.page <= last, check.id


def slug(heading):
    return "-".join(re.sub(r"[^a-z0-9 -]", "", heading.lower()).split())


def test_each_proof_is_a_heading_of_the_manual():
    for check in pestov.CHECKS:
        assert check.proof or check.verdict != "not-checked", check.id
        if check.proof:
            page, _, anchor = check.proof.partition("#")
            headings = re.findall(r"^#+ (.*)", (ROOT / page).read_text("utf-8"), re.MULTILINE)
            assert anchor in {"", *(slug(heading) for heading in headings)}, check.id


def test_the_errata_rank_each_false_statement_as_its_row_does():
    parts = (ROOT / "docs/errata.md").read_text("utf-8").split("\n## ")
    ranks = dict(zip(Impact, (parts[1], parts[2], parts[-1]), strict=True))
    for check in pestov.CHECKS:
        if check.verdict == "refuted":
            assert f"`{check.id}`" in ranks[check.impact], check.id


@pytest.mark.parametrize("id", ["eq-2", "remark-7", "lemma-11", "lemma-13", "lemma-24", "lemma-25"])
def test_a_witness_that_is_simply_evaluated_is_a_computation(id):
    (result,) = run(id, suites={"pestov": pestov.CHECKS})
    assert (result.verdict, result.basis) == ("refuted", "computation")


def alone(check):
    (result,) = run(suites={"pestov": [replace(check, depends=())]})
    return result.status, result.verdict, result.basis


def test_the_main_theorem_cannot_pass_as_proved():
    check = replace(CHECKS["main-theorem"], verdict="proved")
    assert alone(check) == ("unexpected", "not-checked", "none")


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("light_mass", lambda e: e / 4), ("ABOVE", Fraction(2, 3)), ("BELOW", Fraction(1, 3))],
)
def test_a_stronger_claim_against_lemma_11_is_refused(monkeypatch, name, wrong):
    assert alone(lemma_11_every_n.CHECK) == ("passed", "proved", "argument")
    monkeypatch.setattr(lemma_11_every_n, name, wrong)
    assert alone(lemma_11_every_n.CHECK) == ("failed", "undecided", "none")
