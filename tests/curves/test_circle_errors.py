import doctest
import runpy
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest
from curves.circle_oracle import brute_force, grouped
from hypothesis import given
from hypothesis import strategies as st

import verify
from verify.curves import circle
from verify.curves.circle_blocks import lead
from verify.curves.circle_steps import Sizes, step_errors

F = Fraction
FIRST = [("4999/10000", "2/3", 1, 2, 5), ("4999/10000", "1080/1081", 5, 15, 45)]
WITNESS = [(0, 0, "16/31"), (1, 1, "5/31"), (2, 1, "10/31")]
QUARTER, THIRD = F(1, 4), F(1, 3)


@pytest.fixture(scope="module")
def schedule():
    return verify.certify_schedule(FIRST)


# These steps are not admissible. They are small enough to list, and reach every branch.
@pytest.mark.parametrize("repaired", [False, True])
@pytest.mark.parametrize(
    ("law", "steps"),
    [
        (
            [(0, 0, 4), (0, 1, 1), (1, 0, 2), (1, 1, 3)],
            [(QUARTER, 1, 2, 3), (QUARTER, 1, 3, 6)],
        ),
        (
            [(0, 0, 4), (1, 1, 1), (2, 1, 2)],
            [(QUARTER, 1, 1, 1), (QUARTER, 3, 4, 8)],
        ),
        (
            [(0, 0, 3), (1, 1, 1), (2, 1, 2)],
            [(THIRD, 1, 1, 2), (THIRD, 1, 2, 4), (THIRD, 1, 2, 6)],
        ),
    ],
)
def test_the_sum_over_counts_equals_the_sum_over_sequences(law, steps, repaired):
    total = sum(w for _, _, w in law)
    atoms = circle.read_atoms([(x, y, F(w, total)) for x, y, w in law])
    expected = brute_force(law, steps, repaired)
    assert step_errors(atoms, [Sizes(*step) for step in steps], repaired) == expected


@pytest.mark.parametrize("repaired", [False, True])
def test_a_fourth_step_that_tests_several_cells_agrees_with_the_pseudo_code(repaired):
    law = [(0, 0, 3), (1, 1, 1), (2, 0, 2)]
    steps = [(QUARTER, 1, 1, 1), (QUARTER, 1, 3, 7), (QUARTER, 1, 5, 16)]
    atoms = circle.read_atoms([(x, y, F(w, 6)) for x, y, w in law])
    expected = brute_force(law, steps, repaired, grouped)
    assert step_errors(atoms, [Sizes(*step) for step in steps], repaired) == expected


def test_the_pseudo_code_gives_the_same_rise_on_the_witness(schedule):
    law = [(0, 0, 16), (1, 1, 5), (2, 1, 10)]
    expected = brute_force(law, circle.sizes(schedule), False, grouped)
    assert list(verify.circle_errors(WITNESS, schedule, "printed")) == expected


@given(
    st.lists(st.tuples(st.integers(-2, 4), st.integers(-2, 4)), min_size=1, max_size=3),
    st.integers(1, 2),
)
def test_the_lead_of_a_cell_in_parts_equals_a_direct_sum(parts, least):
    size = min(len(parts) * least + 1, 6)
    samples = {((0,) * len(parts), 0): 1}
    for _ in range(size):
        longer = {}
        for ((counts, ahead), w), i, y in product(samples.items(), range(len(parts)), (0, 1)):
            key = tuple(c + (j == i) for j, c in enumerate(counts)), ahead + 2 * y - 1
            longer[key] = longer.get(key, 0) + w * parts[i][y]
        samples = longer
    expected = sum(w * ((d > 0) - (d < 0)) for (c, d), w in samples.items() if min(c) >= least)
    assert lead(parts, least, range(size, size + 1)) == [expected]


@pytest.mark.parametrize("variant", ["printed", "repaired"])
def test_the_first_two_steps_are_plain_votes(schedule, variant):
    errors = verify.circle_errors(WITNESS, schedule, variant)
    assert errors[:2] == (verify.L("15/31", 1), verify.L("15/31", 5))


def test_only_the_printed_error_rises_on_the_witness(schedule):
    printed = verify.circle_errors(WITNESS, schedule, "printed")
    repaired = verify.circle_errors(WITNESS, schedule)
    assert repaired[2] < repaired[1] == printed[1] < printed[2]


def test_only_the_cyclic_order_of_the_atoms_matters(schedule):
    law = [(0, 0, "0.4"), (1, 1, "0.1"), (2, 0, "0.2"), (3, 1, "0.3")]
    same = [("7/2", 0, "0.4"), (9, 1, "0.1"), (-5, 0, "0.1"), ("-5.0", 0, "0.1"), (-1, 1, "0.3")]
    other = [(0, 0, "0.4"), (2, 1, "0.1"), (1, 0, "0.2"), (3, 1, "0.3")]
    laws = (law, [*same, (0, 1, 0)], other)
    errors = [verify.circle_errors(x, schedule, "printed") for x in laws]
    assert errors[0] == errors[1] != errors[2]


@pytest.mark.parametrize("repaired", [False, True])
def test_a_law_with_a_parameter_can_be_interpolated_from_any_points(repaired):
    def error(p):
        atoms = [(p / 2, F(0)), (p / 2, (1 - p) / 3), (F(0), 2 * (1 - p) / 3)]
        return step_errors(atoms, [Sizes(THIRD, 1, 1, 1), Sizes(QUARTER, 3, 3, 7)], repaired)[-1]

    nodes, p = range(-8, 9), F(2, 7)  # n_3 = 15, so the degree is at most 16
    assert error(p) == sum(
        error(F(i)) * prod((p - j) / (i - j) for j in nodes if j != i) for i in nodes
    )


@pytest.mark.parametrize(
    ("law", "message"),
    [
        ([], "sum to 0"),
        ([(0, 0, "1/2"), (1, 1, "1/3")], "sum to 5/6"),
        ([(0, 0, 0.5), (1, 1, 0.5)], "float"),
        ([(0, 2, 1)], "0 or 1"),
        ([(0, 0, -1), (0, 1, 2)], "row 1 is negative"),
        ([(0, 1)], "three values"),
        (["011"], "three values"),
        ("law.csv", "list of rows"),
        ([("left", 0, 1)], "a number for each x"),
        ([(0, 0, F(1, 10**1001))], "denominator"),
        ([(0, 0, 0)] * 10_001, "at most 10000 rows"),
        ([(x, x % 2, "1/5000") for x in range(5000)], "step 3 is too large"),
    ],
)
def test_a_bad_law_is_refused(schedule, law, message):
    with pytest.raises(verify.InputError, match=message):
        verify.circle_errors(law, schedule)


def test_a_bad_variant_or_an_uncertified_schedule_is_refused(schedule):
    forged = replace(schedule, steps=(*schedule.steps[:2], replace(schedule.steps[2], N=3)))
    for arguments in [(schedule, "mended"), (FIRST,), (forged,)]:
        with pytest.raises(verify.InputError):
            verify.circle_errors(WITNESS, *arguments)


def test_a_step_that_is_too_large_is_named():
    with pytest.raises(verify.InputError, match="step 4 is too large"):
        verify.circle_errors(WITNESS, verify.schedule("2/5", "1/2", steps=4))


def test_the_documented_example_holds():
    result = doctest.testmod(circle)
    assert result.attempted > 0 and result.failed == 0


def test_the_example_in_the_manual_prints_what_it_says(capsys, tmp_path):
    page = (Path(__file__).parents[2] / "docs/guide/circle-rule.md").read_text(encoding="utf-8")
    script = tmp_path / "example.py"
    script.write_text(page.split("```python\n")[1].split("```")[0], encoding="utf-8")
    runpy.run_path(str(script))
    assert capsys.readouterr().out == "printed True\nrepaired False\n"
