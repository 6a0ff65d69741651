"""Any classifier, made monotone: scikit-learn's side of the rule in stages.py."""

import copy
import sys
import warnings
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import assert_all_finite, check_random_state, get_tags, indexable
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from verify.formats.errors import InputError
from verify.formats.numbers import integer
from verify.rules.order import Runs
from verify.rules.rows import (
    Codes,
    Rows,
    answers,
    coded,
    described,
    fingerprint,
    joined,
    require_alike,
    taken,
)
from verify.rules.stages import Incumbent, Plan, Stage, pass_rate, plans, play


class MonotoneClassifier(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any classifier, with an expected error that never rises with the number of i.i.d. rows.

    It refits the estimator as the rows grow, takes the new model only if a test certifies the
    switch, and gives a small, shrinking share of its answers at random. The expectation is over
    the rows and `random_state`. docs/guide/monotone-classifier.md has the conditions.

    Parameters
    ----------
    estimator : classifier or pipeline
        It is cloned for each stage, and keeps its own `random_state`.
    classes : list or None
        Every class that can occur. The guarantee is for a list that is fixed in advance. By
        default it is read from the rows of `fit`, or of the first `partial_fit`.
    first_rows : int
        The rows of the first model. Until a vote on 33 or more further rows, answers are guesses.
    shuffle : bool
        Whether `fit` reads the rows in a random order. `partial_fit` never does.
    random_state : int, numpy.random.RandomState or None
        The seed of that order, and of the random answers.

    Attributes
    ----------
    stages_ : tuple of Stage
        Each stage so far: its rows, its test, whether it switched, and why.
    estimator_ : classifier or None
        The model that the last stage answers from. Its own answers have no guarantee.
    vote_ : tuple of int
        How many of the rows since the last stage's test that model got right, and their number.
    follow_ : float
        The chance that an answer is that model's. It is close to 1, unless the vote went badly.
    classes_, n_features_in_, feature_names_in_, n_samples_seen_
        As in scikit-learn.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y = load_digits(return_X_y=True)
    >>> model = MonotoneClassifier(KNeighborsClassifier(), classes=range(10), random_state=0)
    >>> model.fit(X[:1500], y[:1500]).score(X[1500:], y[1500:]) > 0.9
    True
    >>> [stage.rows for stage in model.stages_]
    [97, 161, 216, 291, 397, 547, 755, 1045, 1453]
    """

    def __init__(
        self,
        estimator: Any,
        *,
        classes: Any = None,
        first_rows: int = 64,
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.classes = classes
        self.first_rows = first_rows
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from these rows alone, in a random order unless `shuffle` is False."""
        draft = copy.copy(self)
        X, y, generator = draft._start(X, y, None)
        order = generator.permutation(len(y)) if self.shuffle else np.arange(len(y))
        draft._read(taken(X, order), y[order], whole=True)
        if not draft.stages_:
            first, refusal = next(plans(draft._first_rows)), draft._inspect(strict=False)
            _warn(
                f"with fewer than {first.end + first.votes} rows, every answer is a guess"
                + f"; the estimator refused them: {refusal}" * (refusal is not None)
            )
        self.__dict__ = draft.__dict__
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Read more rows, in the order given. A call that raises changes nothing."""
        draft = copy.copy(self)
        if hasattr(self, "classes_"):
            if classes is not None and not np.array_equal(_listed(classes), self.classes_):
                raise InputError(f"classes must stay {self.classes_.tolist()}")
            X, labels = self._checked(X, y, reset=False)
            require_alike(self._chunks[0][0], X)
            y = coded(labels, self.classes_, "the label")
        else:
            X, y, _ = draft._start(X, y, classes)
        draft._read(taken(X, np.arange(len(y))), y, whole=False)
        self.__dict__ = draft.__dict__
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The chance that `predict` gives each class. It is not an estimate of P[y | x]."""
        found = self._proposed(*indexable(X))
        follow, k = self.follow_, len(self.classes_)
        if not self.stages_:
            return np.full((len(found), k), follow)
        return np.where(found[:, None] == np.arange(k), follow, (1 - follow) / (k - 1))

    def predict(self, X: Any) -> NDArray[Any]:
        """A class for each row, drawn with the chances of `predict_proba`.

        The draws are seeded by the fitted model and by X, so the same call gives the same answers.
        """
        (X,) = indexable(X)
        found = self._proposed(X)
        n, k = len(found), len(self.classes_)
        # With one seed for all calls, rows that are sent singly would all get the same draw.
        generator = np.random.default_rng([*self._seed, n, fingerprint(X)])
        shift = np.where(generator.random(n) < self.follow_, 0, generator.integers(1, k, size=n))
        return np.asarray(self.classes_[(found + shift) % k])

    @property
    def estimator_(self) -> Any:
        """The model that the last stage answers from, or None before the first stage."""
        check_is_fitted(self)
        return None if self._incumbent is None else self._incumbent.model

    def _proposed(self, X: Any) -> Codes:
        """The model's answers."""
        check_is_fitted(self)
        n, taken_up = _length(X), [stage for stage in self.stages_ if stage.switched]
        # A fitted estimator checks the columns itself, and may take them in any order.
        if not taken_up or taken_up[-1].failure is not None:
            if self._inspector is None:
                self._check_columns(X, reset=False)
            else:
                self._inspector.predict(X)  # only to refuse bad input
        if self.stages_:
            return answers(self.estimator_, X, self.classes_)
        return np.zeros(n, dtype=np.intp)

    def _start(self, X: Any, y: Any, classes: Any) -> tuple[Any, Codes, Any]:
        for name in ("n_features_in_", "feature_names_in_"):
            self.__dict__.pop(name, None)
        self._read_parameters()
        X, y = self._checked(X, y, reset=True)
        named = [_listed(x) for x in (classes, self.classes) if x is not None]
        if named and not np.array_equal(named[0], named[-1]):
            raise InputError(f"classes must stay {named[-1].tolist()}")
        if not named:  # named classes are a stricter check, and one that small chunks pass
            check_classification_targets(y)
        self.classes_: NDArray[Any] = named[0] if named else unique_labels(y)
        if len(self.classes_) < 2:
            raise InputError("only one class is known: name all of them in `classes`")
        codes = coded(y, self.classes_, "the label")
        if not named and np.bincount(codes).min() == 1:
            _warn("a class has one row, so others may have none: name all of them in `classes`")

        generator = check_random_state(self.random_state)
        self._seed: list[int] = generator.randint(2**31, size=4).tolist()
        self._chunks: tuple[tuple[Any, Codes], ...] = ()
        self._runs = Runs(np.zeros(len(self.classes_), dtype=np.intp))
        self._incumbent: Incumbent | None = None
        self._inspector = None
        self.stages_: tuple[Stage, ...] = ()
        self.vote_, self.follow_, self._failed = (0, 0), 1 / len(self.classes_), False
        self.n_samples_seen_ = 0
        return X, codes, generator

    def _read_parameters(self) -> None:
        """Keep what later calls of partial_fit will use: the proof needs one fixed schedule."""
        given = self.estimator
        tags = _tags(given)
        if (
            isinstance(given, type)
            or not all(hasattr(given, name) for name in ("fit", "predict", "get_params"))
            or (tags is not None and tags.estimator_type not in ("classifier", None))
        ):
            raise InputError(f"estimator must be a scikit-learn classifier, not {given!r}")
        if tags is not None and tags.input_tags.pairwise:
            raise InputError("estimator must take rows, not a precomputed kernel or distances")
        if not isinstance(self.shuffle, bool | np.bool_):
            raise InputError(f"shuffle must be True or False, not {self.shuffle!r}")
        self._first_rows = integer(self.first_rows, "first_rows")
        if self._first_rows < 1:
            raise InputError("first_rows must be at least 1")
        self._estimator = clone(given)

    def _checked(self, X: Any, y: Any, *, reset: bool) -> tuple[Any, NDArray[Any]]:
        if y is None:
            raise InputError("MonotoneClassifier requires y to be passed, but the target y is None")
        X, y = indexable(X, column_or_1d(y, warn=True))
        _length(X)
        try:
            assert_all_finite(y, input_name="y")
        except TypeError:  # pandas' NA cannot be compared
            raise InputError("y has a missing label") from None
        self._check_columns(X, reset=reset)
        return X, y

    def _check_columns(self, X: Any, *, reset: bool) -> None:
        # A list may hold texts, or tokens, and so have no columns.
        if hasattr(X, "shape") or hasattr(self, "n_features_in_"):
            if not reset and hasattr(self, "n_features_in_") and getattr(X, "ndim", 2) == 1:
                raise InputError("X has one dimension. Reshape your data to a table of rows")
            validate_data(self, X, reset=reset, skip_check_array=True)

    def _rows(self) -> Rows:
        X, y = zip(*self._chunks, strict=True)
        self._chunks = ((joined(X), joined(y)),)
        return Rows(self._estimator, *self._chunks[0], self.classes_)

    def _inspect(self, *, strict: bool) -> str | None:
        """Try the estimator on all the rows, as no stage has shown that it takes such input.

        A refusal that more rows might cure is returned, unless `strict`. No answer depends on this.
        """
        rows = self._rows()
        try:
            if rows.y.min() < rows.y.max():
                self._inspector = rows.fresh(len(rows.y))
        except ValueError as error:
            if strict or rows.malformed(error):
                raise
            return described(error)
        return None

    def _read(self, X: Any, y: Codes, *, whole: bool) -> None:
        """Only a draft reads, and it changes nothing in place."""
        done = len(self.stages_)
        self._chunks += ((X, y),)
        self.n_samples_seen_ += len(y)
        self._runs = self._runs.after(y)
        if self._runs.arranged():
            _warn(
                "the rows are sorted, grouped or dealt out by label, which voids the guarantee: "
                "shuffle them first, or use fit with shuffle=True"
            )
        for plan in islice(plans(self._first_rows), done, None):
            if plan.end + plan.votes > self.n_samples_seen_:
                break
            self._incumbent, stage = play(self._incumbent, plan, self._rows(), len(self.classes_))
            self.stages_ += (stage,)
        if self._incumbent is None:
            return
        plan, last = self._incumbent.plan, self.stages_[-1]
        if len(self.stages_) == done:
            self._vote(plan, Rows(self._estimator, X, y, self.classes_), 0)
            return
        if all(stage.failure for stage in self.stages_):
            self._inspect(strict=whole)
        if last.failure is not None:
            _warn(f"the estimator was not fitted on {last.candidate_rows} rows: {last.failure}")
        self.vote_, self._failed = (0, 0), False
        self._vote(plan, self._rows(), plan.end)

    def _vote(self, plan: Plan, rows: Rows, start: int) -> None:
        """Let the rows from `start` on vote. A bad one raises now, and so is not kept."""
        hits, k = rows.right(self.estimator_, start, len(rows.y)), len(self.classes_)
        right, total = self.vote_ = self.vote_[0] + int(hits.sum()), self.vote_[1] + len(hits)
        rate = pass_rate(plan, right, total, k)
        self.follow_ = float(plan.weight * rate + (1 - plan.weight) / k)
        known, self._failed = self._failed, rate < 0.5
        if self._failed and not known:
            _warn(
                f"the model got only {right} of the last {total} rows right, so it failed its vote "
                f"and is followed with chance {self.follow_:.3f}; each further row votes too"
            )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if (inner := _tags(self.estimator)) is not None:
            tags.input_tags = copy.copy(inner.input_tags)
            if inner.classifier_tags is not None:
                tags.classifier_tags.multi_class = inner.classifier_tags.multi_class
        # The guarantee is paid for in accuracy on the few hundred rows that scikit-learn tries.
        tags.classifier_tags.poor_score = True
        return tags


def _tags(estimator: Any) -> Any:
    return get_tags(estimator) if isinstance(estimator, BaseEstimator) else None


def _length(X: Any) -> int:
    if X is None:
        raise InputError("X must hold rows, and not be None")
    if (n := X.shape[0] if hasattr(X, "shape") else len(X)) == 0:
        raise InputError("there are no rows")
    return int(n)


def _listed(classes: Any) -> NDArray[Any]:
    if isinstance(classes, str) or not np.iterable(classes):
        raise InputError(f"classes must be a list of labels, not {classes!r}")
    return np.asarray(unique_labels(list(classes)))


def _warn(message: str) -> None:
    """Warn at the line that called fit or partial_fit."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals["__name__"] == __name__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
