"""The table, format version 1. docs/reference/table-format.md describes it."""

import json
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from verify.formats.cell import CELL_KEYS, Cell, cell_from_json, cell_name, cell_to_json
from verify.formats.documents import StrPath, expect_format, items, members
from verify.formats.errors import InputError

FORMAT = "smart-rule-verify/table"
VERSION = 1
MAX_CELLS = 10_000
SHIPPED = Path(__file__).parent.parent / "tables" / "shipped"


def json_file(source: StrPath | None) -> Path:
    """The JSON file meant by a user's path: itself, a directory's table, or the shipped table."""
    path = SHIPPED if source is None else Path(source)
    if path.is_dir():
        path /= "table.json"
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if path.suffix.lower() in (".csv", ".tex"):
        raise InputError(f"{path} is an export: give the table's directory or its table.json")
    return path


def certificate_file(directory: Path, n: int, t: Fraction, lemma: int) -> Path:
    """Where a row's certificate is. A table holds no paths, so it cannot point elsewhere."""
    return directory / "certificates" / f"{cell_name(n, t, lemma)}.json"


def table_text(cells: Sequence[Cell]) -> str:
    rows = [cell_to_json(cell) for cell in cells]
    document = {"format": FORMAT, "version": VERSION, "lemma": cells[0].lemma, "cells": rows}
    return json.dumps(document, indent=1) + "\n"


def table_from_json(document: object) -> tuple[Cell, ...]:
    """Read a table's rows. Whether they are true is the checker's job."""
    expect_format(document, FORMAT, VERSION)
    fields = members(document, ("format", "version", "lemma", "cells"), "the table")
    rows = items(fields["cells"], "cells", MAX_CELLS)
    cells = tuple(_row(row, f"row {i}") for i, row in enumerate(rows, 1))
    if not cells:
        raise InputError("the table has no cells")
    if type(fields["lemma"]) is not int or {cell.lemma for cell in cells} != {fields["lemma"]}:
        raise InputError("every row must have the table's lemma, as an integer")
    for i, (before, cell) in enumerate(pairwise(cells), 2):
        if (before.n, before.t) >= (cell.n, cell.t):
            raise InputError(f"row {i}: rows must be sorted by n and then t, with no repeats")
    return cells


def _row(value: object, name: str) -> Cell:
    fields = members(value, CELL_KEYS, name)
    try:
        return cell_from_json(fields)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
