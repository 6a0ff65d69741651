"""Time to regenerate the whole table, its peak memory, and time to check it.

Usage: python benchmarks/table.py [--jobs J] [--n LIST]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "verify", *arguments], check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--n", default="1:101")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as out:
        build = seconds("table", "--out", out, "--n", options.n, "--jobs", str(options.jobs))
        unit = 1 if sys.platform == "darwin" else 1024
        largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6
        check = seconds("check", out, "--jobs", str(options.jobs))
    # The system reports the largest process only. Charging it to each one bounds the total.
    processes = options.jobs + 1
    print(f"regenerate: {build:.1f} s with {options.jobs} jobs (target 12 s)")
    print(
        f"memory: at most {processes * largest:.0f} MB, as {processes} processes of at most "
        f"{largest:.0f} MB each (target 500 MB)"
    )
    print(f"check: {check:.1f} s with {options.jobs} jobs (target 5 s)")


if __name__ == "__main__":
    main()
