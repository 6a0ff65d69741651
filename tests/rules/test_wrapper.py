"""MonotoneClassifier: that it is the rule of its proof, and what it owes to its users."""

import pickle
from fractions import Fraction
from itertools import pairwise
from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import binom
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_blobs
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from proofs_checks.pestov.wrapper import value
from verify import InputError
from verify.rules import MonotoneClassifier
from verify.rules.rows import fingerprint
from verify.rules.stages import Plan, pass_rate

X, Y = make_blobs(1200, centers=[[0, 0], [4, 0], [0, 4]], random_state=0)
TREE = DecisionTreeClassifier(max_depth=4, random_state=0)
RANDOM = "the guarantee needs answers that are drawn at random"
CONTRADICTED = {
    "check_classifiers_train": f"it wants the likeliest class every time, but {RANDOM}",
    "check_methods_sample_order_invariance": RANDOM,
    "check_methods_subset_invariance": RANDOM,
}


def wrapped(estimator=TREE, **parameters):
    return MonotoneClassifier(estimator, **{"random_state": 0} | parameters)


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks(
    [wrapped(GaussianNB()), wrapped()],
    expected_failed_checks=lambda _: CONTRADICTED,
)
def test_scikit_learns_own_checks_pass(estimator, check):
    check(estimator)


class Scripted(ClassifierMixin, BaseEstimator):
    """A row is (its number, a uniform draw, its label). The model of n rows has accuracy(n)."""

    def __init__(self, accuracy, k=2):
        self.accuracy, self.k = accuracy, k

    def fit(self, X, y):
        self.rows_ = X[:, 0].tolist()
        return self

    def predict(self, X):
        return (X[:, 2] + (X[:, 1] >= self.accuracy(len(self.rows_)))).astype(int) % self.k


def scripted_rows(n, k, rng):
    y = rng.integers(k, size=n)
    return np.column_stack([np.arange(n), rng.random(n), y]), y


def test_each_stage_fits_tests_and_votes_on_the_rows_that_the_proof_names():
    def accuracy(n):
        return 0.6 if n in (126, 488) else 1 - 16 / n

    rows, y = scripted_rows(1500, 2, np.random.default_rng(0))
    model, draws = wrapped(Scripted(accuracy), shuffle=False).fit(rows, y), rows[:, 1]
    sizes = [64, 90, 126, 177, 248, 348, 488, 684, 958, 1342]
    incumbent = 64
    for (start, following), stage in zip(pairwise(sizes), model.stages_, strict=True):
        end = start if start == 64 else following
        h, g = draws[start:end] < accuracy(incumbent), draws[start:end] < accuracy(start)
        assert (stage.candidate_rows, stage.test_rows) == (start, end - start)
        assert stage.both_right == sum(h & g)
        assert (stage.only_incumbent, stage.only_candidate) == (sum(h & ~g), sum(g & ~h))
        incumbent = start if stage.switched else incumbent
        v = next(v for v in range(33, 999, 2) if v >= 28 + end // 16)
        assert (stage.rows, stage.model_rows) == (end + v, incumbent)
    assert model.vote_ == (sum(draws[end:] < accuracy(incumbent)), 1500 - end)
    assert model.follow_ == pytest.approx(1 - 5 / (following + 5) / 2)
    assert model.estimator_.rows_ == list(range(incumbent))
    taken = {stage.candidate_rows for stage in model.stages_ if stage.switched}
    assert len(taken) > 2 and not taken & {126, 488}
    assert "kept the model of" in str(model.stages_[2]) and "no lead" in str(model.stages_[2])


@pytest.mark.filterwarnings("ignore:the model got only")
@pytest.mark.parametrize("k", [2, 3, 26])
@pytest.mark.parametrize("voters", [33, 50])
def test_the_expected_accuracy_over_every_vote_is_the_proofs_formula(k, voters):
    (rows, y), follow = scripted_rows(64 + voters, k, np.random.default_rng(0)), []
    for right in range(voters + 1):
        rows[64:, 1] = np.arange(voters) >= right
        model = wrapped(Scripted(lambda _: 0.5, k), classes=range(k), shuffle=False)
        follow.append(model.fit(rows, y).predict_proba(rows[:1] * [1, 0, 1])[0, y[0]])
    for p in (Fraction(i, 20) for i in range(21)):
        a = binom.pmf(np.arange(voters + 1), voters, float(p)) @ follow
        expected = Fraction(1, k) + Fraction(90, 95) * value(p, 33, k)
        assert a * p + (1 - a) * (1 - p) / (k - 1) == pytest.approx(float(expected), abs=1e-12)


@pytest.mark.parametrize(("v", "rows", "right"), [(479, 3000, 1530), (8001, 120_000, 60_200)])
def test_a_large_votes_rate_agrees_with_exact_integers(v, rows, right):
    ways, passing = comb(right, v), 0
    for j in range(v, v // 2, -1):
        passing += ways
        ways = ways * j * (rows - right - v + j) // ((right - j + 1) * (v - j + 1))
    exact = passing / comb(rows, v)
    assert 0.55 < exact < 0.9
    assert pass_rate(Plan(0, 0, v, 1), right, rows, 2) == pytest.approx(exact, abs=1e-9)


def test_predict_draws_with_the_chances_of_predict_proba_in_one_call_or_many():
    model = wrapped(first_rows=10).fit(X[:45], Y[:45])
    same = np.repeat(X[:1], 20_000, axis=0)
    chances = model.predict_proba(same)[0]
    assert chances.sum() == pytest.approx(1) and chances.min() > 0.05
    assert np.bincount(model.predict(same)) / 20_000 == pytest.approx(chances, abs=0.01)
    singly = np.concatenate([model.predict(X[i : i + 1]) for i in range(500)])
    assert np.mean(singly == model.estimator_.predict(X[:500])) == pytest.approx(
        chances.max(), abs=0.06
    )
    assert np.array_equal(model.predict(X), pickle.loads(pickle.dumps(model)).predict(X))


def test_before_the_first_stage_it_guesses_and_says_so():
    with pytest.warns(UserWarning, match="fewer than 97 rows"):
        model = wrapped().fit(X[:96], Y[:96])
    assert (model.stages_, model.estimator_) == ((), None)
    assert np.all(model.predict_proba(X) == 1 / 3)
    assert np.bincount(model.predict(X)) / len(X) == pytest.approx(1 / 3, abs=0.05)


def test_a_failed_vote_is_warned_of():
    rows, y = scripted_rows(100, 2, np.random.default_rng(0))
    with pytest.warns(UserWarning, match="got only") as caught:
        model = wrapped(Scripted(lambda _: 0.1)).fit(rows, y)
    assert caught[0].filename == __file__
    assert model.follow_ < 0.1 and model.score(rows, y) > 0.7


def test_an_unlucky_vote_is_outvoted_long_before_the_next_stage():
    rows, y = scripted_rows(160, 2, np.random.default_rng(0))
    rows[64:97, 1] = np.arange(33) >= 16
    with pytest.warns(UserWarning, match="only 16 of the last 33"):
        model = wrapped(Scripted(lambda _: 0.7)).partial_fit(rows[:97], y[:97])
    assert model.follow_ < 0.05
    assert model.partial_fit(rows[97:130], y[97:130]).follow_ > 0.85
    assert len(model.stages_) == 1


def frame():
    table = pd.DataFrame({"a": X[:, 0], "b": np.where(X[:, 1] > 2, "high", "low")})
    table.loc[::17, "a"] = np.nan
    table.index = table.index[::-1]
    columns = make_column_transformer((OneHotEncoder(), ["b"]), remainder="passthrough")
    return make_pipeline(columns, TREE), table


def texts():
    words = [f"a{round(a)} b{round(b)}".replace("-", "m") for a, b in X]
    return make_pipeline(CountVectorizer(), MultinomialNB()), words


INPUTS = {
    "array": lambda: (TREE, X),
    "lists": lambda: (TREE, X.tolist()),
    "sparse": lambda: (TREE, sparse.csc_matrix(X)),
    "frame with categories and missing values": frame,
    "texts": texts,
    "series of texts": lambda: (texts()[0], pd.Series(texts()[1])),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", INPUTS)
def test_it_takes_what_its_estimator_takes_whole_or_in_chunks(name):
    (estimator, rows), y = INPUTS[name](), np.array(["x", "y", "z"])[Y]
    whole, pieces = wrapped(estimator, shuffle=False).fit(rows, y), wrapped(estimator)
    for start, end in pairwise((0, 1, 70, 97, 98, 700, 1200)):
        pieces.partial_fit(rows[start:end], y[start:end], classes=["z", "y", "x"])
        pieces = pickle.loads(pickle.dumps(pieces))
    assert (pieces.stages_, pieces.vote_) == (whole.stages_, whole.vote_)
    assert np.array_equal(pieces.predict(rows), whole.predict(rows))
    assert wrapped(estimator).fit(rows, y).score(rows, y) > 0.88


def test_a_chunk_of_another_kind_or_with_other_categories_is_refused():
    table = pd.DataFrame({"a": Y[:50]}, dtype="category")
    model = wrapped().partial_fit(table, Y[:50]).partial_fit(table, Y[:50])
    with pytest.raises(InputError, match="'a' must keep its categories"):
        model.partial_fit(pd.DataFrame({"a": [0]}, dtype="category"), [0])
    with pytest.raises(InputError, match="kind array, not sparse"):
        wrapped().partial_fit(X, Y).partial_fit(sparse.csr_matrix(X), Y)


def test_neither_the_caller_nor_the_estimator_can_change_the_rows_that_are_kept():
    class Careless(GaussianNB):
        def fit(self, X, y):
            super().fit(X, y)
            X[:] = 0

    model = wrapped(Careless())
    for rows in np.split(np.arange(1200), 12):
        chunk = X[rows]
        model.partial_fit(chunk, Y[rows])
        chunk[:] = 0
        model.set_params(first_rows=5)
    assert model.stages_ == wrapped(GaussianNB(), shuffle=False).fit(X, Y).stages_


def test_a_list_of_rows_is_kept_even_if_the_caller_reuses_them():
    model, buffer = wrapped(classes=range(3)), np.empty((50, 2))
    for rows in np.split(np.arange(400), 8):
        buffer[:] = X[rows]
        model.partial_fit(list(buffer), Y[rows])
    assert model.stages_ == wrapped(shuffle=False).fit(X[:400], Y[:400]).stages_


def test_numbered_columns_must_keep_their_order_in_chunks():
    table = pd.DataFrame(X[:100])
    with pytest.raises(InputError, match=r"columns must stay \[0, 1\]"):
        wrapped().partial_fit(table, Y[:100]).partial_fit(table[[1, 0]], Y[:100])


def test_the_estimator_decides_which_columns_predict_takes():
    estimator, table = frame()
    model = wrapped(estimator).fit(table, Y)
    assert np.array_equal(model.predict_proba(table[["b", "a"]]), model.predict_proba(table))
    table = pd.DataFrame(X, columns=["a", "b"])
    for model in (wrapped().fit(table, Y), wrapped().partial_fit(table[:50], Y[:50])):
        with pytest.raises(ValueError, match="same order"):
            model.predict(table[["b", "a"]])
        with pytest.raises(InputError, match="no rows"):
            model.predict(table[:0])


def test_a_sparse_row_seeds_the_answers_as_a_dense_one_without_becoming_one():
    row = np.array([[0, 2.5, 0, -1]])
    wide = sparse.csr_array(([2.5, -1], [1, 3], [0, 2]), shape=(1, 2**40))
    assert fingerprint(wide) == fingerprint(row) == fingerprint(row.tolist())
    assert fingerprint(row) != fingerprint(row[:, ::-1])


@pytest.mark.filterwarnings("error")
def test_a_small_chunk_of_many_named_classes_is_not_taken_for_a_regression():
    assert wrapped(classes=range(40)).partial_fit(X[:30], range(30)).n_samples_seen_ == 30


@pytest.mark.parametrize(
    ("labels", "cause"),
    [(["b", None], "label None is not"), (pd.Series(["b", None], dtype="string"), "missing label")],
)
def test_a_missing_label_is_named(labels, cause):
    with pytest.raises(InputError, match=cause):
        wrapped(classes=["a", "b"]).fit(X[:2], labels)


@pytest.mark.parametrize(
    "estimator",
    [KNeighborsClassifier(), LinearDiscriminantAnalysis(), GridSearchCV(TREE, {"max_depth": [1]})],
)
def test_it_guesses_even_on_rows_that_are_too_few_for_its_estimator(estimator):
    with pytest.warns(UserWarning, match="is a guess; the estimator refused them"):
        model = wrapped(estimator, classes=[0, 1]).fit(X[:2], [0, 1])
    assert np.all(model.predict_proba(X) == 1 / 2)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    ("estimator", "rows", "cause"),
    [
        (GaussianNB(), np.r_[[[0, np.nan]], X[1:]], "NaN"),
        (GridSearchCV(SVC(), {"C": [1]}), X * [1, np.nan], "NaN"),
        (GaussianNB(), X[:, 0], "2D array"),
        (GaussianNB(), [["a"]] * 1200, "strings"),
        (MultinomialNB(), X, "Negative"),
    ],
)
def test_bad_values_are_not_taken_for_a_lack_of_rows(method, estimator, rows, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(wrapped(estimator, shuffle=False), method)(rows[:200], Y[:200])


def test_a_stream_waits_for_the_rows_that_its_estimator_needs():
    with pytest.warns(UserWarning) as caught:
        model = wrapped(KNeighborsClassifier(110)).partial_fit(X[:100], Y[:100])
    assert "not fitted on 64 rows" in str(caught[0].message)
    assert model.partial_fit(X[100:], Y[100:]).score(X, Y) > 0.9


def test_sorted_rows_are_shuffled_by_fit_and_warned_of_otherwise():
    order = np.argsort(Y)
    assert wrapped().fit(X[order], Y[order]).score(X, Y) > 0.9
    for size in (1200, 10):
        model = wrapped(classes=range(3))
        with pytest.warns(UserWarning) as caught:
            for rows in np.split(order, 1200 // size):
                model.partial_fit(X[rows], Y[rows])
        assert any("voids the guarantee" in str(warning.message) for warning in caught)
    in_turns = order.reshape(3, -1).T.ravel()
    with pytest.warns(UserWarning, match="dealt out"):
        wrapped().partial_fit(X[in_turns], Y[in_turns])


def test_a_named_class_has_its_chance_and_a_thin_list_is_warned_of():
    assert wrapped(classes=range(5)).fit(X, Y).predict_proba(X).shape == (1200, 5)
    with pytest.warns(UserWarning, match="name all of them"):
        wrapped().fit(X, np.r_[Y[1:], 9])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_estimator_that_needs_more_rows_starts_as_the_commonest_class():
    with pytest.warns(UserWarning, match="not fitted on 64 rows: .*n_neighbors"):
        model = wrapped(KNeighborsClassifier(70)).partial_fit(X[:100], Y[:100])
    assert model.partial_fit(X[100:], Y[100:]).score(X, Y) > 0.9


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    ("rows", "labels", "cause"),
    [
        (np.r_[X[:30], [[0, np.nan]]], Y[:31], "NaN"),
        (X[:2], [0, np.nan], "NaN"),
        (X[:2], [0, 7], "7 is not among"),
        (X[:2], ["0", "1"], "not among"),
        (X[:2], [0], "inconsistent"),
        (X[:0], [], "no rows"),
    ],
)
def test_a_refused_call_leaves_the_model_as_it_was(method, rows, labels, cause):
    model = wrapped(LogisticRegression(), classes=range(3)).fit(X[:300], Y[:300])
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=cause):
        getattr(model, method)(rows, labels)
    assert pickle.dumps(model) == before


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("place", [0, 290, 500, 1199])
def test_a_row_that_the_estimator_cannot_take_is_refused_wherever_it_is(place):
    rows = X.copy()
    rows[place, 0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        wrapped(GaussianNB(), first_rows=220, shuffle=False).fit(rows, Y)


def test_an_unknown_category_is_explained():
    rows = np.where(np.arange(1200) == 500, 3, Y)[:, None]
    with pytest.raises(ValueError, match="Let an encoder take unknown categories"):
        wrapped(make_pipeline(OneHotEncoder(), TREE), shuffle=False).fit(rows, Y)


@pytest.mark.parametrize(
    "bad",
    [
        {"estimator": LinearRegression()},
        {"estimator": GaussianNB},
        {"estimator": SVC(kernel="precomputed")},
        {"classes": "abc"},
        {"first_rows": 0},
        {"shuffle": "no"},
    ],
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        wrapped(**bad).fit(X, Y)


def test_a_bad_parameter_of_the_estimator_is_not_taken_for_a_lack_of_rows():
    with pytest.raises(ValueError, match="max_depth"):
        wrapped(DecisionTreeClassifier(max_depth=-1)).partial_fit(X, Y)


def test_a_search_for_parameters_can_be_wrapped():
    search = GridSearchCV(TREE, {"max_depth": [1, 3]}, cv=2)
    assert wrapped(search).fit(X[:400], Y[:400]).estimator_.best_params_ == {"max_depth": 3}
