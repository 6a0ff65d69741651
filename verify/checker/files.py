"""From files to verdicts: a table's rows must be the claims that its certificates prove."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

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
from verify.formats.errors import InputError
from verify.formats.exports import EXPORTS


@dataclass(frozen=True)
class Rejection:
    """What was not accepted (a cell's id, or a file's name), and why."""

    cell: str
    reason: str


@dataclass(frozen=True)
class CheckReport:
    """The number of cells examined. All of them are proved if `rejected` is empty."""

    checked: int
    rejected: tuple[Rejection, ...]

    def __bool__(self) -> NoReturn:
        raise TypeError("a report has no truth value: read .rejected")


def check(source: Certificate | ClaimCertificate | StrPath | None = None) -> CheckReport:
    """Replay a certificate, its file, or a table (directory or JSON; default: the shipped one)."""
    if isinstance(source, ClaimCertificate):
        return _check_claim(claim_to_json(source))
    if not isinstance(source, Certificate | str | os.PathLike | None):
        raise InputError(f"check takes a Certificate or a path, not a {type(source).__name__}")
    subject = source if isinstance(source, Certificate) else table.json_file(source)
    name, checked = "certificate", 0
    try:
        if isinstance(subject, Certificate):
            # Through its JSON, so that the format's limits bind an object made by hand too.
            document: object = certificate_to_json(subject)
        else:
            name = subject.name
            document = read_document(subject)
            # The name counts too: a lone certificate must not vouch for the exports beside it.
            kind = document.get("format") if isinstance(document, dict) else None
            if kind == table.FORMAT or name == "table.json":
                return _check_table(subject, table.table_from_json(document))
            if kind == CLAIM_FORMAT:
                return _check_claim(document)
        certificate = certificate_from_json(document)
        name, checked = cell_name(certificate.n, certificate.t, certificate.lemma), 1
        replay(certificate)
    except (ValueError, Rejected) as error:
        return CheckReport(checked, (Rejection(name, str(error)),))
    return CheckReport(checked, ())


def _check_claim(document: object) -> CheckReport:
    from verify.checker.claims.replay import replay_claim

    try:
        replay_claim(claim_from_json(document))
    except (InputError, Rejected) as error:
        return CheckReport(1, (Rejection("claim", str(error)),))
    return CheckReport(1, ())


def _check_table(path: Path, cells: tuple[Cell, ...]) -> CheckReport:
    rejected = []
    for cell in cells:
        file = table.certificate_file(path.parent, cell.n, cell.t, cell.lemma)
        try:
            require(file.is_file(), f"its certificate, certificates/{file.name}, is missing")
            certificate = certificate_from_json(read_document(file))
            same = claim(certificate) == cell
            require(same, f"the row is '{cell}', but its certificate claims '{certificate}'")
            replay(certificate)
        except (InputError, Rejected) as error:
            rejected.append(Rejection(file.stem, str(error)))
    for export in EXPORTS:  # These are what people cite.
        file = path.with_suffix(export.suffix)
        try:
            if file.exists():
                text = file.read_text(encoding="utf-8-sig", errors="replace")
                require(text == export.render(cells), f"it is not what {path.name} renders to")
        except Rejected as error:
            rejected.append(Rejection(file.name, str(error)))
    return CheckReport(len(cells), tuple(rejected))
