"""Each function's meaning, domain, enclosure and derivatives, against Arb, SciPy and SymPy."""

import math
import random
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy
from checker.claims.reference import (
    PRECISION,
    SMALL,
    Undefined,
    Unknown,
    agree,
    ball,
    lies_in,
    meets,
    random_term,
    value,
)
from checker.claims.writing import T
from flint import arb, ctx
from scipy import special, stats

from verify import InputError, Undecided, evaluate
from verify.checker.arithmetic.polynomials import is_positive, keeps_sign
from verify.checker.claims.context import values_on
from verify.checker.claims.rules.box import mean_value
from verify.checker.claims.taylor import Expansion
from verify.checker.language.calculus import derivative, tidy
from verify.checker.language.functions import FUNCTIONS, SPOKEN
from verify.checker.language.terms import make, substituted, variable

MEANINGS = {
    "abs(-0.3)": 0.3,
    "atan(-7)": math.atan(-7),
    "binom_cdf(2.5, 9, 0.3)": stats.binom.cdf(2.5, 9, 0.3),
    "binom_pmf(2, 9, 0.3)": stats.binom.pmf(2, 9, 0.3),
    "binom_pmf(-1, 9, 0) + binom_pmf(10, 9, 1) + binom_pmf(0, 0, 0)": 1,
    "binom_sf(2.5, 9, 0.3)": stats.binom.sf(2.5, 9, 0.3),
    "binomial(9, 2) + binomial(9, -1) + binomial(9, 10)": 36,
    "ceil(-2.5) + ceil(pi)": 2,
    "cos(2)": math.cos(2),
    "cosh(2)": math.cosh(2),
    "entropy(0.3) + entropy(0) + entropy(1)": stats.bernoulli.entropy(0.3),
    "envelope(0.1, 3)": (17 + 7 * math.sqrt(7)) / 270,
    "envelope(0.1, 1)": 0.18,
    "erf(-0.3)": math.erf(-0.3),
    "exp(1) * e": math.exp(2),
    "factorial(0) + factorial(5)": 121,
    "floor(-2.5) + floor(e)": -1,
    "kl(0.3, 0.6)": stats.entropy([0.3, 0.7], [0.6, 0.4]),
    "kl(0, 0.6) + kl(0, 0) + kl(1, 1)": -math.log(0.4),
    "L(0.3, 3)": 0.3 + 0.4 * (0.3**3 + 3 * 0.3**2 * 0.7),
    "ln(3) + log(5)": math.log(15),
    "log(3, 7)": math.log(3, 7),
    "log2(3)": math.log2(3),
    "max(1, 3, 2) + min(5, 4, 6)": 7,
    "Phi(-3)": special.ndtr(-3),
    "sin(2)": math.sin(2),
    "sinh(2)": math.sinh(2),
    "sqrt(2)": math.sqrt(2),
    "sum(sum(j*k, j, 1, k), k, 1, 3) + sum(1/k, k, 0, -1)": 25,
    "tan(2)": math.tan(2),
    "tanh(2)": math.tanh(2),
    "xlogy(2, 3) + xlogy(0, 0)": special.xlogy(2, 3),
    "0^0 + 0^pi + (-2)^floor(pi) - 2^2^-1": -7 - math.sqrt(2),
}


@pytest.mark.parametrize("text", MEANINGS)
def test_a_function_means_what_it_does_elsewhere(text):
    found = evaluate(text)
    assert float(found.lower) == pytest.approx(MEANINGS[text], rel=1e-13)
    assert found.complete


def test_every_function_has_its_meaning_tested():
    assert [name for name, _ in SPOKEN if not any(f"{name}(" in text for text in MEANINGS)] == []


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("pi", arb.pi),
        ("sin(10^22)", lambda: arb(10**22).sin()),
        ("sin(355)", lambda: arb(355).sin()),
        ("cos(-1e-30) - 1", lambda: (1 / arb(10**30)).cos() - 1),
        ("tan(11/7)", lambda: (arb(11) / 7).tan()),
        ("atan(1e-40)", lambda: (1 / arb(10**40)).atan()),
        ("atan(-10^40)", lambda: arb(-(10**40)).atan()),
        *(
            (f"Phi({x})", lambda x=x: (-arb(x) / arb(2).sqrt()).erfc() / 2)
            for x in (1, -1, -9, -12, -13, -19, -20, -36, -40, -(10**5))
        ),
        ("sqrt(3e-999)", lambda: (3 / arb(10) ** 999).sqrt()),
        ("factorial(2001)", lambda: arb(2002).gamma()),
        ("factorial(10^30)", lambda: arb(10**30 + 1).gamma()),
        ("binomial(10^9, 10^8)", lambda: arb.bin_uiui(10**9, 10**8)),
        ("sum(1/k, k, 1, 9000)", lambda: arb(9001).digamma() + arb.const_euler()),
    ],
)
@pytest.mark.parametrize("digits", [3, 120])
def test_the_digits_of_a_new_function_enclose_arbs_value(text, reference, digits):
    found = evaluate(text, digits)
    with ctx.workprec(1200):
        assert arb(found.lower) < reference() < arb(found.upper)
    assert found.complete


@pytest.mark.parametrize(
    "text",
    [
        *("kl(1/2, 0)", "kl(1/2, 1)", "entropy(2)", "xlogy(1, 0)", "xlogy(0, -1)", "log(2, 1)"),
        *("tan(pi/2)", "factorial(-1)", "factorial(pi)", "binomial(-1, 0)", "binomial(2, 1/2)"),
        *("binom_pmf(0, 1, 2)", "binom_sf(0, 1/2, 0)", "sum(1/k, k, 0, 1)", "sum(k, k, 1, 1.5)"),
        *("0^-1", "(-8)^(1/3)", "(-1)^pi", "0^(-pi)"),
    ],
)
def test_outside_its_domain_a_function_has_no_digits(text):
    with pytest.raises(InputError, match="undefined"):
        evaluate(text)


def test_an_endless_sum_is_undecided(monkeypatch):
    monkeypatch.setattr("verify.certified.constants.STEPS", 10**5)
    with pytest.raises(Undecided, match="budget"):
        evaluate("sum(1/k, k, 1, 10^30)")


def applied(op):
    return make(op, *map(variable, "xyz"[: FUNCTIONS[op].arity]))


def box_about(rng, point):
    def end(x, side):
        return rng.choice(
            [None, x, x, x + side * Fraction(1, 64), x + side * abs(rng.choice(SMALL))]
        )

    return {name: (end(x, -1), end(x, 1)) for name, x in point.items()}


@pytest.mark.parametrize("op", sorted(FUNCTIONS.keys() - {"pi", "sum"}))
def test_a_records_domain_is_the_functions_and_its_enclosure_holds_its_values(op):
    rng, term, inside = random.Random(op), applied(op), 0
    for _ in range(600 if op in ("tail", "envelope") else 150):
        point = {name: rng.choice(SMALL) for name in "xyz"}
        ways = FUNCTIONS[op].domain(*term.args)
        allowed = any(all(meets(need, point) for need in needs) for needs in ways)
        try:
            found = value(term, point)
        except Undefined:
            assert not allowed, point
            continue
        box = box_about(rng, point)
        assert allowed and lies_in(found, values_on(box, 64).of(term)), (point, box)
        inside += 1
    assert inside >= 20


def test_the_enclosures_of_random_terms_hold_their_values(rounds=1500):
    rng, compared = random.Random(1), 0
    for _ in range(rounds):
        term, point = random_term(rng, 3), {name: rng.choice(SMALL) for name in "xy"}
        box = box_about(rng, point)
        with suppress(Undefined, Unknown, ArithmeticError):
            found, values = value(term, point), values_on(box, 64)
            assert agree(found, value(tidy(term), point))
            assert lies_in(found, values.of(term))
            there, changes = mean_value(tidy(term), box, values)
            assert lies_in(found, values.total([there, *changes.values()]))
            compared += 1
    assert compared > rounds // 3


X = sympy.Symbol("x", positive=True)
U = X**2 / 2 + X / 3


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("u*x - u/(1 + x)", U * X - U / (1 + X)),
        ("u^3 + u^-2 + u^(2/3)", U**3 + U**-2 + U ** sympy.Rational(2, 3)),
        ("u^x + 2^u", U**X + 2**U),
        ("exp(u) + log(u)", sympy.exp(U) + sympy.log(U)),
        ("xlogy(x, u) + xlogy(u, u)", (X + U) * sympy.log(U)),
        ("sin(u) + 2*cos(u)", sympy.sin(U) + 2 * sympy.cos(U)),
        ("atan(u)", sympy.atan(U)),
        ("Phi(u)", (1 + sympy.erf(U / sympy.sqrt(2))) / 2),
        ("binom_sf(2, 4, u)", 4 * U**3 * (1 - U) + U**4),
        ("binom_pmf(1, 3, u)", 3 * U * (1 - U) ** 2),
    ],
)
def test_derivatives_and_taylor_coefficients_are_sympys(text, function):
    term, x = tidy(substituted(T(text), {"u": T("x^2/2 + x/3")})), Fraction(3, 5)
    form, slope = Expansion(64, 3), term
    wide = form.series(
        term, {"x": [form.hull(x - Fraction(1, 9), x + Fraction(1, 99)), Fraction(1)]}
    )
    narrow = form.series(term, {"x": [x, Fraction(1)]})
    for order in range(4):
        with ctx.workprec(PRECISION):
            exact = arb(str(function.evalf(60, subs={X: sympy.Rational(x)})), "1e-50")
            coefficient = exact / math.factorial(order)
        assert agree(value(slope, {"x": x}), exact)
        assert lies_in(coefficient, wide[order]) and lies_in(coefficient, narrow[order])
        function, slope = function.diff(X), derivative(slope, "x")[0]


def test_a_derivative_whose_partials_are_defined_is_the_limit_of_slopes(rounds=1200):
    rng, h, compared = random.Random(2), Fraction(1, 2**150), 0
    for _ in range(rounds):
        term, point = random_term(rng, 3), {name: rng.choice(SMALL) for name in "xy"}
        if (found := derivative(term, "x")) is None or "x" not in term.free:
            continue
        with suppress(Undefined, Unknown), ctx.workprec(PRECISION):
            here, _ = value(term, point), [value(part, point) for part in found[1]]
            step = rng.choice([h, -h])
            near = value(term, {**point, "x": point["x"] + step})
            gap = (ball(near) - ball(here)) / ball(step) - ball(value(found[0], point))
            assert not abs(gap) > 1e-3 * (1 + abs(ball(here)))
            compared += 1
    assert compared > rounds // 10


def test_a_polynomial_is_seen_to_keep_its_sign_only_if_it_has_no_root():
    rng, seen = random.Random(3), 0
    for _ in range(300):
        dip = (rng.randrange(1, 99) * X - rng.randrange(99)) ** 2 * 2 ** rng.randrange(150)
        f = sympy.Poly(dip * (X**3 + rng.randrange(-1, 3)) + rng.randrange(-2, 3), X)
        coefficients = [int(c) for c in reversed(f.all_coeffs())]
        if keeps_sign(tuple(coefficients), Fraction(0), Fraction(1)) or is_positive(coefficients):
            assert f.count_roots(0, 1) == 0
            seen += 1
    assert 50 < seen < 250
