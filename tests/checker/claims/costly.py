"""Short certificates that ask for a great deal of work, each in its own way."""

from functools import reduce

from checker.claims.writing import BOX, T, by, factor, law, leaf, proved, refuted

from verify.checker.language.proofs import Fact
from verify.checker.language.terms import ONE, make, number, variable

x, k = variable("x"), variable("k")
UNIT = "x + 1 >= 0 for x in [0, 1]"


def repeated(change, start, count):
    return reduce(lambda term, _: change(term), range(count), start)


def zero(term):
    """Asks whether the term is 0."""
    return proved(UNIT, by("sum", ((term, 2),)))


def positive(term, proof=BOX, claim=UNIT):
    return proved(claim, by("box", leaf(), using=[Fact(term, True, proof)]))


def constant(text, precision=4096):
    return proved(f"{text} + x > 0 for x in [1, 2]", by("box", *boxes(leaf(0, None, precision))))


def boxes(hint, count=2000):
    cuts = (("x", number(count + i) / count) for i in range(1, count))
    return [*(item for each in cuts for item in (each, hint)), hint]


def everywhere(text, hint, count=2000):
    return proved(f"{text} > 0 for x in [1, 2]", by("box", *boxes(hint, count)))


def over_integers(claim, proof):
    return proved(f"{claim} for n in 1..2000, x in [1, n]", by("split", "n", then=[proof]))


def unrolled(term):
    total = make("sum", term, k, ONE, number(1000))
    return over_integers("n > 0", by("rewrite", *[(total, "expand", ONE)] * 100, then=[BOX]))


def nested(count):
    return repeated(lambda term: make("sum", term + term * x, k, ONE, number(9)), x + k, count)


def hinted(*facts):
    return over_integers("n > 0", by("box", leaf(), using=facts))


def colliding(stride):
    return T("+".join(f"x^({i * stride} * (2^61 - 1))" for i in range(100)))


COSTLY = {
    "folding": lambda: proved("+".join(["3^80000/7^40000"] * 5000) + " > 0", BOX),
    "literals": lambda: proved("+".join(["1e39000*x"] * 9000) + " > 0 for x in [1, 2]", BOX),
    "enumeration": lambda: proved("n > 0 for n in 1..10^30", by("split", "n", then=[BOX])),
    "many goals": lambda: over_integers("+".join(["n*x"] * 500) + " > 0", BOX),
    "long sum": lambda: proved("sum(1/k, k, 1, 10^30) > 0", BOX),
    "nested sums": lambda: positive(nested(25)),
    "substitution": lambda: positive(
        repeated(lambda t: make("sum", t, k, ONE, x) * make("sum", t, k, x, ONE), x + k, 40),
        by("split", "x", T("1/2"), then=[BOX]),
    ),
    "unrolling": lambda: unrolled(repeated(lambda term: term * x + k, k, 200)),
    "doubling": lambda: proved(
        "x + 1 > 0 for x in [0, 1]", repeated(lambda part: by("split", x, then=[part]), BOX, 40)
    ),
    "shared facts": lambda: hinted(*[Fact(x, True, BOX)] * 50000),
    "many facts": lambda: hinted(*[Fact(x + i, True, BOX) for i in range(2000)]),
    "shared hints": lambda: hinted(
        Fact(x + 1, True, by("rewrite", *[law("x", "equal", "x")] * 5000, then=[BOX]))
    ),
    "squaring": lambda: positive(repeated(lambda term: term * term, x + 2, 20000)),
    "powers": lambda: positive(repeated(lambda term: term ** number(2**9000), x + 2, 900)),
    "series": lambda: everywhere("3 + sin(atan(Phi(x)^x))", leaf(40, 1, 4096)),
    "exact series": lambda: everywhere(
        "+".join(f"(x + 3^-40)^60/(x + {i}^-30)" for i in range(2, 999)), leaf(40, 1), 1
    ),
    "chain rule": lambda: everywhere("atan(" * 40 + "x" + ")" * 40, leaf(40, 1)),
    "mean values": lambda: everywhere("+".join(f"exp(x/{i})" for i in range(1, 99)), leaf(1)),
    "angles": lambda: everywhere("2 + sin(x*2^8000)", leaf(0, None, 4096)),
    "tiny angles": lambda: everywhere("2 + atan(x/3^80000) + Phi(x/3^80000)", leaf()),
    "long arguments": lambda: constant("9 + atan(5^50000/3^73000) + log(5^50000/3^73000)", 64),
    "normal": lambda: everywhere("Phi(-60*x)", leaf(0, None, 4096)),
    "far normal": lambda: everywhere("1 + Phi(-x*2^60000)", leaf()),
    "factorials": lambda: over_integers("factorial(n + 10^99) > n", by("box", leaf(0, None, 4096))),
    "binomials": lambda: over_integers("binomial(2^15*n, 1000) > n", BOX),
    "tails": lambda: everywhere("binom_sf(10^99, 3*10^99, x/3)", leaf()),
    "envelopes": lambda: over_integers("envelope(1/3, 2*n + 10^99 + 1) > 0", BOX),
    "roots": lambda: over_integers("(n + 3^5000)^(1/64) > 1", BOX),
    "expansion": lambda: zero(T("+".join(f"sin({i}*x)" for i in range(1, 40))) ** 16),
    "atoms": lambda: zero(T("+".join(f"abs(x + {i})" for i in range(5000)))),
    "monomials": lambda: zero(T("*".join(f"exp(x^{i})" for i in range(3000)))),
    "fractions": lambda: zero(T("+".join(f"1/(x + {i})" for i in range(1, 900)))),
    "coefficients": lambda: zero(T("+".join(f"x^{i}/({i} + 3^900)" for i in range(200))) ** 4),
    "relations": lambda: zero((x + 1) ** 999 * (x + 2) ** 999 - 1),
    "primes": lambda: zero(T("+".join(f"log(2^9000 + {i})" for i in range(3000)))),
    "polynomials": lambda: over_integers("(x + n)^1500 > 0", by("poly", factor([1, 1]))),
    "equal hashes of atoms": lambda: zero(
        T("+".join(f"log(1009^9 + {i} * (2^61 - 1))" for i in range(2000)))
    ),
    "long coefficients": lambda: proved(
        UNIT, by("poly", *[((number(-(2**130000)),) * 2000, (), ())] * 10)
    ),
    "equal hashes": lambda: zero(
        repeated(lambda term: term + 1, colliding(1) * colliding(100), 1000)
    ),
    "witness": lambda: refuted("sum(1/(k - 10^20), k, 1, 10^30) > 0", "undefined", 0, ()),
}
