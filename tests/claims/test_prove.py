"""Claims in one variable on a closed range, as `prove(claim, a, b)` has always taken them."""

import json
from fractions import Fraction

import pytest
import sympy
from flint import arb, ctx, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from verify import AlgebraicNumber, InputError, check, prove, threshold
from verify.cli import main

LEMMA_8 = "binom_sf({N}/4,{N},p)*envelope(p,{N}) + binom_cdf({N}/4,{N},p)*L(p,{N}) <= L(p,9)"


@pytest.mark.parametrize(
    ("claim", "a", "b"),
    [
        ("L(p,5) <= L(p,3)", 0, 1),
        ("L(p,3) - L(p,5) == 3*(2*p-1)^2*(p*(1-p))**2", 0, 1),
        ("L(p,101) < L(p,3)", "0.001", "0.499"),
        ("(p^2 - 1/2)^2 >= 0", 0, 1),
        ("p^4 - p^2 + 1/4 + 1e-61 + 1e-90*p^9 > 0", 0, 1),
        ("min(p^2, 1/2, 1-p) <= p^2", -1, 1),
        ("abs(p) == max(p, -p)", -1, 1),
        ("p/p == 1", "1/2", 1),
        ("((1 + p)^1000000)^0 == 1", 0, 1),
        ("(p + 0.1234567890123456)^400 > 0", 0, 1),
        ("exp(p) > 1e-20000", 0, 1),
        ("-2^2 + 2^3^2 - 2^-1 + 8/4/2 - 0^0 == 507.5", 0, 0),
        ("binom_cdf(1.9, 2, p) + binom_sf(-1, 2, p) + binom_sf(2, 2, p) == 2 - p^2", 0, 1),
        ("exp(p) ≥ 1 + p", -3, 3),
        ("log(1 + p) <= p", "-1/2", 1),
        ("exp(p) <= 1 + p + p^2/2", -1, 0),
        ("sqrt(p) >= p", 0, 1),
        ("p^(1/3) <= (p + 2)/3", 0, 8),
        ("p^p >= 0.69", "1e-6", 1),
        ("p*log(2*p) + (1-p)*log(2*(1-p)) >= 2*(p - 1/2)^2", "0.01", "0.99"),
        ("binom_sf(1499, 3000, p) <= exp(-6000*(1/2 - p)^2)", "0.4", "1/2"),
        ("envelope(p,5) >= L(p,5)", 0, 1),
        ("max(envelope(p,3), 0.2) <= 0.51", 0, 1),
        (LEMMA_8.format(N=17), 0, "1/2"),
        ("0 <= x <= 1", 0, 1),
        ("exp(p) >= exp(1)*p", 0, 2),
        ("(1-1/p)^p <= exp(-1)", 1, 1000),
        ("abs(exp(p)-1-p-p^2/2) <= 1e-6", "-0.01", "0.01"),
        ("p^(1/3) <= 3", 8, 27),
        ("p <= p/2+sqrt(p)", 0, 1),
        ("(p-10^21000)^2+1 > 0", 0, 1),
        ("L(p,1001) <= L(p,999)", 0, 1),
        ("log(p,3) <= ln(p) + pi", 1, 2),
    ],
)
def test_a_true_claim_is_proved_and_its_file_replays(claim, a, b, tmp_path):
    decision = prove(claim, a, b)
    assert decision.verdict == "proved", decision.reason
    decision.certificate.save(tmp_path / "claim.json")
    report = check(tmp_path / "claim.json")
    assert (report.checked, report.rejected) == (1, ())


@pytest.mark.parametrize(
    ("claim", "low", "high", "word"),
    [
        ("L(p,5) < L(p,3)", 0, 0, "false"),
        ("(p - 3/7)^2 > 0", "3/7", "3/7", "false"),
        ("(p - 0.1234567 - 1e-20)^2 >= (1e-30/2)^2", "0.1234567", "0.1234568", "false"),
        ("exp(p) * ((p^2 - 1/2)^2 - 1e-60) >= 0", "0.7071067811", "0.7071067812", "false"),
        ("exp(p) > 1 + p", 0, 0, "false"),
        ("sqrt(2*p) < sqrt(2)*sqrt(p)", 0, 1, "false"),
        ("envelope(p,3) == L(p,3)", 0, 1, "false"),
        ("p/p == 1", 0, 0, "undefined"),
        ("1/(3*p - 1) - 1/(3*p - 1) == 0", "1/3", "1/3", "undefined"),
        ("0*log(p) == 0", 0, 0, "undefined"),
        ("sqrt(p - 1e-40)^0 == 1", 0, "1e-40", "undefined"),
        ("L(2*p, 3) >= -100", "1/2", 1, "undefined"),
        ("binom_sf(5, 2, p - 1/2) == 0", 0, "1/2", "undefined"),
        ("p^-1 > 0", 0, 0, "undefined"),
        ("abs(p - 1/7) > 1e-3000", "0.142857", "0.142858", "false"),
    ],
)
def test_a_false_or_undefined_claim_is_refuted_where_it_fails(claim, low, high, word):
    decision = prove(claim, 0, 1)
    assert (decision.verdict, decision.certificate) == ("refuted", None)
    assert Fraction(low) <= decision.witness <= Fraction(high)
    assert word in decision.reason and decision.undefined == (word == "undefined")
    assert check(decision.refutation).refutes


@pytest.mark.parametrize("claim", ["(p^2 - 1/2)^2 > 0", "abs(2*p^2 - 1) > 0", "0/(p^2 - 1/2) == 0"])
def test_a_failure_at_an_irrational_point_alone_names_that_root(claim):
    root = prove(claim, 0, 1).witness
    assert isinstance(root, AlgebraicNumber)
    assert root.coefficients == (-1, 0, 2)
    assert root.low**2 < Fraction(1, 2) < root.high**2


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("2p <= 1", "column 2"),
        ("p <= (1", "column 8"),
        ("p = 1", "column 3"),
        ("zeta(p) < 1", "column 1: .* binom_sf"),
        ("p < q", "q has no range"),
        ("p < 2 for p in [0, 1]", "not both"),
        ("__import__('os') < 1", "column 1"),
        ("", "column 1"),
        ("p < 1e999999999999", "limit of .* bits"),
        ("(" * 60 + "p" + ")" * 60 + " < 2", "nested"),
        ("p+" * 60000 + "p < 2", "characters"),
        ("L(p,4) < 1", "odd"),
        ("abs(p,p) < 1", "takes 1 argument"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_text_is_refused_with_its_cause(claim, cause):
    with pytest.raises(InputError, match=cause):
        prove(claim, 0, 1)


def test_lemma_8_fails_just_below_its_certified_threshold():
    N = threshold(9, "1/4", lemma=8).lower - 2
    assert prove(LEMMA_8.format(N=N), 0, "1/2").verdict == "refuted"


def test_a_bad_range_is_refused():
    with pytest.raises(InputError, match="empty"):
        prove("p < 2", 1, 0)
    with pytest.raises(InputError, match="float"):
        prove("p < 2", 0, 0.1)


def test_a_long_sum_does_not_exhaust_the_stack():
    assert prove("+".join(["p"] * 3000) + " == 3000*p", 0, 1).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "status", "witness"),
    [("-p<=0", 0, None), ("-p<0", 1, "0"), ("exp(log(1+p))==1+p", 0, None)],
)
def test_the_command_follows_the_contract(claim, status, witness, capsys, tmp_path):
    file = tmp_path / "claim.json"
    assert main(["prove", claim, "--on", "0", "1", "--json", "--certificate", str(file)]) == status
    assert json.loads(capsys.readouterr().out)["witness"] == witness
    assert check(file).refutes == (status == 1)


SMALL = st.fractions(-2, 2, max_denominator=4)
RELATIONS = {
    "<": lambda d: d < 0,
    "<=": lambda d: d <= 0,
    "==": lambda d: d == 0,
    ">=": lambda d: d >= 0,
    ">": lambda d: d > 0,
}
NEGATIONS = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}


def expressions(functions):
    def grow(parts):
        operators = st.tuples(parts, st.sampled_from("+-**/"), parts)
        return (
            operators.map(lambda x: f"({' '.join(x)})")
            | parts.map("({})**2".format)
            | st.tuples(st.sampled_from(["min", "max"]), parts, parts).map(
                lambda x: "{}({}, {})".format(*x)
            )
            | st.tuples(st.sampled_from(functions), parts).map(lambda x: x[0].format(x[1]))
        )

    constants = SMALL.map(lambda x: f"F({x.numerator})/F({x.denominator})").map("({})".format)
    return st.recursive(st.just("p") | constants, grow, max_leaves=6)


def L(x, n):
    if not 0 <= x <= 1:
        raise ArithmeticError
    return x + (1 - 2 * x) * (3 * x**2 - 2 * x**3)


def python_value(text, names):
    """Python's own reading of the text, which is independent of our parser."""
    try:
        return eval(text, {"L": L, **names})  # noqa: S307
    except ArithmeticError:
        return None


def grid(a, b):
    return sorted({a + (b - a) * Fraction(i, 48) for i in range(49)})


@settings(max_examples=300)
@given(*[expressions(["abs({})", "L({}, 3)"])] * 2, st.sampled_from(list(RELATIONS)), SMALL, SMALL)
def test_a_rational_claim_is_decided_and_never_both_proved_and_false(f, g, relation, a, b):
    a, b = sorted((a, b))
    decision = prove(f"{f} {relation} {g}".replace("F", ""), a, b)

    def true_at(x):
        difference = python_value(f"{f} - {g}", {"F": Fraction, "p": x})
        return difference is not None and RELATIONS[relation](difference)

    assert decision.verdict != "undecided"
    if decision.verdict == "proved":
        assert all(map(true_at, grid(a, b)))
    elif isinstance(decision.witness, Fraction):
        assert a <= decision.witness <= b
        assert not true_at(decision.witness)


def ball(x):
    return arb(fmpq(*Fraction(x).as_integer_ratio()))


@settings(max_examples=60)
@given(
    expressions(["exp({})", "log(1 + ({})**2)", "sqrt(abs({}))"]),
    st.sampled_from(list(NEGATIONS)),
    st.sampled_from([0, Fraction(1, 1000), Fraction(-1, 1000), 1, -1]),
)
def test_a_transcendental_claim_near_its_extreme_is_never_both_proved_and_false(f, relation, slack):
    names = {"F": ball, "exp": arb.exp, "log": arb.log, "sqrt": arb.sqrt}
    names |= {"min": arb.min, "max": arb.max}
    with ctx.workprec(200):
        values = [python_value(f, {**names, "p": ball(x)}) for x in grid(0, 1)]
        finite = [float(v) for v in values if v is not None and v.is_finite() and abs(v) < 1e9]
        extreme = (max if "<" in relation else min)(finite, default=0)
        bound = Fraction(extreme).limit_denominator(10**6) + slack
        decision = prove(f"{f} {relation} {bound}".replace("F", ""), 0, 1)
        if decision.verdict == "proved":
            assert not any(RELATIONS[NEGATIONS[relation]](v - ball(bound)) for v in values)
        elif isinstance(decision.witness, Fraction):
            value = python_value(f, {**names, "p": ball(decision.witness)})
            assert value is None or not RELATIONS[relation](value - ball(bound))


@given(st.lists(st.lists(st.integers(-6, 6), min_size=2, max_size=4), min_size=1, max_size=3))
def test_a_polynomial_is_positive_exactly_when_sympy_finds_no_root(factors):
    p = sympy.Symbol("p")
    f = sympy.prod(sympy.Poly(c, p) for c in factors)
    no_root = not f.is_zero and f.count_roots(-1, 1) == 0
    assert (prove(f"({f.as_expr()})^2 > 0", -1, 1).verdict == "proved") == no_root
