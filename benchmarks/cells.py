"""The slowest cells of the shipped range, and N(1001, 1/4): search and replay, in one process.

Usage: python benchmarks/cells.py [--max-n N]
"""

import argparse
import statistics
import time
from fractions import Fraction

from verify import threshold
from verify.certified.tables import DEFAULT_N, DEFAULT_T


def seconds(n: int, t: Fraction) -> float:
    start = time.perf_counter()
    certificate = threshold(n, t)
    elapsed = time.perf_counter() - start
    if not certificate.exact:
        raise SystemExit(f"not exact: {certificate}")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max-n", type=int, default=max(DEFAULT_N))
    options = parser.parse_args()
    cells = [(n, t) for n in DEFAULT_N if n <= options.max_n for t in DEFAULT_T]
    times = {cell: seconds(*cell) for cell in cells}
    print(f"{len(cells)} cells: median {statistics.median(times.values()):.3f} s")
    for n, t in sorted(cells, key=times.__getitem__, reverse=True)[:5]:
        print(f"N({n}, {t}): {times[n, t]:.2f} s (target 2 s)")
    print(f"N(1001, 1/4): {seconds(1001, Fraction(1, 4)):.2f} s (target 30 s)")


if __name__ == "__main__":
    main()
