"""`smart-verify prove CLAIM`: an inequality of your own, or a file of them."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from verify.cli.decisions import STATUS, record, save
from verify.cli.output import Output
from verify.cli.prove_file import prove_file
from verify.cli.workers import add_jobs
from verify.formats.errors import InputError
from verify.formats.saving import expect_writable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "claim", metavar="CLAIM", nargs="?", help='in quotes: "log(x) <= x - 1 for x in (0, inf)"'
    )
    parser.add_argument(
        "--on", nargs=2, metavar=("A", "B"), help="the closed range of a claim that has no `for`"
    )
    parser.add_argument(
        "--certificate",
        metavar="FILE",
        type=Path,
        help="save the proof or the refutation, for `check` and `cite`; with --file, a directory",
    )
    parser.add_argument(
        "--explain", action="store_true", help="also print the proof, in a few lines"
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("text", "latex"),
        help="of the explanation (default: text)",
    )
    parser.add_argument(
        "--file",
        metavar="FILE",
        type=Path,
        help="prove each line of a text file, in place of CLAIM",
    )
    parser.add_argument(
        "--report", metavar="FILE", type=Path, help="with --file: write FILE.json, .tex or .html"
    )
    add_jobs(parser)


def execute(arguments: Namespace) -> Output:
    from verify.certified.claims import prove

    if (arguments.claim is None) == (arguments.file is None):
        raise InputError("give either a CLAIM in quotes, or a file of claims with --file")
    if arguments.file is not None:
        return prove_file(arguments)
    if arguments.report is not None:
        raise InputError("--report goes with --file: for one claim, use --explain or `cite`")
    if os.path.isfile(arguments.claim):
        raise InputError(f"{arguments.claim} is a file: to prove its claims, use --file")
    if arguments.certificate is not None:
        expect_writable(arguments.certificate)
    decision = prove(arguments.claim, *(arguments.on or ()))
    note = "" if arguments.certificate is None else save(decision, arguments.certificate)
    text, data, latex = str(decision), record(decision), arguments.format == "latex"
    if arguments.explain or arguments.format:
        text = data["explanation"] = decision.explain(latex)
    if note:
        text += "\n" + "% " * latex + " ".join(note.splitlines())
    return Output(text, data, STATUS[decision.verdict])
