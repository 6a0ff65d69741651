"""The rule that Coq proves monotone is the one that CircleRuleClassifier runs."""

import ast
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import proofs_checks
import verify
from verify.rules import CircleRuleClassifier
from verify.schedules.model import first_step, next_step

pytestmark = [pytest.mark.kernel, pytest.mark.filterwarnings("ignore:the rows are sorted")]

LIBRARY = Path(proofs_checks.__file__).parent / "coq"
ATOMS = 7

IMPORTS = """
From Coq Require Import QArith Ascii String List Bool.
From SmartRule Require Import Spec Rule.Rational.
Import ListNotations.
"""
# Coq reads a list slowly, so a sample is sent as text: each character is 48 + 2x + y.
READER = f"""
Open Scope nat_scope.
Definition point c := let n := nat_of_ascii c - 48 in (n / 2, Nat.odd n).
Definition outcome schedule text :=
  let m := repaired_rule schedule (map point (list_ascii_of_string text)) in
  (cut_set m, map (fun x => Nat.b2n (hypothesis m x)) (seq 0 {ATOMS})).
"""


def short_schedule(rng):
    """Not admissible: an admissible schedule needs thousands of points to make three arcs."""
    steps = [first_step()]
    for k in range(2, 8):
        epsilon = Fraction(1, int(rng.choice([3, 4, 5, 5])))
        N, a = int(rng.choice([1, 3])), k + int(rng.integers(2, 7))
        steps.append(next_step(steps[-1], epsilon, None, N, a, (k - 1) * a + 3, None))
    return verify.Schedule(tuple(steps))


def draw(rng, schedule):
    """A sample from a random law, which ends at or next to the end of a step."""
    atoms = rng.choice(ATOMS, rng.integers(2, 6), replace=False)
    masses = rng.dirichlet(np.full(len(atoms), rng.choice([1, 10])))
    eta = rng.choice([0, 0.2, 0.5, 0.8, 1], ATOMS)
    step = schedule.steps[-1] if rng.random() < 0.8 else schedule.steps[rng.integers(3)]
    x = rng.choice(atoms, max(1, step.n + rng.choice([-1, 0, 0, 0, 0, 3])), p=masses)
    return x, (rng.random(len(x)) < eta[x]).astype(int)


def query(schedule, x, y):
    stages = "; ".join(
        f"Build_stage ({s.epsilon.numerator} # {s.epsilon.denominator}) {s.N} {s.a} {s.b}"
        for s in schedule.steps[1:]
    )
    text = "".join(map(chr, 48 + 2 * x + y))
    return f'Eval vm_compute in outcome [{stages}] "{text}".\n'


def coqc(folder, name):
    command = ["coqc", "-Q", ".", "SmartRule", name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(LIBRARY, tmp_path_factory.mktemp("rule") / "coq")
    coqc(folder, "Spec.v")
    coqc(folder, "Rule/Rational.v")
    return folder


def runnable_rule():
    """Spec.v's own text, with the rational test that Rational.v proves equal to the real one."""
    text = (LIBRARY / "Spec.v").read_text(encoding="utf-8")
    rule = text[text.index("Record stage") : text.index("Definition rule_error")]
    return rule.replace("eps_k : R", "eps_k : Q").replace("mixed (eps_k k)", "passes (eps_k k)")


def in_coq(folder, cases, change=("", "")):
    queries = "".join(query(*case) for case in cases)
    (folder / "Run.v").write_text(IMPORTS + runnable_rule().replace(*change) + READER + queries)
    printed = re.findall(r"= (\(.*?\))\s+:", coqc(folder, "Run.v"), re.DOTALL)
    pairs = (ast.literal_eval(pair.replace(";", ",")) for pair in printed)
    return [(sorted(set(cuts)), labels) for cuts, labels in pairs]


def fitted(variant, schedule, x, y):
    return CircleRuleClassifier(schedule, variant).partial_fit(x[:, None], y, [0, 1])


def outcome(model):
    return model.cuts_[:, 0].tolist(), model.predict(np.arange(ATOMS)[:, None]).tolist()


@pytest.fixture
def cases(monkeypatch):
    rng = np.random.default_rng(0)
    admissible = verify.schedule(["2/5", "2/5"], ["2/3", "999999/1000000"])
    schedules = [admissible] * 60 + [short_schedule(rng) for _ in range(100)]
    monkeypatch.setattr("verify.schedules.recertify", lambda schedule: schedule)
    return [(schedule, *draw(rng, schedule)) for schedule in schedules]


def test_the_stated_rule_is_the_repaired_classifier(folder, cases):
    models = [fitted("repaired", *case) for case in cases]

    stated = in_coq(folder, cases)
    assert stated == [outcome(model) for model in models]

    # The samples tell the two variants apart, cut the circle, and both commit and discard steps.
    assert stated != [outcome(fitted("printed", *case)) for case in cases]
    assert {len(cuts) for cuts, _ in stated} >= {0, 1, 2, 3}
    assert any(len(set(labels)) == 2 for _, labels in stated)
    assert any(len(m.updates_) < m.updates_[-1] for m in models)
    assert any(len(m.cuts_) == 2 for m in models if m.schedule is cases[0][0])


@pytest.mark.parametrize(
    "change",
    [
        ("(voters (arc Q c) A)", "(labels_in (arc Q c) A)"),
        ("filled (arcs R) (a_k k) B", "filled (arcs P) (a_k k) B"),
        ("cut_set := Q;", "cut_set := R;"),
    ],
    ids=["no first repair", "no second repair", "a proposal is never discarded"],
)
def test_another_rule_is_told_apart(folder, cases, change):
    stated = in_coq(folder, cases, change)
    assert len(stated) == len(cases)
    assert stated != [outcome(fitted("repaired", *case)) for case in cases]
