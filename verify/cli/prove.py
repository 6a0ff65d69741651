"""`smart-verify prove CLAIM --on A B`: an inequality of your own, in one variable p."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction

from verify.cli.output import Output
from verify.formats.notation import written

STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM", help='in quotes, such as "L(p,5) <= L(p,3)"')
    parser.add_argument(
        "--on", nargs=2, metavar=("A", "B"), required=True, help="the range A <= p <= B"
    )
    parser.add_argument("--certificate", metavar="FILE", help="save the proof, for `check`")


def execute(arguments: Namespace) -> Output:
    from verify.certified.claims import prove

    decision = prove(arguments.claim, *arguments.on)
    if decision.certificate is not None and arguments.certificate is not None:
        decision.certificate.save(arguments.certificate)
    x = decision.witness
    data = {
        "claim": decision.claim,
        "on": [written(decision.a), written(decision.b)],
        "verdict": decision.verdict,
        "witness": written(x) if isinstance(x, Fraction) else x and str(x),
        "box": decision.box and [written(end) for end in decision.box],
        "reason": decision.reason,
    }
    return Output(str(decision), data, STATUS[decision.verdict])
