"""Each claim of claims.tsv as a whole command, the replay included: verdict, time and memory.

Usage: python benchmarks/prover.py [FILE.tsv]
"""

import csv
import os
import resource
import statistics
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

CLAIMS = Path(__file__).with_name("claims.tsv")
VERDICTS = {0: "proved", 1: "refuted", 3: "undecided"}


class Run(NamedTuple):
    status: int
    seconds: float  # of processor time
    megabytes: float


def measured(*command: str, cwd: str | None = None, seconds: int = 600) -> Run:
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (seconds, seconds))
    process = subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=limit
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(process.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def proving(claim: str) -> tuple[str, Run]:
    run = measured(sys.executable, "-m", "verify", "prove", claim)
    return VERDICTS.get(run.status, "error"), run


def rows(file: Path = CLAIMS) -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def main(file: Path = CLAIMS) -> None:
    runs, wrong, asked, decided = {}, [], Counter[str](), Counter[str]()
    for row in rows(file):
        verdict, run = proving(row["claim"])
        runs[row["id"]] = run
        print(f"{run.seconds:5.2f} s {run.megabytes:4.0f} MB  {verdict:9} {row['id']}", flush=True)
        kinds = [row["group"], f"to be {row['expected']}", "all"]
        asked.update(kinds)
        decided.update(kinds * (verdict == row["expected"]))
        wrong += [row["id"]] * (verdict not in (row["expected"], "undecided"))
    for kind, count in asked.items():
        print(f"{kind}: {decided[kind]} of {count} decided")
    slowest = max(runs, key=lambda id: runs[id].seconds)
    print(f"median {statistics.median(run.seconds for run in runs.values()):.2f} s (target 1 s)")
    print(f"slowest {runs[slowest].seconds:.1f} s, {slowest} (target 20 s)")
    print(f"memory at most {max(run.megabytes for run in runs.values()):.0f} MB (target 1000 MB)")
    if wrong:
        raise SystemExit(f"wrong verdicts or errors: {', '.join(wrong)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
