"""From files to verdicts: a table's rows must be the claims that its certificates prove."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeAlias

from verify.checker.budget import STEPS, budget, spend
from verify.checker.conditions import Rejected, require
from verify.checker.thresholds.replay import replay
from verify.formats import table
from verify.formats.cell import Cell, cell_name
from verify.formats.certificate import (
    Certificate,
    certificate_from_json,
    certificate_to_json,
    claim,
)
from verify.formats.claim import FORMAT as CLAIM_FORMAT
from verify.formats.claim import ClaimCertificate, claim_from_json, claim_to_json
from verify.formats.documents import StrPath, read_document
from verify.formats.errors import InputError, Undecided
from verify.formats.exports import EXPORTS
from verify.formats.numbers import integer
from verify.formats.outcome import refuse_outcome


@dataclass(frozen=True)
class Rejection:
    """What was not accepted (a cell's id, or a file's name), and why."""

    cell: str
    reason: str


@dataclass(frozen=True)
class CheckReport:
    """The number of cells examined. All of them are proved if `rejected` is empty.

    `refutes` says that what was accepted is the refutation of a claim, and not its proof.
    """

    checked: int
    rejected: tuple[Rejection, ...]
    refutes: bool = field(default=False, repr=False)

    def __bool__(self) -> NoReturn:
        raise TypeError("a report has no truth value: read .rejected")


Proof: TypeAlias = Certificate | ClaimCertificate
# What became of a table's row: the cell that was proved, or why it was not.
_Row: TypeAlias = Cell | Rejection | Undecided
Mapper: TypeAlias = Callable[[Callable[[Cell], _Row], Sequence[Cell]], Iterable[_Row]]


def check(
    source: Proof | StrPath | None = None, *, executor: Executor | None = None, effort: int = 1
) -> CheckReport:
    """Replay a certificate, its file, or a table (directory or JSON; default: the shipped one).

    A table's rows run on `executor`, if there is one. Each certificate has a budget of work, which
    `effort` multiplies. If that runs out and nothing is rejected, Undecided is raised.

    >>> from verify import threshold
    >>> check(threshold(5, "1/20"))
    CheckReport(checked=1, rejected=())
    """
    return examine(source, map if executor is None else executor.map, effort)[0]


def examine(
    source: Proof | StrPath | None, mapper: Mapper, effort: int
) -> tuple[CheckReport, Proof | None]:
    """The report, and the very certificate that was accepted, if it was a lone one."""
    if not isinstance(source, Proof | str | os.PathLike | None):
        raise InputError(f"check takes a Certificate or a path, not a {type(source).__name__}")
    if (steps := STEPS * integer(effort, "effort")) <= 0:
        raise InputError("effort must be 1 or more")
    subject = source if isinstance(source, Proof) else table.json_file(source)
    name, checked = subject.name if isinstance(subject, Path) else "certificate", 0
    try:
        document = _document(subject)
        kind = document.get("format") if isinstance(document, dict) else None
        # The name counts too: a lone certificate must not vouch for the exports beside it.
        if isinstance(subject, Path) and (kind == table.FORMAT or name == "table.json"):
            return _check_table(subject, table.table_from_json(document), mapper, steps), None
        refuse_outcome(document)
        with budget(steps):
            _pay_to_read(document)
            if kind == CLAIM_FORMAT:
                name, checked = "claim", 1
                accepted = _replayed_claim(document)
                return CheckReport(1, (), accepted.verdict == "refuted"), accepted
            certificate = certificate_from_json(document)
            name, checked = cell_name(certificate.n, certificate.t, certificate.lemma), 1
            replay(certificate)
            return CheckReport(1, ()), certificate
    except (ValueError, Rejected) as error:
        return CheckReport(checked, (Rejection(name, str(error)),)), None


def _document(subject: Proof | Path) -> object:
    """An object goes through its JSON too, so that the format's limits bind one made by hand."""
    if isinstance(subject, Path):
        return read_document(subject)
    if isinstance(subject, Certificate):
        return certificate_to_json(subject)
    return claim_to_json(subject)


def _pay_to_read(document: object) -> None:
    """Turning digits into a fraction takes quadratic time."""
    values = [document]
    for value in values:
        if isinstance(value, str):
            spend(16, len(value), len(value) // 2)
        elif isinstance(value, dict | list):
            spend(4 + len(value))
            values += value.values() if isinstance(value, dict) else value


def _replayed_claim(document: object) -> ClaimCertificate:
    from verify.checker.claims.replay import replay_claim

    certificate = claim_from_json(document)
    replay_claim(certificate)
    return certificate


def _check_table(path: Path, cells: tuple[Cell, ...], mapper: Mapper, steps: int) -> CheckReport:
    rejected, undecided = [], []
    rows = mapper(partial(_check_row, path.parent, steps), cells)
    for cell, row in zip(cells, rows, strict=True):
        if row == cell:
            continue
        if isinstance(row, Rejection):
            rejected.append(row)
        else:
            undecided.append(Rejection(cell_name(cell.n, cell.t, cell.lemma), f"undecided: {row}"))
    for export in EXPORTS:  # These are what people cite.
        file = path.with_suffix(export.suffix)
        if file.exists() and not export.matches(file, cells):
            rejected.append(Rejection(file.name, f"it is not what {path.name} renders to"))
    if undecided and not rejected:  # An empty `rejected` would read as a proof.
        first = undecided[0]
        raise Undecided(f"{len(undecided)} of {len(cells)} cells; {first.cell} is {first.reason}")
    return CheckReport(len(cells), (*rejected, *undecided))


def _check_row(directory: Path, steps: int, cell: Cell) -> _Row:
    file = table.certificate_file(directory, cell.n, cell.t, cell.lemma)
    try:
        require(file.is_file(), f"its certificate, certificates/{file.name}, is missing")
        with budget(steps):
            _pay_to_read(document := read_document(file))
            certificate = certificate_from_json(document)
            same = claim(certificate) == cell
            require(same, f"the row is '{cell}', but its certificate claims '{certificate}'")
            replay(certificate)
    except (InputError, Rejected) as error:
        return Rejection(file.stem, str(error))
    except Undecided as error:
        return error
    return claim(certificate)
