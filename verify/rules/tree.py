"""A decision tree whose expected error never rises with the sample size."""

from math import inf
from numbers import Real
from typing import Any, cast

from sklearn.utils.validation import check_is_fitted

from verify.formats.errors import InputError
from verify.formats.numbers import integer
from verify.rules.base import StreamClassifier
from verify.rules.growth import TreeLearner
from verify.rules.planner import GreedyPlanner, stage_end


class MonotoneTreeClassifier(StreamClassifier):
    """A binary classifier whose expected error, for i.i.d. rows, never rises with their number.

    The guarantee holds under every law, for any fixed parameters. It is about the expectation:
    on one sample, more rows can do worse. docs/proofs/monotone-tree.md has the proof.

    Parameters
    ----------
    min_samples_leaf : int
        The fewest rows in a leaf of a proposed split.
    patience : float
        After n rows, a leaf takes a larger vote if its vote costs it more than patience / n in
        error. Large votes make later splits hard, so a smaller value does better on small
        samples, and worse on large ones.
    shuffle : bool
        Whether `fit` reads the rows in a random order. `partial_fit` never does.
    random_state : int, numpy.random.RandomState or None
        The seed of that order.

    Attributes
    ----------
    constants_ : tuple of Cell
        The certified values of N(n,t) that the fitted model has relied on.
    vote_sizes_ : tuple of int
        The number of labels behind each leaf's prediction.
    classes_, n_features_in_, feature_names_in_, n_samples_seen_
        As in scikit-learn.

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).random((10_000, 1))
    >>> model = MonotoneTreeClassifier(random_state=0).fit(X, X[:, 0] > 0.5)
    >>> model.predict([[0.1], [0.9]]).tolist()
    [False, True]
    """

    def __init__(
        self,
        *,
        min_samples_leaf: int = 20,
        patience: float = 400,
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.min_samples_leaf = min_samples_leaf
        self.patience = patience
        self.shuffle = shuffle
        self.random_state = random_state

    def _new_learner(self) -> TreeLearner:
        least = integer(self.min_samples_leaf, "min_samples_leaf")
        if least < 1:
            raise InputError("min_samples_leaf must be at least 1")
        if not (isinstance(self.patience, Real) and 0 < float(self.patience) < inf):
            raise InputError(f"patience must be a positive number, not {self.patience!r}")
        return TreeLearner(GreedyPlanner(least, float(self.patience)), stage_end)

    @property
    def vote_sizes_(self) -> tuple[int, ...]:
        """The number of labels behind each leaf's prediction."""
        check_is_fitted(self)
        return tuple(leaf.votes for leaf in cast(TreeLearner, self._learner).leaves())
