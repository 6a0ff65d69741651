import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, Sum, Symbol, binomial, factorial, gamma, pi, rf, sin, sqrt, symbols

from verify import InputError
from verify.suite import RequirementFailed
from verify.suite.symbolic import derivative, proved_sum, require_identity, require_positive

i, j, k = symbols("i j k", integer=True, nonnegative=True)
p, x = symbols("p x", real=True)
a = Symbol("a", positive=True)
whole = Symbol("whole", integer=True)
HALF = Rational(1, 2)
UNIT = {p: (0, 1)}


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (binomial(k + j + 2, k + 1), binomial(k + j + 1, k) + binomial(k + j + 1, k + 1)),
        (factorial(k + 2), (k + 1) * (k + 2) * gamma(k + 1)),
        (gamma(a + 1), a * gamma(a)),
        (gamma(k + 3 * HALF), (k + HALF) * gamma(k + HALF)),
        ((4 * x * (1 - x)) ** (k + 1), 2 ** (2 * k + 2) * (x - x**2) * x**k * (1 - x) ** k),
        ((x - 1) ** k, (-1) ** k * (1 - x) ** k),
        ((p - p**2) ** (a - 1), p**a * (1 - p) ** a / (p * (1 - p))),
        ((sqrt(1 + x**2) - x) * (sqrt(1 + x**2) + x), 1),
        (sqrt(2 * a + 2), sqrt(2) * (a + 1) / sqrt(a + 1)),
    ],
)
def test_an_identity_is_proved_and_its_neighbours_are_not(left, right):
    require_identity(left, right, "claim", between=UNIT)
    for wrong in (-right, right + Rational(1, 10**60), right * (1 + rf(k - 3, 4))):
        with pytest.raises(RequirementFailed):
            require_identity(left, wrong, "claim", between=UNIT)


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        ((k**2 - 25) / (k - 5), k + 5, "At k = 5, it is undefined"),
        ((k**2 + k) / k, k + 1, "undefined"),
        (1 / x, 1 / x, "undefined"),
        (1 / (x**2 + p**2), 1 / (x**2 + p**2), "undefined"),
        (k * factorial(k - 1), factorial(k), "pole"),
        (binomial(k, j), binomial(k, k - j), "pole"),
        (gamma(x + 1), x * gamma(x), "pole"),
        (x * x ** (k - 1), x**k, "undefined"),
        (x ** (whole + 1), x * x**whole, "undefined"),
        (sqrt(x**2 - 2 * x + 1), 1 - x, "it is false"),
        (sqrt(x * p), sqrt(x) * sqrt(p), "undefined"),
        ((x**2 - 2 * x + 1) ** a, (1 - x) ** (2 * a), "undefined"),
        (2 ** (k**2), 2**k, "it is false"),
        (gamma(a**2), gamma(a), "linear"),
        (gamma(a) * gamma(a + HALF), 2 ** (1 - 2 * a) * sqrt(pi) * gamma(2 * a), "recurrence"),
        (a ** Rational(1, 3), 1, "it is false"),
        (sin(x), sin(x), "no exact rule"),
        (Sum(i, (i, 0, k)), k * (k + 1) / 2, "no exact rule"),
        (0.5 * x, x / 2, "Float"),
        (Symbol("y"), Symbol("y"), "not declared"),
    ],
)
def test_a_claim_that_may_be_undefined_or_inexact_is_refused(left, right, cause):
    with pytest.raises(RequirementFailed, match=cause):
        require_identity(left, right, "claim")


def test_the_root_of_a_square_takes_the_sign_of_the_interval():
    root = sqrt(1 - 4 * p + 4 * p**2)
    require_identity(root, 1 - 2 * p, "claim", between={p: (0, "1/2")})
    require_identity(root, 2 * p - 1, "claim", between={p: ("1/2", 1)})
    for interval in ((0, 1), ("1/2", 1)):
        with pytest.raises(RequirementFailed):
            require_identity(root, 1 - 2 * p, "claim", between={p: interval})


small = st.integers(0, 3)


@settings(max_examples=25)
@given(small, small, small, small, st.sampled_from([-2, -1, 1, 3]))
def test_a_shifted_term_is_accepted_only_with_the_right_ratio(slope, start, shift, guess, base):
    n = slope * k + start
    left = factorial(n + shift) * (base * x) ** (n + shift)
    right = factorial(n) * rf(n + 1, guess) * base ** (n + guess) * x ** (n + guess)
    if shift == guess:
        require_identity(left, right, "claim")
    else:
        with pytest.raises(RequirementFailed):
            require_identity(left, right, "claim")


@pytest.mark.parametrize("term", [k, x**2, x**k, (-1) ** k, 1 - 2 * p, -a, a - 1, 0])
def test_a_term_that_is_not_always_positive_is_refused(term):
    require_positive((1 + x**2) * (p - p**2) ** k * factorial(k), "claim", between=UNIT)
    with pytest.raises(RequirementFailed):
        require_positive(term, "claim", between=UNIT)


def test_a_sum_needs_both_its_base_and_its_step():
    assert proved_sum(i, i * (i + 1) / 2, i, k, "claim") == k * (k + 1) / 2
    with pytest.raises(RequirementFailed, match="base"):
        proved_sum(i, i * (i + 1) / 2 + 1, i, k, "claim")
    with pytest.raises(RequirementFailed, match="step"):
        proved_sum(i, i**2, i, k, "claim")


def test_a_sum_may_not_run_past_the_range_of_its_binomial():
    n = k + 1
    proved_sum((-1) ** i * binomial(n, i), (-1) ** i * binomial(n - 1, i), i, k, "claim")
    with pytest.raises(RequirementFailed, match="pole"):
        proved_sum((-1) ** i * binomial(j + 1, i), (-1) ** i * binomial(j, i), i, k, "claim")


@pytest.mark.parametrize("term", [p**k * (1 - p) ** a, 1 / sqrt(1 + p**2), (p + a) ** 3 / (1 + p)])
def test_derivatives_agree_with_sympy(term):
    require_identity(derivative(term, p), term.diff(p), "claim", between=UNIT)


@pytest.mark.parametrize(
    "call",
    [
        lambda: require_identity("1", 1, "claim"),
        lambda: require_identity(0.5, HALF, "claim"),
        lambda: require_identity(True, 1, "claim"),
        lambda: require_positive(a, "claim", between={a: (-1, 1)}),
        lambda: require_positive(p, "claim", between={p: (1, 1)}),
        lambda: require_positive(p, "claim", between={p: (0, 0.5)}),
        lambda: proved_sum(1, i + 1, i, i, "claim"),
        lambda: proved_sum(1, i + 1, i, whole, "claim"),
        lambda: derivative(2**x, x),
        lambda: derivative(x, x + 1),
    ],
)
def test_misuse_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


def test_a_partial_sum_whose_denominator_cancels_in_the_base_case_is_refused():
    # The alternating sum is 1, not 0, for k = 0.
    term = (-1) ** i * binomial(k, i)
    with pytest.raises(RequirementFailed, match="undefined"):
        proved_sum(term, term * (k - i) / k, i, k, "the alternating sum")
