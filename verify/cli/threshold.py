"""`smart-verify threshold N T`: one value of N(n,t), searched for and proved."""

from argparse import ArgumentParser, Namespace

from verify.cli.cells import add_cell, add_lemma, describe, unfinished
from verify.cli.output import Output
from verify.formats.cell import cell_to_json


def add_arguments(parser: ArgumentParser) -> None:
    add_cell(parser)
    add_lemma(parser)
    parser.add_argument("--certificate", metavar="FILE", help="save the proof, for `check`")


def execute(arguments: Namespace) -> Output:
    from verify.certified.thresholds import threshold

    certificate = threshold(arguments.n, arguments.t, arguments.lemma)
    if arguments.certificate is not None:
        certificate.save(arguments.certificate)
    status = 3 if unfinished(certificate) else 0
    return Output(describe(certificate), cell_to_json(certificate), status)
