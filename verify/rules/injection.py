"""Points of R^d on the circle: the bits of their coordinates' keys, interleaved.

Read as a binary fraction, the interleaved bits are a place in [0,1). The rule needs only the order
of these places, so they are compared without being written out (docs/guide/circle-rule.md).
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Keys: TypeAlias = NDArray[np.uint64]  # a row for each point

_SIGN = np.uint64(1 << 63)


def keys(X: NDArray[np.float64]) -> Keys:
    """Integers in the order of the finite floats, with -0.0 equal to 0.0."""
    bits = (X + 0.0).view(np.uint64)
    return np.where(bits >= _SIGN, ~bits, bits | _SIGN)


def at_or_after(points: Keys, cut: Keys) -> NDArray[np.bool_]:
    """Whether each point's place in [0,1) is at least that of the one point `cut`."""
    differences = points ^ cut
    spread = np.bitwise_or.reduce(differences, axis=1)
    for shift in (1, 2, 4, 8, 16, 32):
        spread |= spread >> np.uint64(shift)
    highest = spread ^ (spread >> np.uint64(1))
    # Of the coordinates that differ in the highest bit, the first one decides.
    first = ((differences & highest[:, None]) != 0).argmax(axis=1)
    return np.asarray(points[np.arange(len(points)), first] >= cut[first])


def rank(points: Keys, cuts: Keys) -> NDArray[np.intp]:
    """How many of the cuts lie at or before each point."""
    passed = np.zeros(len(points), dtype=np.intp)
    for cut in cuts:
        passed += at_or_after(points, cut)
    return passed
