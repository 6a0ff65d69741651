"""`smart-verify threshold N T`: one value of N(n,t), searched for and proved, or bounded."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from verify.cli.cells import add_cell, add_lemma, describe, unfinished
from verify.cli.output import Output
from verify.formats.cell import cell_to_json
from verify.formats.errors import InputError, Undecided
from verify.formats.outcome import record_outcome
from verify.formats.saving import expect_writable


def add_arguments(parser: ArgumentParser) -> None:
    add_cell(parser)
    add_lemma(parser)
    parser.add_argument(
        "--certificate", metavar="FILE", type=Path, help="save the proof, for `check`"
    )
    parser.add_argument(
        "--closed-form", action="store_true", help="bound N(n,t) by a formula, with no search"
    )


def execute(arguments: Namespace) -> Output:
    return _formula(arguments) if arguments.closed_form else _search(arguments)


def _formula(arguments: Namespace) -> Output:
    from verify.certified.thresholds import closed_form

    if arguments.certificate is not None:
        raise InputError("--closed-form rests on a theorem and has no certificate: drop one option")
    cell = closed_form(arguments.n, arguments.t, arguments.lemma)
    note = "" if cell.exact else "\nFrom the closed form. The upper bound is sufficient."
    return Output(f"{cell}{note}", cell_to_json(cell), 0)


def _search(arguments: Namespace) -> Output:
    from verify.certified.thresholds import threshold

    file = arguments.certificate
    if file is not None:
        expect_writable(file)
    try:
        certificate = threshold(arguments.n, arguments.t, arguments.lemma)
    except Undecided as error:
        if file is None:
            raise
        question = f"Lemma {arguments.lemma}: N({arguments.n}, {arguments.t})"
        note = record_outcome(file, question, "undecided", str(error))
        raise Undecided(f"{error}. {note}") from None
    if file is not None:
        certificate.save(file)
    status = 3 if unfinished(certificate) else 0
    return Output(describe(certificate), cell_to_json(certificate), status)
