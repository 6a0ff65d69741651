"""`smart-verify curve RULE LAW.csv --max-n M`: an exact learning curve, and where it rises."""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verify.cli.output import Output
from verify.curves import RULES
from verify.formats.errors import InputError
from verify.formats.notation import polynomial_text, written

if TYPE_CHECKING:
    from verify.curves.regions import End, ParameterInterval
    from verify.curves.results import Curve, ParametricCurve

WIDEST = 60  # A longer fraction or polynomial is left to --json.


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rule", metavar="RULE", type=str.lower, choices=RULES, help=", ".join(RULES)
    )
    parser.add_argument(
        "law",
        metavar="LAW.csv",
        help="the columns x, y, probability; a probability may be a polynomial in p, such as 1-p",
    )
    parser.add_argument("--max-n", metavar="M", required=True, help="the largest sample size")
    parser.add_argument(
        "--hypotheses", metavar="H.csv", help="erm: x, then one 0/1 column for each hypothesis"
    )
    parser.add_argument("--tolerance", metavar="ETA", help="erm: the tolerance (default: 0)")
    parser.add_argument(
        "--schedule", metavar="FILE", help="circle rules: a file that `schedule --check` accepts"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the curve, as .pdf, .svg or .png")


def execute(arguments: Namespace) -> Output:
    rule = arguments.rule
    for option in ("hypotheses", "tolerance", "schedule"):
        if getattr(arguments, option) is not None and option not in RULES[rule]:
            raise InputError(f"the rule {rule} has no --{option}")
    if rule == "erm" and arguments.hypotheses is None:
        raise InputError("the rule erm needs --hypotheses H.csv")

    from verify.curves.expected import curve
    from verify.curves.results import Curve
    from verify.laws.hypotheses import read_hypotheses

    options: dict[str, Any] = {"tolerance": arguments.tolerance}
    if arguments.hypotheses is not None:
        options["hypotheses"] = read_hypotheses(arguments.hypotheses)
    if arguments.schedule is not None:
        from verify.schedules import RejectedSchedule
        from verify.schedules.files import certify_file

        try:
            options["schedule"] = certify_file(Path(arguments.schedule), None)
        except RejectedSchedule as error:
            raise InputError(f"{arguments.schedule}: {error}") from None
    if arguments.plot is not None:
        from verify.plots.canvas import file_format, save
        from verify.plots.learning_curves import learning_curve

        file_format(arguments.plot)
    result = curve(rule, arguments.law, arguments.max_n, **options)
    if arguments.plot is not None:
        save(learning_curve(result), arguments.plot)
    lines, data = _fixed(result) if isinstance(result, Curve) else _parametric(result)
    lines.append(f"Nothing is claimed past n = {len(result.errors)}.")
    return Output("\n".join(lines), {"rule": rule, "rises": list(map(str, result.rises)), **data})


def _fixed(result: "Curve") -> tuple[list[str], dict[str, Any]]:
    from verify.curves.regions import decimal

    exact = [written(error) for error in result.errors]
    rows = [["n", "error, rounded", "exact"]]
    rows += [[span, decimal(result.errors[i]), _fitted(exact[i])] for span, i in _runs(exact)]
    verdict = "The error never rises."
    if result.rises:
        verdict = f"The error rises from n to n + 1 at n = {', '.join(map(str, result.rises))}."
    return [*_grid(rows), "", verdict], {"errors": exact}


def _parametric(result: "ParametricCurve") -> tuple[list[str], dict[str, Any]]:
    exact = [polynomial_text(error) for error in result.errors]
    lines = _grid([["n", "error"], *([span, _fitted(exact[i])] for span, i in _runs(exact))])
    lines += ["", f"The probabilities form a law for p in {_union(result.domain)}."]
    for n, region in result.regions.items():
        lines.append(f"The error rises from n = {n} to {n + 1} for p in {_union(region)}.")
    if not result.rises:
        lines.append("The error never rises, for any such p.")
    return lines, {
        "errors": exact,
        "coefficients": [list(map(written, error)) for error in result.errors],
        "domain": list(map(_interval, result.domain)),
        "regions": {str(n): list(map(_interval, part)) for n, part in result.regions.items()},
    }


def _fitted(text: str) -> str:
    return text if len(text) <= WIDEST else "(see --json)"


def _runs(errors: list[str]) -> list[tuple[str, int]]:
    """Each stretch of n with one error, and its first index."""
    runs = (list(run) for _, run in groupby(range(len(errors)), errors.__getitem__))
    return [(f"{run[0] + 1}" + f"-{run[-1] + 1}" * (len(run) > 1), run[0]) for run in runs]


def _grid(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _union(intervals: "tuple[ParameterInterval, ...]") -> str:
    return " or ".join(map(str, intervals))


def _interval(interval: "ParameterInterval") -> dict[str, Any]:
    return {
        "left": _end(interval.left, interval.left_closed),
        "right": _end(interval.right, interval.right_closed),
    }


def _end(end: "End", closed: bool) -> dict[str, Any]:
    from verify.curves.regions import bracket, decimal

    lower, upper = bracket(end)
    minimal = (-end.numerator, end.denominator) if isinstance(end, Fraction) else end.coefficients
    return {
        "closed": closed,
        "polynomial": list(map(written, minimal)),
        "lower": written(lower),
        "upper": written(upper),
        "decimal": decimal(end),
    }
