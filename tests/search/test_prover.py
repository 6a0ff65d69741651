"""Each kind of move, on a claim that needs it and on a slip that its proof must not cover."""

import pytest
from search import random_claims

from verify import prove
from verify.certified.replays import replayed
from verify.certified.statements import Statement
from verify.search.claims.outcomes import Proved, Stuck
from verify.search.claims.strategy import settle

# The claim, with a gap; what fills it truly; and what fills it falsely.
KINDS = {
    "slide": ("log(1+x) >= {}*x/(2+x) for x in [0, inf)", "2", "2.001"),
    "two slides": (
        "log(1-p+p*exp(t)) - p*t <= t^2/{} for p in [0,1], t in (-inf,inf)",
        "8",
        "8.01",
    ),
    "diagonal": ("kl(p,q) >= {}*(p-q)^2 for p in [0, 1], q in (0, 1)", "2", "2.001"),
    "limit at infinity": ("(1 + 1/x)^(x + {}) > e for x in (0, inf)", "1/2", "0.499"),
    "gaussian tail": ("Phi(-x) < exp(-x^2/2)/(x*sqrt({})) for x in (0, inf)", "2*pi", "6.3"),
    "root": ("sqrt(a) + sqrt(b) <= sqrt({}*(a+b)) for a in [0, inf), b in [0, inf)", "2", "1.99"),
    "square": ("x*y <= x^2/c + c*y^2/{} for x in [0,1], y in (-inf,inf), c in (0,inf)", "4", "5"),
    "corners": ("abs(max(0,x) - max(0,y)) <= {}*abs(x-y) for x in [-1,1], y in [-1,1]", "1", "0.9"),
    "a named part": ("log(1 + exp(-x)) <= {}*exp(-x) for x in (-inf, inf)", "1", "0.999"),
    "a condition": (
        "exp(-n*t) <= d for t in (0,1), d in (0,1), n in 1..inf where n >= {}*log(1/d)/t",
        "1",
        "0.9",
    ),
    "a ceiling": ("2^(-m) <= d for d in (0,1), m in ceil(log2({}/d))..inf", "1", "0.9"),
    "induction": ("factorial(n) >= {}^(n-1) for n in 1..inf", "2", "2.01"),
    "stirling": ("factorial(n) > sqrt({}*n)*(n/e)^n for n in 1..inf", "2*pi", "6.3"),
    "geometric tail": ("sum(k/2^k, k, 1, n) < {} for n in 1..inf", "2", "1.9999"),
    "basel": ("sum({}/(pi^2*k^2), k, 1, n) < 1 for n in 1..inf", "6", "6.01"),
    "binomial sum": ("sum(binomial(n,k), k, 0, n) <= {}^n for n in 0..inf", "2", "1.99"),
    "chernoff": (
        "binom_sf(1499, 3000, p) <= exp(-{}*(1/2-p)^2) for p in [0.4, 1/2]",
        "6000",
        "7000",
    ),
    "a step of L": ("L(p, n+2) <= {}*L(p,n) for odd n in 1..inf, p in [0, 1]", "1", "0.99"),
    "stairs": ("binom_sf(floor(n*p), n, p) >= {} for n in 2..4, p in [1/n, 1)", "1/4", "0.26"),
    "each value": ("binom_cdf(k, n, k/n) > {} for n in 1..12, k in 1..n", "1/2", "0.65"),
    "angles": ("4*atan(1/5) - atan(1/{}) == pi/4", "239", "240"),
}


@pytest.mark.parametrize(("pattern", "right", "wrong"), KINDS.values(), ids=KINDS)
def test_a_claim_is_proved_and_its_slip_is_not(pattern, right, wrong):
    claim, slip = (Statement.read(pattern.format(gap)) for gap in (right, wrong))
    outcome = settle(claim.claim)
    assert isinstance(outcome, Proved)
    assert replayed(claim, outcome.root).verdict == "proved"
    assert random_claims.is_refused(slip, outcome.root)
    assert prove(slip.text).verdict == "refuted"


def test_a_bound_is_applied_to_the_outer_of_two_envelopes():
    claim = "envelope(envelope(y,5),5) <= abs(envelope(envelope(y,5),5)) for y in [0,1]"
    assert prove(claim).verdict == "proved"


def test_the_search_ends_with_its_allowance():
    claim = Statement.read(KINDS["diagonal"][0].format(2)).claim
    assert isinstance(settle(claim, 5000), Stuck)


def test_mpmath_agrees_with_the_verdicts_on_random_claims():
    tally = random_claims.run(range(100))
    assert tally["claims", "proved"] > 60
    assert tally["twins", "refuted"] > 90


def test_mpmath_would_catch_a_false_proof(monkeypatch):
    monkeypatch.setattr(random_claims, "settle", lambda *_: Proved(None))
    monkeypatch.setattr(random_claims, "replayed", lambda *_: None)
    with pytest.raises(AssertionError):
        random_claims.run(range(1))
