"""What the pickled fixtures were made from."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import verify


def rows():
    stream = np.random.RandomState(3)  # NumPy never changes this generator.
    X = stream.rand(6000, 1)
    return X, ((X[:, 0] > 0.5) ^ (stream.rand(6000) < 0.15)).astype(int)


def results():
    """An object of each public class that can be pickled."""
    first = Path(__file__).parent / "2dd2bf9"
    law = verify.Law([(0, 0, "1/4"), (0, 1, "3/4")])
    return [
        law,
        verify.Hypotheses([0], [[0], [1]]),
        replace(verify.load_table(first / "table"), _directory=Path()),
        verify.load_table(first / "table").certificate(5, "1/20"),
        verify.check(first / "cell.json"),
        verify.prove("p <= 1", 0, 1),
        verify.AlgebraicNumber((-2, 0, 1), 1, 2),
        verify.evaluate("log(2)", 5),
        verify.envelope("1/4", 3),
        verify.occupancy(3, 11, "1/2"),
        verify.pac(10, "1/10", "1/20"),
        verify.schedule(steps=2),
        verify.curve("majority", law, 3),
        verify.ParameterInterval(0, 1, True, False),
    ]
