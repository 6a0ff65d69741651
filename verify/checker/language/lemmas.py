"""The few inequalities that a certificate may take from the manual (Fact C13)."""

from verify.checker.language.goals import Goal
from verify.checker.language.parser import parse_claim

LEMMAS = {
    "chernoff": (
        "binom_sf(k - 1, n, p) <= exp(-n*kl(k/n, p)) for n in 1..inf, k in 1..n, p in (0, k/n]"
    ),
    "envelope-above": "L(p, n) <= envelope(p, n) for odd n in 1..inf, p in [0, 1]",
    "floor-below": "floor(x) <= x for x in (-inf, inf)",
    "floor-above": "x < floor(x) + 1 for x in (-inf, inf)",
}


def lemma_named(name: str) -> Goal | None:
    return parse_claim(LEMMAS[name]).goals()[-1] if name in LEMMAS else None
