"""`smart-verify solve CLAIM --least NAME --in A B`: the best value for which a claim holds."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from verify.cli.decisions import record
from verify.cli.output import Output
from verify.formats.outcome import record_outcome
from verify.formats.saving import expect_writable

if TYPE_CHECKING:
    from verify.certified.solutions import Solution

STATUS = {"solved": 0, "refuted": 1, "undecided": 3}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "claim", metavar="CLAIM", help='in quotes: "p*(1-p) <= c for p in [0, 1]", with c unknown'
    )
    sense = parser.add_mutually_exclusive_group(required=True)
    sense.add_argument("--least", metavar="NAME", help="find the least value of NAME")
    sense.add_argument("--greatest", metavar="NAME", help="find the greatest")
    parser.add_argument(
        "--in", dest="within", nargs=2, metavar=("A", "B"), required=True, help="where to look"
    )
    parser.add_argument("--integer", action="store_true", help="NAME is an integer")
    parser.add_argument("--odd", action="store_true", help="NAME is an odd integer")
    parser.add_argument(
        "--digits", metavar="D", default="6", help="significant digits of a real NAME (default: 6)"
    )
    parser.add_argument(
        "--certificate", metavar="DIR", type=Path, help="save the certificates there, for `check`"
    )


def execute(arguments: Namespace) -> Output:
    from verify.certified.solutions import decimal, solve

    folder = arguments.certificate
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        expect_writable(folder / "proved.json")
    options = ("least", "greatest", "within", "integer", "odd", "digits")
    solution = solve(arguments.claim, **{key: getattr(arguments, key) for key in options})
    text = str(solution) + ("" if folder is None else _save(solution, folder))
    plain = ("claim", "name", "sense", "verdict", "exact", "optimal")
    data = {key: getattr(solution, key) for key in plain}
    for key in ("lower", "upper", "proved_at", "refuted_at"):
        data[key] = None if (x := getattr(solution, key)) is None else decimal(x)
    for key in ("proof", "refutation"):
        data[key] = None if (decision := getattr(solution, key)) is None else record(decision)
    data["beyond"] = [{"claim": str(each), "verdict": each.verdict} for each in solution.beyond]
    return Output(text, data, STATUS[solution.verdict])


def _save(solution: "Solution", folder: Path) -> str:
    """An earlier run's file that this run does not replace must not pass for this run's."""
    files = {f"beyond-{i}.json": each for i, each in enumerate(solution.beyond, 1)}
    for decision in (solution.refutation, solution.proof):
        for each in () if decision is None else (decision.certificate, decision.refutation):
            if each is not None:
                files[f"{each.verdict}.json"] = each
    for pattern in ("proved.json", "refuted.json", "beyond-*.json"):
        for stale in sorted(folder.glob(pattern)):
            if stale.name not in files:
                record_outcome(
                    stale, solution.claim, solution.verdict, "This run needed no such file."
                )
    for name, certificate in files.items():
        certificate.save(folder / name)
    return f"\nWrote {len(files)} certificate{'s' * (len(files) != 1)} to {folder}."
