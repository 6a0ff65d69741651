"""Compares the output of `kernel --json` with a table.csv, using none of the package's code.

Usage: python tests/kernel/against_table.py KERNEL.json TABLE.csv
"""

import csv
import json
import re
import sys
from pathlib import Path


def differences(output, table):
    with Path(table).open(encoding="utf-8", newline="") as file:
        rows = {
            f"IsThreshold Lemma{row['lemma']} {row['n']} ({row['t'].replace('/', ' / ')}) "
            + row["threshold"]
            for row in csv.DictReader(file)
        }
    cells = (each for each in output["theorems"] if re.match(r"lemma\d-n\d", each["id"]))
    stated = {each["statement"] for each in cells}
    return [
        *(f"failed: {each['id']}" for each in output["failed"]),
        *(f"no theorem: {row}" for row in sorted(rows - stated)),
        *(f"no row: {statement}" for statement in sorted(stated - rows)),
        *["the table is empty"] * (not rows),
    ]


if __name__ == "__main__":
    found = differences(json.loads(Path(sys.argv[1]).read_bytes()), sys.argv[2])
    print("\n".join(found) or "Every row of the table is a theorem.")
    sys.exit(bool(found))
