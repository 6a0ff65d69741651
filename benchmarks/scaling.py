"""The cost of a cell, in a table and in one ten times the size, at equal n.

Both tables spread t evenly over [1/20, 9/20], with one denominator, so their cells are alike.

Usage: python benchmarks/scaling.py
"""

import tempfile

from table import seconds

SIZES = "3,9,15,21,27,33,39,45,51,57"


def main() -> None:
    for step in (20, 2):
        levels = [f"{i}/401" for i in range(19 + step // 2, 179 + step // 2, step)]
        cells = len(levels) * len(SIZES.split(","))
        with tempfile.TemporaryDirectory() as out:
            build = seconds("table", "--out", out, "--n", SIZES, "--t", ",".join(levels))
            check = seconds("check", out)
        print(f"{cells} cells: {1e3 * build / cells:.1f} ms each to build,", end=" ")
        print(f"{1e3 * check / cells:.1f} ms to replay")


if __name__ == "__main__":
    main()
