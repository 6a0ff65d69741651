"""The false claims of the benchmarks are refuted at short points, and true ones are not."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from verify.certified.replays import replayed
from verify.certified.statements import Statement
from verify.checker.language.parser import parse_expression
from verify.search.claims import numerals
from verify.search.claims.outcomes import Work
from verify.search.claims.prover import Prover
from verify.search.claims.witnesses import closest, refute
from verify.search.precision import working_precision

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
FALSE = {
    row["id"]: row["claim"]
    for name in ("claims.tsv", "numeric.tsv")
    for row in csv.DictReader((BENCHMARKS / name).read_text("utf-8").splitlines(), delimiter="\t")
    if row["expected"] == "refuted"
}
# These hold everywhere but in a window that no shorter number meets.
NARROW = {"tangent-shifted": 20, "pinsker-hair": 7}
ALLOWED = 3_000_000


def refuted(text):
    """The refutation, which the checker has accepted, and the work of looking for it."""
    statement, prover = Statement.read(text), Prover(Work(ALLOWED))
    with working_precision(256):
        found = refute(statement.claim, prover.work, lambda goal: prover.prove(goal, 4), True)
    if found is not None:
        replayed(statement, found.root, "refuted")
    return found, ALLOWED - prover.work.left


def digits(x):
    """Of a fraction, or the significant ones of a decimal, whichever are fewer."""
    decimals = (k for k in range(1, 30) if x in numerals.rounded(x, k))
    return min(next(decimals, 99), 99 if abs(x) > 1e9 else len(f"{x.numerator}{x.denominator}"))


@pytest.mark.parametrize("name", FALSE)
def test_a_false_claim_is_refuted_at_a_short_point(name):
    found, _ = refuted(FALSE[name])
    assert (found.undefined is not None) is name.endswith("-pole")
    values = [x.value for x in found.point.values() if x.value is not None]
    assert all(digits(x) <= NARROW.get(name, 5) for x in values)


@pytest.mark.parametrize(
    ("text", "point", "part"),
    [
        ("p*log(p) <= 0 for p in [0, 1]", "0", "log(p)"),
        ("1/(3*p - 1)^2 > 0 for p in [0, 1]", "1/3", "1/(3*p - 1)^2"),
        ("sum(1/(k - 3), k, 1, p) > -10 for p in 1..inf", "3", "1/0"),
        ("log(p) < p/e for p in (0, inf)", "e", None),
        ("sin(p) < 1 for p in [0, pi/2]", "pi/2", None),
    ],
)
def test_an_exact_point_is_named_and_undefined_is_not_false(text, point, part):
    found, _ = refuted(text)
    assert found.point == {"p": parse_expression(point)}
    assert found.undefined is (part and parse_expression(part, ["p"]))


def test_a_tie_at_an_algebraic_point():
    found, _ = refuted("(x^5 - x - 1)^2 > 0 for x in [0, 2]")
    assert found.root.hints[0] == "tie"


@pytest.mark.parametrize(
    "text",
    [
        "kl(p,q) >= 2*(p-q)^2 for p in [0, 1], q in (0, 1)",
        "sum(1/k^2, k, 1, n) < pi^2/6 for n in 1..inf",
        "sqrt(log(4) - 2*log(2)) >= 0",
        "log(x) <= x/e for x in (0, inf)",
    ],
)
def test_a_true_claim_costs_little(text):
    found, spent = refuted(text)
    assert found is None
    assert spent < 1_000_000


def test_the_closest_point_is_found():
    goal = Statement.read("exp(x) >= 2*x for x in [0, 3]").claim.goals()[-1]
    with working_precision(256):
        assert abs(closest(goal, Work(ALLOWED))["x"] - 1) < 0.05


def test_shorter_numbers_come_shortest_first():
    found = numerals.shorter(Fraction(31415926, 10**7))
    assert found.index(3) < found.index(Fraction("3.14")) < found.index(Fraction("3.14159"))
    assert numerals.shorter(Fraction(0)) == []
