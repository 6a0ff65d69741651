from fractions import Fraction as F

import pytest
import sympy
from flint import fmpq_poly
from hypothesis import given, settings
from hypothesis import strategies as st

import verify
from verify import AlgebraicNumber, InputError, curve
from verify.curves.regions import Domain, bracket
from verify.laws.families import parse_polynomial, polynomial_text
from verify.laws.weights import to_polynomial

t = sympy.Symbol("t")
FAMILY = [(0, 0, 1 - t), (1, 0, t * (3 - t) / 4), (1, 1, t / 4), (2, 1, t**2 / 4)]
HYPOTHESES = verify.Hypotheses([0, 1, 2], [(0, 1, 0), (1, 0, 0), (0, 0, 1), (1, 1, 1)])
POLYNOMIALS = st.lists(st.integers(-4, 4), min_size=1, max_size=4)


def at(coefficients, p):
    return sum(c * p**i for i, c in enumerate(coefficients))


def polynomial(text):
    return to_polynomial(parse_polynomial(text))


def shown(intervals):
    return " ".join(map(str, intervals))


def last_label(sample):
    return F(sample[-1][1] + 1, sample[-1][2] + 2)


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        *((rule, {}) for rule in ("majority", "histogram", "1nn")),
        *((rule, {}) for rule in ("circle-repaired", "circle-printed")),
        ("erm", {"hypotheses": HYPOTHESES, "tolerance": "1/4"}),
        (last_label, {"loss": "squared"}),
    ],
)
def test_the_polynomials_and_regions_agree_with_each_fixed_law(rule, options):
    result = curve(rule, FAMILY, 10, **options)
    assert shown(result.domain) == "[0, 1]"
    for p in (F(k, 11) for k in range(12)):
        fixed = curve(rule, [(x, y, chance.subs(t, p)) for x, y, chance in FAMILY], 10, **options)
        assert tuple(at(error, p) for error in result.errors) == fixed.errors
        rises = [n for n in result.rises if any(p in part for part in result.regions[n])]
        assert tuple(rises) == fixed.rises


def test_an_end_is_the_algebraic_number_found_by_hand():
    # The error is 3p/8 - p(1-p)^n/8 + (1-p)p^n/4, which rises iff (1-p)^(n-2) > 2 p^(n-2).
    result = curve("1nn", [(0, 0, "1-p"), (1, 0, "3*p/4"), (1, 1, "p/4")], 6)
    p = sympy.Symbol("p")
    for n, error in enumerate(result.errors, start=1):
        by_hand = 3 * p / 8 - p * (1 - p) ** n / 8 + (1 - p) * p**n / 4
        assert sympy.expand(at(error, p) - by_hand) == 0
    assert result.rises == (1, 3, 4, 5)
    (region,) = result.regions[4]
    assert (region.left, region.left_closed, region.right_closed) == (0, False, False)
    assert region.right.coefficients == (-1, 2, 1)
    assert region.right.low < sympy.sqrt(2) - 1 < region.right.high
    near = F(str(sympy.N(sympy.sqrt(2) - 1, 60)))
    assert near - F(1, 10**50) in region
    assert near + F(1, 10**50) not in region


@pytest.mark.parametrize(
    ("chance", "f", "expected"),
    [
        ("p", "1", "[0, 1]"),
        ("p", "0", ""),
        ("p", "(2*p-1)^2", "[0, 1/2) (1/2, 1]"),
        ("p", "-(2*p-1)^2", ""),
        ("p", "p*(2*p^2-1)^2", "(0, ~0.707106781187) (~0.707106781187, 1]"),
        ("p", "p-1", ""),
        ("p", "2e-60-(p-1/3)^2", "(~0.333333333333, ~0.333333333333)"),
        ("-p^2", "1-p", "{0}"),
        ("-p^2", "p", ""),
        ("-(p^2-2)^2", "p", "{~1.41421356237}"),
        ("p^2-2", "p^2-2", "[~-1.73205080757, ~-1.41421356237) (~1.41421356237, ~1.73205080757]"),
        ("p/100-7", "750-p", "[700, 750)"),
    ],
)
def test_ends_are_open_or_closed_as_the_signs_require(chance, f, expected):
    domain = Domain([polynomial(chance), 1 - polynomial(chance)])
    assert shown(domain.where_positive(polynomial(f))) == expected


@settings(max_examples=40)
@given(POLYNOMIALS.filter(lambda c: any(c[1:])), POLYNOMIALS, POLYNOMIALS)
def test_a_region_agrees_with_sympy_at_every_root_and_between_them(g, a, b):
    chance, f = fmpq_poly(g) / 3, fmpq_poly(a) * fmpq_poly(b) ** 2
    domain = Domain([chance, 1 - chance])
    region = domain.where_positive(f)
    G, P = sympy.Poly(at(g, t) / 3, t), sympy.Poly(at(a, t) * at(b, t) ** 2, t)
    roots = sorted({r for h in (G, 1 - G, P) if not h.is_zero for r in h.real_roots()})
    near = [F(str(sympy.N(r, 40))) + F(side, 10**30) for r in roots for side in (-1, 1)]
    for p in [*near, *(F(r.p, r.q) for r in roots if r.is_Rational), *map(F, range(-9, 10))]:
        holds = 0 <= at(g, p) <= 3 and at(a, p) * at(b, p) ** 2 > 0
        assert any(p in part for part in region) == holds
    for end in (end for part in region for end in (part.left, part.right)):
        if isinstance(end, AlgebraicNumber):
            minimal = sympy.Poly(at(end.coefficients, t), t)
            assert minimal.is_irreducible
            assert minimal.count_roots(*map(sympy.Rational, bracket(end))) == 1


@given(st.lists(st.fractions(-3, 3, max_denominator=3), max_size=4))
def test_a_printed_polynomial_reads_back(coefficients):
    assert polynomial(polynomial_text(coefficients)) == to_polynomial(coefficients)


@pytest.mark.parametrize(
    ("zero", "one", "message"),
    [
        ("p", "1-p/2", r"sum to 1 \+ 1/2\*p, not to 1"),
        ("-1-p^2", "2+p^2", "some probability is negative"),
        ("q", "1-q", "polynomial in p, not 'q'"),
        ("1/p", "1-1/p", "polynomial in p"),
        ("p^300", "1-p^300", "degree"),
        ("p^3", "1-p^3", "degree up to 603.*n up to 132 would fit"),
        (t, "1-p", "one parameter, not p and t"),
        (0.5 * t, 1 - t / 2, "float"),
        (sympy.sqrt(2) * t, 1 - sympy.sqrt(2) * t, "rational coefficients"),
        (1 / t, 1 - 1 / t, "polynomial"),
        (t**10**9, 1 - t**10**9, "degree"),
    ],
)
def test_a_bad_family_is_refused(zero, one, message):
    with pytest.raises(InputError, match=message):
        curve("majority", [(0, 0, zero), (0, 1, one)], 200)


def test_a_parameter_that_cancels_between_rows_still_bounds_the_domain():
    result = curve("histogram", [(0, 0, "p"), (0, 0, "1/2-p"), (0, 1, "5e-1")], 2)
    assert (shown(result.domain), result.errors) == ("[0, 1/2]", ((F(1, 2),),) * 2)


def test_a_sympy_poly_is_read_like_text():
    ours = curve("1nn", [(0, 0, sympy.Poly(t, t)), (1, 1, sympy.Poly(1 - t, t))], 3)
    assert ours == curve("1nn", [(0, 0, "p"), (1, 1, "1 - p")], 3)


def family(chance):
    return [(0, 0, f"({chance})/2"), (0, 1, f"({chance})/2"), (1, 1, f"1-({chance})")]


def test_roots_that_share_3000_digits_are_told_apart():
    result = curve("majority", family("p^200-2*(10^30*p-1)^2"), 1)
    assert len(result.domain) == 3
    assert str(result.domain[1]) == "[~1.00000000000e-30, ~1.00000000000e-30]"
    assert F(1, 10**30) in result.domain[1]
    assert F(1, 10**30) + F(1, 10**900) not in result.domain[1]


def test_a_law_whose_roots_cost_too_much_is_refused():
    with pytest.raises(InputError, match=r"^the law is too large: .* past the limit of 524288$"):
        curve("majority", family("p^200/10^999+p^199"), 1)


def test_the_n_that_is_said_to_fit_the_work_on_roots_does_fit(monkeypatch):
    monkeypatch.setattr("verify.curves.budget.MAX_ROOT_WORK", 0)
    law = family("p^3-2*(10^30*p-1)^2")
    with pytest.raises(InputError, match=r"units of work; n up to 1 would fit$"):
        curve("1nn", law, 3)
    assert len(curve("1nn", law, 1).errors) == 1


def test_results_with_long_integers_have_short_forms():
    long = 10**5000 + 1
    root = AlgebraicNumber((-2 * long, 0, long + 2), F(long + 2, long), F(2))
    interval = verify.ParameterInterval(F(1, long), root, True, False)
    results = [
        verify.Curve("erm", (F(1, long),), ()),
        verify.ParametricCurve("erm", ((F(1, long),),), (1,), (interval,), {1: (interval,)}),
    ]
    for value in (interval, *results):
        assert max(len(repr(value)), len(str(value))) < 300
    assert "left=<about 1.00000000000e-5000>" in repr(interval)
    assert str(root).startswith("the root of 1000")
