"""`smart-verify prove CLAIM`: an inequality of your own, or a file of them."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verify.cli.output import Output
from verify.formats.claim import stated
from verify.formats.errors import InputError
from verify.formats.notation import written
from verify.formats.outcome import holds_refutation, keep_earlier, record_outcome
from verify.formats.saving import expect_writable

if TYPE_CHECKING:
    from verify.certified.claims import Decision

STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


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
        help="save the proof or the refutation, for `check` and `cite`",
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


def execute(arguments: Namespace) -> Output:
    from verify.certified.claims import prove

    if arguments.claim is None:
        raise InputError("give a CLAIM in quotes, or a file of claims with --file")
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


def save(decision: "Decision", file: Path) -> str:
    """Save the certificate. Return what there is to say about that."""
    if decision.certificate is not None:
        decision.certificate.save(file)
        return ""
    if decision.refutation is not None:
        kept = "" if holds_refutation(file) else keep_earlier(file)
        decision.refutation.save(file)
        return f"The certificate in {file} is a refutation.{kept}"
    question = stated(decision.claim, decision.a, decision.b)
    return record_outcome(file, question, decision.verdict, decision.reason)


def record(decision: "Decision") -> dict[str, Any]:
    x, ends = decision.witness, [end for end in (decision.a, decision.b) if end is not None]
    return {
        "claim": decision.claim,
        "on": [*map(written, ends)] or None,
        "verdict": decision.verdict,
        "witness": written(x) if isinstance(x, Fraction) else x and str(x),
        "box": decision.box and [written(end) for end in decision.box],
        "reason": decision.reason,
        "point": decision.point,
        "undefined": decision.undefined,
        "sides": decision.sides and [asdict(side) for side in decision.sides],
        "parts": [str(part) for part in decision.parts],
        "warning": decision.warning,
    }
