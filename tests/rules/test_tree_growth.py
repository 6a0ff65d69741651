"""That the monotone tree goes on learning, and shows what it has learnt."""

import pickle
import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.exceptions import NotFittedError

from verify import InputError
from verify.rules import MonotoneTreeClassifier
from verify.rules.growth import MAX_SPARE_ROWS
from verify.rules.planner import GreedyPlanner
from verify.rules.proposals import propose


def gaussians(n, seed):
    """The least possible error is 0.159."""
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=n)
    return rng.normal(size=(n, 10)) + y[:, None] * 2 / 10**0.5, y


def test_a_weighted_sum_finds_a_slanted_boundary_in_any_units():
    (X, y), (new_X, new_y) = gaussians(32_000, 0), gaussians(20_000, 1)
    units = 10.0 ** np.arange(-4, 6)
    model = MonotoneTreeClassifier(random_state=0).fit((X + 100) * units, y)
    assert model.score((new_X + 100) * units, new_y) > 0.8


def test_a_leaf_keeps_a_small_vote_until_it_has_many_rows_of_its_own():
    def wanted(spare, start):
        X, y = np.zeros((spare, 1), np.float32), (np.arange(spare) % 4 == 0).astype(np.int8)
        return GreedyPlanner(20, 400)(1, X, y, start, 2 * start).wanted[0]

    assert wanted(100, 10**5) == wanted(100, 10**7) <= 5
    assert wanted(100, 10**7) < wanted(10_000, 10**7) < wanted(MAX_SPARE_ROWS, 10**7)
    assert wanted(MAX_SPARE_ROWS, 10**7) < wanted(MAX_SPARE_ROWS, 10**9)


def test_a_sum_that_only_fits_noise_is_not_proposed():
    y = gaussians(200, 0)[1].astype(np.int8)
    noise = np.random.default_rng(0).normal(size=(20, 200, 40)).astype(np.float32)
    assert sum(propose(rows, y, 20, True) is not None for rows in noise) <= 2


def test_features_with_few_values_are_learnt():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(18_000, 3))
    best = X.sum(axis=1) > 1
    model = MonotoneTreeClassifier(patience=100, random_state=0)
    assert model.fit(X, best ^ (rng.random(len(X)) < 0.1)).score(X, best) == 1


@pytest.mark.filterwarnings("error")
def test_a_point_has_one_answer_in_any_batch_even_with_extreme_features():
    X, y = gaussians(3200, 0)
    X[:, :3] *= [1e300, 1e-40, 0]
    model = MonotoneTreeClassifier(random_state=0).fit(X, y)
    X[:50, :3] = 1e300
    assert "sum[1]" in model.export_text()
    assert model.predict(X[:100]).tolist() == [model.predict([x])[0] for x in X[:100]]


def read(text, row):
    """Follow the text as a person would."""
    values, level = dict(row), 0
    for name, terms in re.findall(r"^(sum\[\d+\]) = (.*)", text, re.MULTILINE):
        terms = re.findall(r"(\S+) \((\w+) (\S+)\)", terms)
        values[name] = sum(float(w) * (row[x] + float(shift)) for w, x, shift in terms)
    for bars, name, sign, cut, label in re.findall(
        r"^([| ]*)(\S+) (<=|>) (\S+):(?: class (\w+))?", text, re.MULTILINE
    ):
        if len(bars) == 3 * level and (values[name] <= float(cut)) == (sign == "<="):
            if label:
                return label
            level += 1


@pytest.mark.parametrize("oblique", [False, True])
def test_the_text_is_the_tree(oblique):
    X, y = make_moons(10_000, noise=0.3, random_state=0)
    X, y = pd.DataFrame(X, columns=["a", "b"]), np.array(["no", "yes"])[y]
    model = MonotoneTreeClassifier(oblique=oblique, random_state=0).fit(X, y)
    text = model.export_text()
    assert [read(text, row) for row in X[:300].to_dict("records")] == [*model.predict(X[:300])]
    assert tuple(map(int, re.findall(r"vote of (\d+)", text))) == model.vote_sizes_
    assert ("sum[1]" in text) == oblique
    assert "|  |" in text and "|  |" not in model.export_text(max_depth=2)


def test_the_text_of_a_single_leaf_and_of_no_tree():
    with pytest.raises(NotFittedError):
        MonotoneTreeClassifier().export_text()
    model = MonotoneTreeClassifier().fit([[0.0]], ["a"])
    assert model.export_text() == "class a (vote of 1)"
    with pytest.raises(InputError, match="max_depth"):
        model.export_text(-1)


def test_a_released_pickle_can_be_shown_and_cloned():
    with warnings.catch_warnings(action="ignore"):
        old = pickle.loads(
            (Path(__file__).parents[1] / "released/2dd2bf9/tree.pickle").read_bytes()
        )
    points = np.linspace(0, 1, 50)
    found = [int(read(old.export_text(), {"x0": x})) for x in points]
    assert found == old.predict(points[:, None]).tolist()
    assert clone(old).get_params() == old.get_params()
