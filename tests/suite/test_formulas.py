import re
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Add, Dummy, Integer, Mul, Pow, Rational, Symbol, binomial, sqrt

from verify.suite.formulas import Writer
from verify.suite.ledger import recording
from verify.suite.symbolic import proved_sum, require_positive

i, k = sympy.symbols("i k", integer=True, nonnegative=True)
p = Symbol("p", real=True)
VALUES = {"k": 3, "p": Fraction(-2, 7)}


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (2 * p - 1, "2*p - 1"),
        (-p - 1, "-p - 1"),
        ((1 - p) ** (k + 1) * p * binomial(2 * k + 1, k), "C(2*k + 1, k)*p*(1 - p)^(k + 1)"),
        (-3 * p / (4 * (k + 1) ** 2), "-3*p/(4*(k + 1)^2)"),
        (1 / sqrt(k + 1), "1/sqrt(k + 1)"),
        (Rational(1, 2) ** (k + 1), "(1/2)^(k + 1)"),
        ((-2) ** k, "(-2)^k"),
        (Pow(p**k, k, evaluate=False), "(p^k)^k"),
        (Integer(10) ** 5000, "1" + "0" * 5000),
    ],
    ids=range(9),
)
def test_a_term_is_written_as_a_reader_would(term, text):
    assert Writer(term).text(term) == text


def unevaluated(terms):
    several = st.lists(terms, min_size=2, max_size=3)
    return st.one_of(
        several.map(lambda parts: Add(*parts, evaluate=False)),
        several.map(lambda parts: Mul(*parts, evaluate=False)),
        st.builds(Pow, terms, st.sampled_from([-2, -1, 2, k, -k]), evaluate=st.just(False)),
    )


def value(term):
    if term.is_Atom:
        return Fraction(VALUES[term.name]) if term.is_Symbol else Fraction(term.p, term.q)
    first, *rest = map(value, term.args)
    for x in rest:
        first = first + x if term.is_Add else first * x if term.is_Mul else first**x
    return first


@settings(max_examples=200)
@given(
    st.recursive(
        st.sampled_from([p, k, *map(Rational, ("-1", "1", "5", "-3/2", "1/4"))]),
        unevaluated,
        max_leaves=7,
    )
)
def test_the_text_has_the_value_of_the_term(term):
    try:
        expected = value(term)
    except ZeroDivisionError:
        return
    source = re.sub(r"\d+", r"F(\g<0>)", Writer(term).text(term).replace("^", "**"))
    names = {name: Fraction(x) for name, x in VALUES.items()}
    assert eval(source, {"F": Fraction, **names}) == expected  # noqa: S307


def test_a_step_gives_each_symbol_its_own_name_and_range():
    other, odd = Dummy("k", positive=True), Symbol("n", odd=True, positive=True)
    with recording() as ledger:
        require_positive(k + other, "two")
        require_positive(odd * p, "", between={p: (0, Rational(1, 2))})
        proved_sum(2 * i + 1, (i + 1) ** 2, i, k, "odd numbers")
    assert ledger.steps() == (
        "two: k + k#2 > 0, for k > 0, integer k#2 >= 0",
        "n*p > 0, for odd n > 0, p in (0, 1/2)",
        "odd numbers: sum(2*i + 1, i = 0..k) = (k + 1)^2, for integer k >= 0",
    )
