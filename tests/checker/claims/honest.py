"""True claims with proofs written by hand: at least one for each rule."""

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

PEAK = at("2257/10000", "2258/10000", "1.3155", "1.316")


def expanded(*terms, then):
    return by("rewrite", *(law(term, "expand") for term in terms), then=[then])


def pinsker(side, gap, inside):
    """The derivative in q is (q-p)(1-2q)^2/(q(1-q))."""
    rate = products({gap: 1, "1-2*q": 2, "q": -1, "1-q": -1})
    return slide("q", side, 0, rate, ZERO, using=[inside])


PINSKER = proved(
    "kl(p,q) >= 2*(p-q)^2 for p in (0, 1), q in (0, 1)",
    expanded(
        *("xlogy(p,p)", "xlogy(p,q)", "xlogy(1-p,1-p)", "xlogy(1-p,1-q)"),
        then=split(
            "q",
            "p",
            pinsker(1, "p-q", fact("1-q > 0", products("1-p", "p-q"))),
            ZERO,
            pinsker(-1, "q-p", fact("q > 0", products("p", "q-p"))),
        ),
    ),
)

PROOFS = {
    "box: values": proved("exp(x) > x for x in [0, 1]", by("box", cut("x", "1/2"), leaf(), leaf())),
    "box: no end": proved("atan(x) < 2 + exp(-y) for x in (-inf, inf), y in [0, inf)", BOX),
    "box: contact": proved("exp(x) >= 1 + x for x in [-1, 1]", by("box", leaf(2, 0))),
    "box: odd contact": proved("sin(x) >= x for x in [-1, 0]", by("box", leaf(3, 0))),
    "box: open end": proved("sin(x) < x for x in (0, 1]", by("box", leaf(3, 0))),
    "box: mean value": proved(
        "x*y - y*sin(x) > 0 for x in [1, 1.2], y in [1, 1.2]", by("box", leaf(1))
    ),
    "box: a condition drops one": proved(
        "x > 0 for x in [-1, 1] where x^3 >= 1/2", by("box", cut("x", "1/2"), leaf(), leaf())
    ),
    "box: empty range": proved("x < 0 for x in [2, 1]", BOX),
    "box: by halving": proved("(3*x-1)^2 > -1e-9 for x in [0, 1]", by("box", leaf(3, "1/2"))),
    "box: a sum": proved("sum(1/k^2, k, 1, 50) < pi^2/6", BOX),
    "poly": proved("(x^2-2)^2 >= 0 for x in [0, inf)", by("poly", factor([-2, 0, 1], 1, 2))),
    "poly: open ends": proved(
        "x^2 < x for x in (0, 1)", by("poly", factor([0, 1]), factor([-1, 1]))
    ),
    "poly: by halving": proved(
        "(3*x-1)^2 > -1/99 for x in [0, 1]", by("poly", factor([100, -594, 891]))
    ),
    "poly: a corner": proved("abs(x) >= x for x in (-inf, inf)", by("poly", factor([0, 1], -1, 1))),
    "poly: tails": proved(
        "L(p,3) <= L(p,1) for p in [0, 1]",
        by("poly", factor([0, 1]), factor([-1, 1]), factor([-1, 2], "1/4", "3/4")),
    ),
    "sum: a square": proved(
        "2*a*b <= a^2 + b^2 for a in (-inf, inf), b in (-inf, inf)", products({"a-b": 2})
    ),
    "sum: strict": proved("1/x > 1/(x+1) for x in (0, inf)", products({"x": -1, "x+1": -1})),
    "sum: an identity": proved("log(4) + sin(1)^2 == 2*log(2) + 1 - cos(1)^2", ZERO),
    "sum: a fact": proved(
        "x*exp(x) >= x + x^2 for x in [0, 1]",
        products({"x": 1, "exp(x)-1-x": 1}, using=[fact("exp(x)-1-x >= 0", by("box", leaf(2, 0)))]),
    ),
    "rewrite": proved(
        "log(a*b) == log(a) + log(b) for a in (0, inf), b in (0, inf)",
        by(
            "rewrite",
            law("log(a*b)", "expand", "log(a) + log(b)"),
            then=[ZERO],
            using=[fact("a*b > 0", products({"a": 1, "b": 1}))],
        ),
    ),
    "mono: exp": proved(
        "log(x) <= log(2*x+1) for x in [1, inf)",
        by("mono", T("log(2*x+1)"), T("log(x)"), "exp", then=[products("x+1")]),
    ),
    "mono: log": proved(
        "exp(x) >= exp(x-x^2) for x in (-inf, inf)",
        by("mono", T("exp(x)"), T("exp(x-x^2)"), "log", then=[products({"x": 2})]),
    ),
    "mono: square": proved(
        "sqrt(x) >= x for x in [0, 1]",
        by(
            "mono",
            *(T("sqrt(x)"), T("x"), "square"),
            then=[by("poly", factor([0, 1]), factor([-1, 1]))],
        ),
    ),
    "mono: power": proved(
        "x^(1/3) <= 3 for x in [8, 27]", by("mono", T(3), T("x^(1/3)"), 3, then=[products("27-x")])
    ),
    "split: each": proved("2^n > n^2 for odd n in 4..30", by("split", "n", then=[BOX])),
    "split: an integer": proved("n^2 > 0 for n in -inf..inf where n^2 >= 1", split("n", 0, BOX)),
    "split: a sign": proved(
        "abs(x-y) >= x-y for x in (-inf, inf), y in (-inf, inf)",
        by(
            "split",
            T("x-y"),
            then=[
                by("rewrite", law("abs(x-y)", "first"), then=[ZERO]),
                by("rewrite", law("abs(x-y)", "second"), then=[products({"2": 1, "y-x": 1})]),
            ],
        ),
    ),
    "split: empty": proved(
        "x < y for x in [0, 1], y in [0, 1] where x > y and y >= x",
        BOX,
        BOX,
        by("split", "empty", T("y-x"), None),
    ),
    "instance": proved(
        "exp(1/n) >= 1 + 1/n for n in 1..inf",
        instance([binder("x", 0, 1)], "exp(x) - 1 - x", ["1/n"], by("box", leaf(2, 0))),
    ),
    "lemma: chernoff": proved(
        "binom_sf(6, 10, p) <= exp(-10*kl(7/10, p)) for p in (0, 1/2]",
        by("lemma", "chernoff", at(10, 7, "p")),
    ),
    "lemma: envelope": proved(
        "L(p,399) <= envelope(p,399) for p in [0, 1]", by("lemma", "envelope-above", at(399, "p"))
    ),
    "lemma: floor": proved(
        "floor(x) <= x < floor(x) + 1 for x in [0, inf)",
        by("lemma", "floor-below", at("x")),
        by("lemma", "floor-above", at("x")),
    ),
    "envelope": proved(
        "envelope(p,3) <= 1.32*p for p in [0.1, 0.1001]", by("envelope", PEAK, then=[BOX])
    ),
    "envelope: crude": proved(
        "envelope(p,n) >= L(p,n) for odd n in 1..inf, p in [0, 1]",
        by("envelope", None, then=[ZERO, products("1")]),
    ),
    "slide: Pinsker": PINSKER,
    "slide: steep": proved(
        "log(1+x) < x for x in (0, inf)",
        slide("x", -1, 0, products({"x": 1, "1+x": -1}), ZERO, steep=True),
    ),
    "slide: from infinity": proved(
        "Phi(-x) < exp(-x^2/2)/(x*sqrt(2*pi)) for x in [1, inf)",
        slide(
            *("x", 1, 0),
            products({"exp(-x^2/2)": 1, "x": -2, "sqrt(2*pi)": -1}),
            ZERO,
            steep=True,
        ),
    ),
    "step: forward": proved(
        "(1+x)^n >= 1 + n*x for n in 0..inf, x in [-1, inf)",
        by(
            "step",
            *("n", "forward", T("1+x"), False),
            then=[
                ZERO,
                by(
                    "rewrite",
                    law("(1+x)^(n+1)", "shift", 1),
                    then=[products({"n": 1, "x": 2})],
                ),
            ],
        ),
    ),
    "step: backward": proved(
        "sum(1/k^2, k, 1, n) < pi^2/6 for n in 1..inf",
        by(
            "step",
            *("n", "backward", T(0), (law("sum(1/k^2, k, 1, n)", "basel"),)),
            then=[
                by("rewrite", law("sum(1/k^2, k, 1, n+1)", "shift"), then=[products({"n+1": -2})]),
                ZERO,
            ],
        ),
    ),
}

REFUTATIONS = {
    "false": refuted("exp(x) <= 1 + x + x^2 for x in (-inf, 2]", "false", 0, at(2)),
    "a tie at e": refuted("log(x) < x/e for x in (0, inf)", "false", 0, at("e"), then=[BOX, ZERO]),
    "an integer": refuted("2^n > n^2 for odd n in 1..inf", "false", 0, at(3)),
    "a constant": refuted("pi^4 + pi^5 >= e^6", "false", 0, ()),
    "undefined": refuted("x/x == 1 for x in [0, 1]", "undefined", 0, at(0)),
    "an undefined end": refuted("y > 0 for x in [0, 1], y in [1/x, inf)", "undefined", 0, at(0)),
    "an undefined term": refuted("sum(1/(k-3), k, 1, 5) < 9", "undefined", 0, ()),
    "no integer": refuted("factorial(x) > 0 for x in [1, 2]", "undefined", 0, at("sqrt(2)")),
    "a root": refuted(
        "(x^2-2)^2 > 0 for x in [1, 2]",
        "tie",
        0,
        T("(x^2-2)^2 - 0"),
        factor([-2, 0, 1], 1, 2),
        then=[],
    ),
    "a pole": refuted(
        "0/(x^2-2) >= 0 for x in [1, 2]", "tie", 0, T("x^2-2"), factor([-2, 0, 1], 1, 2), then=[]
    ),
}
