"""MonotoneClassifier beside the estimator that it wraps: its error, and its processor time.

Usage: OMP_NUM_THREADS=1 python benchmarks/wrapper.py {accuracy,speed} [--runs R]
"""

import argparse
import time
import warnings

import numpy as np
from public_tables import expected_error, split
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from verify.rules import MonotoneClassifier

ESTIMATORS = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "forest": RandomForestClassifier(30, random_state=0),
    "boosting": HistGradientBoostingClassifier(max_iter=50, random_state=0),
    "tree": DecisionTreeClassifier(max_depth=8, random_state=0),
}
USUAL = {300: 0.07, 1000: 0.04, 3000: 0.02}
# The estimators, and the target for the mean gap at each number of rows.
CASES = {
    "spambase": (("logistic", "forest", "boosting"), USUAL),
    "satimage": (("logistic", "forest"), USUAL),
    "shuttle": (("logistic", "forest"), USUAL | {10_000: 0.005}),
    "letter": (("logistic", "forest"), {300: 0.16, 1000: 0.10, 3000: 0.05, 10_000: 0.04}),
    "synthetic": (("logistic", "boosting"), {10_000: 0.012, 100_000: 0.002}),
}


def synthetic(n, rng):
    X = rng.normal(size=(n, 8))
    score = 2 * X[:, 0] * X[:, 1] + 2 * np.sin(2 * X[:, 2]) + 2 * X[:, 3] - X[:, 4]
    return X, (score > rng.logistic(size=n)).astype(int)


def errors(name, estimator, sizes, rng):
    """For each size, the estimator's error and the wrapper's gap."""
    if name == "synthetic":
        (X, y), test = synthetic(max(sizes), rng), synthetic(30_000, rng)
    else:
        (X, y), test = split(name, max(sizes), rng)
    wrapped = MonotoneClassifier(estimator, classes=np.union1d(y, test[1]))
    for start, n in zip((0, *sizes), sizes, strict=False):
        plain = 1 - clone(estimator).fit(X[:n], y[:n]).score(*test)
        yield plain, expected_error(wrapped.partial_fit(X[start:n], y[start:n]), *test) - plain


def accuracy(runs):
    print(f"over {runs} runs, rows: the estimator's error + the wrapper's gap ± its standard error")
    for name, (estimators, targets) in CASES.items():
        for estimator in estimators:
            rngs = map(np.random.default_rng, range(1000, 1000 + runs))
            found = np.array([[*errors(name, ESTIMATORS[estimator], targets, r)] for r in rngs])
            print(name, estimator, end="")
            for (n, target), (plain, gap) in zip(
                targets.items(), found.transpose(1, 2, 0), strict=True
            ):
                spread = gap.std(ddof=1) / runs**0.5
                missed = f" MISSES {target}" * bool(gap.mean() > target)
                print(
                    f" | {n}: {plain.mean():.3f} {gap.mean():+.4f} ± {spread:.4f}{missed}", end=""
                )
            print(flush=True)


def seconds(model, X, y):
    start = time.process_time()
    model.fit(X, y)
    return time.process_time() - start


def speed():
    print("a fit on 10^6 rows of 8 features (target: 4 times the estimator's own time)")
    X, y = synthetic(10**6, np.random.default_rng(0))
    for name in ("logistic", "boosting", "tree"):
        plain = seconds(clone(ESTIMATORS[name]), X, y)
        wrapped = seconds(MonotoneClassifier(ESTIMATORS[name], random_state=0), X, y)
        print(f"{name}: {plain:.1f} s, wrapped {wrapped:.1f} s, {wrapped / plain:.1f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("accuracy", "speed"))
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    accuracy(arguments.runs) if arguments.what == "accuracy" else speed()
