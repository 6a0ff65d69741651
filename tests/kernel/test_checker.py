"""The checker of Table/, run by Coq: true cells pass, and wrong ones do not."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

import verify
from verify.formats.theorems import statement
from verify.kernel.cache import Cache
from verify.kernel.coq import Coq
from verify.search.kernel import PREAMBLE, proof
from verify.suite.kernel import library_of

pytestmark = pytest.mark.kernel

CELLS = {
    9: [
        *[(1, "1/4"), (3, "1/3"), (13, "3/7"), (151, "5/17"), (1001, "1/4"), (21, "49/100")],
        *[(21, "0.123457"), (5, "0.4999999"), (201, "12/25"), (7, "1/100"), (10001, "1/4")],
    ],
    8: [(1, "1"), (5, "1"), (5, "1/4"), (21, "1/2"), (7, "3/4"), (5, "0.999"), (7, "1e-90")],
    5: [(1, "1/10"), (5, "1/20"), (5, "2/5"), (101, "1/10"), (3, "0.22570811"), (2001, "1/7")],
}


def answers(cases):
    """What the checker computes for each claim, from the evidence in its proof."""
    show = (
        'match goal with |- ?x = true => let r := eval vm_compute in x in idtac "=" r end. Abort.'
    )
    text = PREAMBLE + "".join(
        f"Goal {statement(claim)}.\n{script.partition('vm_cast_no_check')[0]}{show}\n"
        for claim, script in cases.values()
    )
    with Coq() as coq:
        cache = Cache(coq, library_of("pestov"))
        cache.build([cache.add(PREAMBLE)])
        printed = cache.compile(cache.add(text))
    return dict(zip(cases, re.findall(r"^= (\w+)", printed, re.MULTILINE), strict=True))


def exactly(cell, threshold):
    return replace(cell, lower=threshold, threshold=threshold)


def test_cells_and_brackets_of_all_three_lemmas_are_accepted():
    cells = [verify.threshold(n, t, lemma) for lemma in CELLS for n, t in CELLS[lemma]]
    usual = verify.threshold(5, "1/20")
    cells += [replace(usual, threshold=101), replace(usual, lower=7, witness=None)]
    cases = {str(cell): (cell, proof(cell)) for cell in cells}
    assert "Window" in "".join(script for _, script in cases.values())
    assert answers(cases) == dict.fromkeys(cases, "true")


def test_the_evidence_for_a_cell_proves_none_of_its_neighbours():
    cases = {}
    for n, t, lemma in [(5, "1/20", 9), (41, "3/20", 9), (9, "0.123", 8), (5, "1/20", 5)]:
        cell = verify.threshold(n, t, lemma)
        wrong = [exactly(cell, cell.threshold + step) for step in (-2, -1, 1, 2)]
        wrong += [replace(cell, n=n + step) for step in (-2, 1, 2)]
        wrong += [replace(cell, t=cell.t * factor) for factor in (Fraction(9, 10), 2)]
        wrong += [replace(cell, lemma=9 if lemma == 5 else 5)]
        script = proof(cell)
        cases |= {str(claim): (claim, script) for claim in wrong}
    assert answers(cases) == dict.fromkeys(cases, "false")


def test_the_cases_without_a_grid_are_not_stretched():
    usual, empty = verify.threshold(3, "1/4"), verify.threshold(3, "1/3")
    never, one = verify.threshold(5, "1", 8), verify.threshold(1, "1/4")
    claims = [
        (exactly(usual, 3), empty),
        (exactly(empty, 5), usual),
        (replace(never, t=Fraction(999, 1000)), never),
        (exactly(never, 7), never),
        (exactly(one, 3), one),
        (replace(one, n=3), one),
    ]
    cases = {str(claim): (claim, proof(source)) for claim, source in claims}
    assert answers(cases) == dict.fromkeys(cases, "false")


def test_a_bracket_that_misses_the_threshold_is_refused():
    cases = {}
    for lemma in (5, 9):
        far = verify.threshold(10001, "1/4", lemma)
        low, high = Decimal("1.96e+1252"), Decimal("1.98e+1252")
        assert low < far.lower < far.threshold < high
        for claim in [
            replace(far, lower=Decimal("1.00e+1252"), threshold=low),
            replace(far, lower=high, threshold=Decimal("9.00e+1252")),
        ]:
            cases[str(claim)] = claim, proof(far)
    near = replace(verify.threshold(5, "1/20"), threshold=101)
    for claim in [replace(near, lower=83), replace(near, lower=1, threshold=79)]:
        cases[str(claim)] = claim, proof(near)
    assert answers(cases) == dict.fromkeys(cases, "false")


def test_evidence_with_a_gap_is_refused():
    chains, tail = verify.threshold(41, "3/20"), verify.threshold(21, "0.123457")
    last_job = r";\n    Job [^\n]*\]\]"
    edits = {
        "a period is not complete": (chains, last_job, "]"),
        "there is no tail": (tail, last_job, "]"),
        "blocks in place of chains": (chains, "Chain", "Block"),
        "a chain is passed off as a tail": (chains, r"\(Chain \d+\)", "Tail"),
        "a block is too long": (tail, r"Block \d+", "Block 100000"),
        "a block runs backward": (tail, r"Block \d+", "Block (-1)"),
        "there is no bound on sigma": (chains, r"\(Some \([^)]*\)\) \[", "None ["),
        "the grids stop short": (chains, r"; Piece [^;\]]*\]", "]"),
    }
    cases = {name: (c, re.sub(old, new, proof(c))) for name, (c, old, new) in edits.items()}
    assert answers(cases) == dict.fromkeys(cases, "false")
