"""The parser reads arithmetic as Python does, and answers any other text with a one-line error."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from checker.claims.honest import PROOFS
from checker.claims.reference import SMALL, Undefined, Unknown, value

from verify import InputError
from verify.checker.language.parser import RESERVED, parse_claim, parse_expression

WORDS = [
    *sorted(RESERVED),
    *["x", "y", "n", "k", "lambda", "ε", "x²", "_", "0", "1", "0.5", ".5", "1.", "1e5", "1e"],
    *"()(),,[]+-*/^<>=.!'\"\\#{}≤≥−×·∞π٣\0\n\t\ufeff\ud800",
    *["**", "<=", ">=", "==", "!=", "..", "...", "1e99999", "1e-9999999", "9^9^9", "__import__"],
]


def arithmetic(rng, depth):
    """Text in Python's syntax, with few brackets, so that precedence matters."""
    if depth == 0:
        return rng.choice(["x", "y", "2", "3", "0", "0.25", "1e1"])
    a, b = arithmetic(rng, depth - 1), arithmetic(rng, rng.randrange(depth))
    forms = [f"{a}+{b}", f"{a} - {b}", f"{a}*{b}", f"{a}/{b}", f"-{a}", f"({a})", f"+{a}"]
    return rng.choice([*forms, f"{a}**2", f"({a})**-1", f"abs({a})", f"min({a}, {b}, 1)"])


def test_arithmetic_means_what_it_does_in_python(rounds=600):
    rng, compared = random.Random(7), 0
    for _ in range(rounds):
        text, point = arithmetic(rng, 4), {name: rng.choice(SMALL) for name in "xy"}
        term = parse_expression(text.replace("**", rng.choice(["**", "^"])), "xy")
        exact = re.sub(r"[0-9][0-9.e]*", r"Fraction('\g<0>')", text)
        with suppress(Unknown):
            try:
                found = value(term, point)
            except Undefined:
                with pytest.raises(ZeroDivisionError):
                    eval(exact, {"Fraction": Fraction, **point})  # noqa: S307 (our own text)
            else:
                assert found == eval(exact, {"Fraction": Fraction, **point}), text  # noqa: S307
                compared += 1
    assert compared > rounds // 2


def garbled(rng):
    words = re.findall(r"\w+|[<>=]=|\.\.|\s+|.", rng.choice([*PROOFS.values()]).claim)
    for _ in range(rng.choice([1, 1, 2, 9])):
        i = rng.randrange(len(words) + 1)
        words[i : i + rng.randrange(3)] = rng.sample(rng.choice([WORDS, words or WORDS]), 1)
    return "".join(words)


def test_garbled_text_is_a_well_formed_claim_or_has_its_column_named(rounds=4000):
    rng, read = random.Random(8), 0
    for _ in range(rounds):
        text = garbled(rng)
        try:
            claim = parse_claim(text, rng.choice([None, None, None, (Fraction(0), Fraction(1))]))
        except InputError as error:
            column = re.fullmatch(r"column (\d+): .+", str(error))
            assert 1 <= int(column[1]) <= len(text) + 1
            str(error).encode()
            continue
        for cell, margin, _ in claim.goals():
            names = cell.names
            assert all(b.mentions <= set(names[:i]) for i, b in enumerate(cell.binders))
            assert margin.free.union(*(need.term.free for need in cell.conditions)) <= set(names)
            assert len(set(names) - RESERVED) == len(names)
        read += 1
    assert rounds // 50 < read < rounds // 2


def test_text_that_a_reader_would_take_for_another_claim_is_refused():
    with pytest.raises(InputError, match="reads as one name"):
        parse_claim("logp >= 0", (Fraction(1, 2), Fraction(1)))
    with pytest.raises(InputError, match="range of integers"):
        parse_claim("x^2 == 1 for x in 0.5..1.5")


@pytest.mark.parametrize("name", ["p", "x_1", "lambda", "ε", "θ0", "ϵ", "Δ"])
def test_a_plain_name_needs_no_declaration(name):
    assert parse_claim(f"{name} >= 0", (Fraction(0), Fraction(1))).cell.names == [name]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(" * 51 + "1" + ")" * 51 + " > 0", "limit of 50"),
        ("-" * 9999 + "1 > 0", "limit of 50"),
        ("2^" * 9999 + "1 > 0", "limit of 50"),
        ("1+" * 50000 + "1 > 0", "limit of 100000 characters"),
        ("1e99999 > 0", "limit of 131072 bits"),
        ("1e-" + "9" * 9999 + " > 0", "limit of 131072 bits"),
        ("+".join(f"x{i}" for i in range(65)) + " > 0", "more than 64 names"),
        ("1 > 0 for " + ", ".join(f"x{i} in 0..1" for i in range(13)), "at most 12 variables"),
        ("x > 0 for x in 0..1, x in 2..3", "each with one range"),
        ("x > 0 for x in [0, y], y in [0, 1]", "y is not an earlier variable"),
        ("x > 0 for x in [0, x]", "x is not an earlier variable"),
        ("x > 0 for x in [0, 1] where y > 0", "y has no range"),
        ("sum(k, k, 1, 2) > k", "k has no range"),
        ("sum(k, k, 1, k) > 0", "k has no range"),
        ("sum(e, e, 1, 2) > 0", "a sum is written"),
        ("e > 0 for e in [0, 1]", "a name for a variable"),
        ("x > 0 for x in [inf, 0]", "expected a number"),
        ("x != 0 for x in [1, 2]", "found '!='"),
        ("2x > 0 for x in [1, 2]", "found 'x'"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_claim(text)
