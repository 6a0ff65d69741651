"""Change one of the paper's objects throughout the suite, and every row about it must fail.

Each row runs without its dependencies, so it fails by its own work and is never merely blocked.
"""

import re
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from proofs_checks import pestov
from proofs_checks.pestov import lemma_6, objects
from verify.suite import run

CHECKS = {check.id: check for check in pestov.CHECKS}

# The object, its wrong forms in terms of the right one, and the rows about it.
MUTATIONS = {
    objects.L: (
        {
            "plus 1000": lambda L: lambda p, n: L(p, n) + 1000,
            "two more labels": lambda L: lambda p, n: L(p, n + 2),
        },
        "eq-2 eq-2-corrected eq-3 lemma-2 lemma-3 lemma-4 envelope lemma-5 lemma-6 remark-7 "
        "remark-7-corrected lemma-8 lemma-8-tail lemma-8-to-9 lemma-9 lemma-9-even even-sizes "
        "lemma-10 lemma-11 lemma-11-corrected lemma-11-every-n section-7 "
        "section-7-corrected checker-vote",
    ),
    objects.envelope: (
        {
            "plus 1000": lambda E: lambda p, N: tuple(x + 1000 for x in E(p, N)),
            "L itself": lambda _: lambda p, N: (objects.L(Fraction(p), N),) * 2,
        },
        "envelope lemma-5 lemma-8 lemma-8-to-9 lemma-9 lemma-9-even even-sizes lemma-10",
    ),
    objects.mixture: (
        {
            "plus 1000": lambda F: lambda S, E, L: F(S, E, L) + 1000,
            "minus 1000": lambda F: lambda S, E, L: F(S, E, L) - 1000,
            "exchanged": lambda F: lambda S, E, L: F(S, L, E),
        },
        "lemma-8 lemma-8-to-9 lemma-9 lemma-9-even even-sizes lemma-11 lemma-11-corrected "
        "lemma-11-every-n section-7 section-7-corrected",
    ),
    objects.window: (
        {
            "wider": lambda W: lambda t, N: (W(t, N)[0] - 1, W(t, N)[1] + 1),
            "narrower": lambda W: lambda t, N: (W(t, N)[0] + 1, W(t, N)[1] - 1),
        },
        "lemma-8 lemma-8-tail lemma-8-to-9 lemma-9 lemma-9-even even-sizes lemma-11 "
        "lemma-11-corrected lemma-11-every-n section-7 section-7-corrected checker-binomial",
    ),
    lemma_6.coefficient: (
        {"plus 1": lambda C: lambda k: C(k) + 1},
        "lemma-6 remark-7 remark-7-corrected",
    ),
}


def mutate(monkeypatch, right, wrong):
    """Wherever the suite has imported the object."""
    for name, module in list(sys.modules.items()):
        if name.startswith("proofs_checks."):
            for attribute in [key for key, value in vars(module).items() if value is right]:
                monkeypatch.setattr(module, attribute, wrong)


@pytest.mark.parametrize(
    ("right", "change", "id"),
    [
        pytest.param(right, change, id, id=f"{right.__name__} {name}: {id}")
        for right, (changes, ids) in MUTATIONS.items()
        for name, change in changes.items()
        for id in ids.split()
    ],
)
def test_a_row_fails_when_its_subject_changes(monkeypatch, right, change, id):
    mutate(monkeypatch, right, change(right))
    (result,) = run(suites={"pestov": [replace(CHECKS[id], depends=(), corrects=None)]})
    assert (result.status, result.verdict) == ("failed", "undecided"), result.detail


@pytest.mark.parametrize(
    ("right", "words"),
    [
        (objects.L, r"\bL\("),
        (objects.envelope, "envelope"),
        (objects.mixture, r"\(1-S\) L|Lemma 9's (left side|inequality)"),
        (objects.window, r"\btN\b|\(ε,1-ε\)"),
    ],
)
def test_no_row_that_names_an_object_is_left_out(right, words):
    named = {id for id, check in CHECKS.items() if re.search(words, check.statement)}
    assert named and named <= set(MUTATIONS[right][1].split())
