"""`smart-verify prove CLAIM --on A B`: an inequality of your own, in one variable p."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from pathlib import Path

from verify.cli.output import Output
from verify.formats.claim import stated
from verify.formats.notation import written
from verify.formats.outcome import record_outcome
from verify.formats.saving import expect_writable

STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM", help='in quotes, such as "L(p,5) <= L(p,3)"')
    parser.add_argument(
        "--on", nargs=2, metavar=("A", "B"), required=True, help="the range A <= p <= B"
    )
    parser.add_argument(
        "--certificate", metavar="FILE", type=Path, help="save the proof, for `check`"
    )


def execute(arguments: Namespace) -> Output:
    from verify.certified.claims import prove

    file = arguments.certificate
    if file is not None:
        expect_writable(file)
    decision = prove(arguments.claim, *arguments.on)
    text = str(decision)
    if file is not None and decision.certificate is not None:
        decision.certificate.save(file)
    elif file is not None:
        question = stated(decision.claim, decision.a, decision.b)
        text += "\n" + record_outcome(file, question, decision.verdict, decision.reason)
    x = decision.witness
    data = {
        "claim": decision.claim,
        "on": [written(decision.a), written(decision.b)],
        "verdict": decision.verdict,
        "witness": written(x) if isinstance(x, Fraction) else x and str(x),
        "box": decision.box and [written(end) for end in decision.box],
        "reason": decision.reason,
    }
    return Output(text, data, STATUS[decision.verdict])
