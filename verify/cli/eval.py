"""`smart-verify eval EXPRESSION`: certified digits of a constant."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from verify.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "expression", metavar="EXPRESSION", help='in quotes, such as "binom_sf(60, 100, 1/2)"'
    )
    parser.add_argument(
        "--digits", metavar="D", default="30", help="significant digits (default: 30)"
    )


def execute(arguments: Namespace) -> Output:
    from verify.certified.constants import evaluate

    result = evaluate(arguments.expression, arguments.digits)
    text = f"lower {result.lower}\nupper {result.upper}"
    if not result.complete:
        text += "\nThe value lies between these, but not all the digits could be found."
    return Output(text, asdict(result), 0 if result.complete else 3)
