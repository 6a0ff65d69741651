"""Time Coq on the library, on single cells and, with --table, on the whole shipped table.

Usage: python benchmarks/kernel.py [--jobs J] [--table]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from verify.formats.table import SHIPPED

CELLS = ("N(5,1/20)", "N(13,3/7)", "N(101,1/20)", "N(151,5/17)", "N(1001,1/4)")


def measure(label: str, *words: str) -> None:
    start, before = time.perf_counter(), os.times()
    done = subprocess.run([sys.executable, "-m", "verify", *words], stdout=subprocess.DEVNULL)
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    failure = f", STATUS {done.returncode}" * (done.returncode != 0)
    print(f"{label}: {time.perf_counter() - start:.1f} s ({processor:.1f} s of CPU){failure}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--table", action="store_true")
    options = parser.parse_args()
    kernel = ("kernel", "--jobs", options.jobs)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SMART_VERIFY_CACHE"] = cache
        measure("the library and a cell, from an empty cache", *kernel, "pestov", "N(3,1/4)")
        measure("every named theorem, after that", *kernel, "pestov")
        for cell in CELLS:
            measure(f"{cell} (target 10 s for a usual cell)", *kernel, cell)
        if options.table:
            measure("the shipped table (target 180 s)", *kernel, str(SHIPPED))


if __name__ == "__main__":
    main()
