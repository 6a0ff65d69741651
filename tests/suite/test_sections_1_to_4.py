from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest
from sympy import Rational

import verify
from proofs_checks import pestov
from proofs_checks.pestov import even_sizes, lemma_11, samples
from verify.suite import run

CHECKS = {check.id: check for check in pestov.CHECKS}
REFUSED = ("failed", "undecided")


def alone(id):
    (result,) = run(suites={"pestov": [replace(CHECKS[id], depends=(), corrects=None)]})
    return result.status, result.verdict


@pytest.mark.parametrize(
    ("id", "module", "formula"),
    [
        (id, module, formula)
        for id, (module, formulas) in {
            "eq-2-corrected": ("eq_2", "small_enough"),
            "eq-3": ("eq_3", "b summand enumerated_error expanded_error"),
            "lemma-3": ("lemma_3", "vote_bound rate_squared vote_slope"),
            "remark-7": ("remark_7", "coefficient"),
            "remark-7-corrected": ("remark_7", "coefficient two_terms"),
            "envelope": ("envelope", "curvature vote_slope error_from_vote"),
            "lemma-8-tail": ("lemma_8_tail", "tail_bound delta"),
            "lemma-8-to-9": ("lemma_8_to_9", "mixture"),
            "even-sizes": ("even_sizes", "mixture lowered"),
        }.items()
        for formula in formulas.split()
    ],
)
def test_a_slightly_wrong_formula_is_refused(monkeypatch, id, module, formula):
    module = getattr(pestov, module)
    right = getattr(module, formula)
    monkeypatch.setattr(module, formula, lambda *x: right(*x) * Rational(10**20 + 1, 10**20))
    assert alone(id) == REFUSED


THREE_ATOMS = ((4, 0), (0, 1), (0, 1))


@pytest.mark.parametrize(
    ("id", "module", "name", "wrong"),
    [
        ("eq-2", "eq_2", "WITNESS", (9, 11)),
        ("eq-2", "eq_2", "WITNESS", (5, 3)),
        ("eq-2-corrected", "eq_2", "EXAMPLE", (Fraction(1, 5), 3, 5)),
        ("lemma-9-even", "even_sizes", "WITNESSES", ((3, "1/4", 6, "1/100"),)),
        ("lemma-9-even", "even_sizes", "WITNESSES", ((3, "1/4", 4, "1/100"),)),
        ("even-sizes", "even_sizes", "narrow_window", lambda t, m: (t * m, (1 - t) * m)),
        ("even-sizes", "even_sizes", "lowered", lambda t, m: t),
        ("lemma-10", "lemma_10", "bound", verify.L),
        ("lemma-10", "lemma_10", "bound", lambda p, n: verify.envelope(p, n + 2).upper),
        ("lemma-11", "lemma_11", "WITNESSES", ((((1, 0), (0, 1), (0, 1)), 1, "1/4", 1, 3),)),
        ("lemma-11", "lemma_11", "WITNESSES", ((THREE_ATOMS, 3, "1/4", 1, 3),)),
        ("lemma-11", "lemma_11", "WITNESSES", ((THREE_ATOMS, 1, "1/4", 1, 2),)),
        ("lemma-11-corrected", "lemma_11", "chance_of_passing", lambda *_: 1),
        ("lemma-11-corrected", "lemma_11", "FAMILIES", {2: ((0, 1), ((3, "1/4", 3),))}),
        ("lemma-11-corrected", "lemma_11", "FAMILIES", {2: ((0, 1), ((1, "1/4", 1),))}),
    ],
)
def test_a_wrong_witness_or_claim_is_refused(monkeypatch, id, module, name, wrong):
    monkeypatch.setattr(getattr(pestov, module), name, wrong)
    assert alone(id) == REFUSED


def test_the_printed_count_test_is_refused_as_a_correction(monkeypatch):
    def printed(law, old, epsilon, N, size):
        event = samples.filled(law, size, N)
        passes = samples.chance_of_passing(N, epsilon, samples.chance_of_one(law))
        new = passes * event.split_error + (1 - passes) * event.unsplit_error
        return event.chance * new + (1 - event.chance) * old

    monkeypatch.setattr(lemma_11, "corrected_error", printed)
    assert alone("lemma-11-corrected") == REFUSED


@pytest.mark.parametrize("id", ["lemma-1", "theorem-12"])
def test_an_unchecked_statement_cannot_pass_as_proved(id):
    (result,) = run(suites={"pestov": [replace(CHECKS[id], verdict="proved", depends=())]})
    assert (result.status, result.verdict) == ("unexpected", "not-checked")


def vote(labels):
    labels = labels[: len(labels) - 1 + len(labels) % 2]
    return int(2 * sum(labels) > len(labels))


@pytest.mark.parametrize(
    ("law", "size", "least"),
    [(THREE_ATOMS, 3, 1), (((5, 2), (1, 3)), 6, 2), (((1, 2), (3, 0), (4, 7)), 4, 1)],
)
def test_grouping_by_counts_agrees_with_every_ordered_sample(law, size, least):
    total, cells = sum(map(sum, law)), range(len(law))
    chance = split = unsplit = 0
    for sample in product(product(cells, (0, 1)), repeat=size):
        labels = [[y for x, y in sample if x == cell] for cell in cells]
        if min(map(len, labels)) >= least:
            weight = prod(Fraction(law[x][y], total) for x, y in sample)
            whole = vote([y for _, y in sample])
            chance += weight
            split += weight * sum(law[x][1 - vote(labels[x])] for x in cells) / total
            unsplit += weight * sum(law[x][1 - whole] for x in cells) / total
    expected = samples.Filled(chance, split / chance, unsplit / chance)
    assert samples.filled(law, size, least) == expected


@pytest.mark.parametrize("n", [1, 3, 9, 101])
def test_the_rate_of_lemma_3_holds_on_a_grid(n):
    for p in (Fraction(j, 100) for j in range(101)):
        excess = verify.L(p, n) - min(p, 1 - p)
        assert excess >= 0
        assert 4 * (n + 2) * excess**2 <= 1


@pytest.mark.parametrize(("n", "N"), [(3, 1), (3, 5), (5, 7), (3, 41)])
def test_unequal_cells_raise_the_error_at_the_stated_bound(n, N):
    p = Fraction(1, 2 * 4**N)
    assert verify.L(p, n) < 4 * p * verify.L("1/4", N)


@pytest.mark.parametrize("N", [1, 3, 9])
def test_the_envelope_is_just_above_the_best_chord_of_a_grid(N):
    graph = [(x, verify.L(x, N)) for x in (Fraction(j, 40) for j in range(41))]
    for p, _ in graph[1::6]:
        chords = combinations(graph, 2)
        best = max(u + (v - u) * (p - x) / (y - x) for (x, u), (y, v) in chords if x <= p <= y)
        assert 0 <= verify.envelope(p, N).upper - best < Fraction(1, 1000)


@pytest.mark.parametrize(("n", "t"), [(3, "1/3"), (5, "2/5"), (7, "1/5")])
def test_each_option_for_an_even_test_keeps_the_bound(n, t):
    t, tried = Fraction(t), set()
    for m in range(2, 19, 2):
        options = {
            "A": (m - 1, (t * (m - 1), (1 - t) * (m - 1)), m - 1, t),
            "B": (m, even_sizes.narrow_window(t, m), m - 1, t),
            "C": (m, (t * m, (1 - t) * m), m + 1, even_sizes.lowered(t, m)),
        }
        for name, (size, (low, high), votes, level) in options.items():
            if votes < verify.threshold(n, level).threshold:
                continue
            tried.add(name)
            for p in map(Fraction, ("1/1000", "1/100", "1/10", "1/4", "1/2", "99/100")):
                S = samples.binomial_chance(size, p, (j for j in range(size) if low < j < high))
                left = S * verify.envelope(p, votes).upper + (1 - S) * verify.L(p, votes)
                assert left <= verify.L(p, n)
    assert tried == {"A", "B", "C"}
