"""The monotone tree beside ordinary trees: on laws, on many rows, and on public tables.

Usage: OMP_NUM_THREADS=1 python benchmarks/tree.py {laws,growth,tables,speed} [--runs R]
"""

import argparse
import time
import tracemalloc
import warnings

import numpy as np
from public_tables import expected_error, split
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from verify.rules import MonotoneClassifier, MonotoneTreeClassifier

# 99,999 is the worst place to stop: one row before a stage ends.
SIZES = (1000, 10_000, 99_999, 100_000)
# Tables of two classes, and the rows to learn from.
TABLES = {
    "wdbc": 400,
    "pima": 600,
    "german": 700,
    "chess": 2400,
    "spambase": 3400,
    "phoneme": 4000,
    "banana": 4000,
    "ring": 5600,
    "magic": 14_000,
}


def labelled(X, eta, rng):
    return X, (rng.random(len(X)) < eta).astype(int)


def sine(n, rng):
    X = rng.random((n, 1))
    return labelled(X, 0.5 + 0.4 * np.sin(6 * np.pi * X[:, 0]), rng)


def moons(n, rng):
    return make_moons(n, noise=0.3, random_state=rng.integers(2**31))


def gaussians(n, rng, d=5):
    y, shift = rng.integers(2, size=n), np.array([1.5, 1, 0.5] + [0] * (d - 3))
    return rng.normal(size=(n, d)) + np.outer(y, shift), y


def disc(n, rng):
    X = rng.random((n, 2))
    return labelled(X, np.where(((X - 0.5) ** 2).sum(axis=1) < 0.03, 0.9, 0.02), rng)


def slanted(n, rng):
    """The least possible error is 0.159."""
    y = rng.integers(2, size=n)
    return rng.normal(size=(n, 10)) + y[:, None] * 2 / 10**0.5, y


def nested(n, rng):
    """The least possible error is 0.148."""
    y = rng.integers(2, size=n)
    return rng.normal(size=(n, 5)) * (1 + y[:, None]), y


def models(seed):
    return (
        MonotoneTreeClassifier(random_state=seed),
        DecisionTreeClassifier(min_samples_leaf=200, random_state=seed),
    )


def laws(runs):
    print(f"mean test error over {runs} runs: monotone / ordinary (target: +0.01 at 100000)")
    for law in (sine, moons, gaussians, disc):
        errors = np.zeros((runs, len(SIZES), 2))
        for run in range(runs):
            rng = np.random.default_rng(1000 + run)
            test = law(100_000, rng)
            for i, n in enumerate(SIZES):
                X, y = law(n, rng)
                errors[run, i] = [1 - model.fit(X, y).score(*test) for model in models(run)]
        cells = (f"{n}: {a:.4f} / {b:.4f}" for n, (a, b) in zip(SIZES, errors.mean(0), strict=True))
        gap = errors[:, -1, 0] - errors[:, -1, 1]
        print(f"{law.__name__:10}", *cells, f"gap {gap.mean():+.4f}", sep="  ", end=" ")
        print(f"± {gap.std(ddof=1) / runs**0.5:.4f}")


def growth(runs):
    print(f"mean test error over {runs} runs, at 10^4 rows and each further power of ten")
    for law, oblique, top in ((slanted, True, 7), (slanted, False, 6), (nested, True, 6)):
        errors = np.zeros((runs, top - 3))
        for run in range(runs):
            rng = np.random.default_rng(1000 + run)
            model, test, seen = MonotoneTreeClassifier(oblique=oblique), law(100_000, rng), 0
            for i in range(top - 3):
                while seen < 10 ** (i + 4):
                    rows = min(10 ** (i + 4) - seen, 10**6)
                    seen = model.partial_fit(*law(rows, rng)).n_samples_seen_
                errors[run, i] = 1 - model.score(*test)
        print(law.__name__, f"oblique={oblique}", errors.mean(axis=0).round(3), flush=True)


def tables(runs):
    print(f"mean error over {runs} splits: CART, tuned; that, wrapped; the tree; with patience=100")
    cart = GridSearchCV(
        DecisionTreeClassifier(random_state=0), {"min_samples_leaf": [1, 5, 20]}, cv=3
    )
    for name, n in TABLES.items():
        errors = np.zeros((runs, 4))
        for run in range(runs):
            train, test = split(name, n, np.random.default_rng(1000 + run))
            wrapped = MonotoneClassifier(cart, random_state=run).fit(*train)
            # On a small table one row may decide the tree's answer, so it gets more seeds.
            seeds = range(run, 20_000, 1000) if n < 1000 else [run]
            groups = [[cart]] + [
                [MonotoneTreeClassifier(patience=x, random_state=seed) for seed in seeds]
                for x in (400, 100)
            ]
            plain, *ours = (1 - np.mean([m.fit(*train).score(*test) for m in g]) for g in groups)
            errors[run] = plain, expected_error(wrapped, *test), *ours
        spread = (errors.std(axis=0, ddof=1) / runs**0.5).round(3)
        print(f"{name:9}", n, errors.mean(axis=0).round(3), "±", spread, flush=True)


def speed(_):
    rng = np.random.default_rng(0)
    X, y = gaussians(10**6, rng, d=10)
    test = gaussians(10**5, rng, d=10)
    for name, labels in (("gaussians", y), ("pure noise", rng.permutation(y))):
        for model in models(0):
            start = time.process_time()
            model.fit(X, labels)
            seconds, error = time.process_time() - start, 1 - model.score(*test)
            print(f"10^6 x 10, {name}: {type(model).__name__} {seconds:.1f} s, error {error:.4f}")
    for n in (10**5, 10**6):
        tracemalloc.start()
        MonotoneTreeClassifier(random_state=0).fit(X[:n], y[:n])
        print(f"{n} rows: peak {tracemalloc.get_traced_memory()[1] / X[:n].nbytes:.1f} x the input")
        tracemalloc.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {part.__name__: part for part in (laws, growth, tables, speed)}
    parser.add_argument("what", choices=parts)
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    parts[arguments.what](arguments.runs)
