"""The test of identity, the laws, the limits and the lemmas, against the values of their terms."""

import random
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product

import pytest
from checker.claims.reference import (
    PRECISION,
    SMALL,
    Undefined,
    Unknown,
    agree,
    ball,
    meets,
    random_term,
    value,
)
from checker.claims.writing import T, law
from flint import ctx

from verify.checker.claims.context import Context
from verify.checker.claims.identity import Forms
from verify.checker.claims.limits import Limits
from verify.checker.conditions import Rejected
from verify.checker.language.functions import FUNCTIONS, Need
from verify.checker.language.laws import LAWS, rewriting
from verify.checker.language.lemmas import LEMMAS, lemma_named
from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import make, substituted, variable

STRIDES = {"n": 1, "m": 2}


def same(text):
    return Forms(STRIDES).same(*map(T, text.split("==")))


@pytest.mark.parametrize(
    "text",
    [
        "1/x - 1/(x+1) == 1/(x^2+x)",
        "(x+1)^40 == (x^2+2*x+1)^20",
        "exp(x+y) == exp(x)*exp(y)",
        "exp(3*log(x)/2) == x*sqrt(x)",
        "log(12*exp(x)) == 2*log(2) + log(3) + x",
        "sqrt(x+y)^2 == x+y",
        "sqrt(8*pi*x) == 2*sqrt(2)*sqrt(pi*x)",
        "1/(sqrt(2)-1) == sqrt(2)+1",
        "sin(x)^2 + cos(x)^2 == 1",
        "sin(pi/2 - x) == cos(-x)",
        "cos(x + pi/3) == cos(x)/2 - sqrt(3)*sin(x)/2",
        "tan(-7*pi/4) == 1",
        "atan(-x) + atan(x) + atan(1) == pi/4",
        "Phi(x) + Phi(-x) == 2*Phi(0)",
        "cosh(x)^2 - sinh(x)^2 == 1",
        "floor((m-1)/2 + n^2) == (m-1)/2 + n^2",
        "abs((x^2-1)/(x-1)) == abs(x+1)",
        "xlogy(x-x, y) + xlogy(y, 1) == 0",
        "sum(1/k, k, 1, n+1-1) == sum(1/k, k, 1, n)",
    ],
)
def test_an_identity_is_seen(text):
    assert same(text)


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(x^2) == x",
        "(x^2)^(3/2) == x^3",
        "(x^6)^(1/2) == x^3",
        "sqrt(x^2*y^2) == x*y",
        "sqrt(1 - sin(x)^2) == cos(x)",
        "exp(log(x^2)/2) == x",
        "atan(tan(x)) == x",
        "sin(x + pi) == sin(x)",
        "floor(n/2) == n/2",
        "floor(1/n) == 1/n",
        "floor(m/2) == m/2",
        "floor(abs(x)) == abs(x)",
        "0^x == 0",
        "sum(k*x, k, 1, n) == sum(k*x, x, 1, n)",
    ],
)
def test_what_fails_somewhere_is_no_identity(text):
    assert not same(text)


def test_random_terms_that_are_found_identical_have_equal_values(rounds=250):
    """Terms that agree at one positive point are the likeliest to be confused."""
    rng, compared = random.Random(4), 0
    ops = ["mul", "div", "pow", "pow", "pow", "add", "sub", "exp", "log", "abs", "sin", "cos"]
    alike, probe = defaultdict(dict), {"x": Fraction(7, 9), "y": Fraction(5, 11)}
    for _ in range(rounds * 12):
        term = random_term(rng, 3, ops=ops)
        with suppress(Undefined, Unknown):
            alike[f"{float(value(term, probe)):.9e}"][term] = None
    for terms in alike.values():
        for f, g in combinations(rng.sample([*terms], min(len(terms), 6)), 2):
            with suppress(ArithmeticError):
                for _ in range(6 * Forms({}).same(f, g)):
                    point = {name: rng.choice(SMALL) for name in "xy"}
                    with suppress(Undefined, Unknown):
                        assert agree(value(f, point), value(g, point))
                        compared += 1
    assert compared > rounds


def test_what_a_context_shows_holds_at_the_points_of_its_cell(rounds=500):
    rng, shown = random.Random(5), 0
    ranges = ["[0, 1]", "(0, inf)", "(-inf, 0]", "[-2, 2]", "-2..4", "1..inf", "(1/2, 3)"]
    for _ in range(rounds):
        text = f"0 < 1 for x in {rng.choice(ranges)}, y in {rng.choice([*ranges, '(0, x]'])}"
        cell, term = parse_claim(text).cell, random_term(rng, 2)
        inside = [*cell.constraints(), *(n for b in cell.binders for n in b.lattice(T(b.name)))]
        if not (context := Context(cell)).is_defined(term):
            continue
        needs = [Need(term, kind) for kind in (">", ">=", "!=", "==", "integer")]
        needs = [*filter(context.shows, needs)]
        for _ in range(12):
            point = {name: rng.choice(SMALL) for name in "xy"}
            with suppress(Unknown):
                if all(meets(need, point) for need in inside):
                    found = value(term, point)
                    for need in needs:
                        assert meets(need, point) or (
                            need.kind == "integer" and ball(found).contains_integer()
                        )
                        shown += 1
    assert shown > rounds


@pytest.mark.parametrize(("op", "name"), LAWS)
def test_a_law_holds_wherever_both_sides_are_defined_and_its_needs_are_met(op, name):
    rng, held = random.Random(name), 0
    hints = [T(text) for text in ("w", "log(x)", "abs(x)^(1/2)", "-sqrt(x)", "floor(x)")]
    for _ in range(4000):
        point = {name: rng.choice(SMALL) for name in "xyzw"}
        old = make(op, *map(variable, "xyz"[: FUNCTIONS[op].arity])) if op != "sum" else None
        old = old or T("sum(x/(k+2) + z, k, y, z)")
        if name == "root" or (op, name) == ("sum", "expand"):  # These need numbers.
            old = substituted(old, {x: T(point[x]) for x in "yz"})
        with suppress(Undefined, Unknown, ArithmeticError):
            before = value(old, point)
            new, needs = rewriting(old, name, rng.choice(hints))
            if all(meets(need, point) for need in needs):
                assert agree(before, value(new, point)), point
                held += 1
        if held == 60:
            break
    assert held >= 20


@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_holds_at_the_small_points_of_its_cell(name):
    cell, margin, strict = lemma_named(name)
    values = sorted({*SMALL, Fraction(5), Fraction(1, 9)})
    needs = [*(n for b in cell.binders for n in b.lattice(T(b.name))), *cell.constraints()]
    points = (
        dict(zip(cell.names, p, strict=True)) for p in product(values, repeat=len(cell.names))
    )
    margins = [value(margin, p) for p in points if all(meets(need, p) for need in needs)]
    assert len(margins) > 10
    assert all(x > 0 if strict else not x < 0 for x in margins)


def limit(term, binder, side, moves=()):
    context = Context(parse_claim(f"0 < 1 for y in [1, 2], x in {binder}").cell)
    context.defined(term)
    return Limits(context, context.cell.binder("x"), side, moves).of(term)


STIRLING = "log(factorial(x)) - (x + 1/2)*log(x) + x"


@pytest.mark.parametrize(
    ("text", "binder", "side", "moves", "expected"),
    [
        ("xlogy(x, x) + x^y + max(x, y)", "(0, 1)", -1, [], "y"),
        ("1/log(x)", "(0, 1/2)", -1, [], "0"),
        ("atan(y/x) + exp(-1/x)", "(0, 1)", -1, [], "pi/2"),
        ("atan(y/x) + Phi(1/x)", "(-1, 0)", 1, [], "-pi/2"),
        ("Phi(-x^3) + x^-2 + abs(x)^-y", "(-inf, -1]", -1, [], "1"),
        ("sin(x)/x", "(0, 1)", -1, [law("sin(x)/x", "hopital")], "1"),
        ("x/exp(x)", "[0, inf)", 1, [law("x/exp(x)", "hopital")], "0"),
        ("x*sin(1/x)", "(0, 1)", -1, [law("x*sin(1/x)", "bounded")], "0"),
        ("2^-x", "[0, inf)", 1, [law("2^-x", "expand")], "0"),
        (STIRLING, "1..inf", 1, [law(STIRLING, "stirling", "x")], "log(sqrt(2*pi))"),
        ("sum(1/k^2, k, 1, 2*x)", "1..inf", 1, [law("sum(1/k^2, k, 1, 2*x)", "basel")], "pi^2/6"),
    ],
)
def test_a_limit_is_found(text, binder, side, moves, expected):
    point = {"y": Fraction(4, 3)}
    assert agree(value(limit(T(text), binder, side, moves), point), value(T(expected), point))


def test_a_random_term_approaches_its_limit(rounds=1500):
    rng, compared, far = random.Random(6), 0, Fraction(10**25)
    ends = [("(0, 1)", -1, 1 / far), ("(-1, 0)", 1, -1 / far), ("(0, 1)", 1, 1 - 1 / far)]
    ends += [("[2, inf)", 1, far), ("(-inf, -2]", -1, -far)]
    for _ in range(rounds):
        term, (binder, side, x) = random_term(rng, 2), rng.choice(ends)
        moves = [(term, "hopital", term)] * (term.op == "div" and rng.random() < 0.5)
        point = {"x": x, "y": Fraction(4, 3)}
        with suppress(Rejected, ArithmeticError, Unknown), ctx.workprec(PRECISION):
            found, near = limit(term, binder, side, moves), ball(value(term, point))
            if isinstance(found, int):
                assert near * found > 3
            else:
                assert not abs(near - ball(value(found, point))) > 0.3
            compared += "x" in term.free
    assert compared > rounds // 10
