"""`smart-verify cite ID`: replay a check or a cell, and print its citation only if it passes."""

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from verify import __version__
from verify.cli.cells import looks_like_cell, named_cell
from verify.cli.output import Output
from verify.formats.cell import Cell, cell_name
from verify.formats.errors import InputError
from verify.formats.table import json_file
from verify.tables import Table, load_table

if TYPE_CHECKING:
    from verify.formats.certificate import Certificate
    from verify.kernel.audit import Accepted
    from verify.reports.citations import Citation


class _Refused(Exception):
    """A check or a certificate did not pass. The arguments are its id, why, and the status."""


class _IsTable(Exception):
    """A file holds many certificates' claims, where one was expected."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        help='a check (lemma-2), a cell (lemma9-n5-t1_20, "N(5,1/20)") or a certificate file',
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("bibtex", "latex"),
        default="bibtex",
        help="an entry for a .bib file (the default), or sentences for a .tex file",
    )
    parser.add_argument(
        "--table",
        metavar="PATH",
        help="the directory or table.json that holds the cell (default: the shipped table)",
    )
    parser.add_argument(
        "--kernel", action="store_true", help="compile its theorem with Coq, and cite that"
    )


def execute(arguments: Namespace) -> Output:
    from verify.reports.citations import bibtex, latex

    id = arguments.id.strip()
    try:
        if arguments.table is None and _is_file(arguments.id):
            citation = _file(Path(arguments.id), arguments.kernel)
        elif arguments.table is not None or looks_like_cell(id):
            citation = _cell(id, arguments.table, arguments.kernel)
        else:
            citation = _check(id, arguments.kernel)
    except _Refused as refusal:
        name, reason, status = refusal.args
        # Standard output is often a .bib file, where nobody would see this.
        print(f"smart-verify: cannot cite {name}: {reason}", file=sys.stderr)
        return Output("", {"rejected": [{"id": name, "reason": reason}]}, status)
    text = bibtex(citation) if arguments.format == "bibtex" else latex(citation)
    return Output(text, asdict(citation) | {"version": __version__, "citation": text})


def _check(id: str, kernel: bool) -> "Citation":
    from verify.reports.citations import cite_check
    from verify.reports.rows import is_wrong
    from verify.suite import discover, run
    from verify.suite.suites import UNLOADED, select

    suite, colon, name = id.rpartition(":")
    id = suite + colon + "-".join(name.lower().split())
    suites = discover()
    matches = select(suites, [id])
    if id in suites and matches[0][1] not in (id, UNLOADED):
        raise InputError(f"{id} is a suite: cite one of its checks, such as {':'.join(matches[0])}")
    if len(matches) > 1 and matches[0][1] != UNLOADED:
        choices = " or ".join(map(":".join, matches))
        raise InputError(f"more than one suite has the id {id}: cite {choices}")
    result = run(id, suites=suites, kernel=kernel)[0]
    if not result.passed:
        reason = " ".join(f"{result.status}: {result.detail}".split())
        raise _Refused(f"{result.suite}:{result.check.id}", reason, 1 if is_wrong(result) else 3)
    if kernel and result.check.theorem is None:
        raise _Refused(f"{result.suite}:{result.check.id}", "it has no theorem in Coq", 3)
    return cite_check(result)


def _cell(id: str, path: str | None, kernel: bool) -> "Citation":
    from verify.certified.table_cells import replayed
    from verify.checker.conditions import Rejected
    from verify.reports.citations import cite_cell

    table = load_table(path)
    cell = _find(id, table)
    try:
        certificate = replayed(table, cell.n, cell.t)
    except Rejected as error:
        raise _Refused(cell_name(cell.n, cell.t, cell.lemma), str(error), 1) from None
    theorem = _compiled(certificate) if kernel else None
    if path is None:
        return cite_cell(certificate, None, theorem)
    # The reader gets the table's directory, and not the path that leads to it.
    file = json_file(path).resolve()
    place = f"{file.parent.name}/{file.name}".removesuffix("/table.json")
    return cite_cell(certificate, place, theorem)


def _compiled(certificate: "Certificate") -> "Accepted":
    from verify.kernel.cells import drafted
    from verify.kernel.coq import expect_coq
    from verify.kernel.theorems import establish
    from verify.suite.kernel import THRESHOLDS, library_of

    expect_coq()
    outcome = establish(library_of(THRESHOLDS), cells=drafted([certificate]))
    for failure in outcome.failed:
        raise _Refused(failure.id, failure.reason, 1 if failure.rejected else 3)
    return outcome.accepted[0]


def _is_file(id: str) -> bool:
    """A file with a bare name, such as lemma-2, does not take the place of a check."""
    return id.lower().endswith(".json") or (os.path.isfile(id) and ("." in id or os.sep in id))


def _file(path: Path, kernel: bool) -> "Citation":
    from verify.checker.files import examine
    from verify.formats.claim import ClaimCertificate
    from verify.reports.citations import cite_file

    def no_table(*_: object) -> NoReturn:
        raise _IsTable

    try:
        report, certificate = examine(path, no_table, 1)
    except _IsTable:
        raise InputError(f"{path} is a table: cite one of its cells, with --table") from None
    if certificate is None:
        raise _Refused(str(path), "; ".join(each.reason for each in report.rejected), 1)
    if not kernel:
        return cite_file(certificate, path.name)
    if isinstance(certificate, ClaimCertificate):
        raise InputError(f"{path} is about a claim, and Coq checks only thresholds: omit --kernel")
    return cite_file(certificate, path.name, _compiled(certificate))


def _find(id: str, table: Table) -> Cell:
    cells = {cell_name(cell.n, cell.t, cell.lemma): cell for cell in table.cells}
    wanted, advice = id.lower(), ""
    if named := named_cell(wanted, table.lemma):
        n, t, lemma = named
        wanted = cell_name(n, t, lemma)
        advice = (
            f". Or build it with `smart-verify table --lemma {lemma} --n {n} --t {t} --out DIR` "
            "and cite it with --table DIR"
        )
    if wanted not in cells:
        same_n = [name for name in cells if name.split("-")[1] in wanted.split("-")]
        nearest = ", ".join(get_close_matches(wanted, same_n or cells, n=3, cutoff=0))
        raise InputError(f"the table has no cell {id!r}: the nearest are {nearest}{advice}")
    return cells[wanted]
