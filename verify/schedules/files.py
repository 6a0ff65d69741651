"""Schedules in files: the JSON that `smart-verify schedule` prints, and a user's CSV."""

import shlex
from pathlib import Path
from typing import Any

from verify.formats.cell import CELL_KEYS, Cell, cell_from_json, cell_name, cell_to_json
from verify.formats.documents import expect_format, items, members, read_document
from verify.formats.errors import InputError
from verify.formats.sheets import read_sheet
from verify.schedules.certify import Row, certify_rows, recertify, size
from verify.schedules.constants import MAX_STEPS, has_cell, level
from verify.schedules.model import RejectedSchedule, Schedule, Step
from verify.tables import Table

FORMAT = "smart-rule-verify/schedule"
VERSION = 1
_KEYS = ("format", "version", "admissible", "steps", "stopped")
_NUMBERS = (*Row._fields, "n")
_SYMBOLS = {"ε": "epsilon", "ϵ": "epsilon", "eps": "epsilon", "δ": "delta"}
_ALIASES = _SYMBOLS | {f"{name}_k": _SYMBOLS.get(name, name) for name in (*_NUMBERS, *_SYMBOLS)}


def replay_command(cell: Cell, table: Table | None, table_path: str | None) -> str:
    """The command that replays the cell's certificate."""
    if table is not None and has_cell(table, cell.n, cell.t):
        return f"smart-verify lookup {cell.n} {cell.t} --table {shlex.quote(str(table_path))}"
    return f"smart-verify threshold {cell.n} {cell.t}"


def schedule_to_json(
    schedule: Schedule, table: Table | None, table_path: str | None
) -> dict[str, Any]:
    def traced(cell: Cell) -> dict[str, Any]:
        name, replay = cell_name(cell.n, cell.t, 9), replay_command(cell, table, table_path)
        return {"id": name, **cell_to_json(cell), "replay": replay}

    steps = [
        {"k": step.k}
        | {key: None if (value := getattr(step, key)) is None else str(value) for key in _NUMBERS}
        | {"cell": None if step.cell is None else traced(step.cell)}
        for step in schedule.steps
    ]
    return dict(zip(_KEYS, (FORMAT, VERSION, True, steps, schedule.stopped), strict=True))


def certify_file(path: Path, table: Table | None, *, progress: bool = False) -> Schedule:
    """Certify the schedule in a file, with every k, n_k and cell that the file states."""
    try:
        # A pipe can be read only once.
        if path.is_file() and _is_json(path):
            return recertify(_from_json(read_document(path)), table, progress=progress)
        return _certify_sheet(path, table, progress)
    except RejectedSchedule:
        raise
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _is_json(path: Path) -> bool:
    """By bytes, since JSON is also read in UTF-16, which PowerShell's `>` writes."""
    with path.open("rb") as file:
        return file.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def _from_json(document: object) -> Schedule:
    expect_format(document, FORMAT, VERSION)
    steps = items(members(document, _KEYS, "the schedule")["steps"], "steps", MAX_STEPS)
    if not steps:
        raise InputError("steps is empty")
    return Schedule(tuple(_step(step, k) for k, step in enumerate(steps, start=1)))


def _step(value: object, k: int) -> Step:
    fields = members(value, ("k", *_NUMBERS, "cell"), f"step {k}")
    stated: dict[str, Any] = {"k": size(fields["k"], f"k of step {k}"), "cell": None}
    for key in _NUMBERS:
        read = level if key in ("epsilon", "delta") else size
        stated[key] = None if k == 1 and fields[key] is None else read(fields[key], f"{key}_{k}")
    if fields["cell"] is not None:
        cell = members(fields["cell"], ("id", *CELL_KEYS, "replay"), f"the cell of step {k}")
        stated["cell"] = cell_from_json(cell)
    return Step(**stated)


def _certify_sheet(path: Path, table: Table | None, progress: bool) -> Schedule:
    sheet = read_sheet(path, Row._fields, ("k", "n"), _ALIASES)
    rows = sheet.rows
    # Step 1 is the same in every schedule, and may be left out.
    start = 1 if "k" in sheet.columns and rows[0].integer("k") == 1 else 2
    if start == 1 and any(rows[0].cells.get(x, "").strip("-") for x in ("epsilon", "delta", "N")):
        raise InputError(f"row {rows[0].number}: steps with epsilon, delta and N start at k = 2")
    for k, row in enumerate(rows, start):
        if "k" in sheet.columns and row.integer("k") != k:
            raise InputError(f"{row.place('k')} must be {k}: the steps come in order, with no gap")
    schedule = certify_rows(
        [
            (row.rational("epsilon"), row.rational("delta"), *map(row.integer, ("N", "a", "b")))
            for row in rows[2 - start :]
        ],
        table,
        progress=progress,
    )
    for row, step in zip(rows, schedule.steps[start - 1 :], strict=True):
        for name in ("a", "b", "n"):
            if row.cells.get(name) and row.integer(name) != getattr(step, name):
                raise RejectedSchedule(f"step {step.k}: {name} must be {getattr(step, name)}")
    return schedule
