"""Proposes a partition of a leaf: a pruned CART on its features and one weighted sum of them."""

from typing import NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from verify.rules.base import Labels
from verify.rules.growth import LARGEST, Features, Index

# The least chi-square for each leaf that a proposal adds.
SIGNIFICANT = 16
# Past this many features, the least squares would cost more than the tree.
WIDEST = 1000


class Term(NamedTuple):
    feature: int
    weight: float
    centre: float


class Leaves:
    """The partition into the leaves of a decision tree. Its last feature may be a sum of terms."""

    terms: tuple[Term, ...] = ()  # as in a pickle from before there were sums

    def __init__(self, fitted: DecisionTreeClassifier, terms: tuple[Term, ...]) -> None:
        self.tree = fitted.tree_
        is_leaf = self.tree.children_left < 0
        self.size, self.numbers = int(is_leaf.sum()), np.cumsum(is_leaf) - 1
        self.terms = terms

    def __call__(self, X: Features) -> Index:
        nodes = self.tree.apply(_with_sum(X, self.terms))
        return np.asarray(self.numbers[nodes], dtype=np.intp)


def propose(X: Features, y: Labels, least: int, oblique: bool) -> Leaves | None:
    """Parts that differ significantly, each with at least `least` of these rows."""
    if len(y) < 2 * least:
        return None
    terms = _ridge(X, y) if oblique and 1 < X.shape[1] <= min(len(y), WIDEST) else ()
    p = y.mean()
    tree = DecisionTreeClassifier(
        min_samples_leaf=least, ccp_alpha=SIGNIFICANT * 2 * p * (1 - p) / len(y), random_state=0
    )
    leaves = Leaves(tree.fit(_with_sum(X, terms), y), terms)
    return leaves if leaves.size > 1 else None


def _ridge(X: Features, y: Labels) -> tuple[Term, ...]:
    """Ridge regression, if it foretells a row left out, and does so better than any one feature."""
    centre, scale = X.mean(axis=0, dtype=np.float64), X.std(axis=0, dtype=np.float64)
    scale[scale == 0] = 1
    A, labels, (n, d) = (X - centre) / scale, (y - y.mean()) / y.std(), X.shape
    hat = A @ np.linalg.inv(A.T @ A + d * np.eye(d))
    weights, leverage = labels @ hat, np.einsum("ij,ij->i", hat, A)
    # These scores only judge the sum. A tree fitted on them would read each row's label off them.
    left_out = (A @ weights - leverage * labels) / (1 - leverage)
    if labels @ left_out <= left_out.std() * max(np.sqrt(SIGNIFICANT * n), *abs(labels @ A)):
        return ()
    terms = map(Term, range(d), (weights / scale).tolist(), centre.tolist())
    return tuple(term for term in terms if term.weight)


def _with_sum(X: Features, terms: tuple[Term, ...]) -> Features:
    if not terms:
        return X
    # A matrix product may round a row differently in another batch. This cannot.
    total = np.zeros(len(X))
    for j, weight, centre in terms:
        total += weight * (X[:, j].astype(np.float64) - centre)
    return np.column_stack([X, total.clip(-LARGEST, LARGEST).astype(np.float32)])
