"""The search's boxes come from its own arithmetic, and the checker has to accept them."""

from fractions import Fraction
from random import Random

import pytest

from verify.checker.claims.context import Context
from verify.checker.claims.replay import prove
from verify.checker.claims.rules import box
from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import number
from verify.search.claims import boxes, descent
from verify.search.claims.balls import fraction, is_known
from verify.search.claims.charts import Chart
from verify.search.claims.outcomes import OutOfWork, Work
from verify.search.precision import working_precision

SHAPES = (
    *("({}) + ({})", "({}) - ({})", "({})*({})", "({})/(3 + sin({}))", "({})^2", "({})^3"),
    *("exp(({})/3)", "log(1 + ({})^2)", "sqrt(2 + cos({}))", "sin({})", "cos({})", "atan({})"),
    *("Phi({})", "abs({})", "max({}, {})", "min({}, {})", "(1 + ({})^2)^(cos({}))", "tanh({})"),
    *("entropy(Phi({}))", "xlogy({}, 2 + sin({}))", "L(Phi({}), 7)", "(2 + ({})^2)^(-1/3)"),
)
RANGES = ("[0, 1]", "[-1, 2]", "(1/3, pi]", "[-3, -1/7)", "[0, inf)", "[-sqrt(2), 0]")


def goal_of(text):
    return parse_claim(text).goals()[-1]


def covered(goal, allowed=2_000_000):
    """The proof, which the checker has accepted, and the work of finding it."""
    work = Work(10**8)
    with working_precision(256):
        proof = boxes.cover(goal, work, allowed)
    if proof is not None:
        prove(goal, proof, Context(goal.cell))
    return proof, 10**8 - work.left


def expression(random, names, depth):
    if depth == 0:
        return random.choice([*names * 3, "1/3", "2", "pi"])
    parts = [expression(random, names, random.randrange(depth)) for _ in range(2)]
    return random.choice(SHAPES).format(expression(random, names, depth - 1), parts[1])


def nearly_tight(random):
    """A random term with a lower bound just under the least value that was seen."""
    names = random.choice(["x", "x", "xy"])
    ranges = ", ".join(f"{x} in {random.choice(RANGES)}" for x in names)
    f, g, h = (expression(random, names, depth) for depth in (3, 2, 1))
    goal = goal_of(f"{f} - x*({g}) + x*({h}) + x^2 >= 0 for {ranges}")
    with working_precision(256):
        readings = descent.scattered(Chart(goal, Work(10**8)), 60, False)
    seen = [fraction(r.margin) for r in readings if r.place and is_known(r.margin)]
    least = max(min(seen, default=Fraction(0)), Fraction(-1000)).limit_denominator(10**12)
    room = Fraction(1, random.choice([3, 100, 10**4, 10**9]))
    return goal._replace(margin=goal.margin - number(least - room), strict=random.random() < 0.5)


def test_the_checker_accepts_the_boxes_of_random_goals():
    random = Random(5)
    proofs = [covered(nearly_tight(random), 60_000)[0] for _ in range(40)]
    assert sum(proof is not None and len(proof.hints) > 1 for proof in proofs) >= 10


@pytest.mark.parametrize(
    "text",
    [
        "sin(x) >= x - x^3/6 for x in [0, 3]",
        "cos(x) > 1 - x^2/2 for x in (0, 2]",
        "exp(x - 1/2) >= x + 1/2 for x in [-1, 2]",
        "1 + xlogy(x, x) > 0.6 for x in [0, inf)",
        "exp(-t/5)*cos(4*t) > -0.9 for t in [0, inf)",
        "2/pi*t/(1 - cos(t)) > 0.87856 for t in [1, pi]",
        "exp(x) - (1 + x + x^2/2 + x^3/6 + x^4/24 + x^5/120) <= 2^-62 for x in [-1/512, 1/512]",
        "L(p,2001) - p <= 0.004 for p in [0, 1/2]",
        "envelope(p,7)^2 < 0.3 for p in [0, 1]",
        "x - floor(x) < 3/2 for x in [0, 3]",
        "sin(x) + sin(y) + sin(x + y) <= 2.7 for x in [0, pi], y in [0, pi]",
        "x*y <= 0.3 for x in [0, 1], y in [0, 1 - x]",
        "x + y <= 1.5 for x in [0, 1], y in [0, 1] where x^2 + y^2 <= 1",
        "sqrt(n) > log(n) for n in 1..1000",
        "(1 - 2^-40)^(2^40) < 1/e",
        "8^(1/3) <= 2",
        "binom_sf(50, 101, 1/2) <= 1/2",
        "1/2 - 4e-10 < binom_sf(5*10^17, 10^18, 1/2)",
        "sum(1/k^2, k, 1, 700) < pi^2/6",
    ],
)
def test_a_cover_is_found(text):
    assert covered(goal_of(text))[0] is not None


@pytest.mark.parametrize(
    "text",
    [
        "cos(x) > 1 - x^2/2 for x in [0, 2]",
        "sin(x) >= x - x^3/6 for x in [-1/1000, 3]",
        "exp(-10^12*(x^2 - 2)^2) <= 1/2 for x in [0, 2]",
        "x*y <= 0.2499 for x in [0, 1], y in [0, 1 - x]",
        "8^(1/3) < 2",
        "1/2 - 3.9e-10 < binom_sf(5*10^17, 10^18, 1/2)",
    ],
)
def test_a_false_goal_has_no_cover(text):
    assert covered(goal_of(text))[0] is None


@pytest.mark.parametrize(
    "text",
    [
        "log(x) <= x/e for x in [1, 4]",
        "exp(-x) >= exp(-2*x) for x in [1, inf)",
        "sin(x)/x <= 1 for x in (0, 1]",
        "kl(p,q) >= 2*(p-q)^2 for p in [1/4, 3/4], q in [1/4, 3/4]",
        "exp(x) >= 1 + x*y for x in [0, 1], y in [0, 1]",
        "factorial(n) >= 2^(n-1) for n in 1..inf",
    ],
)
def test_a_margin_that_touches_zero_is_given_up_at_once(text):
    proof, spent = covered(goal_of(text), boxes.MAX_WORK)
    assert proof is None
    assert spent < 10_000


def test_the_work_is_counted_and_kept_within_the_allowance():
    goal = goal_of("sin(x) + sin(y) + sin(x + y) <= 2.6 for x in [0, pi], y in [0, pi]")
    assert covered(goal, 20_000) == covered(goal, 20_000) == (None, 20_000)
    with pytest.raises(OutOfWork):
        boxes.cover(goal, Work(20_000))


def test_a_constant_that_may_be_undefined_is_not_evaluated():
    assert boxes.evaluated(goal_of("sqrt(log(4) - log(2)) > 0"), Work(10**6)) is not None
    assert boxes.evaluated(goal_of("sqrt(log(4) - 2*log(2)) > -1"), Work(10**6)) is None


def test_the_limits_are_the_checkers():
    limits = boxes.MAX_ORDER, boxes.LEAST, boxes.MOST
    assert limits == (box.MAX_ORDER, box.MIN_PRECISION, box.MAX_PRECISION)
