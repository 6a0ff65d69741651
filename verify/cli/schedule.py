"""`smart-verify schedule`: the constants of Section 6, computed or checked."""

import re
from argparse import ArgumentParser, Namespace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verify.cli.output import Output
from verify.formats.errors import InputError

if TYPE_CHECKING:
    from verify.schedules import Schedule

REAL_SAMPLE = 12  # The order of magnitude of a very large real sample.


def add_arguments(parser: ArgumentParser) -> None:
    for name, default in (("epsilon", "6/(k+11)"), ("delta", "(9/10)^(k-1)")):
        parser.add_argument(
            f"--{name}",
            metavar="LIST",
            help=f"values for k = 2, 3, ... such as 1/3,1/4, or one for all k (default: {default})",
        )
    parser.add_argument("--M", choices=("sharp", "paper"), help="Lemma 15's M (default: sharp)")
    parser.add_argument("--steps", metavar="K", help="the last step (default: as far as it goes)")
    parser.add_argument(
        "--table", metavar="PATH", help="a table to take N(n,t) from first; its cells are replayed"
    )
    parser.add_argument(
        "--check",
        metavar="FILE",
        help="certify a schedule: a CSV with the columns epsilon, delta, N, a, b, or --json output",
    )


def execute(arguments: Namespace) -> Output:
    from verify.schedules import RejectedSchedule
    from verify.schedules.build import compute
    from verify.schedules.constants import own_table
    from verify.schedules.files import certify_file, schedule_to_json

    for name in ("epsilon", "delta", "M", "steps"):
        if arguments.check is not None and getattr(arguments, name) is not None:
            raise InputError(
                f"--check takes the schedule from its file, so --{name} does not apply"
            )
    table = own_table(arguments.table)
    try:
        if arguments.check is not None:
            result = certify_file(Path(arguments.check), table, progress=True)
            title = "Admissible: every step meets the conditions of Section 6, with the sharp M"
        else:
            M = arguments.M or "sharp"
            levels = _values(arguments.epsilon), _values(arguments.delta)
            result = compute(*levels, M, arguments.steps, table, progress=True)
            title = "Section 6, with the " + ("sharp M" if M == "sharp" else "paper's M")
    except RejectedSchedule as error:
        return Output(f"rejected: {error}", {"admissible": False, "reason": str(error)}, 1)
    data = schedule_to_json(result, table, arguments.table)
    paragraphs = ([title], _grid(data["steps"]), _traces(data["steps"]), _reach(result))
    return Output("\n\n".join("\n".join(lines) for lines in paragraphs if lines), data)


def _values(text: str | None) -> str | list[str] | None:
    if text is None or "," not in text:
        return text
    if re.search(r"(^|[,;\s])0,\d+($|[,;\s])", text):
        raise InputError("commas separate the values: for a decimal comma, write 0.25 or 1/4")
    return text.split(",")


def _short(digits: str) -> str:
    return f"~{Decimal(digits):.2e}" if digits.isdigit() and len(digits) > 15 else digits


def _grid(steps: list[dict[str, Any]]) -> list[str]:
    header = ["k", "epsilon", "delta", "N", "a", "b", "n"]
    rows = [header, *([_short(str(step[key] or "-")) for key in header] for step in steps)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def _traces(steps: list[dict[str, Any]]) -> list[str]:
    return [
        f"N_{step['k']} rests on {step['cell']['id']}: {step['cell']['replay']}"
        for step in steps[1:]
    ]


def _reach(schedule: "Schedule") -> list[str]:
    from verify.schedules.build import magnitude

    lines = []
    beyond = next((step for step in schedule.steps if step.n > 10**REAL_SAMPLE), None)
    if beyond is not None:
        lines.append(
            f"Step {beyond.k} needs at least 10^{magnitude(beyond.n)} points. "
            f"A sample of 10^{REAL_SAMPLE} never gets past step {beyond.k - 1}."
        )
    if schedule.stopped is not None:
        lines.append(f"{schedule.stopped}.")
    return [*lines, "A finite list cannot show that epsilon_k -> 0 or that delta_k is summable."]
