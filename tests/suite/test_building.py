"""sympy evaluates a term as it is built. Nothing false may come of that."""

import pytest
import sympy
from sympy import Integer, S, Symbol, binomial, exp, factorial, gamma, log, rf, sqrt, symbols, tan

from verify import InputError
from verify.suite import Check, Finding, RequirementFailed, Verdict, require_by_cases, run
from verify.suite.symbolic import derivative, proved_sum, require_identity, require_positive

i, k = symbols("i k", integer=True, nonnegative=True)
x = Symbol("x", real=True)
a = Symbol("a", positive=True)


def results(*steps):
    def check(number, step):
        def work():
            step()
            return Finding(Verdict.PROVED, "done")

        texts = dict.fromkeys(("statement", "scope", "method"), "text")
        return Check(id=f"row-{number}", verdict=Verdict.PROVED, work=work, **texts)

    return run(suites={"mine": [check(*pair) for pair in enumerate(steps)]})


@pytest.mark.parametrize("top", [-2, -k - 1])
def test_a_binomial_with_a_negative_top_is_not_taken_for_infinite(top):
    term = 1 / binomial(top, x)
    assert term.subs({x: 1, k: 1}) == -S.Half
    with pytest.raises(RequirementFailed, match="pole"):
        require_identity(term, 0, "claim")
    with pytest.raises(RequirementFailed, match="pole"):
        require_positive(1 + 4 * term, "claim")


@pytest.mark.parametrize(
    "zero",
    [
        lambda: 1 / binomial(-2, S.Half),
        lambda: 1 / factorial(-1),
        lambda: 1 / gamma(0),
        lambda: 1 / rf(1, -1),
        lambda: 1 / log(0),
        lambda: 1 / tan(sympy.pi / 2),
        lambda: 1 / (x + 1 / (x - x)),
        lambda: 1 / (x + Integer(1) / 0),
        lambda: 1 / Integer(0) ** -a,
        lambda: (1 / (1 + 1 / x)).subs(x, 0),
        lambda: (1 / gamma(x)).xreplace({x: Integer(-1)}),
        lambda: x / sympy.oo,
        lambda: exp(-sympy.oo),
        lambda: sympy.nan**0 - 1,
        lambda: (x + 1 + 1e20) - 1e20 - x,
        lambda: Integer(1) + 1e20 - 1e20,
        lambda: x * (Integer(10**20 + 1) * 1.0 - 10**20),
    ],
)
def test_what_vanishes_while_a_term_is_built_proves_nothing(zero):
    assert zero().is_zero  # It is now in sympy's cache, too.
    *spoilt, sound = results(
        lambda: require_identity(zero(), 0, "claim"),
        lambda: require_positive(a + zero(), "claim"),
        lambda: proved_sum(1 + zero(), i + 1, i, k, "claim"),
        lambda: require_identity((x + 1) ** 2, x**2 + 2 * x + 1, "claim"),
    )
    for result in spoilt:
        assert result.verdict is Verdict.UNDECIDED and "vanish unseen" in result.detail
    assert sound.verdict is Verdict.PROVED


@pytest.mark.parametrize("bad", [sympy.zoo, sympy.nan, sympy.oo, -sympy.oo, sympy.Float(2)])
def test_an_inexact_value_that_survives_is_refused(bad):
    with pytest.raises(RequirementFailed, match="no exact rule"):
        require_identity(x + bad, x + bad, "claim")
    with pytest.raises(RequirementFailed, match="no exact rule"):
        require_positive(a + bad, "claim")
    with pytest.raises(InputError, match="not finite"):
        derivative(x + bad, x)


@pytest.mark.parametrize(
    "one",
    [
        lambda: k / k,
        lambda: 1 + 0 / x,
        lambda: 1 + 1 / x - 1 / x,
        lambda: (1 / x) ** 0,
        lambda: gamma(x) / gamma(x),
        lambda: 1 + 1 / factorial(-1),
        lambda: 1 + sqrt(x) ** 2 - x,
        lambda: 1 + 1 / (1 / (a - a)),
    ],
)
def test_a_term_built_without_evaluation_is_checked_as_written(one):
    with sympy.evaluate(False):
        term = one()
    with pytest.raises(RequirementFailed):
        require_identity(term, 1, "claim")
    with pytest.raises(RequirementFailed):
        require_positive(term, "claim")


def test_the_prover_works_inside_a_block_without_evaluation():
    with sympy.evaluate(False):
        require_identity(2 ** (k + k + 1) * a / a, 2 * 4**k, "claim")
        with pytest.raises(RequirementFailed):
            require_identity(2 ** (k + k + 1 + 1), 2 * 2**k, "claim")


def test_a_case_may_be_too_long_to_print():
    assert require_by_cases([10**5000], lambda n: n > 0, "claim") == 1
