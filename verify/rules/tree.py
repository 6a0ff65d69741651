"""A decision tree whose expected error never rises with the sample size."""

from math import inf
from numbers import Real
from typing import Any, cast

import numpy as np
from sklearn.utils.validation import check_is_fitted

from verify.formats.errors import InputError
from verify.formats.numbers import integer
from verify.rules.base import StreamClassifier
from verify.rules.growth import TreeLearner
from verify.rules.outline import outline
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
        After n rows, a leaf with m of them takes a larger vote if its vote costs it more error
        than both patience / n and sqrt(patience / (500 m)). Large votes make later splits hard,
        so a smaller value does better on small samples, and worse on large ones.
    oblique : bool
        Whether a cut may be on a weighted sum of the features. Without, the tree is easier to read.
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
    >>> print(model.export_text(max_depth=1))  # doctest: +ELLIPSIS
    x0 <= 0...
    x0 > 0...
    """

    oblique = True  # for pickles from before this parameter

    def __init__(
        self,
        *,
        min_samples_leaf: int = 20,
        patience: float = 400,
        oblique: bool = True,
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.min_samples_leaf = min_samples_leaf
        self.patience = patience
        self.oblique = oblique
        self.shuffle = shuffle
        self.random_state = random_state

    def _new_learner(self) -> TreeLearner:
        least = integer(self.min_samples_leaf, "min_samples_leaf")
        if least < 1:
            raise InputError("min_samples_leaf must be at least 1")
        if not (isinstance(self.patience, Real) and 0 < float(self.patience) < inf):
            raise InputError(f"patience must be a positive number, not {self.patience!r}")
        if not isinstance(self.oblique, bool | np.bool_):
            raise InputError(f"oblique must be True or False, not {self.oblique!r}")
        return TreeLearner(GreedyPlanner(least, float(self.patience), self.oblique), stage_end)

    def export_text(self, max_depth: int | None = None) -> str:
        """The fitted tree: its cuts down to `max_depth`, and each leaf's class and vote size."""
        self._require_whole()
        depth = inf if max_depth is None else integer(max_depth, "max_depth")
        if depth < 0:
            raise InputError("max_depth must be at least 0")
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(self.n_features_in_)])
        root = cast(TreeLearner, self._learner).root
        return outline(root, list(names), list(map(str, self.classes_)), depth)

    @property
    def vote_sizes_(self) -> tuple[int, ...]:
        """The number of labels behind each leaf's prediction."""
        check_is_fitted(self)
        return tuple(leaf.votes for leaf in cast(TreeLearner, self._learner).leaves())
