"""Labelled rows of any kind that scikit-learn can index: arrays, frames, sparse matrices, text."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from itertools import chain
from traceback import format_exception
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.utils import _safe_indexing

from verify.formats.errors import InputError

Codes: TypeAlias = NDArray[np.intp]  # places in the sorted list of classes


def kind(X: Any) -> str:
    """Chunks of one kind can be joined."""
    library = type(X).__module__.partition(".")[0]
    if hasattr(X, "iloc") or library == "polars":
        return "pandas" if hasattr(X, "iloc") else library
    return "sparse" if sparse.issparse(X) else "array"


def require_alike(first: Any, later: Any) -> None:
    """Refuse a chunk that cannot be joined to the first without changing what its values mean."""
    if kind(later) != kind(first):
        raise InputError(f"the earlier rows were of the kind {kind(first)}, not {kind(later)}")
    if kind(first) == "pandas" and first.ndim == 2:
        if not first.columns.equals(later.columns):  # pandas would join them by name
            raise InputError(f"the columns must stay {first.columns.tolist()}")
        for name, before, now in zip(first.columns, first.dtypes, later.dtypes, strict=True):
            if before.name == "category" and now != before:  # pandas would join them as text
                raise InputError(f"column {name!r} must keep its categories: fix them in advance")


def joined(chunks: Sequence[Any]) -> Any:
    if len(chunks) == 1:
        return chunks[0]
    if isinstance(chunks[0], list):
        return list(chain.from_iterable(chunks))
    if kind(chunks[0]) == "sparse":
        return sparse.vstack(chunks, format="csr")
    if kind(chunks[0]) == "array":
        return np.concatenate(chunks)
    return import_module(kind(chunks[0])).concat(list(chunks))


def taken(X: Any, rows: NDArray[np.intp]) -> Any:
    """A copy of these rows, which neither an estimator nor the caller can overwrite in X."""
    found = X.take(rows, axis=0) if isinstance(X, np.ndarray) else _safe_indexing(X, rows)
    return list(map(copy.copy, found)) if isinstance(found, list) else found


def fingerprint(X: Any) -> int:
    """A number that depends on the values in the first row, and not on what holds them."""
    row = taken(X, np.arange(1))
    if sparse.issparse(row):  # it may have millions of columns
        cells = list(zip(*(x.tolist() for x in sparse.find(row)[1:]), strict=True))
    else:
        values = enumerate(np.asarray(row, dtype=object).ravel())
        cells = [(j, x) for j, x in values if not (isinstance(x, int | float) and x == 0)]
    return int.from_bytes(sha256(repr(cells).encode()).digest())


def coded(labels: Any, classes: NDArray[Any], what: str) -> Codes:
    labels = np.ravel(labels)
    try:
        codes = np.searchsorted(classes, labels).clip(max=len(classes) - 1)
    except TypeError:  # labels of mixed kinds, which have no order
        places = {label: i for i, label in enumerate(classes.tolist())}
        codes = np.array([places.get(label, 0) for label in labels], dtype=np.intp)
    if len(strangers := labels[classes[codes] != labels]):
        raise InputError(
            f"{what} {strangers[:1].tolist()[0]!r} is not among the classes {classes.tolist()}"
        )
    return np.asarray(codes)


def answers(model: Any, X: Any, classes: NDArray[Any]) -> Codes:
    return coded(model.predict(X), classes, "the estimator's answer")


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


@dataclass(frozen=True)
class Rows:
    """The `Sample` that the stages read."""

    estimator: Any
    X: Any
    y: Codes
    classes: NDArray[Any]

    def fitted(self, end: int) -> tuple[Any, str | None]:
        failure, y = "its rows have one class", self.y[:end]
        if y.min() < y.max():
            try:
                return self.fresh(end), None
            except TypeError:  # a bad parameter, which is a ValueError too
                raise
            except ValueError as error:  # how scikit-learn says that it needs more rows
                failure = described(error)
        return DummyClassifier().fit(np.empty((end, 1)), self.classes[y]), failure

    def fresh(self, end: int) -> Any:
        model = clone(self.estimator)
        model.fit(taken(self.X, np.arange(end)), self.classes[self.y[:end]])
        model.predict(taken(self.X, np.arange(1)))  # nearest neighbours object only here
        return model

    def malformed(self, error: ValueError) -> bool:
        """Whether scikit-learn refused the values themselves, so that more rows cannot help."""
        if isinstance(error, TypeError) or 0 in getattr(self.X, "shape", ()):
            return True
        # The text, and not the frames: a search quotes the tracebacks of its failed fits.
        trace = "".join(format_exception(error))
        checked = re.search(r"in check_(array|non_negative)$", trace, re.MULTILINE)
        return checked is not None and "a minimum of" not in str(error)

    def right(self, model: Any, start: int, end: int) -> NDArray[np.bool_]:
        try:
            found = answers(model, taken(self.X, np.arange(start, end)), self.classes)
        except Exception as error:
            error.add_note(
                "MonotoneClassifier fits on the earlier rows, and each model must answer on every "
                "later one. Let an encoder take unknown categories, or raise first_rows. If the "
                "row came in an earlier call of partial_fit, start again without it."
            )
            raise
        return np.asarray(found == self.y[start:end])
