"""Certificates with a wrong verdict, and the words with which the checker refuses each."""

from dataclasses import replace
from fractions import Fraction

from checker.claims.honest import PEAK, PROOFS, REFUTATIONS
from checker.claims.writing import (
    BOX,
    ZERO,
    T,
    at,
    binder,
    by,
    cut,
    fact,
    factor,
    instance,
    law,
    leaf,
    products,
    proved,
    refuted,
    slide,
    split,
)

UNDEFINED = "not shown to be defined"
FAILS = "the goal is not shown to hold"
NO_IDENTITY = "not shown to be an identity"
LINE = "x in (-inf, inf)"


def rewrite(old, name, hint=0, then=ZERO):
    return by("rewrite", law(old, name, hint), then=[then])


def forward(c, base, rise, steep=False):
    return by("step", "n", "forward", T(c), steep, then=[base, rise])


def backward(anchor, fall, at_end, *moves):
    return by("step", "n", "backward", T(anchor), moves, then=[fall, at_end])


def third(j, low, high):
    return factor([-j, 3], low, high)


def envelope(claim="envelope(p,3) <= 1.3*p for p in [0.1, 0.1001]", **changes):
    peak = dict(zip(("before", "after", "least", "most"), PEAK, strict=True))
    peak |= {name: T(value) for name, value in changes.items()}
    return proved(claim, by("envelope", tuple(peak.values()), then=[BOX]))


# Each of these would be accepted, but for the one condition that refuses it.
TRAPS = {
    "≡ cancels a divisor": (proved("x/x == 1 for x in [0, 1]", ZERO), UNDEFINED),
    "0 times an undefined term": (proved("0*log(x) >= 0 for x in [0, 1]", BOX), UNDEFINED),
    "an undefined term to the power 0": (proved("(1/x)^0 > 0 for x in [0, 1]", BOX), UNDEFINED),
    "a rewriting that makes a margin safe": (
        proved("x/x == 1 for x in [0, 1]", by("rewrite", then=[ZERO])),
        UNDEFINED,
    ),
    "tidying for the rule of envelopes": (
        proved("0/x >= 0 for x in [0, 1]", by("envelope", then=[BOX])),
        UNDEFINED,
    ),
    "tidying for the rule of polynomials": (
        proved("0/x >= 0 for x in [0, 1]", by("poly")),
        UNDEFINED,
    ),
    "sides that cancel a divisor": (
        proved("x/x > 0 for x in [0, 1]", by("mono", T(1), T(0), "exp", then=[BOX])),
        UNDEFINED,
    ),
    "a case that cancels a divisor": (
        proved("x/x > 0 for x in [0, 1]", instance([], "1", [], BOX)),
        UNDEFINED,
    ),
    "a sign that is undefined at a point": (
        proved("0*(1/x) >= 0 for x in [-1, 1]", by("split", T("1/x"), then=[BOX])),
        UNDEFINED,
    ),
    "a general condition that is undefined at a point": (
        proved(
            "0*(1/x) >= 0 for x in [-1, 1]",
            instance([binder("y", -1, 1)], "0*(1/y) - 0", ["x"], BOX, [("0*(1/y)", ">=")]),
        ),
        UNDEFINED,
    ),
    "a logarithm of a product of negatives": (
        proved(
            "log(a*b) == log(-a) + log(-b) + 1 for a in [-2, -1], b in [-2, -1]",
            rewrite("log(a*b)", "expand", "log(-a) + log(-b) + 1"),
        ),
        "a condition of the law 'expand'",
    ),
    "a binomial coefficient past its edge": (
        proved("binomial(n, n) == 0 for n in 0..inf", rewrite("binomial(n, n)", "zero")),
        "a condition of the law 'zero'",
    ),
    "a tail at p = 0": (
        proved("binom_sf(-1, n, 0) == 0 for n in 0..inf", rewrite("binom_sf(-1, n, 0)", "never")),
        "a condition of the law 'never'",
    ),
    "an angle that wraps round": (
        proved(
            "atan(x) == atan(-2) + atan((x+2)/(1-2*x)) for x in [1, 2]",
            rewrite("atan(x)", "shift", -2),
        ),
        "a condition of the law 'shift'",
    ),
    "sqrt(x^2) is not x": (proved(f"sqrt(x^2) == x for {LINE}", ZERO), NO_IDENTITY),
    "nor by the law of roots": (
        proved(f"sqrt(x^2) == x for {LINE}", rewrite("sqrt(x^2)", "root", "x")),
        "a condition of the law 'root'",
    ),
    "abs needs a sign": (
        proved(f"abs(x) == x for {LINE}", rewrite("abs(x)", "first")),
        "a condition of the law 'first'",
    ),
    "floor needs a strict end": (
        proved("floor(x) == 0 for x in [0, 1]", rewrite("floor(x)", "value", 0)),
        "a condition of the law 'value'",
    ),
    "0^0 is not 0": (
        proved("0^y == 0 for y in [0, 1]", rewrite("0^y", "zero")),
        "a condition of the law 'zero'",
    ),
    "a negative factor": (proved("x^3 >= 0 for x in [-1, 1]", products({"x": 3})), "of a factor"),
    "a square may vanish": (proved(f"x^2 > 0 for {LINE}", products({"x": 2})), "no product is"),
    "no product at all": (proved("x > x for x in [0, 1]", ZERO), "no product is"),
    "a false fact": (
        proved("x >= 0 for x in [-1, 1]", products("x", using=[fact("x >= 0", BOX)])),
        FAILS,
    ),
    "an even power hides a sign": (
        proved("x >= 1 for x in [-3, -2]", by("mono", T("x"), T(1), 2, then=[BOX])),
        "the sign of the larger side",
    ),
    "other sides": (proved("1 >= 2", by("mono", T(2), T(1), "exp", then=[BOX])), NO_IDENTITY),
    "a gap in the cover": (
        proved("x < 3/4 for x in [0, 1]", by("box", cut("x", "1/2"), leaf())),
        "do not cover",
    ),
    "no boxes": (proved("1 < 0", by("box")), "do not cover"),
    "0 times infinity": (proved("x*y <= 1 for x in [0, 1], y in [0, inf)", BOX), FAILS),
    "infinity less infinity": (proved("x - y >= 0 for x in [0, inf), y in [0, inf)", BOX), FAILS),
    "sin is not monotone": (proved("sin(x) <= 1/2 for x in [0, 3]", BOX), FAILS),
    "an irrational end": (
        proved("sqrt(2 - x^2) >= 0 for x in [0, sqrt(2) + 1e-30]", BOX),
        UNDEFINED,
    ),
    "contact is not strict": (
        proved("exp(x) > 1 + x for x in [0, 1]", by("box", leaf(2, 0))),
        FAILS,
    ),
    "contact at the closed end": (proved("x^2 > 0 for x in [0, 1)", by("box", leaf(2, 0))), FAILS),
    "an odd zero at the top": (proved("x^3 >= 0 for x in [-1, 0]", by("box", leaf(3, 0))), FAILS),
    "an odd zero inside": (
        proved("-x^3 >= 0 for x in [-1, 1]", by("box", leaf(3, 0))),
        "changes sign at the centre",
    ),
    "a centre elsewhere": (
        proved("x^2 >= 1 for x in [0, 1/2]", by("box", leaf(1, 2))),
        "the centre lies outside",
    ),
    "a slope that is missed": (
        proved("x*y > 0.4 for x in [0.5, 1], y in [0.5, 1]", by("box", leaf(1))),
        FAILS,
    ),
    "a condition that touches a box": (proved("x > 0 for x in [-1, 0] where x >= 0", BOX), FAILS),
    "a pole in the fibre": (
        proved("1/(1-x) >= 1 for x in (0, 2)", slide("x", -1, 0, products({"1-x": -2}), ZERO)),
        UNDEFINED,
    ),
    "a condition cuts the fibre": (
        proved(
            "x^2 >= 4 for x in (-2, 2) where x > 0",
            BOX,
            slide("x", -1, 0, products({"2": 1, "x": 1}), ZERO),
        ),
        "x must be in no condition",
    ),
    "a later range cuts the fibre": (
        proved(
            "x^2 >= 4 for x in (-2, 2), y in [0, x]",
            slide(
                "x",
                -1,
                0,
                instance(
                    [binder("z", 0, None)],
                    "2*z",
                    ["x"],
                    BOX,
                    using=[fact("x - 0 >= 0", products("x - y", "y"))],
                ),
                ZERO,
            ),
        ),
        "x must be in no condition",
    ),
    "a limit loses strictness": (
        proved("x - x > 0 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)),
        FAILS,
    ),
    "a closed end is no limit": (
        proved("x > 0 for x in [0, 1]", slide("x", -1, 0, BOX, BOX, steep=True)),
        "the end open",
    ),
    "a wrong anchor": (proved("x >= 1 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)), NO_IDENTITY),
    "h^c at c = 0": (
        proved("h^c - 1 < -1/2 for c in [0, 0], h in (0, 1)", slide("h", -1, "1/2", ZERO, BOX)),
        NO_IDENTITY,
    ),
    "L'Hôpital with no zero": (
        proved(
            "(1+x)/(2+x) >= 1 for x in (0, 1)",
            slide("x", -1, 0, products({"2+x": -2}), BOX, [law("(1+x)/(2+x)", "hopital")]),
        ),
        "the quotient is not 0/0",
    ),
    "a bounded factor and no zero": (
        proved(
            "(1+x)*cos(x) <= 0 for x in (1.4, 1.5)",
            slide("x", -1, 0, BOX, BOX, [law("(1+x)*cos(x)", "bounded")]),
        ),
        "the first factor does not vanish",
    ),
    "another series": (
        proved(
            "sum(1/k^2, k, 2, n) > pi^2/6 - 1/n for n in 2..inf",
            by(
                "step",
                *("n", "backward", T(0), (law("sum(1/k^2, k, 2, n)", "basel"),)),
                then=[
                    rewrite("sum(1/k^2, k, 2, n+1)", "shift", 0, products({"n": -1, "n+1": -2})),
                    ZERO,
                ],
            ),
        ),
        "it is not Σ 1/k^2",
    ),
    "a negative factor in a step": (
        proved("1 - 2*n >= 0 for n in 0..1", forward(-1, BOX, BOX)),
        "the sign of the factor",
    ),
    "a factor of 0 in a strict step": (
        proved("1 - n > 0 for n in 0..1", forward(0, BOX, BOX)),
        "the sign of the factor",
    ),
    "a first value off the lattice": (
        proved("cos(pi*n) >= 0 for odd n in 0..inf", forward(1, products("1"), ZERO)),
        "the first value is of the variable's kind",
    ),
    "a false base": (proved("n >= 1 for n in 0..inf", forward(1, BOX, products("1"))), FAILS),
    "a step under a later range": (
        proved("k <= 0 for n in 0..inf, k in 0..n", forward(1, BOX, ZERO)),
        "n must be in no condition",
    ),
    "a backward step with no fall": (
        proved("-1/n >= 0 for n in 1..inf", backward(0, products({"n": -1, "n+1": -1}), ZERO)),
        NO_IDENTITY,
    ),
    "a strict backward step": (proved("0/n > 0 for n in 1..inf", backward(0, BOX, BOX)), FAILS),
    "a factorial below 0": (
        proved(
            "factorial(n) == n*factorial(abs(n-1)) for n in 0..0",
            by("rewrite", law("factorial(n)", "shift"), then=[BOX]),
        ),
        UNDEFINED,
    ),
    "the last term of an empty sum": (
        proved(
            "sum(1, k, 1, n) == sum(1, k, 1, n-1) + 1 for n in 0..inf",
            rewrite("sum(1, k, 1, n)", "shift"),
        ),
        "a condition of the law 'shift'",
    ),
    "a term that holds its own end": (
        proved(
            "sum(n, k, 1, n) == sum(n-1, k, 1, n-1) + n for n in 1..inf",
            rewrite("sum(n, k, 1, n)", "shift"),
        ),
        NO_IDENTITY,
    ),
    "an index that would be captured": (
        proved(
            "sum(k, k, 1, 2) == sum(j, j, 1, 2) + 0*k + (sum(k, j, 1, 2) - 3) for k in 1..1",
            instance([binder("m", 1, 1)], "3 - sum(m, k, 1, 2)", ["k"], BOX),
        ),
        NO_IDENTITY,
    ),
    "a value outside the general cell": (
        proved("x >= 0 for x in [-1, 1]", instance([binder("y", 0, 1)], "y", ["x"], BOX)),
        "the values lie in the general goal's cell",
    ),
    "a real for an integer": (
        proved(
            "x >= 1 for x in [1/2, 1]",
            instance([binder("n", "1/2", 1, kind="integer")], "n - 1", ["x"], BOX),
        ),
        "the values lie in the general goal's cell",
    ),
    "a general condition that fails": (
        proved(
            "x >= 0 for x in [-1, 1]",
            instance([binder("y", -1, 1)], "y", ["x"], products("y"), [("y", ">=")]),
        ),
        "the values lie in the general goal's cell",
    ),
    "Chernoff's bound on the wrong side": (
        proved(
            "binom_sf(2, 10, p) <= exp(-10*kl(3/10, p)) for p in [1/2, 3/4]",
            by("lemma", "chernoff", at(10, 3, "p")),
        ),
        "the values lie in the general goal's cell",
    ),
    "a lemma made strict": (
        proved("floor(x) < x for x in [0, 1]", by("lemma", "floor-below", at("x"))),
        "the lemma is not strict",
    ),
    "a split between integers": (
        proved("n^2 > 0 for n in -9..9", split("n", "1/2", BOX)),
        "z is of the variable's kind",
    ),
    "the point of a split": (
        proved(
            "x^2 > 0 for x in [-1, 1]", split("x", 0, products({"x": 2}), BOX, products({"x": 2}))
        ),
        FAILS,
    ),
    "a range that is empty only in part": (
        proved("y < 0 for x in [0, 2], y in [1, x]", by("split", "empty", T("x-1"), None)),
        "the contradiction",
    ),
    "an undefined end": (proved("y >= 0 for x in [0, 1], y in [0, 1/x]", BOX), UNDEFINED),
    "an undefined condition": (proved("x >= 0 for x in [0, 1] where 1/x > 0", BOX), UNDEFINED),
    "a sum with an undefined term": (
        proved("0*sum(1/k, k, 0, n) >= 0 for n in 0..inf", BOX),
        UNDEFINED,
    ),
    "x^y jumps at a corner": (proved("0^y <= 0 for y in [0, 1]", BOX), FAILS),
    "kl at a corner": (proved("0*kl(p, q) >= 0 for p in [0, 1], q in [0, 1]", BOX), UNDEFINED),
    "a closed end of a polynomial": (
        proved("x > 0 for x in [0, 1]", by("poly", factor([0, 1]))),
        "at an end of the range",
    ),
    "roots that are not listed": (
        proved("(4*x-1)*(5*x-1) >= 0 for x in [0, 1]", by("poly")),
        "not a product of the listed",
    ),
    "a corner that is not listed": (
        proved("min(1, 999*(4*x-1)*(5*x-1)) > 0 for x in [0, 1]", by("poly")),
        "not a product of the listed",
    ),
    "a negative cell": (
        proved(
            "(3*x-1)*(3*x-2) >= 0 for x in [0, 1]",
            by("poly", third(1, "1/4", "1/2"), third(2, "1/2", "3/4")),
        ),
        "it fails in cell 2",
    ),
    "a double root": (
        proved("(3*x-1)^2 > 0 for x in [0, 1]", by("poly", third(1, "1/4", "1/2"))),
        "the two sides meet at root 1",
    ),
    "a narrow dip": (
        proved(
            "(3*x-1)^2 >= 1e-40 for x in [0, 1]",
            by("poly", factor(["10^40 - 1", "-6*10^40", "9*10^40"])),
        ),
        "may have a root that is not listed",
    ),
    "a narrow dip in a box": (
        proved("(3*x-1)^2 >= 1e-9 for x in [0, 1]", by("box", leaf(3, "1/2"))),
        FAILS,
    ),
    "a far root": (
        proved("(x - 10^9)^2 > 0 for x in [0, inf)", by("poly", factor([-(10**9), 1]))),
        "may have a root that is not listed",
    ),
    "a root on the grid": (
        proved("(3*x-1)^2 > 0 for x in [0, 1]", by("poly", factor([-1, 3], grid=["1/3"]))),
        "vanishes on its grid",
    ),
    "a bracket with no root": (
        proved(
            "(3*x-1)*(3*x-2) >= 0 for x in [0, 1]",
            by("poly", third(1, "1/9", "1/8"), third(2, "4/5", "5/6")),
        ),
        "does not change sign",
    ),
    "brackets that overlap": (
        proved(
            "(3*x-1)*(3*x-2) >= 0 for x in [0, 1]",
            by("poly", third(1, "1/9", "4/5"), third(2, "1/8", "5/6")),
        ),
        "two brackets overlap",
    ),
    "too low a slope above an envelope": (envelope(most="1.2", least=1), "the upper slope"),
    "too high a slope below one": (
        envelope("envelope(p,3) >= 1.32*p for p in [0.1, 0.1001]", least=2, most=2),
        "the lower slope",
    ),
    "an envelope squared": (
        envelope("(envelope(1/10,3) - 0.1316)^2 > 1e-6", most=2, least=1),
        "not affine",
    ),
    "a point outside the range": (refuted("x <= 2 for x in [0, 2]", "false", 0, at(3)), FAILS),
    "an open end as a point": (refuted("x > 0 for x in (0, 1]", "false", 0, at(0)), FAILS),
    "a point that breaks a condition": (
        refuted("x > 0 for x in [-1, 1] where x > 0", "false", 1, at(-1)),
        FAILS,
    ),
    "a tie against a weak claim": (refuted("x <= 1 for x in [0, 1]", "false", 0, at(1)), FAILS),
    "a point between integers": (
        refuted("n^2 >= n for n in 0..1", "false", 0, at("1/2")),
        "of its variable's kind",
    ),
    "an even point": (
        refuted("(n-2)^2 > 0 for odd n in 1..3", "false", 0, at(2)),
        "of its variable's kind",
    ),
    "defined after all": (
        refuted("xlogy(x, x) <= 0 for x in [0, 1]", "undefined", 0, at(0)),
        "not shown to be undefined",
    ),
    "a root against a weak claim": (
        refuted(
            "(x^2-2)^2 >= 0 for x in [1, 2]",
            "tie",
            0,
            T("(x^2-2)^2 - 0"),
            factor([-2, 0, 1], 1, 2),
            then=[],
        ),
        "the claim may hold where",
    ),
    "a root outside the range": (
        refuted(
            "x^2 > 2 for x in [3/2, 2]", "tie", 0, T("x^2 - 2"), factor([-2, 0, 1], 1, 2), then=[]
        ),
        "the bracket holds no root",
    ),
    "a root of something else": (
        refuted("x > 0 for x in [1, 2]", "tie", 0, T("x - 0"), factor([-2, 0, 1], 1, 2), then=[]),
        "does not vanish there",
    ),
    "a root of another branch": (
        refuted(
            "max(2 - x^2, 1/2) > 0 for x in [1, 2]",
            *("tie", 0, T("max(2 - x^2, 1/2) - 0"), factor([-2, 0, 1], 1, 2)),
            then=[],
        ),
        "a corner is too near",
    ),
}

TRUE = "x + 1 > 0 for x in [0, 1]"
NAMES = [binder(f"x{i}", 0, 1) for i in range(25)]
STIRLING = "log(factorial(1+0*n)) - (1+0*n + 1/2)*log(1+0*n) + (1+0*n)"

# These fail before their verdict matters, or at a step that cannot be skipped.
FAULTS = [
    # False as they are read, but true if the range ends at 0.10, or if the left side is one name.
    (proved("n^2 <= n for n in 0...10", BOX), "but found '...'"),
    *(
        (replace(proved(claim, BOX), a=Fraction(1, 2), b=Fraction(1)), "reads as one name")
        for claim in (
            "x\N{MODIFIER LETTER CIRCUMFLEX ACCENT}2 >= 1/2",
            "eˣ <= 1",
            "πx <= 1",
            "\N{CYRILLIC SMALL LETTER IE} < 2",
            "\N{HANGUL FILLER}-1/4 > 0",
        )
    ),
    (proved("n - n > 0 for n in 1..inf", backward(0, BOX, BOX)), "the form ∞ - ∞"),
    (
        proved(
            "log(a*b) == log(-a) + log(-b) for a in [-2, -1], b in [-2, -1]",
            rewrite("log(a*b)", "expand", "log(a) + log(b)"),
        ),
        UNDEFINED,
    ),
    (proved("x^2 > 0 for x in [-1, 1]", products({"1/x": -2})), UNDEFINED),
    (proved(TRUE, rewrite("x/x", "equal", 1, BOX)), UNDEFINED),
    (proved(TRUE, instance([binder("y", None, None)], "1", ["1/x"], BOX)), UNDEFINED),
    (proved("0/(n-3) >= 0 for n in 1..inf", backward(0, BOX, BOX)), f"step: a term is {UNDEFINED}"),
    (refuted("1 > 2 for x in (-inf, inf)", "false", 0, at("1/0")), UNDEFINED),
    (
        proved(
            "factorial(n) >= 1 for n in 0..inf",
            instance([binder("y", 0, None)], "factorial(y) - 1", ["n"], BOX),
        ),
        UNDEFINED,
    ),
    (
        proved(
            "binomial(n, k) > 0 for n in 0..inf, k in 0..n+1",
            rewrite("binomial(n, k)", "expand", 0, BOX),
        ),
        f"rewrite: a term is {UNDEFINED}",
    ),
    (
        proved("x^-1 < 1 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)),
        f"slide: a term is {UNDEFINED}",
    ),
    (
        proved(
            "x/(x^2 + 2) < 0 for x in (-1, inf)",
            slide("x", 1, 0, BOX, BOX, [law("x/(x^2 + 2)", "hopital")]),
        ),
        f"slide: a term is {UNDEFINED}",
    ),
    (proved("xlogy(2*x, x) > 0 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)), "not be continuous"),
    (
        proved(
            "(-1)^n >= -1 for n in 0..inf",
            instance([binder("y", 0, None)], "(-1)^y + 1", ["n"], BOX),
        ),
        UNDEFINED,
    ),
    (proved("x > 0 for x in [-1, 1]", split("x", "x", BOX)), "earlier variables only"),
    (proved("y > 0 for x in [0, 1], y in [0, 1]", split("y", "1/x", BOX)), UNDEFINED),
    (replace(proved("1 > 0", BOX), a=Fraction(1), b=Fraction(0)), "the range ends before"),
    (replace(REFUTATIONS["false"], verdict="proved"), "is not a proof of the claim"),
    (replace(PROOFS["poly"], verdict="refuted"), "is not a refutation"),
    (proved("1 < 0"), "it needs 1 proofs, one for each goal"),
    (proved("0 < x < 1 for x in [0, 1]", split("x", "1/2", BOX, BOX)), "one for each part"),
    (proved("1 < 0", by("trust")), "no such rule"),
    (proved(TRUE, by("box", leaf(), using=[fact("y > 0", BOX)])), "a variable with no range"),
    (proved(TRUE, by("box", leaf(), leaf())), "more boxes than the cuts make"),
    (proved(TRUE, by("box", cut("x", 2), leaf(), leaf())), "a cut lies outside"),
    (proved(TRUE, by("box", leaf(41))), "an order must be"),
    (proved(TRUE, by("box", leaf(0, None, 8))), "a precision is out of range"),
    (proved("x > 1 for x in [0, inf)", by("box", leaf(1, 0))), "needs a bounded box"),
    (proved("x*y >= 0 for x in [0, 1], y in [0, 1]", by("box", leaf(1, 0))), "just one variable"),
    (proved("min(1/2 - x, 0) >= 0 for x in [0, 1]", by("box", leaf(1, 0))), "may have a corner"),
    (proved("floor(x) < 1 for x in [0, 1]", by("box", leaf(1, 0))), "floor has no derivatives"),
    (proved("sqrt(x) < 1/2 for x in [0, 1]", by("box", leaf(1, 0))), "a divisor may vanish"),
    (proved("xlogy(x, x) >= 0 for x in [0, 1]", by("box", leaf(1, 0))), "may leave its domain"),
    (proved("sum(x, k, 1, 2) < 1 for x in [0, 1]", by("box", leaf(1, 0))), "written out first"),
    (proved("exp(x) < 0 for x in [0, 1]", by("poly")), "not piecewise rational"),
    (proved("x > y for x in [0, 1], y in [0, 1]", by("poly")), "one variable, unconditioned"),
    (proved("n > 0 for n in 0..1", by("poly")), "the variable must be real"),
    (proved("x > 1 for x in [0, e]", BOX, by("poly")), "a plain rational"),
    (proved(TRUE, by("poly", factor([1]))), "degree is out of range"),
    (proved(TRUE, by("poly", factor(["1/2", 1]))), "coefficients must be integers"),
    (proved(TRUE, by("poly", factor([-1, 2], grid=[2]))), "its grid must increase"),
    (proved(TRUE, by("poly", factor([-1, 2], -1, 2))), "must lie inside the range"),
    (proved(TRUE, by("rewrite", law("x", "expand"), then=[BOX])), "has no such law"),
    (proved(TRUE, by("rewrite", law("x^2", "root", "x"), then=[BOX])), "is no fraction"),
    (proved("sum(k, k, 1, n) < 0 for n in 1..9", rewrite("sum(k, k, 1, n)", "expand")), "written"),
    (proved(TRUE, by("split", "x", then=[BOX])), "only an integer in a bounded range"),
    (proved(TRUE, instance(NAMES, "x0", ["x"] * 25, BOX)), "too many variables"),
    (proved(TRUE, instance([binder("y", 0, "y")], "y", ["x"], BOX)), "a range is out of order"),
    (proved(TRUE, instance(NAMES[:1] * 2, "x0", ["x"] * 2, BOX)), "a range is out of order"),
    (proved(TRUE, instance([], "x + 1", [], BOX)), "the general goal has a variable with no"),
    (proved(TRUE, by("lemma", "riemann", ())), "malformed"),
    (proved("n > 0 for n in -inf..9", forward(1, BOX, BOX)), "malformed"),
    (proved("n > 0 for n in 0..9", backward(0, BOX, BOX)), "malformed"),
    (proved("n > 0 for n in [0, 9]", forward(1, BOX, BOX)), "n must be an integer"),
    (proved("n > 0 for n in 0..inf", slide("n", 1, 0, BOX, BOX)), "x must be real"),
    (proved("x < 9 for x in (0, inf)", slide("x", 1, 0, BOX, BOX)), "does not tend to the anchor"),
    (proved("x > 1 for x in (0, 1)", slide("x", -1, "x", BOX, BOX)), "does not tend to the anchor"),
    (proved("x > 1 for x in (0, 1)", slide("x", -1, 0, BOX, BOX, [1])), "a limit is malformed"),
    *(
        (proved(f"{term} <= 0 for x in (0, 1)", slide("x", -1, 0, ZERO, ZERO)), "no derivative")
        for term in (
            *("abs(x)", "min(x, 1/2)", "max(x, 1/2)", "floor(2*x)", "envelope(x, 3)"),
            *("binom_sf(3*x, 3, 1/2)", "sum(x, k, 1, 2)"),
        )
    ),
    (
        proved("sqrt(x^2) >= 0 for x in (-1, 1)", slide("x", -1, 1, BOX, BOX)),
        f"slide: a term is {UNDEFINED}",
    ),
    (proved("sin(1/x) > 0 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)), "is not known here"),
    (proved("x^x > 1 for x in (0, 1)", slide("x", -1, 0, BOX, BOX)), "may not be continuous"),
    (
        proved("exp(-c/x) < 1 for c in [0, 1], x in (0, 1)", slide("x", -1, 1, BOX, BOX)),
        "a sign that a limit needs",
    ),
    (
        proved("n/n > 1 for n in 1..inf", backward(0, BOX, BOX, law("n/n", "hopital"))),
        "needs a real variable",
    ),
    (
        proved(
            f"{STIRLING} < 1 for n in 1..inf",
            backward(0, BOX, BOX, law("1+0*n", "equal", 1), law(STIRLING, "stirling", "1+0*n")),
        ),
        "an argument that tends to ∞",
    ),
    (proved("envelope(1/9, 3) < 0", by("envelope", then=[BOX])), "a peak for each envelope"),
    (envelope(after="3/5"), "must lie in (0,1/2)"),
    (envelope(before="2/5", after="2/5"), "start before the peak"),
    (envelope(before="1/9", after="1/9"), "pass the peak"),
    (envelope(least="3^-999"), "bits at most"),
    (envelope("+".join(f"envelope(1/9, {n})" for n in (3, 5, 7, 9)) + " < 0"), "envelopes at most"),
    (refuted(TRUE, "false", 0, at("x")), "each variable needs a constant"),
    (refuted(TRUE, "false", 1, at(0)), "malformed"),
    (
        refuted(
            "x^3 - x > 0 for x in [-2, 2]",
            "tie",
            0,
            T("x^3 - x - 0"),
            factor([0, -1, 0, 1], -2, 2),
            then=[],
        ),
        "may hold several roots",
    ),
    (
        refuted(
            "abs(1/x) > 0 for x in (0, 1]",
            "tie",
            0,
            T("abs(1/x) - 0"),
            factor([-1, 2], 0, 1),
            then=[],
        ),
        "a denominator vanishes",
    ),
]
