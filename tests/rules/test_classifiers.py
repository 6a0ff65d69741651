"""What both classifiers owe to scikit-learn's users."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, make_moons
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from verify import InputError, threshold
from verify.rules import CircleRuleClassifier, MonotoneTreeClassifier

X, Y = make_moons(10_000, noise=0.3, random_state=0)
both = pytest.mark.parametrize("Rule", [CircleRuleClassifier, MonotoneTreeClassifier])


@parametrize_with_checks([CircleRuleClassifier(), MonotoneTreeClassifier()])
def test_scikit_learns_own_checks_pass(estimator, check):
    check(estimator)


@both
@settings(max_examples=8)
@given(st.sets(st.integers(1, 40) | st.integers(1, len(Y) - 1), max_size=12))
def test_partial_fit_in_any_chunks_equals_one_unshuffled_fit(Rule, cuts):
    whole, pieces = Rule(shuffle=False).fit(X, Y), Rule()
    for rows in np.split(np.arange(len(Y)), sorted(cuts)):
        chunk = X[rows]
        pieces.partial_fit(chunk, Y[rows], classes=[0, 1])
        chunk[:] = 0  # a caller may reuse its buffer
        pieces = pickle.loads(pickle.dumps(pieces))
    assert np.array_equal(pieces.predict(X), whole.predict(X))
    assert (pieces.constants_, pieces.n_samples_seen_) == (whole.constants_, len(Y))


@both
@pytest.mark.parametrize("names", [("no", "yes"), (-1, 7), (False, True)])
def test_any_two_labels_and_a_data_frame_give_the_same_rule(Rule, names):
    frame, names = pd.DataFrame(X, columns=["a", "b"]), np.array(names)
    model = Rule(random_state=1).fit(frame, pd.Series(names[Y], dtype="category"))
    assert np.array_equal(model.predict(frame), names[Rule(random_state=1).fit(X, Y).predict(X)])
    assert model.feature_names_in_.tolist() == ["a", "b"]


@both
@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    ("rows", "labels", "cause"),
    [
        ([[0, np.nan, 1], [1, 1, 1]], [0, 1], "NaN"),
        ([[0, 1], [1, 1]], [0, np.nan], "NaN"),
        ([[0, 1], [1, 1], [2, 2]], [0, 1, 2], "Only binary"),
        ([[0, 1], [1, 1]], [0], "inconsistent"),
    ],
)
def test_a_refused_call_leaves_the_model_as_it_was(Rule, method, rows, labels, cause):
    model = Rule().fit(X[:500], Y[:500])
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=cause):
        getattr(model, method)(rows, labels)
    assert pickle.dumps(model) == before


@both
def test_wrong_widths_and_classes_are_named(Rule):
    model = Rule()
    with pytest.raises(InputError, match="pass both as `classes`"):
        model.partial_fit([[0.0, 1.0]], [1])
    with pytest.raises(NotFittedError):
        model.constants_  # noqa: B018
    model.partial_fit([[0.0, 1.0]], [1], classes=[1, 0])
    with pytest.raises(ValueError, match="expecting 2 features"):
        model.partial_fit([[0.0]], [1])
    with pytest.raises(InputError, match="must stay"):
        model.partial_fit([[0.0, 1.0]], [1], classes=[1, 2])
    assert (model.n_samples_seen_, model.predict([[5, 5]]).tolist()) == (1, [1])


@both
def test_the_constants_that_a_model_names_are_certified(Rule):
    constants = Rule(random_state=0).fit(X, Y).constants_
    assert len(constants) > 0
    for cell in constants:
        assert (cell.lemma, cell.threshold) == (9, threshold(cell.n, cell.t).threshold)


def test_an_interrupted_model_refuses_to_go_on(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    model = MonotoneTreeClassifier().partial_fit(X[:500], Y[:500])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("verify.rules.growth.advance", interrupt)
        model.partial_fit(X[500:], Y[500:])
    with pytest.raises(InputError, match="interrupted"):
        model.partial_fit(X[500:], Y[500:])
    assert model.fit(X, Y).n_samples_seen_ == len(Y)


def test_rows_sorted_by_label_are_shuffled_by_fit_and_warned_of_otherwise():
    order = np.argsort(Y)
    assert MonotoneTreeClassifier(random_state=0).fit(X[order], Y[order]).score(X, Y) > 0.85
    with pytest.warns(UserWarning, match="sorted by label"):
        MonotoneTreeClassifier().partial_fit(X[order], Y[order])


def test_the_tree_learns_real_data_in_a_pipeline():
    model = make_pipeline(StandardScaler(), MonotoneTreeClassifier(patience=10, random_state=0))
    assert cross_val_score(model, *load_breast_cancer(return_X_y=True)).mean() > 0.85


def test_the_tree_takes_values_past_the_range_of_float32():
    huge = np.where(Y == 1, 1e300, -1e300)[:, None]
    model = MonotoneTreeClassifier(random_state=0).fit(huge, Y)
    assert (model.score(huge, Y), model.vote_sizes_) == (1, (1, 1))


@pytest.mark.parametrize(
    "bad", [{"min_samples_leaf": 0}, {"patience": float("nan")}, {"oblique": 1}, {"shuffle": "no"}]
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        MonotoneTreeClassifier(**bad).fit(X, Y)


def test_without_scikit_learn_the_import_says_what_to_install():
    code = "import sys; sys.modules['sklearn'] = None; import verify.rules"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert 'pip install ".[rules]"' in error
